//! What comes of putting one pattern beside another.

use super::census::{Census, ObjectKind, census};
use super::rhythm::lcm;
use crate::model::{Cancel, Pattern, Simulation, World, WorldError};

/// Patterns that would have so many more cells apart than together have had a stream stopped.
const GROWTH: u128 = 40;

pub(crate) enum Encounter {
    /// Each does what it would do alone.
    Miss,
    /// They have not met so far, but at least one has not settled.
    MissSoFar,
    BothVanish,
    /// The added pattern goes, and the other is unharmed.
    Eaten,
    /// The added pattern is unharmed, and some of the other goes.
    Eats,
    /// Guns or the like go on working, but nothing grows any more. Some ships may have got away first.
    Contained {
        period: u64,
        ships: usize,
    },
    /// What neither would have left alone, the commonest first.
    Leaves(Vec<ObjectKind>),
    Unsettled,
}

/// `both` is `added` put among `others`. All three are followed for up to `limit` generations.
pub(crate) fn encounter(
    [both, others, added]: [&World; 3],
    limit: u64,
    budget: usize,
    cancel: &Cancel,
) -> Result<Encounter, WorldError> {
    let census = census(both, limit, budget, cancel)?;
    let after = |world: &World, steps: u64| -> Result<Pattern, WorldError> {
        Ok(Simulation::new(world, budget, cancel)?.advance(steps)?.cells())
    };
    let [together, of_others, of_added] = [after(both, limit)?, after(others, limit)?, after(added, limit)?];
    let is_alone = others.population() == 0;
    let has_rest = |part: &Pattern| part.painted(&together, false).population() == 0;
    if !is_alone && together == of_others.painted(&of_added, true) {
        return Ok(if census.is_some_and(|census| census.settles_at - both.generation() < limit) {
            Encounter::Miss
        } else {
            Encounter::MissSoFar
        });
    }
    if !is_alone && together == of_others {
        return Ok(Encounter::Eaten);
    }
    let Some(Census { settles_at, mut kinds, .. }) = census else { return Ok(Encounter::Unsettled) };
    if is_alone {
        return Ok(Encounter::Leaves(kinds));
    }
    // Bystanders are where they would have been anyway.
    let steps = settles_at - both.generation();
    let (by_others, by_added) = (after(others, steps)?, after(added, steps)?);
    for kind in &mut kinds {
        kind.objects.retain(|cells| {
            ![&by_others, &by_added].iter().any(|alone| cells.iter().all(|&cell| alone.contains(cell)))
        });
    }
    kinds.retain(|kind| !kind.objects.is_empty());
    let would_grow = of_others.population() + of_added.population() > together.population() + GROWTH;
    let is_machine = |kind: &ObjectKind| kind.name.is_none() && !kind.is_ship && kind.period > 2;
    if would_grow && kinds.iter().any(is_machine) && kinds.iter().all(|kind| is_machine(kind) || kind.is_ship) {
        let period = kinds.iter().filter(|kind| is_machine(kind)).map(|kind| kind.period).fold(1, lcm);
        let ships = kinds.iter().filter(|kind| kind.is_ship).map(|kind| kind.objects.len()).sum();
        return Ok(Encounter::Contained { period, ships });
    }
    kinds.sort_by_key(|kind| std::cmp::Reverse(kind.objects.len()));
    Ok(match (kinds.is_empty(), has_rest(&of_others), has_rest(&of_added) && of_added.population() > 0) {
        (false, ..) => Encounter::Leaves(kinds),
        (true, true, _) => Encounter::Eaten,
        (true, false, true) => Encounter::Eats,
        (true, false, false) => Encounter::BothVanish,
    })
}
