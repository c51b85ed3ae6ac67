//! What is remembered of a run: checkpoints to go back to, and populations for the graph.
//!
//! All of it could be worked out again, so it is no part of undo, and is thinned out as it grows.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::controller::jobs::discard;
use crate::model::World;

pub(super) const CHECKPOINT_BUDGET: usize = 256 << 20;

/// However small they are, more would only slow the thinning.
const MAX_CHECKPOINTS: usize = 512;

const MAX_SAMPLES: usize = 20_000;

#[derive(Default)]
pub(super) struct Timeline {
    /// In order of generation.
    checkpoints: Vec<Arc<World>>,
    populations: BTreeMap<u64, u128>,
    /// The other open documents, which share the budget.
    sharers: usize,
}

impl Timeline {
    pub(super) fn populations(&self) -> &BTreeMap<u64, u128> {
        &self.populations
    }

    /// The last checkpoint that is not after `generation`.
    pub(super) fn before(&self, generation: u64) -> Option<&Arc<World>> {
        self.checkpoints.iter().rfind(|world| world.generation() <= generation)
    }

    pub(super) fn add_checkpoint(&mut self, world: &Arc<World>) {
        self.add_samples([(world.generation(), world.population())]);
        if let Err(at) = self.checkpoints.binary_search_by_key(&world.generation(), |world| world.generation()) {
            self.checkpoints.insert(at, world.clone());
        }
        self.thin_out();
    }

    pub(super) fn share_memory_among(&mut self, documents: usize) {
        if std::mem::replace(&mut self.sharers, documents - 1) < documents - 1 {
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        while self.checkpoints.len() > MAX_CHECKPOINTS || self.bytes() > CHECKPOINT_BUDGET / (self.sharers + 1) {
            // The one whose neighbours are closest together is the least missed.
            let gaps =
                self.checkpoints.array_windows().map(|[before, _, after]| after.generation() - before.generation());
            let least_missed = (1..).zip(gaps).min_by_key(|&(_, gap)| gap).map_or(0, |(index, _)| index);
            discard(self.checkpoints.remove(least_missed));
        }
    }

    pub(super) fn add_samples(&mut self, samples: impl IntoIterator<Item = (u64, u128)>) {
        self.populations.extend(samples);
        if self.populations.len() > MAX_SAMPLES {
            let last = self.populations.len() - 1;
            let numbered = std::mem::take(&mut self.populations).into_iter().enumerate();
            let kept = numbered.filter(|&(index, _)| index % 2 == 0 || index == last);
            self.populations = kept.map(|(_, sample)| sample).collect();
        }
    }

    /// Forgets `generation` and all that came after it.
    pub(super) fn forget_from(&mut self, generation: u64) {
        self.populations.split_off(&generation);
        discard(self.checkpoints.split_off(self.checkpoints.partition_point(|world| world.generation() < generation)));
    }

    fn bytes(&self) -> usize {
        self.checkpoints.iter().map(|world| world.bytes()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_keep_within_their_budget() {
        let mut timeline = Timeline::default();
        let large = World::from(crate::Board::square(16_384).unwrap()).measured();
        for generation in 0..40 {
            timeline.add_checkpoint(&Arc::new(large.clone().with_generation(generation)));
        }
        assert!((CHECKPOINT_BUDGET / 2..=CHECKPOINT_BUDGET).contains(&timeline.bytes()));
        assert_eq!([0, 39].map(|generation| timeline.before(generation).unwrap().generation()), [0, 39]);
    }
}
