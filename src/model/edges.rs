//! What lies beyond the edge of a board. Each kind is only a way to fill the padding.

use super::{BoardError, Point};

/// What a cell on the rim of a board sees beyond it.
///
/// The joined shapes are those of Golly's bounded grids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Nothing lives beyond the board.
    #[default]
    Dead,
    /// Opposite edges are joined, which makes a torus.
    Wrap,
    /// A torus on which whatever crosses one seam also moves along it.
    ShiftedTorus {
        /// The seam with the shift.
        seam: Seam,
        /// How far right (or down) a cell moves as it leaves by the bottom (or the right).
        shift: i32,
    },
    /// A torus with one seam reversed.
    KleinBottle {
        /// The seam that is reversed.
        twisted: Seam,
        /// Whether it is also shifted by one cell, for which its length must be even.
        shifted: bool,
    },
    /// Both seams are reversed.
    CrossSurface,
    /// The top edge is joined to the left, and the bottom to the right. The board must be square.
    Sphere,
}

/// A pair of opposite edges that are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seam {
    /// The top edge and the bottom edge.
    TopBottom,
    /// The left edge and the right edge.
    LeftRight,
}

impl Edges {
    /// Whether a board of this size can be joined in this way.
    pub(crate) fn check(self, rows: usize, columns: usize) -> Result<(), BoardError> {
        match self {
            Self::Sphere if rows != columns => Err(BoardError::SphereNotSquare),
            Self::KleinBottle { twisted, shifted: true } => {
                let length = if twisted == Seam::TopBottom { columns } else { rows };
                if length % 2 == 0 { Ok(()) } else { Err(BoardError::OddKleinShift) }
            }
            _ => Ok(()),
        }
    }

    /// The cell of the board that is seen at `place`, if any.
    ///
    /// The padding is rows −1 and `rows`, and columns −1 and `columns`. Beyond it, copies of the board tile the plane.
    pub(crate) fn source(self, place: Point, rows: usize, columns: usize) -> Option<(usize, usize)> {
        let Point { row, column } = place;
        let (rows, columns) = (rows as i64, columns as i64);
        // Which copy this is: −1 before the board, 1 after it, and 0 beside it.
        let (down, across) = (row.div_euclid(rows), column.div_euclid(columns));
        let (odd_down, odd_across) = (down % 2 != 0, across % 2 != 0);
        let (row_reversed, column_reversed) = (rows - 1 - row, columns - 1 - column);
        let (row, column) = match self {
            Self::Dead => return None,
            Self::ShiftedTorus { seam: Seam::TopBottom, shift } => (row, column + down * i64::from(shift)),
            Self::ShiftedTorus { seam: Seam::LeftRight, shift } => (row + across * i64::from(shift), column),
            // The shift goes the way that Golly runs it, which is opposite to the drawing in its help.
            Self::KleinBottle { twisted: Seam::TopBottom, shifted } if odd_down => {
                (row, column_reversed - i64::from(shifted))
            }
            Self::KleinBottle { twisted: Seam::LeftRight, shifted } if odd_across => {
                (row_reversed - i64::from(shifted), column)
            }
            Self::CrossSurface | Self::Sphere if odd_down && odd_across => (row_reversed, column_reversed),
            Self::CrossSurface if odd_down => (row, column_reversed),
            Self::CrossSurface if odd_across => (row_reversed, column),
            Self::Sphere if odd_down => (column, row_reversed),
            Self::Sphere if odd_across => (column_reversed, row),
            _ => (row, column),
        };
        Some((row.rem_euclid(rows) as usize, column.rem_euclid(columns) as usize))
    }

    /// Whether the copy of the board at `place` has its rows, and its columns, in reverse order. Not for a sphere.
    pub(super) fn reversals(self, place: Point, rows: usize, columns: usize) -> [bool; 2] {
        let reverses = |seam: Seam| match self {
            Self::KleinBottle { twisted, .. } => twisted == seam,
            _ => self == Self::CrossSurface,
        };
        [
            reverses(Seam::LeftRight) && place.column.div_euclid(columns as i64) % 2 != 0,
            reverses(Seam::TopBottom) && place.row.div_euclid(rows as i64) % 2 != 0,
        ]
    }

    /// Whether some copies of the board are mirrored or turned.
    pub(super) fn is_twisted(self) -> bool {
        matches!(self, Self::KleinBottle { .. } | Self::CrossSurface | Self::Sphere)
    }

    /// The name in messages and in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::ShiftedTorus { .. } => "shifted torus",
            Self::KleinBottle { .. } => "Klein bottle",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        }
    }
}
