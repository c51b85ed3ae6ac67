//! Showing that a gun or a puffer goes on for ever.
//!
//! Seen from its engine, a puffer stands still and its trail flies away, so it is a gun. A gun lasts if the cells round
//! its engine are the same a period later, nothing from outside is on its way there, and nothing out there ever meets.

use super::ash::Object;
use super::cycle::bounds;
use super::paths::{Overlap, Velocity, relative};
use crate::model::{Area, Cancel, Point, World, WorldError};

/// Cells are also compared this far beyond the engine's reach, so that each stream has a whole object there.
const STREAM_ROOM: i64 = 48;

/// One period of a pattern that seems to be a gun or a puffer.
pub(super) struct Period<'a> {
    pub(super) before: &'a World,
    pub(super) after: &'a World,
    /// How far the engine has moved, in rows and columns.
    pub(super) moves: (i64, i64),
    /// The cells of `before` that do not repeat by themselves.
    pub(super) engines: &'a [Vec<Point>],
    /// All the others.
    pub(super) objects: &'a [Object],
}

/// An object outside the engine's reach, as it is seen from the engine.
struct Outsider {
    area: Area,
    velocity: Velocity,
    /// Another like it is in its place a period later, and so for ever.
    is_in_stream: bool,
}

impl Period<'_> {
    /// False where it cannot be shown, which does not mean that the pattern breaks down.
    pub(super) fn repeats_for_ever(&self, cancel: &Cancel) -> Result<bool, WorldError> {
        let (period, (down, across)) = (self.after.generation() - self.before.generation(), self.moves);
        let velocity = [down, across].map(|cells| cells as f64 / period as f64);
        let (escorts, others): (Vec<&Object>, Vec<&Object>) =
            self.objects.iter().partition(|object| object.velocity() == velocity);
        let engine =
            escorts.iter().map(|escort| escort.reach()).fold(bounds(self.engines.iter().flatten()), Area::union);
        // Nothing is faster than one cell a generation.
        let furthest = period as i64 + down.abs().max(across.abs());
        let reach = engine.grown(furthest);
        let compared = reach.grown(furthest + STREAM_ROOM);
        let expected = self.before.cells_in(compared).carried(Point::default(), Point::new(down, across))?;
        if expected != self.after.cells_in(compared.moved(down, across)) {
            return Ok(false);
        }

        let outside = others.into_iter().filter(|object| object.reach().intersection(reach).is_none());
        let mut outsiders =
            Vec::from_iter(
                outside.map(|object| Outsider {
                    area: object.reach(),
                    velocity: relative(object.velocity(), velocity),
                    is_in_stream: object
                        .cycle
                        .cells_after(0, object.origin)
                        .all(|cell| self.after.is_alive(cell.moved(down, across))),
                }),
            );
        if outsiders.iter().any(|outsider| Overlap::of(outsider.area, reach).is_reached_at(outsider.velocity)) {
            return Ok(false);
        }
        // Those of one velocity keep their distance, and have been watched at it.
        outsiders.sort_by_key(|outsider| outsider.velocity.map(f64::to_bits));
        let mut faster = &outsiders[..];
        for alike in outsiders.chunk_by(|first, second| first.velocity == second.velocity) {
            faster = &faster[alike.len()..];
            for outsider in alike {
                cancel.check()?;
                if faster.iter().any(|other| outsider.may_meet(other)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

impl Outsider {
    /// Either stands for all that will follow it, if it is in a stream.
    fn may_meet(&self, other: &Self) -> bool {
        let closing = relative(self.velocity, other.velocity);
        // While one waits for its turn to come, the other moves on.
        let own_goes_first = if other.is_in_stream { self.velocity } else { closing };
        let other_goes_first = if self.is_in_stream { other.velocity.map(|speed| -speed) } else { closing };
        Overlap::of(self.area, other.area).is_reached_by_both(own_goes_first, other_goes_first)
    }
}
