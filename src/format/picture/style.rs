//! What a picture shows, and how large.

use crate::model::{Area, World};

pub(crate) const MAX_CELL_SIZE: u32 = 64;

/// A cell with marks on it needs so many pixels.
const MARKED_CELL_SIZE: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    /// Without one, it is the board, or on the plane what holds the live cells.
    pub(crate) region: Option<Area>,
    /// In pixels or points. Without one, it suits the region.
    pub(crate) cell_size: Option<u32>,
    /// Cells for each pixel, as a power of two, in place of a cell size.
    pub(crate) scale: Option<u64>,
    pub(crate) has_grid: bool,
    pub(crate) marks: Overlays,
}

/// The marks of Explain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overlays {
    pub(crate) counts: bool,
    /// A ring on each birth, and a cross on each death.
    pub(crate) fates: bool,
    pub(crate) numbers: bool,
    pub(crate) padding: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { region: None, cell_size: None, scale: None, has_grid: true, marks: Overlays::default() }
    }
}

impl Style {
    pub(super) fn region_of(self, worlds: &[&World]) -> Area {
        let frame = worlds.iter().map(|world| world.frame()).reduce(Area::union).unwrap_or(Area::of_board(1, 1));
        // Births and counts reach one cell beyond the live ones.
        let is_open = worlds.iter().any(|world| world.is_plane()) && (self.marks.counts || self.marks.fates);
        self.region.unwrap_or_else(|| frame.grown(is_open.into()).intersection(Area::PLANE).unwrap_or(frame))
    }

    pub(super) fn cell_size_in(self, region: Area) -> u32 {
        self.cell_size.unwrap_or_else(|| usual_cell_size(region, self.marks))
    }
}

/// The pixels for each cell that make a picture of `region` some hundreds of pixels wide, or its marks legible.
pub(crate) fn usual_cell_size(region: Area, marks: Overlays) -> u32 {
    if marks == Overlays::default() {
        (640 / region.rows().max(region.columns())).clamp(1, 16) as u32
    } else {
        MARKED_CELL_SIZE
    }
}
