//! The padded array: (rows + 2) × (columns + 2) cells, packed 64 to a word.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rand::Rng;

use super::{Area, BoardError, Point};

pub(crate) const MAX_SIDE: usize = 32_768;

/// Cells inside a ring of padding that is one cell wide.
///
/// The padding belongs to [`Board`](super::Board), which alone fills it and reads it. To all other
/// code it may hold anything.
///
/// A stored row begins with a word whose last bit is the left padding, so column 0 is bit 0 of the
/// next word. The right padding is the bit after the last column. Clones share their words until one
/// of them is changed.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    rows: usize,
    columns: usize,
    words: Arc<Vec<u64>>,
}

/// A word with its lowest `count` bits set.
pub(super) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// Calls `visit(first, length)` for each stretch of set bits, lowest first.
pub(super) fn for_each_stretch(mut bits: u64, mut visit: impl FnMut(u32, u32)) {
    while bits != 0 {
        let first = bits.trailing_zeros();
        let length = (bits >> first).trailing_ones();
        visit(first, length);
        bits &= !low_bits((first + length) as usize);
    }
}

impl Grid {
    pub(crate) fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Self::check_size(rows as u64, columns as u64)?;
        Ok(Self::unchecked(rows, columns))
    }

    pub(crate) fn check_size(rows: u64, columns: u64) -> Result<(), BoardError> {
        if rows == 0 || columns == 0 {
            Err(BoardError::Empty)
        } else if rows.max(columns) > MAX_SIDE as u64 {
            Err(BoardError::TooLarge { rows, columns })
        } else {
            Ok(())
        }
    }

    pub(super) fn unchecked(rows: usize, columns: usize) -> Self {
        let words = vec![0; (rows + 2) * (columns.div_ceil(64) + 2)];
        Self { rows, columns, words: Arc::new(words) }
    }

    /// An empty grid of the same size.
    pub(crate) fn blank(&self) -> Self {
        Self::unchecked(self.rows, self.columns)
    }

    /// A grid of the same size, alive where `alive(row, column)` says so.
    pub(crate) fn filled_with(&self, mut alive: impl FnMut(usize, usize) -> bool) -> Self {
        let mut grid = self.blank();
        for row in 0..self.rows {
            let words = grid.row_mut(row);
            for column in 0..self.columns {
                words[column / 64] |= u64::from(alive(row, column)) << (column % 64);
            }
        }
        grid
    }

    /// This grid with its rows for columns.
    pub(crate) fn transposed(&self) -> Self {
        Self::unchecked(self.columns, self.rows).filled_with(|row, column| self.get(column, row))
    }

    /// A grid of the same size in which each cell lives with a chance of `percent` in 100.
    pub(crate) fn randomised(&self, percent: u8, random: &mut impl Rng) -> Self {
        let chance = u32::from(percent) * 256 / 100;
        // Each binary digit of the chance, lowest first, halves the odds of being dead or alive.
        let mut word = || -> u64 {
            (0..8).fold(0, |word, digit| match chance >> digit & 1 {
                1 => word | random.next_u64(),
                _ => word & random.next_u64(),
            })
        };
        let mut grid = self.blank();
        for row in 0..self.rows {
            grid.set_row(row, std::iter::repeat_with(|| if chance < 256 { word() } else { u64::MAX }));
        }
        grid
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub(crate) fn area(&self) -> Area {
        Area::of_board(self.rows, self.columns)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.words.len() * 8
    }

    /// A cell by its place in the padded array, where the board begins at (1, 1).
    pub(super) fn padded(&self, row: usize, column: usize) -> bool {
        let bit = self.bit(row, column);
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub(super) fn set_padded(&mut self, row: usize, column: usize, alive: bool) {
        // Writing would copy words that are shared, so it is done only for a change.
        if self.padded(row, column) != alive {
            let bit = self.bit(row, column);
            self.padded_words_mut()[bit / 64] ^= 1 << (bit % 64);
        }
    }

    pub(crate) fn get(&self, row: usize, column: usize) -> bool {
        self.padded(row + 1, column + 1)
    }

    pub(crate) fn set(&mut self, row: usize, column: usize, alive: bool) {
        self.fill(row, column..column + 1, alive);
    }

    pub(crate) fn fill(&mut self, row: usize, columns: Range<usize>, alive: bool) {
        fill_bits(self.row_mut(row), columns, alive);
    }

    pub(crate) fn population(&self) -> u64 {
        // Dispatching lets the compiler use the processor's own instruction for counting bits.
        dispatch!(Level::new(), _ => {
            let mut population = 0;
            for row in 0..self.rows {
                let (whole, last) = self.split_row(row);
                for word in whole {
                    population += u64::from(word.count_ones());
                }
                population += u64::from(last.count_ones());
            }
            population
        })
    }

    /// The smallest rectangle round the live cells.
    pub(crate) fn bounds(&self) -> Option<Area> {
        let occupied = |row: &usize| self.row(*row).any(|word| word != 0);
        let (top, bottom) = ((0..self.rows).find(occupied)?, (0..self.rows).rfind(occupied)?);
        let columns = set_bits_range(&self.merged_rows(top..bottom + 1))?;
        let corner = |row: usize, column: usize| Point::new(row as i64, column as i64);
        Some(Area::spanning(corner(top, columns.start), corner(bottom, columns.end - 1)))
    }

    /// One row of words, alive in each column where any of `rows` is.
    pub(super) fn merged_rows(&self, rows: Range<usize>) -> Vec<u64> {
        let mut merged = vec![0; self.stride() - 2];
        for row in rows {
            let (whole, last) = self.split_row(row);
            for (merged, word) in merged.iter_mut().zip(whole) {
                *merged |= word;
            }
            merged[whole.len()] |= last;
        }
        merged
    }

    /// The cells of a row, 64 at a time and without the padding.
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = u64> {
        let (whole, last) = self.split_row(row);
        whole.iter().copied().chain([last])
    }

    /// The reverse of [`Self::row`]. Bits beyond the last column are dropped.
    pub(crate) fn set_row(&mut self, row: usize, words: impl IntoIterator<Item = u64>) {
        let columns = self.columns;
        for (index, (target, word)) in self.row_mut(row).iter_mut().zip(words).enumerate() {
            *target = word & low_bits(columns - index * 64);
        }
    }

    /// Up to 64 cells of a row from `column` on, the first in bit 0.
    pub(super) fn bits(&self, row: usize, column: usize) -> u64 {
        let at = (row + 1) * self.stride() + 1 + column / 64;
        let pair = u128::from(self.words[at]) | u128::from(self.words[at + 1]) << 64;
        (pair >> (column % 64)) as u64 & low_bits(self.columns - column)
    }

    /// 64 cells from `column` on, for each row from `row` down. Bits beyond the last column may be anything.
    #[inline(always)]
    pub(super) fn bits_downwards(&self, row: usize, column: usize) -> impl Iterator<Item = u64> {
        let (stride, word) = (self.stride(), 1 + column / 64);
        let rows = self.words[(row + 1) * stride..].chunks_exact(stride);
        rows.map(move |words| ((u128::from(words[word]) | u128::from(words[word + 1]) << 64) >> (column % 64)) as u64)
    }

    pub(super) fn same_row(&self, other: &Self, row: usize) -> bool {
        self.split_row(row) == other.split_row(row)
    }

    /// Words in a stored row.
    pub(super) fn stride(&self) -> usize {
        self.columns.div_ceil(64) + 2
    }

    pub(super) fn padded_words(&self) -> &[u64] {
        &self.words
    }

    pub(super) fn padded_words_mut(&mut self) -> &mut [u64] {
        Arc::<Vec<u64>>::make_mut(&mut self.words)
    }

    /// Whether a change would first have to copy the words.
    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.words) > 1
    }

    /// The words that hold a row's cells. The caller leaves the bits past the last column alone.
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.padded_words_mut()[(row + 1) * stride + 1..][..stride - 2]
    }

    /// A row's words but the last, and the last without the padding.
    fn split_row(&self, row: usize) -> (&[u64], u64) {
        let last = self.stride() - 3;
        let words = &self.words[(row + 1) * self.stride() + 1..];
        (&words[..last], words[last] & low_bits(self.columns - last * 64))
    }

    fn bit(&self, padded_row: usize, padded_column: usize) -> usize {
        padded_row * self.stride() * 64 + 63 + padded_column
    }
}

/// Sets or clears a range of bits in a row of words.
#[inline]
pub(crate) fn fill_bits(words: &mut [u64], bits: Range<usize>, alive: bool) {
    let mut at = bits.start;
    while at < bits.end {
        let mask = low_bits(bits.end - at) << (at % 64);
        let word = &mut words[at / 64];
        *word = if alive { *word | mask } else { *word & !mask };
        at = (at / 64 + 1) * 64;
    }
}

/// From the first set bit of a row of words to just after the last.
pub(super) fn set_bits_range(words: &[u64]) -> Option<Range<usize>> {
    let first = words.iter().position(|&word| word != 0)?;
    let last = words.iter().rposition(|&word| word != 0)?;
    Some(first * 64 + words[first].trailing_zeros() as usize..last * 64 + words[last].ilog2() as usize + 1)
}

/// Grids are equal if their cells are, whatever their padding holds.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && (0..self.rows).all(|row| self.same_row(other, row))
    }
}

impl Eq for Grid {}
