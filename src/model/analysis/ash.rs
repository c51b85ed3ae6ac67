//! A plane with nothing left on it but still lifes, oscillators and ships that will never meet.

use std::sync::Arc;

use super::cycle::{Cycle, Cycles};
use super::groups::groups_after;
use super::paths::{Overlap, Velocity, relative};
use super::rhythm::{rhythm, watching_time};
use crate::model::{Area, Cancel, Pattern, Point, World, WorldError};

/// A pattern with more live cells than this is not taken apart.
pub(super) const MAX_CELLS: u128 = 1 << 20;

/// A ship's population may not show its period, as that of the loafer's 7 does not.
const LONGEST_HIDDEN_PERIOD: u64 = 32;

/// A gun and its eater prove to be one object only once a ship has flown between them. The wait for that is limited in
/// generations, and in generations times live cells.
const LONGEST_FLIGHT: u64 = 1024;
const MAX_WATCHED_CELLS: u128 = 1 << 17;

pub(super) struct Ash {
    /// When each object has its first cell at its origin.
    pub(super) generation: u64,
    pub(super) objects: Vec<Object>,
}

pub(super) struct Object {
    pub(super) origin: Point,
    pub(super) cycle: Arc<Cycle>,
}

impl Ash {
    /// `populations` are those of `world` and of some generations after it.
    pub(super) fn of(world: &World, populations: &[i128], cancel: &Cancel) -> Result<Option<Self>, WorldError> {
        let Some((period, 0)) = rhythm(populations).filter(|_| world.population() <= MAX_CELLS) else {
            return Ok(None);
        };
        let mut time = watching_time(period);
        let mut cycles = Cycles::new(world, time.max(LONGEST_HIDDEN_PERIOD));
        let objects = loop {
            if let Some(objects) = objects_after(world, time, &mut cycles, cancel)? {
                break objects;
            }
            time *= 2;
            if time > LONGEST_FLIGHT || u128::from(time) * world.population() > MAX_WATCHED_CELLS {
                return Ok(None);
            }
        };
        for ship in objects.iter().filter(|object| object.cycle.is_ship()) {
            cancel.check()?;
            if objects.iter().any(|other| ship.may_meet(other)) {
                return Ok(None);
            }
        }
        Ok(world.generation().checked_add(time).map(|generation| Self { generation, objects }))
    }

    pub(super) fn ships(&self) -> usize {
        self.objects.iter().filter(|object| object.cycle.is_ship()).count()
    }

    /// Each object's cells in `generation`, had it always been there.
    pub(super) fn objects_in(&self, generation: u64) -> impl Iterator<Item = Vec<Point>> {
        let later = i128::from(generation) - i128::from(self.generation);
        self.objects.iter().map(move |object| object.cycle.cells_after(later, object.origin).collect())
    }

    /// Whether `world` is just these objects.
    pub(super) fn is_all_of(&self, world: &World) -> Result<bool, WorldError> {
        Ok(Pattern::from_points(self.objects_in(world.generation()).flatten())? == world.cells())
    }
}

/// The groups of `world` after `time` generations, if each of them repeats by itself.
fn objects_after(
    world: &World,
    time: u64,
    cycles: &mut Cycles,
    cancel: &Cancel,
) -> Result<Option<Vec<Object>>, WorldError> {
    let mut objects = Vec::new();
    for cells in groups_after(world, time, cancel)? {
        let Some(cycle) = cycles.of(&cells, cancel)? else { return Ok(None) };
        objects.push(Object { origin: cells[0], cycle });
    }
    Ok(Some(objects))
}

impl Object {
    pub(super) fn velocity(&self) -> Velocity {
        [self.cycle.moves.0, self.cycle.moves.1].map(|cells| cells as f64 / self.cycle.period() as f64)
    }

    /// With the ring of cells that it has a say in.
    pub(super) fn reach(&self) -> Area {
        self.cycle.envelope.grown(1).moved(self.origin.row, self.origin.column)
    }

    /// Whether the two will ever be within each other's reach. Those that keep their distance have been watched.
    fn may_meet(&self, other: &Self) -> bool {
        let closing = relative(self.velocity(), other.velocity());
        closing != [0.0, 0.0] && Overlap::of(self.reach(), other.reach()).is_reached_at(closing)
    }
}
