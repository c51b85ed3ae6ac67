//! What a pattern that never repeats is doing in the long run.

use std::fmt;

use rustc_hash::FxHashSet;

use super::ash::MAX_CELLS;
use super::census::census;
use super::cycle::Cycles;
use super::groups::groups_after;
use super::rhythm::{populations, rhythm, watching_time};
use crate::model::{Cancel, Point, Simulation, World, WorldError};

/// The population is watched for a quarter of the run, within these bounds.
const WINDOW: (u64, u64) = (1200, 4096);

/// An engine may come back turned or mirrored, so its period may be up to so many times that of the population.
const HIDDEN_TURNS: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destiny {
    /// It stays in place and sends out ships.
    Gun { period: u64 },
    /// It moves, and leaves something behind.
    Puffer { period: u64 },
    /// Ships fly away from what is left, or from each other.
    Ash { settles_at: u64, ships: usize, period: u64 },
}

/// What `world` is doing after `limit` generations. A gun whose ships meet something later is still called a gun.
pub(crate) fn destiny(
    world: &World,
    limit: u64,
    budget: usize,
    cancel: &Cancel,
) -> Result<Option<Destiny>, WorldError> {
    if !world.is_plane() {
        return Ok(None);
    }
    let mut simulation = Simulation::new(world, budget, cancel)?;
    let later = simulation.advance(limit)?;
    match rhythm(&populations(&mut simulation, (limit / 4).clamp(WINDOW.0, WINDOW.1))?) {
        Some((_, 0)) => Ok(census(world, limit, budget, cancel)?.filter(|census| census.ships() > 0).map(|census| {
            Destiny::Ash { settles_at: census.settles_at, ships: census.ships(), period: census.period() }
        })),
        Some((period, 1..)) if later.population() <= MAX_CELLS => growth(&later, period, budget, cancel),
        _ => Ok(None),
    }
}

/// The engines are the groups that do not repeat by themselves. They must all come back, in place or moved.
fn growth(world: &World, rhythm: u64, budget: usize, cancel: &Cancel) -> Result<Option<Destiny>, WorldError> {
    let time = watching_time(rhythm);
    let (mut cycles, mut engines) = (Cycles::new(world, time), Vec::new());
    let mut has_ships = false;
    for cells in groups_after(world, time, cancel)? {
        match cycles.of(&cells, cancel)? {
            Some(cycle) => has_ships |= cycle.is_ship(),
            None => engines.push(cells),
        }
    }
    let mut simulation = Simulation::new(world, budget, cancel)?;
    let start = simulation.advance(time)?.generation();
    for period in (1..=HIDDEN_TURNS * rhythm)
        .filter(|&period| (HIDDEN_TURNS * rhythm).is_multiple_of(period) && period.is_multiple_of(world.beat()))
    {
        let later = simulation.advance(start + period - simulation.generation())?.cells().first_cells(usize::MAX);
        let later: FxHashSet<Point> = later.into_iter().collect();
        let have_moved: Option<Vec<bool>> = engines.iter().map(|engine| has_moved(engine, &later, period)).collect();
        match have_moved.filter(|_| !engines.is_empty()) {
            Some(moved) if moved.contains(&true) => return Ok(Some(Destiny::Puffer { period })),
            Some(_) => return Ok(has_ships.then_some(Destiny::Gun { period })),
            None => {}
        }
    }
    Ok(None)
}

/// There is no answer unless all the cells of `engine` are among the `later` ones, at most `reach` cells away.
fn has_moved(engine: &[Point], later: &FxHashSet<Point>, reach: u64) -> Option<bool> {
    let first = engine[0];
    let is_at = |place: &Point| {
        engine.iter().all(|cell| later.contains(&cell.moved(place.row - first.row, place.column - first.column)))
    };
    let is_near = |place: &&Point| place.row.abs_diff(first.row).max(place.column.abs_diff(first.column)) <= reach;
    if is_at(&first) { Some(false) } else { later.iter().filter(is_near).any(is_at).then_some(true) }
}

impl Destiny {
    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Gun { .. } => "gun",
            Self::Puffer { .. } => "puffer",
            Self::Ash { .. } => "ash",
        }
    }

    pub(crate) fn period(self) -> u64 {
        let (Self::Gun { period } | Self::Puffer { period } | Self::Ash { period, .. }) = self;
        period
    }
}

impl fmt::Display for Destiny {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Gun { period } => write!(out, "Gun with period {period}: it stays in place and sends out ships."),
            Self::Puffer { period } => write!(out, "Puffer with period {period}: it moves and leaves a trail."),
            Self::Ash { settles_at, ships: 1, .. } => {
                write!(out, "Settles at generation {settles_at}, with 1 ship flying away.")
            }
            Self::Ash { settles_at, ships, .. } => {
                write!(out, "Settles at generation {settles_at}, with {ships} ships flying away.")
            }
        }
    }
}
