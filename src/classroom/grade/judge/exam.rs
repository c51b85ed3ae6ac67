//! The boards for one part, smallest first, so that the first to fail is the easiest to follow.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::classroom::diagnosis::Game;
use crate::classroom::grade::Part;
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::question::{Ask, Question};
use crate::classroom::suite::{BoardShape, cases, on_board};
use crate::model::{Board, Grid};

/// Random boards of these sides catch the slips that touch a single corner, which the suite's cases may not.
const SIDES: [usize; 9] = [3, 3, 4, 4, 5, 6, 7, 9, 13];
const PERCENTAGES: [u8; 4] = [30, 45, 60, 85];

/// What a submission can be asked.
#[derive(Clone, Copy, Default)]
pub(in crate::classroom::grade) struct Scope {
    /// It has a constructor for a size.
    pub(in crate::classroom::grade) is_sized: bool,
    /// Each question starts a process, so they should be few.
    pub(in crate::classroom::grade) is_slow: bool,
}

pub(in crate::classroom::grade) struct Exam {
    pub(super) part: Part,
    pub(super) game: Game,
    pub(super) time: Duration,
    pub(super) questions: Vec<Question>,
}

impl Exam {
    pub(in crate::classroom::grade) fn of(part: Part, game: Game, time: Duration, questions: Vec<Question>) -> Self {
        Self { part, game, time, questions }
    }

    pub(in crate::classroom::grade) fn new(part: Part, game: Game, time: Duration, seed: u64, scope: Scope) -> Self {
        let starts = starts(game, seed, scope);
        let each = |asks: &[Ask], starts: &[Board]| -> Vec<Question> {
            starts.iter().flat_map(|start| asks.iter().map(|&ask| Question { ask, start: start.clone() })).collect()
        };
        let some = |every: usize| -> Vec<Board> { starts.iter().skip(every / 2).step_by(every).cloned().collect() };
        let questions = match part.skill {
            Skill::Constructors if scope.is_sized => each(&[Ask::Sized, Ask::Keep], &some(6)),
            Skill::Constructors => each(&[Ask::Keep], &some(6)),
            Skill::Neighbors => each(&[Ask::Count], &starts),
            Skill::OneStep => each(&[Ask::Step(if scope.is_slow { 1 } else { 3 })], &starts),
            Skill::Evolution => each(&[1, 2, 3, 6].map(Ask::Evolve), &some(if scope.is_slow { 8 } else { 2 })),
        };
        Self { part, game, time, questions }
    }

    pub(in crate::classroom::grade) fn questions(&self) -> &[Question] {
        &self.questions
    }
}

fn starts(game: Game, seed: u64, scope: Scope) -> Vec<Board> {
    let sides = SIDES.into_iter().step_by(if scope.is_slow { 2 } else { 1 });
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let blanks = sides.filter_map(|side| Grid::new(side, side).ok());
    let soups = blanks.flat_map(|blank| PERCENTAGES.map(|percent| blank.randomised(percent, &mut random)));
    let mut starts: Vec<Board> = soups.map(|grid| on_board(grid, game.rule, game.edges)).collect();
    starts.extend(cases(game, BoardShape::Square, seed).into_iter().map(|case| case.start));
    starts.sort_by_key(|start| (start.rows(), start.grid().population()));
    starts
}
