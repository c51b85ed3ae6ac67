//! Naming mistakes, by finding a model of the student's program that gives exactly what theirs did.

mod advice;
mod array;
mod catalogue;
mod counts;
mod mistake;
mod program;
mod search;
mod suspect;
mod telling;

pub(crate) use advice::title_of;
pub(super) use array::Array;
pub(super) use catalogue::{common_mistakes, single_count_rules};
pub(super) use counts::diagnose_counts;
pub(super) use mistake::{ArrayUse, Mistake};
pub(super) use program::{Game, Program, Visit, Walk};
pub(crate) use search::{Diagnosis, SearchResult};
pub(super) use search::{Observation, Trial, diagnose};
pub(crate) use suspect::Suspect;
pub(super) use telling::{TELLING_STEPS, telling_board};
