//! Identify, which leaves the document as it is.

use std::sync::Arc;

use super::jobs::{Task, Work};
use crate::format::grouped;
use crate::model::{Area, Cancel, Destiny, Identity, Portrait, Simulation, World, WorldError, portrait};

/// A board's pattern of up to this many cells is followed without the board, to see whether it is a ship or a gun.
const FREE_CELLS: u128 = 1000;
const FREE_LIMIT: u64 = 200;

const LONGEST_LABEL: usize = 120;

pub(super) fn identify_pattern(world: Arc<World>, selection: Option<Area>, budget: usize) -> Work<String> {
    Work::new(Task::Identifying, move |cancel| {
        let Some(area) = selection else { return Ok(describe(&world, budget, cancel)?) };
        let portrait = portrait(&world.excerpt(area), Identity::USUAL_LIMIT, budget, cancel)?;
        Ok(format!("The selection by itself: {}", in_words(&portrait)))
    })
}

/// A long code is for the clipboard, and not for reading.
fn in_words(portrait: &Portrait) -> String {
    let label = portrait.label().filter(|label| label.len() <= LONGEST_LABEL);
    label.map_or(portrait.to_string(), |label| format!("{portrait} {label}"))
}

fn describe(world: &World, budget: usize, cancel: &Cancel) -> Result<String, WorldError> {
    let found = portrait(world, Identity::USUAL_LIMIT, budget, cancel)?;
    if world.is_plane() && matches!(found, Portrait { identity: Identity::Unknown { .. }, destiny: None, .. }) {
        let later = Simulation::new(world, budget, cancel)?.advance(Identity::USUAL_LIMIT)?;
        let (from, to) = (grouped(world.population()), grouped(later.population()));
        return Ok(format!("{found} In that time its population goes from {from} to {to}."));
    }
    // On a board a glider ends as a block and a gun as a mess, which is true but not what their finder wants to hear.
    if !world.is_plane()
        && world.population() <= FREE_CELLS
        && let Ok(free) = portrait(&world.excerpt(world.limits()), FREE_LIMIT, budget, cancel)
        && (free.identity.kind() == "spaceship"
            || matches!(free.destiny, Some(Destiny::Gun { .. } | Destiny::Puffer { .. })))
    {
        return Ok(format!("{} With this board's edges: {found}", in_words(&free)));
    }
    Ok(in_words(&found))
}
