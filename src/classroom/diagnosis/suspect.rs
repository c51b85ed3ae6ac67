//! A diagnosis together with the run that it was made from, so that the run can be replayed.

use super::{Mistake, SearchResult};
use crate::model::World;

/// The likeliest mistakes of a program, and a run in which they showed.
#[derive(Clone)]
pub(crate) struct Suspect {
    pub(in crate::classroom) mistakes: Vec<Mistake>,
    /// Where the run began. Some mistakes show only from the second step on, so no later board will do.
    pub(in crate::classroom) start: World,
    /// The steps from the start to the board that was found wrong.
    pub(in crate::classroom) steps: u64,
}

impl Suspect {
    pub(in crate::classroom) fn new(findings: &SearchResult, start: &World, steps: u64) -> Option<Self> {
        Some(Self { mistakes: findings.diagnoses().first()?.mistakes.clone(), start: start.clone(), steps })
    }
}
