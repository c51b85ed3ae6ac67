//! The boards for one part, smallest first, so that the first to fail is the easiest to follow.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::classroom::diagnosis::Game;
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::runner::{Ask, Question, Scope};
use crate::classroom::grade::{Assignment, Part};
use crate::classroom::suite::{BoardShape, cases, on_board};
use crate::model::{Board, Grid};

/// Random boards of these sides catch the slips that touch a single corner, which the suite's cases may not.
const SIDES: [usize; 9] = [3, 3, 4, 4, 5, 6, 7, 9, 13];
const PERCENTAGES: [u8; 4] = [30, 45, 60, 85];

/// A program with a fixed size gets about this many cells in all.
const FIXED_CELLS: usize = 15_000;

pub(in crate::classroom::grade) struct Exam {
    pub(super) part: Part,
    pub(super) game: Game,
    pub(super) time: Duration,
    pub(super) questions: Vec<Question>,
}

impl Exam {
    pub(in crate::classroom::grade) fn new(part: Part, assignment: &Assignment, seed: u64, scope: Scope) -> Self {
        let game = Game { rule: assignment.rule, edges: part.edges() };
        let starts = starts(game, seed, scope);
        let each = |asks: &[Ask], starts: &[Board]| -> Vec<Question> {
            starts.iter().flat_map(|start| asks.iter().map(|&ask| Question { ask, start: start.clone() })).collect()
        };
        let some = |every: usize| -> Vec<Board> { starts.iter().skip(every / 2).step_by(every).cloned().collect() };
        let questions = match part.skill {
            Skill::Constructors if scope.overloads => each(&[Ask::Plain, Ask::Sized, Ask::Keep], &some(6)),
            Skill::Constructors => each(&[Ask::Keep], &some(6)),
            Skill::Neighbors => each(&[Ask::Count], &starts),
            Skill::OneStep => each(&[Ask::Step(if scope.is_slow { 1 } else { 3 })], &starts),
            Skill::Evolution => each(&[1, 2, 3, 6].map(Ask::Evolve), &some(if scope.is_slow { 8 } else { 2 })),
        };
        Self { part, game, time: assignment.time_limit(), questions }
    }

    pub(in crate::classroom::grade) fn questions(&self) -> &[Question] {
        &self.questions
    }
}

fn starts(game: Game, seed: u64, scope: Scope) -> Vec<Board> {
    let sizes: Vec<(usize, usize)> = match scope.fixed_size {
        Some((rows, columns)) => {
            vec![(rows, columns); (FIXED_CELLS / (rows * columns * PERCENTAGES.len())).clamp(1, 12)]
        }
        None => SIDES.iter().step_by(if scope.is_slow { 2 } else { 1 }).map(|&side| (side, side)).collect(),
    };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let blanks = sizes.into_iter().filter_map(|(rows, columns)| Grid::new(rows, columns).ok());
    let soups = blanks.flat_map(|blank| PERCENTAGES.map(|percent| blank.randomised(percent, &mut random)));
    let mut starts: Vec<Board> = soups.map(|grid| on_board(grid, game.rule, game.edges)).collect();
    if scope.fixed_size.is_none() {
        starts.extend(cases(game, BoardShape::Square, seed).into_iter().map(|case| case.start));
    }
    starts.sort_by_key(|start| (start.rows(), start.grid().population()));
    starts
}
