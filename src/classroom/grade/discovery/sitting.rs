//! Running a recipe on boards, under one guess about the program's edges.

use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::Value;

use super::recipe::INPUTS;
use super::{Measures, Reading, Recipe};
use crate::classroom::diagnosis::Game;
use crate::classroom::grade::harness::{Action, Harness, Limits, Reply, StopKind};
use crate::classroom::grade::question::{Answers, Ask, Cells, Question, Size, Stop};
use crate::classroom::grade::runner::last_board;
use crate::classroom::grade::{Convention, GradeError};
use crate::classroom::suite::on_board;
use crate::model::{Board, Grid, Rule};

/// The percentage that is alive, and the steps. Boards that die out get one, since a program may then stop or begin again.
const SOUPS: [(u8, u64); 4] = [(35, 3), (50, 3), (20, 1), (85, 1)];

/// A program gets about so many cells in all.
const CELLS: usize = 20_000;
const MAX_BOARDS: usize = 24;

/// Dead cells round a pattern that has no edges to meet.
const MARGIN: usize = 4;

/// How the board proper lies in a program's array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::classroom::grade) struct Framing {
    pub(in crate::classroom::grade) convention: Convention,
    /// The rows, and likewise columns, before and after it. With wrapped edges they hold copies of the far side.
    pub(in crate::classroom::grade) ring: (usize, usize),
}

/// The size that a program is told, and that of the array which it then has.
pub(in crate::classroom::grade) type Fit = (Size, Size);

/// All that is needed to run boards through a program.
#[derive(Clone)]
pub(in crate::classroom::grade) struct Sitting {
    pub(in crate::classroom::grade) recipe: Recipe,
    pub(in crate::classroom::grade) framing: Framing,
    /// The smallest first.
    pub(in crate::classroom::grade) fits: Vec<Fit>,
    pub(in crate::classroom::grade) max_steps: u64,
    pub(in crate::classroom::grade) rule: Rule,
    pub(in crate::classroom::grade) time: Duration,
    /// Stand-ins give another number than they usually do.
    pub(super) guesses_otherwise: bool,
}

/// The actions that ask one question.
#[derive(Clone)]
pub(in crate::classroom::grade) struct Procedure {
    pub(in crate::classroom::grade) beginning: Vec<Action>,
    /// Each gives one answer.
    pub(in crate::classroom::grade) steps: Vec<Vec<Action>>,
    pub(in crate::classroom::grade) limits: Limits<'static>,
}

impl Procedure {
    pub(in crate::classroom::grade) fn actions(&self) -> Vec<Action> {
        self.beginning.iter().chain(self.steps.iter().flatten()).cloned().collect()
    }
}

#[derive(Default)]
pub(in crate::classroom::grade) struct Script {
    pub(in crate::classroom::grade) questions: Vec<Question>,
    pub(in crate::classroom::grade) answers: Answers,
    /// The step, from 1, of the first board that is wrong or missing.
    pub(in crate::classroom::grade) first_failure: Option<u64>,
    pub(in crate::classroom::grade) is_guessed: bool,
    pub(super) is_cut: bool,
}

impl Script {
    /// In the first step on each board.
    pub(super) fn share_of_wrong_cells(&self) -> f64 {
        let mut boards = self.answers.boards.iter();
        let wrong = |question: &Question| {
            let Ask::Step(steps @ 1..) = question.ask else { return 0 };
            let given: Vec<&Cells> = boards.by_ref().take(steps as usize).collect();
            let mut right = question.start.clone();
            right.one_step();
            let right = right.grid();
            let given =
                given.first().and_then(|cells| grid_of(cells.as_ref()?)).filter(|given| given.size() == right.size());
            let differs =
                |row, column| given.as_ref().is_none_or(|given| given.get(row, column) != right.get(row, column));
            right.filled_with(differs).population()
        };
        let cells: usize = self.questions.iter().map(|question| question.start.rows() * question.start.columns()).sum();
        self.questions.iter().map(wrong).sum::<u64>() as f64 / cells.max(1) as f64
    }
}

impl Framing {
    pub(in crate::classroom::grade) fn of(convention: Convention) -> Self {
        Self { convention, ring: if convention == Convention::Padded { (1, 1) } else { (0, 0) } }
    }

    /// The array that holds `board`.
    pub(in crate::classroom::grade) fn stored(self, board: &Grid) -> Option<Grid> {
        let ((before, after), (rows, columns)) = (self.ring, board.size());
        let inner = |at: usize, length: usize| {
            let is_there = (before..before + length).contains(&at) || self.convention == Convention::Wrap;
            is_there.then_some((at + length - before) % length)
        };
        let array = Grid::new(rows + before + after, columns + before + after).ok()?;
        Some(array.filled_with(|row, column| {
            inner(row, rows).zip(inner(column, columns)).is_some_and(|at| board.get(at.0, at.1))
        }))
    }

    /// The board in an array. There is none if the ring is not as it should be, before the step or after it.
    pub(in crate::classroom::grade) fn board(self, array: Vec<Vec<i64>>, was: &Grid) -> Cells {
        let (before, after) = self.ring;
        if before + after == 0 {
            return Some(array);
        }
        let inner = |row: &Vec<i64>| Some(row.get(before..row.len().checked_sub(after)?)?.to_vec());
        let board: Vec<Vec<i64>> =
            array.get(before..array.len().checked_sub(after)?)?.iter().map(inner).collect::<Option<_>>()?;
        let whole = grid_of(&array)?;
        let is_in_ring = |at: usize, length: usize| at < before || at + after >= length;
        let has_ring_of = |board: &Grid| {
            self.stored(board).filter(|stored| stored.size() == whole.size()).is_some_and(|stored| {
                let is_ring = |row, column| is_in_ring(row, whole.rows()) || is_in_ring(column, whole.columns());
                whole
                    .filled_with(|row, column| {
                        is_ring(row, column) && whole.get(row, column) != stored.get(row, column)
                    })
                    .population()
                    == 0
            })
        };
        (has_ring_of(was) || has_ring_of(&grid_of(&board)?)).then_some(board)
    }
}

/// Whatever is not 0 is alive.
pub(super) fn grid_of(cells: &[Vec<i64>]) -> Option<Grid> {
    let columns = cells.first().map(Vec::len).filter(|&length| cells.iter().all(|row| row.len() == length))?;
    Some(Grid::new(cells.len(), columns).ok()?.filled_with(|row, column| cells[row][column] != 0))
}

pub(super) fn cells_of(grid: &Grid) -> Vec<Vec<i64>> {
    (0..grid.rows()).map(|row| (0..grid.columns()).map(|column| i64::from(grid.get(row, column))).collect()).collect()
}

/// A pattern from an array that has grown or shrunk, laid where the right one lies.
pub(super) fn laid_over(cells: &[Vec<i64>], right: &Grid) -> Option<Grid> {
    let Some((given, from)) = grid_of(cells).and_then(|given| Some((given.clone(), given.bounds()?))) else {
        return Some(right.blank());
    };
    let to = right.bounds()?;
    let is_alive = |row: usize, column: usize| {
        let at = crate::model::Point::new(row as i64 - to.top + from.top, column as i64 - to.left + from.left);
        from.contains(at) && given.get(at.row as usize, at.column as usize)
    };
    Some(right.filled_with(is_alive)).filter(|laid| laid.population() == given.population())
}

pub(super) fn limits(recipe: &Recipe, stored: Size, time: Duration) -> Limits<'static> {
    let turns = Limits::USUAL.turns + (60 * stored.0 * stored.1) as u32;
    Limits { time, turns, input: INPUTS[recipe.set_up.input], ..Limits::USUAL }
}

/// Enough turns for a whole step.
pub(in crate::classroom::grade) fn linger((rows, columns): Size) -> u32 {
    (2_000 + 20 * rows * columns).min(100_000) as u32
}

impl Recipe {
    /// The board in a value that `stepping` gave. `before` is the array before the step.
    pub(in crate::classroom::grade) fn board_in(
        &self,
        value: &Value,
        before: &Board,
        measures: &Measures<'_>,
    ) -> Cells {
        match &self.reading {
            Reading::Place(place) => place.cells(value, &self.coding, measures),
            Reading::Printed => last_board(value.as_str()?, before, 1),
        }
    }

    /// The values that the steps gave, after the first `skipped`.
    pub(super) fn values_in<'a>(&self, reply: &'a Reply, skipped: usize) -> &'a [Value] {
        let is_over = reply.stopped_by(&[StopKind::Ended]) && self.reading != Reading::Printed;
        reply.values.get(skipped..reply.values.len().saturating_sub(is_over.into())).unwrap_or_default()
    }

    /// The size of its array when it is told `told`, if it can be told that.
    pub(in crate::classroom::grade) fn fit(
        &self,
        harness: &mut Harness,
        told: Size,
        time: Duration,
    ) -> Result<Option<Fit>, GradeError> {
        let measures = self.measures(told, told);
        let actions = [self.set_up.actions(&measures), vec![self.place.get()]].concat();
        let reply = harness.obey(&actions, limits(self, told, time))?;
        let stored = self.values_in(&reply, 0).first().and_then(|value| self.place.size(value, &measures));
        Ok(stored.filter(|&(rows, columns)| rows.min(columns) >= 4).map(|stored| (told, stored)))
    }
}

impl Sitting {
    pub(in crate::classroom::grade) fn game(&self) -> Game {
        Game { rule: self.rule, edges: self.framing.convention.edges() }
    }

    /// The size of the starts for an array of the size `stored`.
    pub(in crate::classroom::grade) fn start_size(&self, (rows, columns): Size) -> Size {
        let margins = if self.framing.convention == Convention::Unbounded { 2 * MARGIN } else { 0 };
        let ring = self.framing.ring.0 + self.framing.ring.1;
        (rows + margins - ring, columns + margins - ring)
    }

    /// What is added to a start's rows and columns to give the array's.
    pub(in crate::classroom::grade) fn offset(&self) -> i64 {
        if self.framing.convention == Convention::Unbounded { -(MARGIN as i64) } else { self.framing.ring.0 as i64 }
    }

    pub(in crate::classroom::grade) fn starts(&self, seed: u64) -> Vec<Question> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let cells: usize = self.fits.iter().map(|(_, (rows, columns))| rows * columns).sum();
        let each = (CELLS / cells.max(1)).min(MAX_BOARDS / self.fits.len().max(1)).max(SOUPS.len());
        let ring = self.framing.ring.0 + self.framing.ring.1;
        let margin = if self.framing.convention == Convention::Unbounded { MARGIN } else { 0 };
        let boards =
            self.fits.iter().flat_map(|&fit| SOUPS.into_iter().cycle().take(each).map(move |soup| (fit, soup)));
        // The live cells' bounds, which a set of places may need, are not there when none lives.
        let boards =
            boards.chain(self.fits.first().filter(|_| self.recipe.place.is_sparse()).map(|&fit| (fit, (0, 1))));
        let start = |((_, (rows, columns)), (percent, steps)): (Fit, (u8, u64))| {
            let soup = Grid::new(rows - ring, columns - ring).ok()?.randomised(percent, &mut random);
            let grid = Framing { convention: Convention::Dead, ring: (margin, margin) }.stored(&soup)?;
            let start = on_board(grid, self.rule, self.game().edges);
            Some(Question { ask: Ask::Step(steps.min(self.max_steps)), start })
        };
        boards.filter_map(start).collect()
    }

    /// With `is_brief` it ends at the first wrong board.
    pub(in crate::classroom::grade) fn sit(
        &self,
        harness: &mut Harness,
        seed: u64,
        is_brief: bool,
    ) -> Result<Script, GradeError> {
        let mut script = Script::default();
        for question in self.starts(seed) {
            let Some(procedure) = self.procedure(&question) else { continue };
            self.record(question, &harness.obey(&procedure.actions(), procedure.limits)?, &mut script);
            if script.answers.stop.is_some() || is_brief && script.first_failure.is_some() {
                break;
            }
        }
        Ok(script)
    }

    /// The array to write for `start`, and its measures but for that array.
    pub(in crate::classroom::grade) fn laid_out<'a>(&self, start: &Grid) -> Option<(Grid, Measures<'a>)> {
        let &(told, stored) = self.fits.iter().find(|(_, stored)| self.start_size(*stored) == start.size())?;
        let is_unbounded = self.framing.convention == Convention::Unbounded;
        let measures = self.recipe.measures(told, stored);
        if is_unbounded && self.recipe.place.is_sparse() {
            // A program that was told a size may not know of places before the first.
            let origin = if self.recipe.set_up.is_sized() { -(MARGIN as i64) } else { -(start.rows() as i64) / 2 };
            Some((start.clone(), Measures { stored: start.size(), origin, ..measures }))
        } else if is_unbounded {
            Some((
                Grid::new(stored.0, stored.1).ok()?.filled_with(|row, column| start.get(row + MARGIN, column + MARGIN)),
                measures,
            ))
        } else {
            Some((self.framing.stored(start)?, measures))
        }
    }

    pub(in crate::classroom::grade) fn procedure(&self, question: &Question) -> Option<Procedure> {
        let (Ask::Step(steps), (array, measures)) = (question.ask, self.laid_out(question.start.grid())?) else {
            return None;
        };
        let measures = Measures { start: Some(&array), ..measures };
        let mut limits = limits(&self.recipe, array.size(), self.time);
        limits.guess /= if self.guesses_otherwise { 3 } else { 1 };
        limits.linger = linger(array.size());
        let beginning = [self.recipe.beginning(&measures), vec![Action::Printed]].concat();
        Some(Procedure { beginning, steps: vec![self.recipe.stepping(&measures); steps as usize], limits })
    }

    /// Adds the reply to a question's procedure to the script.
    pub(in crate::classroom::grade) fn record(&self, question: Question, reply: &Reply, script: &mut Script) {
        let Some((array, measures)) = self.laid_out(question.start.grid()) else { return };
        let measures = Measures { start: Some(&array), ..measures };
        let (mut right, values) = (question.start.clone(), self.recipe.values_in(reply, 1));
        let is_laid_over = self.framing.convention == Convention::Unbounded && !self.recipe.place.is_sparse();
        for (value, step) in values.iter().zip(1..) {
            let before = right.clone();
            right.one_step();
            let given = self.recipe.board_in(value, &on_board(array.clone(), self.rule, self.game().edges), &measures);
            let given = given.and_then(|cells| match is_laid_over {
                true => laid_over(&cells, right.grid()).as_ref().map(cells_of),
                false => self.framing.board(cells, before.grid()),
            });
            let failure = (given != Some(cells_of(right.grid()))).then_some(step);
            script.first_failure = script.first_failure.or(failure);
            script.answers.boards.push(given);
        }
        // A program may end its game when it likes.
        let is_over = reply.stopped_by(&[StopKind::Ended, StopKind::Exit]) && !script.answers.boards.is_empty();
        script.answers.stop =
            reply.stop().filter(|_| !is_over).map(|stop| if reply.values.is_empty() { in_set_up(&stop) } else { stop });
        if script.answers.stop.is_some() {
            script.first_failure = script.first_failure.or(Some(values.len() as u64 + 1));
        }
        script.is_guessed |= reply.is_guessed;
        script.is_cut |= reply.is_cut;
        let ask = if is_over { Ask::Step(values.len() as u64) } else { question.ask };
        script.questions.push(Question { ask, ..question });
    }
}

fn in_set_up(stop: &Stop) -> Stop {
    if let Stop::Crash(_) = stop {
        Stop::Unclear("Lifeboard could not set it up with a board".into())
    } else {
        stop.clone()
    }
}
