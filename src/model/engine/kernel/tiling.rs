//! Reading a board as it is seen from inside, where its edges make copies of it tile the plane.

use crate::model::grid::low_bits;
use crate::model::{Area, Edges, Grid, Point};

/// The grid's own padding is not trusted.
#[derive(Clone, Copy)]
pub(super) struct Tiling<'a> {
    pub(super) grid: &'a Grid,
    pub(super) edges: Edges,
}

/// A rectangle of the tiling that is one rectangle of the board, perhaps mirrored.
struct Piece {
    area: Area,
    /// The cell that is seen at its top left.
    source: (usize, usize),
    rows_reversed: bool,
    columns_reversed: bool,
}

impl Tiling<'_> {
    /// Calls `put(row, cells)` for `area`, in words whose bit 0 is at column `left`. A row may come in parts.
    #[inline(always)]
    pub(super) fn read(self, area: Area, left: i64, mut put: impl FnMut(i64, u64)) {
        let board = self.grid.area();
        let mut pending = Vec::new();
        let mut next = if self.edges == Edges::Dead { area.intersection(board) } else { Some(area) };
        while let Some(area) = next.take().or_else(|| pending.pop()) {
            let Some(piece) = self.first_piece(area) else { return };
            let Area { top, bottom, right, .. } = piece.area;
            next = (bottom < area.bottom).then_some(Area { top: bottom + 1, ..area });
            pending.extend((right < area.right).then_some(Area { left: right + 1, bottom, ..area }));

            let (width, offset) = (piece.area.columns() as usize, piece.area.left - left);
            let (row, column) = piece.source;
            if !piece.rows_reversed && !piece.columns_reversed {
                // This is nearly all of the copying.
                for (at, bits) in (top..bottom + 1).zip(self.grid.bits_downwards(row, column)) {
                    put(at, (bits & low_bits(width)) << offset);
                }
                continue;
            }
            for down in 0..piece.area.rows() as usize {
                let row = if piece.rows_reversed { row - down } else { row + down };
                let bits = if piece.columns_reversed {
                    self.grid.bits(row, column + 1 - width).reverse_bits() >> (64 - width)
                } else {
                    self.grid.bits(row, column) & low_bits(width)
                };
                put(top + down as i64, bits << offset);
            }
        }
    }

    /// The largest piece at the top left of `area`.
    fn first_piece(self, area: Area) -> Option<Piece> {
        let (corner, (rows, columns)) = (area.top_left(), self.grid.size());
        if self.grid.area().contains(corner) {
            let (area, source) = (area.intersection(self.grid.area())?, (corner.row as usize, corner.column as usize));
            return Some(Piece { area, source, rows_reversed: false, columns_reversed: false });
        }
        let source = self.edges.source(corner, rows, columns)?;
        let [rows_reversed, columns_reversed] = self.edges.reversals(corner, rows, columns);
        // It ends where this copy of the board does, or where the board does.
        let reach = |at: i64, source: usize, size: usize, reversed: bool| {
            let on_board = if reversed { source } else { size - 1 - source };
            (size as i64 - 1 - at.rem_euclid(size as i64)).min(on_board as i64)
        };
        let far = match self.edges {
            // Its copies are turned, so that a row of the tiling is a column of the board.
            Edges::Sphere => corner,
            _ => Point::new(
                area.bottom.min(corner.row + reach(corner.row, source.0, rows, rows_reversed)),
                area.right.min(corner.column + reach(corner.column, source.1, columns, columns_reversed)),
            ),
        };
        Some(Piece { area: Area::spanning(corner, far), source, rows_reversed, columns_reversed })
    }
}
