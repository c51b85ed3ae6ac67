//! The scratch that a patch is copied to, and one generation on it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::DEPTH;
use super::activity::{TILE_ROWS, TILE_WORDS};
use super::circuit::{Circuit, Wires};
use super::logic::{Logic, Row};

/// Words in a line of the scratch: a tile's, and one of margin on either side.
pub(super) const LINE: usize = TILE_WORDS + 2;
pub(super) type Line = [u64; LINE];

/// A spare line before and after lets a vector read one word past either end of any line.
#[repr(align(64))]
pub(super) struct Sheet(pub(super) [Line; 1 + DEPTH + TILE_ROWS + DEPTH + 1]);

/// The part of a sheet that is stepped.
pub(super) struct Window<'a> {
    pub(super) lines: Range<usize>,
    pub(super) words: usize,
    /// The bits of a line where cells may live.
    pub(super) columns: &'a Line,
}

/// A way to take a sheet one generation on.
pub(super) trait Sweep<S: Simd> {
    fn sweep(&mut self, simd: S, from: &Sheet, to: &mut Sheet, window: Window<'_>);
}

pub(super) struct ByCounts<L>(pub(super) L);

impl<S: Simd, L: Logic<S::u64s>> Sweep<S> for ByCounts<L> {
    #[inline(always)]
    fn sweep(&mut self, simd: S, from: &Sheet, to: &mut Sheet, Window { lines, words, columns }: Window<'_>) {
        for word in (0..words).step_by(S::u64s::LEN) {
            let mask = S::u64s::from_slice(simd, &columns[word..word + S::u64s::LEN]);
            step_strip(simd, &self.0, from, to, lines.clone(), word, mask);
        }
    }
}

pub(super) struct ByTable<'a>(pub(super) &'a Circuit, pub(super) &'a mut Wires);

impl<S: Simd> Sweep<S> for ByTable<'_> {
    #[inline(always)]
    fn sweep(&mut self, _: S, from: &Sheet, to: &mut Sheet, Window { lines, columns, .. }: Window<'_>) {
        // Those of the last three lines, by the line's number. Moving them up instead would cost copies.
        let mut sides = [Sides([[0; LINE]; 2]); 3];
        sides[(lines.start - 1) % 3] = beside(from, lines.start - 1);
        sides[lines.start % 3] = beside(from, lines.start);
        for line in lines {
            sides[(line + 1) % 3] = beside(from, line + 1);
            let Sides([nw, ne]) = &sides[(line - 1) % 3];
            let Sides([w, e]) = &sides[line % 3];
            let Sides([sw, se]) = &sides[(line + 1) % 3];
            let square = [nw, &from.0[line - 1], ne, w, &from.0[line], e, sw, &from.0[line + 1], se];
            let next = self.0.run(square, self.1);
            to.0[line] = std::array::from_fn(|word| next[word] & columns[word]);
        }
    }
}

/// A line's west and east neighbours.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sides([Line; 2]);

/// What comes in at the two ends of a line spoils only its margin.
#[inline(always)]
fn beside(sheet: &Sheet, line: usize) -> Sides {
    let words = &sheet.0.as_flattened()[line * LINE - 1..][..LINE + 2];
    let mut sides = [[0; LINE]; 2];
    for word in 0..LINE {
        sides[0][word] = words[word + 1] << 1 | words[word] >> 63;
        sides[1][word] = words[word + 1] >> 1 | words[word + 2] << 63;
    }
    Sides(sides)
}

/// One generation of a strip that is one vector wide, from top to bottom.
#[inline(always)]
fn step_strip<S: Simd>(
    simd: S,
    logic: &impl Logic<S::u64s>,
    from: &Sheet,
    to: &mut Sheet,
    lines: Range<usize>,
    word: usize,
    mask: S::u64s,
) {
    // Cutting the sheets into lines anew, from the strip's own words, spares the loop all index checks.
    let (source, _) = from.0.as_flattened()[(lines.start - 1) * LINE + word - 1..].as_chunks::<LINE>();
    let (target, _) = to.0.as_flattened_mut()[lines.start * LINE + word..].as_chunks_mut::<LINE>();
    let (mut above, mut middle) = (load(simd, &source[0]), load(simd, &source[1]));
    for (source, target) in source[2..][..lines.len()].iter().zip(target) {
        let below = load(simd, source);
        (logic.next(above, middle, below) & mask).store_slice(&mut target[..S::u64s::LEN]);
        (above, middle) = (middle, below);
    }
}

/// The vector that begins at the second of `words`, with the neighbours on both sides.
#[inline(always)]
fn load<S: Simd>(simd: S, words: &Line) -> Row<S::u64s> {
    let length = S::u64s::LEN;
    let before = S::u64s::from_slice(simd, &words[..length]);
    let cells = S::u64s::from_slice(simd, &words[1..length + 1]);
    let after = S::u64s::from_slice(simd, &words[2..length + 2]);
    Row::new((cells + cells) | before >> 63, cells, cells >> 1 | after << 63)
}
