//! What a pattern that never repeats is doing in the long run.

use std::fmt;

use rustc_hash::FxHashSet;

use super::ash::{MAX_CELLS, Object};
use super::census::census;
use super::cycle::Cycles;
use super::groups::groups_after;
use super::proof::Period;
use super::rhythm::{populations, rhythm, watching_time};
use crate::model::{Cancel, Point, Simulation, World, WorldError};

/// The population is watched for a quarter of the run, within these bounds.
const WINDOW: (u64, u64) = (1200, 4096);

/// An engine may come back turned or mirrored, so its period may be up to so many times that of the population.
const HIDDEN_TURNS: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LongTermFate {
    /// It stays in place and sends out ships.
    Gun { period: u64 },
    /// It moves, and leaves something behind.
    Puffer { period: u64 },
    /// Ships fly away from what is left, or from each other.
    Ash { settles_at: u64, ships: usize, period: u64 },
    /// It works as a gun or a puffer at generation `seen_at`, but what it sends out may yet meet something.
    Unproven { is_moving: bool, period: u64, seen_at: u64 },
}

/// What `world` is doing after `limit` generations.
pub(crate) fn long_term_fate(
    world: &World,
    limit: u64,
    budget: usize,
    cancel: &Cancel,
) -> Result<Option<LongTermFate>, WorldError> {
    if !world.is_plane() {
        return Ok(None);
    }
    let mut simulation = Simulation::new(world, budget, cancel)?;
    simulation.advance(limit)?;
    let populations = populations(&mut simulation, (limit / 4).clamp(WINDOW.0, WINDOW.1))?;
    let later = simulation.world()?;
    match rhythm(&populations) {
        Some((_, 0)) => Ok(census(world, limit, budget, cancel)?.filter(|census| census.ships() > 0).map(|census| {
            LongTermFate::Ash { settles_at: census.settles_at, ships: census.ships(), period: census.period() }
        })),
        Some((period, 1..)) if later.population() <= MAX_CELLS => growth(&later, period, budget, cancel),
        _ => Ok(None),
    }
}

/// The engines are the groups that do not repeat by themselves. They must all come back, in place or moved.
fn growth(world: &World, rhythm: u64, budget: usize, cancel: &Cancel) -> Result<Option<LongTermFate>, WorldError> {
    let time = watching_time(rhythm);
    let (mut cycles, mut engines, mut objects) = (Cycles::new(world, time), Vec::new(), Vec::new());
    for cells in groups_after(world, time, cancel)? {
        match cycles.of(&cells, cancel)? {
            Some(cycle) => objects.push(Object { origin: cells[0], cycle }),
            None => engines.push(cells),
        }
    }
    let mut simulation = Simulation::new(world, budget, cancel)?;
    let before = simulation.advance(time)?;
    for period in (1..=HIDDEN_TURNS * rhythm).filter(|&period| {
        (HIDDEN_TURNS * rhythm).is_multiple_of(period) && period.is_multiple_of(world.background_period())
    }) {
        let after = simulation.advance(before.generation() + period - simulation.generation())?;
        let later: FxHashSet<Point> = after.cells().first_cells(usize::MAX).into_iter().collect();
        let motions: Option<Vec<_>> = engines.iter().map(|engine| motion(engine, &later, period)).collect();
        let Some(moves) = motions.and_then(|motions| motions.into_iter().max_by_key(|&moves| moves != (0, 0))) else {
            continue;
        };
        let is_moving = moves != (0, 0);
        if !is_moving && !objects.iter().any(|object| object.cycle.is_ship()) {
            return Ok(None);
        }
        let lasts = Period { before: &before, after: &after, moves, engines: &engines, objects: &objects }
            .repeats_for_ever(cancel)?;
        return Ok(Some(match (lasts, is_moving) {
            (true, false) => LongTermFate::Gun { period },
            (true, true) => LongTermFate::Puffer { period },
            (false, _) => LongTermFate::Unproven { is_moving, period, seen_at: after.generation() },
        }));
    }
    Ok(None)
}

/// How far `engine` has moved, if all its cells are among the `later` ones, at most `reach` cells away.
fn motion(engine: &[Point], later: &FxHashSet<Point>, reach: u64) -> Option<(i64, i64)> {
    let offsets = later.iter().map(|place| (place.row - engine[0].row, place.column - engine[0].column));
    let near = offsets.filter(|(down, across)| down.unsigned_abs().max(across.unsigned_abs()) <= reach);
    let mut candidates = [(0, 0)].into_iter().chain(near);
    candidates.find(|&(down, across)| engine.iter().all(|cell| later.contains(&cell.moved(down, across))))
}

impl LongTermFate {
    /// Its kind and its period, if it is sure to last.
    pub(crate) fn proven(self) -> Option<(&'static str, u64)> {
        match self {
            Self::Gun { period } => Some(("gun", period)),
            Self::Puffer { period } => Some(("puffer", period)),
            Self::Ash { period, .. } => Some(("ash", period)),
            Self::Unproven { .. } => None,
        }
    }
}

impl fmt::Display for LongTermFate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Gun { period } => write!(out, "Gun with period {period}: it stays in place and sends out ships."),
            Self::Puffer { period } => write!(out, "Puffer with period {period}: it moves and leaves a trail."),
            Self::Unproven { is_moving, period, seen_at } => write!(
                out,
                "Unknown: at generation {seen_at} it works as a {} with period {period}, but that may not last.",
                if is_moving { "puffer" } else { "gun" }
            ),
            Self::Ash { settles_at, ships: 1, .. } => {
                write!(out, "Settles at generation {settles_at}, with 1 ship flying away.")
            }
            Self::Ash { settles_at, ships, .. } => {
                write!(out, "Settles at generation {settles_at}, with {ships} ships flying away.")
            }
        }
    }
}
