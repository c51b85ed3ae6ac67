//! A padded array as it is shown while a step is watched.

use crate::classroom::diagnosis::{Array, Visit};
use crate::model::{Area, Edges, Point};

pub(crate) struct WatchedArray {
    pub(crate) name: &'static str,
    /// With the ring of padding, so a cell's indices are its row and column plus one.
    pub(crate) elements: Vec<Vec<Element>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Element {
    pub(crate) is_alive: bool,
    pub(crate) is_padding: bool,
    /// The step has not written it yet.
    pub(crate) is_old: bool,
    pub(crate) is_wrong: bool,
    /// The loops are here.
    pub(crate) is_subject: bool,
    /// It goes into the count.
    pub(crate) is_counted: bool,
}

impl WatchedArray {
    pub(super) fn new(name: &'static str, cells: &Array) -> Self {
        let (rows, columns) = cells.size();
        let padding = Element { is_padding: true, ..Element::default() };
        let mut array = Self { name, elements: vec![vec![padding; columns + 2]; rows + 2] };
        for ((row, column), element) in array.cells() {
            *element = Element { is_alive: cells.get(row, column), ..Element::default() };
        }
        array
    }

    /// Those inside the padding, by row and column from 0.
    pub(super) fn cells(&mut self) -> impl Iterator<Item = ((usize, usize), &mut Element)> {
        let (rows, columns) = self.size();
        let inner = self.elements[1..=rows].iter_mut().map(move |row| &mut row[1..=columns]).enumerate();
        inner.flat_map(|(row, elements)| (0..).map(move |column| (row, column)).zip(elements))
    }

    pub(super) fn fill_padding(&mut self, edges: Edges) {
        let (rows, columns) = self.size();
        for place in Area::of_board(rows, columns).ring() {
            if let Some((row, column)) = edges.source(place, rows, columns) {
                self.at(place).is_alive = self.elements[row + 1][column + 1].is_alive;
            }
        }
    }

    pub(super) fn point_at(&mut self, (row, column): (usize, usize)) {
        let (rows, columns) = self.size();
        if row < rows && column < columns {
            self.elements[row + 1][column + 1].is_subject = true;
        }
    }

    /// A neighbour across an edge is lit in the padding if it belongs there, and otherwise where it is.
    pub(super) fn light(&mut self, visit: &Visit, edges: Edges) {
        let (rows, columns) = self.size();
        for &(place, (row, column)) in &visit.counted {
            let is_padding = self.at(place).is_padding && edges.source(place, rows, columns) == Some((row, column));
            let lit = if is_padding { place } else { Point::new(row as i64, column as i64) };
            self.at(lit).is_counted = true;
        }
    }

    fn size(&self) -> (usize, usize) {
        (self.elements.len() - 2, self.elements[0].len() - 2)
    }

    fn at(&mut self, place: Point) -> &mut Element {
        &mut self.elements[(place.row + 1) as usize][(place.column + 1) as usize]
    }
}
