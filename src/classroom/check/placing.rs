//! Bringing a start and the printed boards onto one board, where either has no size.

use super::alignment::shows;
use crate::classroom::transcript::{Printed, PrintedBoards};
use crate::format::describe_topology;
use crate::model::{Area, Cancel, DEFAULT_BUDGET, Point, Simulation, World, WorldError};

/// A start is followed for at most so many steps to find its place.
const MAX_TRACED: u64 = 1000;

/// A start and boards that can be compared.
pub(super) struct Placed {
    pub(super) start: World,
    pub(super) boards: PrintedBoards,
}

impl Placed {
    fn new(start: World, mut boards: PrintedBoards, assumed: String) -> Self {
        boards.notes.push(assumed);
        Self { start, boards }
    }

    pub(super) fn by_shape(start: &World, boards: PrintedBoards) -> Self {
        Self::new(
            start.clone(),
            boards,
            "without edges a pattern has no fixed place, so only its shape was compared".into(),
        )
    }
}

/// At least one way, and the likelier first.
pub(super) fn placings(start: &World, boards: PrintedBoards, steps: u64) -> Result<Vec<Placed>, WorldError> {
    let ways = match (start.topology().size(), boards.printed[0].world.is_plane()) {
        (Some(_), false) => return Ok(vec![Placed { start: start.clone(), boards }]),
        (None, false) => places_for_start(start, &boards, steps)?,
        (Some(size), true) => places_for_boards(start, size, &boards),
        (None, true) => Vec::new(),
    };
    Ok(if ways.is_empty() { vec![Placed::by_shape(start, boards)] } else { ways })
}

/// A start without a size may lie where the output shows it, in the middle, at the top left, or where it grows into
/// the first board.
fn places_for_start(start: &World, boards: &PrintedBoards, steps: u64) -> Result<Vec<Placed>, WorldError> {
    let first = &boards.printed[0].world;
    let (topology, is_run) = (first.topology(), boards.printed.len() > 1);
    let middle = topology.centring_origin(start.bounds());
    let as_printed = origin_that_lays(start, first).filter(|_| is_run);
    let steps = if is_run { 1 } else { steps };
    let mut traced = None;
    if is_cropped(start) && steps <= MAX_TRACED {
        let grown = Simulation::new(start, DEFAULT_BUDGET, &Cancel::default())?.advance(steps)?;
        traced = origin_that_lays(&grown, first);
    }
    let mut ways: Vec<Placed> = Vec::new();
    for origin in [as_printed, Some(middle), Some(Point::default()), traced].into_iter().flatten() {
        let Ok(start) = start.fitted(topology, origin) else { continue };
        let Point { row, column } = start.bounds().map_or(Point::default(), Area::top_left);
        let board = describe_topology(topology);
        let assumed = format!("the start has no size, so it was put on a {board}, from row {row}, column {column}");
        if ways.iter().all(|way| way.start != start) {
            ways.push(Placed::new(start, boards.clone(), assumed));
        }
    }
    Ok(ways)
}

/// The origin that lays `pattern` over `board`, if both have one shape.
fn origin_that_lays(pattern: &World, board: &World) -> Option<Point> {
    let (own, shown) = (pattern.bounds()?, board.bounds()?);
    shows(board, pattern).then(|| own.top_left().moved(-shown.top, -shown.left))
}

/// Patterns without edges still have a place, unless they were cropped to their live cells.
/// They may count from the board's top left or, as Golly does, from its middle.
fn places_for_boards(start: &World, (rows, columns): (usize, usize), boards: &PrintedBoards) -> Vec<Placed> {
    if boards.printed.iter().all(|printed| is_cropped(&printed.world)) {
        return Vec::new();
    }
    let middle = Point::new(-(rows as i64 / 2), -(columns as i64 / 2));
    let placed = |(origin, name): (Point, &str)| -> Option<Placed> {
        let fit = |printed: &Printed| {
            Some(Printed { world: printed.world.fitted(start.topology(), origin).ok()?, ..printed.clone() })
        };
        let boards =
            PrintedBoards { printed: boards.printed.iter().map(fit).collect::<Option<_>>()?, ..boards.clone() };
        Some(Placed::new(
            start.clone(),
            boards,
            format!("the answer has no size, so its cells were counted from the board's {name}"),
        ))
    };
    [(Point::default(), "top left"), (middle, "middle")].into_iter().filter_map(placed).collect()
}

fn is_cropped(world: &World) -> bool {
    world.bounds().is_none_or(|bounds| bounds.top_left() == Point::default())
}
