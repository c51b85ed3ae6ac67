//! Small boards, chosen so that each of the usual mistakes fails on one.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::classroom::diagnosis::{Array, Game, Mistake, Program, common_mistakes, single_count_rules};
use crate::failures::built_in;
use crate::model::{Board, Edges, Grid, Rule};

/// Name, rows and steps.
const CLASSICS: [(&str, &str, u64); 10] = [
    ("lone cell", "1", 1),
    ("column", "1 0 1 1 1 0", 1),
    ("corner L", "1100 1000 0000", 1),
    ("blinker", "00000 00000 01110 00000 00000", 1),
    ("full board", "111 111 111", 1),
    ("block", "0000 0110 0110 0000", 5),
    ("blinker twice", "00000 00100 00100 00100 00000", 2),
    ("blinker on the edge", "0111 0000 0000", 2),
    ("glider", "010000 001000 111000 000000 000000", 4),
    ("glider into the corner", "010000 001000 111000 000000 000000 000000", 15),
];

/// Rows, columns and the percentage that is alive.
const SOUPS: [(usize, usize, u8); 3] = [(5, 7, 35), (6, 6, 50), (7, 5, 80)];

/// So many random boards are tried for a mistake. One that none of them shows makes no difference on such boards.
const ATTEMPTS: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BoardShape {
    /// At least 3 × 3, as the course has them.
    Square,
    Rectangle,
}

#[derive(Clone)]
pub(crate) struct Case {
    /// Letters and spaces only, so that it can name a file or a method.
    pub(crate) name: &'static str,
    pub(crate) start: Board,
    pub(crate) steps: u64,
}

impl Case {
    pub(crate) fn after(&self, steps: u64) -> Board {
        let mut board = self.start.clone();
        board.evolution(steps);
        board
    }

    fn catches(&self, game: Game, mistake: Mistake) -> bool {
        let shown = Program::new(game, &[mistake]).run(&self.start.grid().into()).shown_after(self.steps);
        shown != Array::from(self.after(self.steps).grid())
    }
}

pub(crate) fn cases(game: Game, outline: BoardShape, seed: u64) -> Vec<Case> {
    let blank = |rows: usize, columns: usize| match outline {
        BoardShape::Square => Grid::new(rows.max(columns).max(3), rows.max(columns).max(3)).ok(),
        BoardShape::Rectangle => Grid::new(rows, columns).ok(),
    };
    let case =
        |name: &'static str, grid: Grid, steps: u64| Case { name, start: on_board(grid, game.rule, game.edges), steps };
    let classics = CLASSICS.iter().filter_map(|&(name, picture, steps)| {
        let rows: Vec<&[u8]> = picture.split(' ').map(str::as_bytes).collect();
        let is_alive = |row: usize, column: usize| rows.get(row).and_then(|row| row.get(column)) == Some(&b'1');
        Some(case(name, blank(rows.len(), rows[0].len())?.filled_with(is_alive), steps))
    });
    let mut cases: Vec<Case> = classics.collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let sizes = SOUPS.into_iter().cycle();
    let mut soups =
        sizes.filter_map(|(rows, columns, percent)| Some(blank(rows, columns)?.randomised(percent, &mut random)));
    cases.extend([1, 3].into_iter().zip(&mut soups).map(|(steps, grid)| case("random board", grid, steps)));
    for mistake in single_count_rules(game.rule).map(Mistake::Rule).chain(common_mistakes(game)) {
        if !cases.iter().any(|case| case.catches(game, mistake)) {
            let steps = if matches!(mistake, Mistake::ArrayUse(_)) { 3 } else { 1 };
            let mut candidates = soups.by_ref().take(ATTEMPTS).map(|grid| case("random board", grid, steps));
            cases.extend(candidates.find(|case| case.catches(game, mistake)));
        }
    }
    cases
}

/// Dead and wrapped edges suit every board. Others that do not suit this one are left dead.
pub(crate) fn on_board(grid: Grid, rule: Rule, edges: Edges) -> Board {
    let mut board = Board::from_grid(grid);
    board.set_rule(rule);
    built_in(board.set_edges(edges));
    board
}
