//! One question with its right answer, and how far a program's answer is from that.

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::FxBuildHasher;

use crate::classroom::grade::harness::{Action, Limits, Reply};
use crate::classroom::grade::question::{Answers, Ask, Question};
use crate::classroom::grade::runner::Caller;
use crate::model::Board;

/// An edit that makes a program slower than this in no loop of its own is not the fix.
const MAX_TIME: Duration = Duration::from_secs(2);

/// For the set-up, and for each cell in each step.
const SPARE_TURNS: u64 = 2_000;
const TURNS_FOR_A_CELL: u64 = 40;

#[derive(Clone)]
pub(super) struct Case<'a> {
    pub(super) caller: &'a Caller,
    pub(super) question: Question,
    pub(super) actions: Vec<Action>,
    pub(super) limits: Limits<'static>,
    right: Vec<Vec<Vec<i64>>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    /// From 0 for the right answer to 1 for none.
    pub(super) error: f32,
    /// The same, if the rule were the one that fits best. It is small where the neighbours are counted rightly.
    pub(super) misfit: f32,
    /// The answers before the first wrong one.
    pub(super) right_answers: usize,
    pub(super) has_stopped: bool,
    pub(super) turns: u64,
    /// It is the same for two programs that did the same.
    pub(super) signature: u64,
}

fn cells_of(board: &Board, cell: impl Fn(usize, usize) -> i64) -> Vec<Vec<i64>> {
    (0..board.rows()).map(|row| (0..board.columns()).map(|column| cell(row, column)).collect()).collect()
}

impl<'a> Case<'a> {
    pub(super) fn new(caller: &'a Caller, question: Question) -> Option<Self> {
        let procedure = caller.procedure(&question)?;
        let limits = Limits { linger: 0, time: procedure.limits.time.min(MAX_TIME), ..procedure.limits };
        let mut board = question.start.clone();
        let mut after = |steps: u64| {
            board.evolution(steps);
            cells_of(&board, |row, column| board.grid().get(row, column).into())
        };
        let right = match question.ask {
            Ask::Count => vec![cells_of(&question.start, |row, column| question.start.neighbors(row, column).into())],
            Ask::Step(steps) => (0..steps).map(|_| after(1)).collect(),
            Ask::Evolve(steps) => vec![after(steps)],
            Ask::Sized | Ask::Keep => Vec::new(),
        };
        let mut case = Self { caller, question, actions: procedure.actions(), limits, right };
        // A set-up that plays until its turns are gone must be given as many as before.
        if !case.actions.iter().any(|action| matches!(action, Action::Run { .. })) {
            case.limits.turns = case.limits.turns.min((SPARE_TURNS + TURNS_FOR_A_CELL * case.work()) as u32 * 5);
        }
        Some(case)
    }

    /// The cells that are stepped.
    pub(super) fn work(&self) -> u64 {
        let steps = if let Ask::Step(steps) | Ask::Evolve(steps) = self.question.ask { steps } else { 1 };
        steps * (self.question.start.rows() * self.question.start.columns()) as u64
    }

    /// Gives an edited program little more than the `turns` that the original took, so that an endless one ends soon.
    pub(super) fn limit_to(&mut self, turns: u64) {
        self.limits.turns =
            u64::from(self.limits.turns).min(2 * turns + SPARE_TURNS + TURNS_FOR_A_CELL * self.work()) as u32;
    }

    /// The same, with as many turns as there is time for.
    pub(super) fn patient(&self) -> Self {
        Self { limits: Limits { turns: i32::MAX as u32, ..self.limits }, ..self.clone() }
    }

    /// The same, but only up to the first wrong answer in `outcome`.
    pub(super) fn shortened(&self, outcome: &Outcome) -> Self {
        let Ask::Step(_) = self.question.ask else { return self.clone() };
        let question =
            Question { ask: Ask::Step(outcome.right_answers as u64 + 1), start: self.question.start.clone() };
        Self::new(self.caller, question).map_or_else(|| self.clone(), |case| Self { limits: self.limits, ..case })
    }

    /// If the program ended its game by itself, before it had taken them all.
    pub(super) fn steps_to_its_end(&self, reply: &Reply) -> Option<usize> {
        let Answers { boards, stop } = self.caller.answers(&self.question, reply);
        Some(boards.len()).filter(|steps| stop.is_none() && (1..self.right.len()).contains(steps))
    }

    pub(super) fn end_after(&mut self, steps: usize) {
        self.right.truncate(steps);
    }

    pub(super) fn judge(&self, reply: &Reply) -> Outcome {
        let Answers { boards, stop } = self.caller.answers(&self.question, reply);
        let right_answers =
            self.right.iter().zip(&boards).take_while(|(right, given)| given.as_ref() == Some(right)).count();
        let has_stopped = stop.is_some() && boards.len() == right_answers;
        // Where a crash is depends on where an edit was put, so it is known by how far the program came.
        let signature =
            FxBuildHasher.hash_one((&boards, has_stopped.then_some(reply.turns.min(u64::from(self.limits.turns)))));
        let mut outcome = Outcome { right_answers, has_stopped, turns: reply.turns, signature, ..Outcome::default() };
        let Some(right) = self.right.get(right_answers) else { return outcome };
        let is_shaped = |given: &&Vec<Vec<i64>>| given.iter().map(Vec::len).eq(right.iter().map(Vec::len));
        (outcome.error, outcome.misfit) = match boards.get(right_answers).map(|given| given.as_ref().filter(is_shaped))
        {
            None => (1.0, 1.0),
            Some(None) => (0.9, 0.9),
            Some(Some(given)) => {
                let (given, right) = (given.concat(), right.concat());
                let wrong: i64 =
                    given.iter().zip(&right).map(|(given, right)| given.abs_diff(*right).min(2) as i64).sum();
                let error = 0.4 * wrong as f32 / right.len() as f32;
                (error, self.misfit(&given, right_answers).unwrap_or(error))
            }
        };
        // To go wrong in a later step is better than to go wrong in the first.
        let share = 0.1f32.powi(right_answers as i32);
        Outcome { error: outcome.error * share, misfit: outcome.misfit * share, ..outcome }
    }

    /// The cells that no rule explains, and a little for each count at which the best rule is not the right one.
    fn misfit(&self, given: &[i64], steps: usize) -> Option<f32> {
        let Ask::Step(_) = self.question.ask else { return None };
        let mut before = self.question.start.clone();
        before.evolution(steps as u64);
        let mut tally = [[[0u32; 2]; 9]; 2];
        for (index, &cell) in given.iter().enumerate() {
            let (row, column) = (index / before.columns(), index % before.columns());
            tally[usize::from(before.grid().get(row, column))][usize::from(before.neighbors(row, column))]
                [usize::from(cell != 0)] += 1;
        }
        let kinds = [false, true].into_iter().flat_map(|alive| (0..9).map(move |count| (alive, count)));
        let unexplained = kinds.map(|(alive, count)| {
            let [dead, live] = tally[usize::from(alive)][usize::from(count)];
            let (right, wrong) = if self.caller.game().rule.lives(alive, count) { (live, dead) } else { (dead, live) };
            (wrong as f32).min(right as f32 + 1.0)
        });
        Some(0.4 * unexplained.sum::<f32>() / given.len() as f32)
    }
}
