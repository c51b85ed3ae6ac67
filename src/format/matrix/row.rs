//! One row of cells, and the checks that make boards of rows.

use std::collections::BTreeMap;

use super::alphabet::{DEAD, MarkSet, marks, spell};
use crate::format::error::quoted;
use crate::format::{Problem, listed, plural};
use crate::model::{Grid, MAX_SIDE};

/// A printed run may have far more rows than a board, but not without end.
const MAX_ROWS: usize = 1 << 22;

/// A line with this many fields is too long for a row, whatever the others are.
pub(super) const MAX_FIELDS: usize = 2 * MAX_SIDE;

#[derive(Default)]
pub(super) struct CellRow {
    pub(super) line: usize,
    /// Fields, the empty ones included.
    pub(super) width: usize,
    live: Vec<u64>,
    /// The empty fields, in order.
    pub(super) blanks: Vec<u32>,
    pub(super) marks: MarkSet,
}

impl CellRow {
    pub(super) fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// Adds a cell, or an empty field for no mark.
    #[inline]
    pub(super) fn push(&mut self, mark: MarkSet) -> Result<(), Problem> {
        if self.width.is_multiple_of(64) {
            // A little more is let through for a spreadsheet's empty columns; the board checks exactly.
            if self.width > MAX_SIDE {
                return Err(Problem::over_limit("the row is longer than the limit of 32,768 cells").at(self.line));
            }
            self.live.push(0);
        }
        if mark == 0 {
            self.blanks.push(self.width as u32);
        }
        self.live[self.width / 64] |= u64::from(mark > DEAD) << (self.width % 64);
        self.marks |= mark;
        self.width += 1;
        Ok(())
    }

    /// One row from the pieces that it was broken into at line ends.
    pub(super) fn joined(pieces: Vec<Self>) -> Result<Self, Problem> {
        let mut pieces = pieces.into_iter();
        let mut row = pieces.next().unwrap_or_default();
        for piece in pieces {
            for field in 0..piece.width {
                row.push(piece.marks & if piece.is_live(field) { !DEAD } else { DEAD })?;
            }
        }
        Ok(row)
    }

    pub(super) fn is_live(&self, field: usize) -> bool {
        self.live[field / 64] >> (field % 64) & 1 == 1
    }

    pub(super) fn drop_trailing_blanks(&mut self) {
        while self.blanks.pop_if(|last| *last as usize == self.width - 1).is_some() {
            self.width -= 1;
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.width - self.blanks.len()
    }

    /// Whether each cell is alive, without the empty fields.
    pub(super) fn states(&self) -> impl Iterator<Item = bool> {
        let filled = (0..self.width).filter(|&field| self.blanks.binary_search(&(field as u32)).is_err());
        filled.map(|field| self.is_live(field))
    }
}

pub(super) fn stray(field: &str, line: usize) -> Problem {
    Problem::new(format!("{} is not a cell: use 0 for dead and 1 for alive", quoted(field))).at(line)
}

/// Refuses the row on `line` if it is one too many for its block or for the file.
pub(super) fn check_height(in_block: usize, in_file: usize, line: usize) -> Result<(), Problem> {
    // Lines that turn out to be a size or a rule are not rows; the board checks exactly.
    if in_block > MAX_SIDE + 8 || in_file > MAX_ROWS {
        return Err(Problem::over_limit("there are more rows than the limit of 32,768 on a board").at(line));
    }
    Ok(())
}

/// A board for each block of rows. All must have one size.
pub(super) fn to_grids(blocks: &[impl AsRef<[CellRow]>]) -> Result<Vec<Grid>, Problem> {
    check_marks(blocks.iter().flat_map(AsRef::as_ref))?;
    let mut grids: Vec<Grid> = Vec::new();
    for block in blocks.iter().map(AsRef::as_ref) {
        let grid = to_grid(block)?;
        if let Some(first) = grids.first().filter(|first| first.size() != grid.size()) {
            let size = |grid: &Grid| format!("{} × {}", grid.rows(), grid.columns());
            let cause = format!("a board of {} begins here, but the first is {}", size(&grid), size(first));
            return Err(Problem::new(cause).at(block[0].line));
        }
        grids.push(grid);
    }
    Ok(grids)
}

/// Two marks for the same state suggest that one means something else, as in X against O.
pub(super) fn check_marks<'a>(rows: impl Iterator<Item = &'a CellRow>) -> Result<(), Problem> {
    let ticks = marks("1x");
    let mut seen: MarkSet = 0;
    for row in rows {
        seen |= row.marks;
        if let Some(set) = [seen & DEAD, seen & !DEAD].into_iter().find(|&set| set.count_ones() > 1 && set != ticks) {
            let state = if set <= DEAD { "dead" } else { "alive" };
            let clashing = listed(spell(set).map(|c| format!("'{c}'")), "and");
            return Err(Problem::new(format!("{clashing} would both mean {state}")).at(row.line));
        }
    }
    Ok(())
}

fn to_grid(block: &[CellRow]) -> Result<Grid, Problem> {
    let model = usual_row(block);
    for row in block {
        if row.cells() != model.cells() {
            let (found, wanted) = (plural(row.cells() as u128, "cell"), model.cells());
            let empty = if row.blanks.len() > model.blanks.len() { " and an empty field" } else { "" };
            let cause = format!("this row has {found}{empty}, but the row on line {} has {wanted}", model.line);
            return Err(Problem::new(cause).at(row.line));
        }
        if row.blanks != model.blanks {
            let cause = format!("this row's empty fields are not where those on line {} are", model.line);
            return Err(Problem::new(cause).at(row.line));
        }
    }
    let mut grid = Grid::new(block.len(), model.cells())?;
    if !model.blanks.is_empty() {
        let mut states = block.iter().flat_map(CellRow::states);
        return Ok(grid.filled_with(|_, _| states.next() == Some(true)));
    }
    for (index, row) in block.iter().enumerate() {
        grid.set_row(index, row.live.iter().copied());
    }
    Ok(grid)
}

/// The first row of the commonest length, so that the odd one out gets the blame.
fn usual_row(block: &[CellRow]) -> &CellRow {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for row in block {
        *counts.entry(row.cells()).or_default() += 1;
    }
    block.iter().rev().max_by_key(|row| counts[&row.cells()]).unwrap_or(&block[0])
}
