//! A cell with the eight round it, and which of those a rule looks at.

use crate::model::Point;

/// Nine cells as bits in reading order, the top left being the highest. That is the order of a MAP rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square(pub(in crate::model) u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    Moore,
    /// Without the upper right and the lower left, a square grid is a slanted one of hexagons.
    Hexagonal,
    VonNeumann,
}

impl Square {
    pub(crate) const EMPTY: Self = Self(0);
    pub(super) const FULL: Self = Self(0b111_111_111);
    const MIDDLE: u16 = 0b000_010_000;

    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=Self::FULL.0).map(Self)
    }

    /// The rows and columns from the middle, in reading order.
    pub(crate) fn places() -> impl Iterator<Item = Point> + Clone {
        (0..9).map(|place| Point::new(place / 3 - 1, place % 3 - 1))
    }

    pub(crate) fn of(mut is_alive: impl FnMut(Point) -> bool) -> Self {
        Self(Self::places().fold(0, |bits, place| bits << 1 | u16::from(is_alive(place))))
    }

    pub(crate) fn has(self, place: Point) -> bool {
        self.0 >> (4 - 3 * place.row - place.column) & 1 == 1
    }

    pub(crate) fn is_alive(self) -> bool {
        self.0 & Self::MIDDLE != 0
    }

    pub(crate) fn with_middle(self, alive: bool) -> Self {
        Self(self.0 & !Self::MIDDLE | if alive { Self::MIDDLE } else { 0 })
    }

    pub(super) fn opposite(self) -> Self {
        Self(self.0 ^ Self::FULL.0)
    }

    /// Its four turns, and those of its mirror image.
    pub(super) fn images(self) -> impl Iterator<Item = Self> {
        let turned = |square: &Self| Some(Self::of(|place| square.has(Point::new(place.column, -place.row))));
        let mirrored = Self::of(|place| self.has(Point::new(place.row, -place.column)));
        [self, mirrored].into_iter().flat_map(move |first| std::iter::successors(Some(first), turned).take(4))
    }
}

impl Neighbourhood {
    pub(crate) const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The neighbours that count.
    pub(crate) fn shape(self) -> Square {
        Square(match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        })
    }

    pub(crate) fn size(self) -> u8 {
        self.count(Square::FULL)
    }

    pub(crate) fn count(self, square: Square) -> u8 {
        (square.0 & self.shape().0).count_ones() as u8
    }

    /// The place of `square` in a MAP rule's table, which has bits only for the cells that count.
    pub(super) fn index(self, square: Square) -> usize {
        let in_gollys_order: &[u16] = match self {
            Self::Moore => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
            // Golly 3.3 reads a hexagon from its bottom row up.
            Self::Hexagonal => &[7, 8, 3, 4, 5, 0, 1],
            Self::VonNeumann => &[1, 3, 4, 5, 7],
        };
        in_gollys_order.iter().fold(0, |index, place| index << 1 | usize::from(square.0 >> (8 - place) & 1))
    }
}
