//! A board as a student holds it: a plain array, quick to read and write cell by cell.

use crate::model::Grid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Array {
    pub(super) rows: usize,
    pub(super) columns: usize,
    cells: Vec<bool>,
}

impl From<&Grid> for Array {
    fn from(grid: &Grid) -> Self {
        Self::filled(grid.rows(), grid.columns(), |row, column| grid.get(row, column))
    }
}

impl Array {
    pub(crate) fn filled(rows: usize, columns: usize, alive: impl Fn(usize, usize) -> bool) -> Self {
        Self {
            rows,
            columns,
            cells: (0..rows * columns).map(|index| alive(index / columns, index % columns)).collect(),
        }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub(super) fn area(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn get(&self, row: usize, column: usize) -> bool {
        self.cells[row * self.columns + column]
    }

    pub(super) fn set(&mut self, row: usize, column: usize, alive: bool) {
        self.cells[row * self.columns + column] = alive;
    }

    pub(super) fn emptied(&self) -> Self {
        Self { cells: vec![false; self.area()], ..*self }
    }

    pub(super) fn transposed(&self) -> Self {
        Self::filled(self.columns, self.rows, |row, column| self.get(column, row))
    }

    /// The cells that differ from those of `other`, which has the same size.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (usize, usize)> {
        let indices = (0..self.area()).filter(|&index| self.cells[index] != other.cells[index]);
        indices.map(|index| (index / self.columns, index % self.columns))
    }

    /// The smallest part that holds all live cells.
    pub(crate) fn cropped(&self) -> Self {
        let live: Vec<(usize, usize)> = self.differences(&self.emptied()).collect();
        let span = |numbers: Vec<usize>| Some((*numbers.iter().min()?, *numbers.iter().max()?));
        let (rows, columns) = live.into_iter().unzip();
        let (Some((top, bottom)), Some((left, right))) = (span(rows), span(columns)) else {
            return Self { rows: 0, columns: 0, cells: Vec::new() };
        };
        Self::filled(bottom - top + 1, right - left + 1, |row, column| self.get(top + row, left + column))
    }
}
