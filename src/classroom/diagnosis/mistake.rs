//! The choices that a Life program makes, each with the ways to get it wrong.

use crate::model::Rule;

/// One wrong choice. A program makes at most one of each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    ArrayUse(ArrayUse),
    CounterReset(CounterReset),
    CountsItself,
    Neighbours(Weights),
    EdgeGuard(EdgeGuard),
    OffBoardRead(OffBoardRead),
    Border(Border),
    StepCount(StepCount),
    Swap(Swap),
    Rule(Rule),
}

/// Where a step writes, and what it copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArrayUse {
    InPlace,
    InPlaceByColumns,
    /// `previous = board` ends the first step, so the later ones are in place.
    Alias,
    Stale,
    NeverStored,
    /// The start is gone before it is printed.
    Wiped,
    WipedAfterPrinting,
    /// Only live cells are written, into an array that is then copied back.
    NotCleared,
    /// Likewise, but the two arrays change places.
    NotClearedAndSwapped,
}

/// When the count goes back to 0, if not for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CounterReset {
    EachRow,
    EachStep,
    Never,
}

/// How often each cell of the 3 × 3 square is counted, in reading order. The middle is always 0.
pub(crate) type Weights = [u8; 9];

pub(super) const MIDDLE: usize = 4;
pub(super) const ALL_EIGHT: Weights = [1, 1, 1, 1, 0, 1, 1, 1, 1];
pub(super) const NO_DIAGONALS: Weights = [0, 1, 0, 1, 0, 1, 0, 1, 0];
pub(super) const ONLY_DIAGONALS: Weights = [1, 0, 1, 0, 0, 0, 1, 0, 1];

/// A set of a board's four sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides(pub(super) u8);

impl Sides {
    pub(super) const NONE: Self = Self(0);
    pub(super) const TOP: Self = Self(1);
    pub(super) const LEFT: Self = Self(2);
    pub(super) const BOTTOM: Self = Self(4);
    pub(super) const RIGHT: Self = Self(8);
    pub(super) const TOP_AND_LEFT: Self = Self(3);
    pub(super) const BOTTOM_AND_RIGHT: Self = Self(12);
    pub(super) const TOP_AND_BOTTOM: Self = Self(5);
    pub(super) const LEFT_AND_RIGHT: Self = Self(10);
    pub(super) const ALL: Self = Self(15);
    pub(super) const EACH: [Self; 4] = [Self::TOP, Self::LEFT, Self::BOTTOM, Self::RIGHT];

    /// From whether it holds the top, the left, the bottom and the right.
    pub(super) fn of(holds: [bool; 4]) -> Self {
        Self((0..4).map(|side| u8::from(holds[side]) << side).sum())
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn within(self, other: Self) -> bool {
        self.without(other) == Self::NONE
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A test that leaves out neighbours that exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EdgeGuard {
    /// Not 0 for the neighbours that it stands before.
    pub(super) guarded: Weights,
    pub(super) blocks: Blocks,
    pub(super) sides: Sides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blocks {
    /// Every neighbour that lies on those sides.
    NeighboursOn,
    /// Those that do, unless the cell lies on that side itself.
    LookingTowards,
    /// All neighbours of a cell that lies on those sides.
    CellsOn,
}

/// What is read for a place off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OffBoardRead {
    /// The far side beyond these sides, and a dead cell beyond the others.
    Wraps(Sides),
    /// The next or the last row beyond these sides, as in one long array. With `is_ring`, its ends are joined.
    Spills { sides: Sides, is_ring: bool },
}

/// Outermost cells that the loops do not visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Border {
    pub(super) sides: Sides,
    pub(super) fate: BorderFate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BorderFate {
    Frozen,
    Dead,
    /// They are not even counted in the first step.
    DeadAtOnce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepCount {
    OneTooMany,
    TwoEachTime,
    OneTooFew,
}

/// Where rows and columns change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swap {
    InPrinting,
    InEachStep,
}

impl Mistake {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::ArrayUse(ArrayUse::InPlace | ArrayUse::InPlaceByColumns | ArrayUse::Alias) => "in-place",
            Self::ArrayUse(ArrayUse::Stale) => "stale-previous",
            Self::ArrayUse(ArrayUse::NeverStored) => "never-changes",
            Self::ArrayUse(ArrayUse::Wiped | ArrayUse::WipedAfterPrinting) => "wiped",
            Self::ArrayUse(ArrayUse::NotCleared | ArrayUse::NotClearedAndSwapped) => "not-cleared",
            Self::CounterReset(_) => "counter-not-reset",
            Self::CountsItself => "counts-itself",
            Self::Neighbours(NO_DIAGONALS) => "no-diagonals",
            Self::Neighbours(_) => "wrong-neighbours",
            Self::EdgeGuard(_) => "edge-guard",
            Self::OffBoardRead(OffBoardRead::Wraps(Sides::ALL)) => "wraps",
            Self::OffBoardRead(OffBoardRead::Wraps(Sides::NONE)) => "does-not-wrap",
            Self::OffBoardRead(OffBoardRead::Wraps(_)) => "half-wrap",
            Self::OffBoardRead(OffBoardRead::Spills { .. }) => "flat-index",
            Self::Border(Border { fate: BorderFate::Frozen, .. }) => "frozen-border",
            Self::Border(_) => "dead-border",
            Self::StepCount(StepCount::OneTooFew) => "missing-step",
            Self::StepCount(_) => "extra-step",
            Self::Swap(_) => "transposed",
            Self::Rule(_) => "wrong-rule",
        }
    }

    /// Whether one program could make both.
    pub(super) fn goes_with(self, other: Self) -> bool {
        // Together these are a right way to write Life.
        let cancels = |a, b| matches!((a, b), (Self::CountsItself, Self::Rule(rule)) if rule.to_string() == "B3/S34");
        std::mem::discriminant(&self) != std::mem::discriminant(&other)
            && !cancels(self, other)
            && !cancels(other, self)
    }

    pub(crate) fn makes_a_cylinder(self) -> bool {
        matches!(self, Self::OffBoardRead(OffBoardRead::Wraps(Sides::TOP_AND_BOTTOM | Sides::LEFT_AND_RIGHT)))
    }

    /// Whether it shows in the count of a cell's neighbours.
    pub(crate) fn is_in_counting(self) -> bool {
        matches!(self, Self::CountsItself | Self::Neighbours(_) | Self::EdgeGuard(_) | Self::OffBoardRead(_))
    }

    pub(crate) fn is_about_edges(self) -> bool {
        matches!(self, Self::EdgeGuard(_) | Self::OffBoardRead(_) | Self::Border(_))
    }
}
