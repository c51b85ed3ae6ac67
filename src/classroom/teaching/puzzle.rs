//! Small boards whose next generation is worth working out.

use rand::Rng;

use crate::model::{Area, Board, Edges, Symmetry, World};

/// So many random boards are tried for one that has something of everything.
const ATTEMPTS: usize = 500;

/// Level 0 is three or four cells in the middle. Then come more cells, cells at the edges, and edges that wrap.
pub(crate) fn puzzle(level: u32, random: &mut impl Rng) -> World {
    let (side, margin, edges) = match level {
        0..=1 => (5, 1, Edges::Dead),
        2..=3 => (6, 1, Edges::Dead),
        4..=5 => (5, 0, Edges::Dead),
        6..=7 => (6, 0, Edges::Dead),
        8..=9 => (5, 0, Edges::Wrap),
        _ => (6, 0, Edges::Wrap),
    };
    let least = 3 + u128::from(level.min(9));
    let blank = World::from(
        Board::new(side, side).and_then(|mut board| board.set_edges(edges).map(|()| board)).unwrap_or_default(),
    );
    let area = Area::of_board(side, side).grown(-margin);
    let percent = (100 * least / area.cells()) as u8;
    let boards = (0..ATTEMPTS).filter_map(|_| blank.randomised(area, percent, Symmetry::None, random).ok());
    let mut fitting = boards.filter(|world| (least..least + 2).contains(&world.population()));
    fitting.find(has_births_deaths_and_survivors).unwrap_or(blank)
}

fn has_births_deaths_and_survivors(world: &World) -> bool {
    let fate = |cell| (world.is_alive(cell), world.rule().lives_in(world.square(cell)));
    [(false, true), (true, false), (true, true)]
        .iter()
        .all(|wanted| world.limits().points().any(|cell| fate(cell) == *wanted))
}
