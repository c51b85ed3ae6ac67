//! Saying what a pattern is.

mod apgcode;
mod ash;
mod census;
mod cut_off;
mod cycle;
mod destiny;
mod encounter;
mod groups;
mod identify;
mod names;
mod paths;
mod portrait;
mod proof;
mod rhythm;
mod settled;
#[cfg(test)]
mod tests;

pub(crate) use apgcode::apgcode_of;
pub(crate) use census::{Census, Kind, census};
pub(crate) use cut_off::{CutOff, cut_off};
pub(crate) use destiny::Destiny;
pub(crate) use encounter::{Encounter, encounter};
pub(crate) use identify::Identity;
#[cfg(test)]
pub(crate) use identify::identify;
pub(crate) use portrait::{Portrait, portrait};
pub(crate) use rhythm::lcm;

pub(crate) use settled::{Settled, settled_now};
