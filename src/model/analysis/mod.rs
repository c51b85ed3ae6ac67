//! Saying what a pattern is.

mod apgcode;
mod ash;
mod census;
mod cycle;
mod destiny;
mod groups;
mod identify;
mod names;
mod portrait;
mod rhythm;
mod settled;
#[cfg(test)]
mod tests;

pub(crate) use apgcode::apgcode_of;
pub(crate) use census::{Census, Kind, census};
pub(crate) use destiny::Destiny;
pub(crate) use identify::{Identity, identify};
pub(crate) use portrait::{Portrait, portrait};

pub(crate) use settled::{Settled, settled_now};
