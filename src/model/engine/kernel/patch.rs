//! Stepping one patch of a board by several generations while it sits in the cache.
//!
//! The patch is copied out with a margin. Each generation spoils one more ring of the margin, and
//! after the last one the patch itself is still exact.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Patch;
use super::activity::{TILE_ROWS, TILE_WORDS};
use super::circuit::WIRES;
use super::logic::Conway;
use super::program::Program;
use super::sheet::{ByCounts, ByTable, LINE, Line, Sheet, Sweep, Window};
use crate::model::grid::{low_bits, set_bits_range};
use crate::model::{Area, Edges, Grid, Rule};

thread_local! {
    static SCRATCH: RefCell<Box<[Sheet; 2]>> =
        RefCell::new(Box::new(std::array::from_fn(|_| Sheet([[0; LINE]; _]))));
}

/// What all patches of one pass over a board have in common.
pub(super) struct Pass<'a> {
    pub(super) source: &'a Grid,
    pub(super) rule: &'a Rule,
    pub(super) program: &'a Program,
    pub(super) edges: Edges,
    pub(super) depth: usize,
    pub(super) level: Level,
}

impl Pass<'_> {
    /// Writes `patches` into `band`, their rows of the target grid, and returns where they changed.
    pub(super) fn step_band(&self, patches: &[Patch], band: &mut [u64]) -> Vec<Patch> {
        SCRATCH.with_borrow_mut(|sheets| match self.program {
            Program::Conway => dispatch!(self.level, simd => self.step_patches(simd, ByCounts(Conway), patches, band, sheets)),
            Program::Counts(rule) => dispatch!(self.level, simd => {
                self.step_patches(simd, ByCounts(rule.widened(|word| SimdBase::splat(simd, word))), patches, band, sheets)
            }),
            Program::Table(circuit) => WIRES.with_borrow_mut(|wires| {
                dispatch!(self.level, simd => self.step_patches(simd, ByTable(circuit, wires), patches, band, sheets))
            }),
        })
    }

    #[inline(always)]
    fn step_patches<S: Simd>(
        &self,
        simd: S,
        mut logic: impl Sweep<S>,
        patches: &[Patch],
        band: &mut [u64],
        [from, to]: &mut [Sheet; 2],
    ) -> Vec<Patch> {
        let (mut from, mut to) = (from, to);
        let mut changed = Vec::new();
        for patch in patches {
            let occupied = self.copy_in(patch, from);
            if occupied || self.rule.births_from_nothing() {
                let (lines, columns) = self.habitable(patch);
                let end = 1 + patch.rows.len() + 2 * self.depth;
                // The lines just outside dead edges are read, but never written.
                to.0[lines.start - 1] = [0; LINE];
                to.0[lines.end] = [0; LINE];
                for generation in 1..=self.depth {
                    let exact = lines.start.max(1 + generation)..lines.end.min(end - generation);
                    logic.sweep(
                        simd,
                        from,
                        to,
                        Window { lines: exact, words: patch.words().len() + 2, columns: &columns },
                    );
                    std::mem::swap(&mut from, &mut to);
                }
            }
            changed.extend(self.copy_out(patch, from, band));
        }
        changed
    }

    /// The lines and the bits of the scratch where cells may live: dead edges forbid the rest.
    fn habitable(&self, patch: &Patch) -> (Range<usize>, Line) {
        let end = 1 + patch.rows.len() + 2 * self.depth;
        if self.edges != Edges::Dead {
            return (1..end, [u64::MAX; LINE]);
        }
        let line_of = |row: usize| (1 + self.depth + row).saturating_sub(patch.rows.start).clamp(1, end);
        (line_of(0)..line_of(self.source.rows()), self.board_bits(patch))
    }

    /// The bits of a line that stand for columns of the board.
    fn board_bits(&self, patch: &Patch) -> Line {
        std::array::from_fn(|index| match (patch.words().start + index).checked_sub(1) {
            Some(word) => low_bits(self.source.columns().saturating_sub(word * 64)),
            None => 0,
        })
    }

    /// Copies a patch and its margin into `sheet`, and says whether anything lives there.
    ///
    /// What lies beyond the board follows from the edges. The grid's own padding is not trusted.
    #[inline(always)]
    fn copy_in(&self, patch: &Patch, sheet: &mut Sheet) -> bool {
        let rows = self.source.rows() as isize;
        let (stride, words) = (self.source.stride(), patch.words());
        let count = words.len() + 2;
        let on_board = self.board_bits(patch);
        let lines = &mut sheet.0[1..][..patch.rows.len() + 2 * self.depth];
        let wrap = self.edges == Edges::Wrap;
        for (line, row) in lines.iter_mut().zip(patch.rows.start as isize - self.depth as isize..) {
            let row = match row {
                _ if (0..rows).contains(&row) => row as usize,
                _ if wrap => row.rem_euclid(rows) as usize,
                _ => {
                    *line = [0; LINE];
                    continue;
                }
            };
            let stored = &self.source.padded_words()[(row + 1) * stride + words.start..];
            if let Some(whole) = stored.first_chunk::<LINE>() {
                *line = std::array::from_fn(|index| whole[index] & on_board[index]);
            } else {
                for index in 0..count {
                    line[index] = stored[index] & on_board[index];
                }
            }
            if wrap {
                self.wrap_sides(row, &words, line);
            }
        }
        if !wrap && self.edges != Edges::Dead {
            self.copy_ring(patch, lines);
        }
        for line in lines {
            if line[..count].iter().fold(0, |any, word| any | word) != 0 {
                return true;
            }
        }
        false
    }

    /// Fills the words of a line that lie beyond the sides of a torus.
    #[inline(always)]
    fn wrap_sides(&self, row: usize, words: &Range<usize>, line: &mut Line) {
        let columns = self.source.columns();
        if words.start == 0 {
            let word_before = if columns >= 64 { columns - 64 } else { columns * 64 - 64 };
            line[0] = self.wrapped_bits(row, word_before);
        }
        for word in columns / 64..=words.end {
            line[word + 1 - words.start] = self.wrapped_bits(row, word * 64);
        }
    }

    /// Adds the cells that a patch sees across shifted or twisted edges, for a pass of one generation.
    fn copy_ring(&self, patch: &Patch, lines: &mut [Line]) {
        let (rows, columns) = self.source.size();
        let (top, left) = (patch.rows.start as i64 - 1, patch.words().start as i64 * 64 - 64);
        let seen = Area { top, left: left + 63, bottom: patch.rows.end as i64, right: patch.words().end as i64 * 64 };
        for side in self.source.area().sides_of_ring() {
            for place in side.intersection(seen).into_iter().flat_map(Area::points) {
                let source = self.edges.source(place, rows, columns);
                let alive = source.is_some_and(|(row, column)| self.source.get(row, column));
                let bit = (place.column - left) as usize;
                lines[(place.row - top) as usize][bit / 64] |= u64::from(alive) << (bit % 64);
            }
        }
    }

    /// 64 cells from `column` on, going round the torus as often as it takes.
    #[inline(always)]
    fn wrapped_bits(&self, row: usize, column: usize) -> u64 {
        let columns = self.source.columns();
        let column = if column < columns { column } else { column % columns };
        let (mut bits, mut filled) = (self.source.bits(row, column), columns - column);
        while filled < 64 {
            bits |= self.source.bits(row, 0) << filled;
            filled += columns;
        }
        bits
    }

    /// Copies a stepped patch into `band`, and returns the part that differs from the source.
    #[inline(always)]
    fn copy_out(&self, patch: &Patch, sheet: &Sheet, band: &mut [u64]) -> Option<Patch> {
        let (stride, words) = (self.source.stride(), patch.words());
        let last_mask = self.board_bits(patch)[words.len()];
        let mut different = [0; TILE_WORDS];
        let mut rows: Option<Range<usize>> = None;
        for (line, row) in sheet.0[1 + self.depth..].iter().zip(patch.rows.clone()) {
            let old = &self.source.padded_words()[(row + 1) * stride + 1..][words.clone()];
            let new = &mut band[row % TILE_ROWS * stride + 1..][words.clone()];
            let last = new.len() - 1;
            new[last] = line[last + 1] & last_mask;
            let mut any = (old[last] & last_mask) ^ new[last];
            different[last] |= any;
            for (((new, word), old), different) in new[..last].iter_mut().zip(&line[1..]).zip(old).zip(&mut different) {
                *new = *word;
                *different |= word ^ old;
                any |= word ^ old;
            }
            if any != 0 {
                rows.get_or_insert(row..row).end = row + 1;
            }
        }
        let bits = set_bits_range(&different)?;
        Some(Patch { rows: rows?, columns: words.start * 64 + bits.start..words.start * 64 + bits.end })
    }
}
