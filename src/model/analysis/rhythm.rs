//! What the population alone gives away, which is far cheaper to look at than the cells.

use crate::model::{Simulation, WorldError};

/// A period must be seen so many times over.
const REPEATS: usize = 3;

/// The populations of the generation that `simulation` is at, and of the next `length`.
pub(super) fn populations(simulation: &mut Simulation, length: u64) -> Result<Vec<i128>, WorldError> {
    (0..=length).map(|generation| Ok(simulation.advance(generation.min(1))?.population() as i128)).collect()
}

/// The shortest period with which the population changes, and by how much it grows in one.
pub(super) fn rhythm(populations: &[i128]) -> Option<(u64, i128)> {
    (1..=populations.len() / REPEATS).find_map(|period| {
        let growth = populations[period] - populations[0];
        let is_steady = populations.iter().zip(&populations[period..]).all(|(before, after)| after - before == growth);
        is_steady.then_some((period as u64, growth))
    })
}

/// How long to watch cells whose population has this period. A shape may come back only mirrored at first, and a
/// glider's population never changes.
pub(super) fn watching_time(period: u64) -> u64 {
    (2 * period).max(16)
}

pub(crate) fn lcm(first: u64, second: u64) -> u64 {
    let (mut larger, mut smaller) = (first, second);
    while smaller > 0 {
        (larger, smaller) = (smaller, larger % smaller);
    }
    (first / larger.max(1)).saturating_mul(second)
}
