//! The Game of Life itself. Nothing here knows of files, clocks or windows.
//!
//! Start with `board.rs`.

mod board;
mod cancel;
mod edges;
mod error;
mod geometry;
mod grid;
mod hashlife;
mod identify;
mod kernel;
mod pattern;
mod plane_run;
mod raster;
mod rule;
mod run;
mod sandbox;
#[cfg(test)]
pub(crate) mod tests;
mod world;

pub use board::Board;
pub use edges::{Edges, Seam};
pub use error::BoardError;
pub use rule::{Rule, RuleError};

pub(crate) use cancel::Cancel;
pub(crate) use error::WorldError;
pub(crate) use geometry::{Area, MAX_COORDINATE, Point, centring_margin};
pub(crate) use grid::{Grid, MAX_SIDE, fill_bits};
pub(crate) use identify::{Identity, identify, period_now};
pub(crate) use pattern::{Builder, LEAF_LEVEL, LEAF_SIDE, Leaf, Node, Pattern, Turn};
pub(crate) use raster::Raster;
pub(crate) use rule::{Fate, NAMED_RULES};
pub(crate) use run::{DEFAULT_BUDGET, Run};
pub(crate) use world::{Shape, World};
