//! From rows to boards of one size.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::row::{Row, Rows, is_uniform};
use crate::model::Grid;

pub(super) type Size = (usize, usize);

/// Boards may stand one under the other with up to this many ruled or blank rows before and between them.
const MAX_SPACING: usize = 3;

pub(super) struct Block {
    /// Alive where the second mark stands.
    pub(super) cells: Grid,
    pub(super) lines: Range<usize>,
}

#[derive(Default)]
pub(super) struct Cut {
    pub(super) blocks: Vec<Block>,
    /// The lines of rows that make no whole board.
    pub(super) leftovers: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Spacing {
    before: usize,
    between: usize,
}

/// Rows of one width that follow each other at the usual distance, which allows for lines ruled between them.
fn strips(rows: &[Row]) -> Vec<Vec<&Row>> {
    let mut by_width: FxHashMap<usize, Vec<&Row>> = FxHashMap::default();
    for row in rows {
        by_width.entry(row.cells.len()).or_default().push(row);
    }
    let mut strips: Vec<Vec<&Row>> = Vec::new();
    for rows in by_width.values() {
        let pairs_at =
            |distance: usize| rows.array_windows().filter(|[above, below]| below.line - above.line == distance).count();
        let usual = (1..=MAX_SPACING).rev().max_by_key(|&distance| pairs_at(distance)).unwrap_or(1);
        strips.extend(rows.chunk_by(|above, below| below.line - above.line <= usual).map(<[&Row]>::to_vec));
    }
    strips.sort_unstable_by_key(|strip| strip[0].line);
    strips
}

/// The size that most rows with both marks belong to, and how many different ones do.
pub(super) fn commonest_size(rows: &Rows) -> Option<(Size, usize)> {
    // Marks that are printed twice over are read by another layout, as half as many cells.
    if rows
        .rows
        .iter()
        .filter(|row| !row.is_doubtful())
        .all(|row| row.cells.chunks(2).all(|pair| pair.len() == 2 && is_uniform(pair)))
    {
        return None;
    }
    let mut counts: FxHashMap<Size, usize> = FxHashMap::default();
    let strips = strips(&rows.rows);
    // A prompt comes before a board's first row.
    for strip in strips.iter().flat_map(|strip| strip.chunk_by(|_, below| !below.has_text)) {
        // Lines that are ruled between the rows may have two marks too, but are all alike.
        let mixed =
            strip.iter().map(|row| &row.cells).filter(|cells| !is_uniform(cells)).collect::<FxHashSet<_>>().len();
        let is_framed = strip.len() > 2 && has_side_frame(strip, rows);
        let ring = if is_framed { 2 } else { 0 };
        *counts.entry((strip.len() - ring, strip[0].cells.len() - ring)).or_default() += mixed;
    }
    let boards = counts.into_iter().filter(|&((height, width), count)| height > 1 && width > 1 && count > 0);
    boards.max_by_key(|&(size, count)| (count, size))
}

/// Whether every row begins and ends with a mark that frames are drawn in, and the first row is all of it.
fn has_side_frame(strip: &[&Row], rows: &Rows) -> bool {
    let mark = strip[0].cells[0];
    let is_framed = |row: &&Row| row.cells[0] == mark && row.cells.last() == Some(&mark);
    // A mark that custom says nothing of is the dead one if it fills most of the inside too.
    let inside = strip.iter().skip(1).rev().skip(1).flat_map(|row| row.cells.iter().skip(1).rev().skip(1));
    let is_rare = || 2 * inside.clone().filter(|&&cell| cell == mark).count() < inside.clone().count();
    strip[0].cells.len() > 2
        && is_uniform(&strip[0].cells)
        && (rows.marks[usize::from(mark)].liveliness() > 0 || is_rare())
        && rows.marks[usize::from(mark)].can_frame()
        && strip.iter().all(is_framed)
}

/// Each way to cut the rows into boards of `size`, the plainest first.
pub(super) fn cuts(rows: &Rows, size: Size) -> impl Iterator<Item = Cut> {
    let strips = strips(&rows.rows);
    let is_open = |strip: &Vec<&Row>| strip.len() > size.0 && strip.iter().any(|row| row.is_doubtful());
    let ways = if strips.iter().any(is_open) { usize::MAX } else { 1 };
    spacings().take(ways).map(move |spacing| {
        let mut cut = Cut::default();
        for (index, strip) in strips.iter().enumerate() {
            cut.add(strip, rows, size, spacing, index + 1 == strips.len());
        }
        cut
    })
}

fn spacings() -> impl Iterator<Item = Spacing> {
    let all = || (0..=MAX_SPACING).flat_map(|before| (0..=MAX_SPACING).map(move |between| Spacing { before, between }));
    // What comes before the first board usually comes before the others too.
    all()
        .filter(|spacing| spacing.before <= spacing.between)
        .chain(all().filter(|spacing| spacing.before > spacing.between))
}

impl Cut {
    fn add(&mut self, strip: &[&Row], rows: &Rows, size: Size, spacing: Spacing, is_last: bool) {
        let (height, width) = size;
        let strip_width = strip[0].cells.len();
        let margin = usize::from(strip_width == width + 2 && has_side_frame(strip, rows));
        if strip_width != width + 2 * margin {
            // The rows of a larger board could be taken for the whole of a tiny one.
            if height * width >= 9 && (strip_width == 1 || strip_width.is_multiple_of(height * width)) {
                self.add_stream(strip, size);
            }
            return;
        }
        let may_end_early = rows.is_trimmed && is_last;
        let fitting =
            [spacing].into_iter().chain(spacings()).find_map(|spacing| split(strip, height, spacing, may_end_early));
        let parts = fitting.unwrap_or_else(|| {
            let whole = strip.chunks_exact(height);
            self.leftovers.push(lines_of(if whole.remainder().is_empty() { strip } else { whole.remainder() }));
            whole.collect()
        });
        for part in parts {
            if part.iter().all(|row| row.has_twin) {
                self.leftovers.push(lines_of(part));
            } else if let Ok(blank) = Grid::new(height, width) {
                let cells =
                    blank.filled_with(|row, column| part.get(row).is_some_and(|row| row.cells[margin + column]));
                self.blocks.push(Block { cells, lines: lines_of(part) });
            }
        }
    }

    /// Takes boards that are printed with a cell on each line, or with all their cells on one.
    fn add_stream(&mut self, strip: &[&Row], (height, width): Size) {
        let cells: Vec<(usize, bool)> =
            strip.iter().flat_map(|row| row.cells.iter().map(|&cell| (row.line, cell))).collect();
        let is_ruled = strip.iter().all(|row| row.is_doubtful() && is_uniform(&row.cells)) && strip[0].cells.len() > 1;
        let Ok(blank) = Grid::new(height, width) else { return };
        if is_ruled || !cells.len().is_multiple_of(height * width) {
            return;
        }
        for board in cells.chunks(height * width) {
            let cells = blank.filled_with(|row, column| board[row * width + column].1);
            self.blocks.push(Block { cells, lines: board[0].0..board[board.len() - 1].0 + 1 });
        }
    }
}

fn lines_of(rows: &[&Row]) -> Range<usize> {
    rows[0].line..rows[rows.len() - 1].line + 1
}

/// The rows of each board in a strip, if all that `spacing` leaves out are doubtful ones.
fn split<'a>(strip: &'a [&'a Row], height: usize, spacing: Spacing, may_end_early: bool) -> Option<Vec<&'a [&'a Row]>> {
    let can_skip = |rows: &[&Row]| rows.iter().all(|row| row.is_doubtful());
    let mut parts = Vec::new();
    let (mut rest, mut gap) = (strip, spacing.before);
    while rest.len() >= height + gap || !can_skip(rest) {
        let (skipped, after) = rest.split_at_checked(gap)?;
        if !can_skip(skipped) || after.len() < height && !may_end_early {
            return None;
        }
        let (part, after) = after.split_at(height.min(after.len()));
        parts.push(part);
        rest = after;
        gap = spacing.between;
    }
    // A strip that is tall enough for a board holds one.
    (!parts.is_empty() || strip.len() < height).then_some(parts)
}
