//! The likeliest way to call a program whose step was not surely found. It gives no verdict, but a fix may be sought with it.

use super::hints::{is_like_a_board, rules_cost};
use super::recipe::{BOARD, RESULT};
use super::search::{CLOSE, Candidate, Search, Trial};
use super::sitting::Fit;
use super::{Place, Reading, Sitting};
use crate::classroom::grade::question::Stop;
use crate::classroom::grade::{Convention, GradeError};

/// What looks less like the rules than this is not taken for the step.
const MAX_RULES_COST: u32 = 5;

/// With fewer cells inside the board's rim, a wrong step is often right by chance.
const MIN_INNER_CELLS: usize = 25;

pub(super) struct Guess {
    candidate: Candidate,
    fit: Fit,
    likeness: f32,
    /// Less for a likelier one.
    doubt: u32,
}

fn is_small((_, (rows, columns)): Fit) -> bool {
    rows.saturating_sub(2) * columns.saturating_sub(2) < MIN_INNER_CELLS
}

impl Guess {
    /// Whether a candidate that fails is only this step again: inside a loop, on a small board, or given other kinds of cell. It then adds no evidence.
    pub(super) fn is_behind(&self, Candidate { recipe, reach, .. }: &Candidate, fit: Fit, likeness: f32) -> bool {
        let Some(call) = self.candidate.recipe.step[0].call().filter(|_| !is_small(self.fit) && self.doubt <= 1) else {
            return false;
        };
        let is_loop = recipe.step[0].call().is_none();
        let is_fed_otherwise = recipe.step == self.candidate.recipe.step
            && (&recipe.place, &recipe.coding) != (&self.candidate.recipe.place, &self.candidate.recipe.coding);
        reach.words.contains(&call.name)
            && (is_small(fit) || (is_loop || is_fed_otherwise) && likeness < 1.0 && self.likeness >= CLOSE)
    }
}

impl Search<'_> {
    /// Of equals, the first is kept, since the likeliest are tried first.
    pub(super) fn note_guess(&mut self, candidate: &Candidate, trial: &Trial) {
        let (recipe, cost) = (&candidate.recipe, rules_cost(&candidate.reach));
        let is_plain = recipe.step.len() == 1 && recipe.step[0].call().is_none_or(|call| call.name != "main");
        // These are what a board of the wrong kind causes.
        let is_misfed = matches!(&trial.stop, Some(Stop::Crash(crash)) if ["Type", "Value", "Attribute"].iter().any(|kind| crash.message.starts_with(kind)));
        // Such as a table of offsets, which the step also reads by its name.
        let is_other_data = recipe.takes(&recipe.place)
            && recipe.place.name().is_some_and(|name| candidate.reach.words.contains(&name) && !is_like_a_board(&name));
        let is_loop = recipe.step[0].call().is_none();
        let doubt =
            cost / 2 + 2 * u32::from(is_misfed || is_other_data) + u32::from(is_small(trial.fit)) + u32::from(is_loop);
        let is_better = |known: &Guess| {
            let own = &known.candidate.recipe;
            let is_same_call = (&recipe.step, &recipe.place, &recipe.coding) == (&own.step, &own.place, &own.coding);
            let is_closer =
                trial.likeness > if is_same_call { known.likeness + 0.1 } else { (known.likeness + 0.3).max(0.6) };
            let is_fair = !is_small(trial.fit) || is_small(known.fit);
            doubt < known.doubt && (known.likeness < 0.6 || trial.likeness >= CLOSE)
                || is_closer && is_fair && doubt <= known.doubt + 1
        };
        if is_plain
            && cost <= MAX_RULES_COST
            && (trial.has_worked || trial.stop.is_some())
            && self.findings.guess.as_ref().is_none_or(is_better)
        {
            self.findings.guess =
                Some(Guess { candidate: candidate.clone(), fit: trial.fit, likeness: trial.likeness, doubt });
        }
    }

    /// Its boards may say nothing of its edges, so its source must.
    pub(super) fn guessed(
        &mut self,
        Guess { mut candidate, fit, likeness, .. }: Guess,
    ) -> Result<Option<Sitting>, GradeError> {
        let recipe = &mut candidate.recipe;
        let gives_board = recipe.step[0].call().is_some_and(|call| self.calls.outline.gives_value(&call.name));
        if recipe.place.is_in(BOARD) && gives_board && likeness < CLOSE && recipe.is_read_where_written() {
            let path = [&[RESULT.into()], &recipe.place.path[1..]].concat();
            recipe.reading = Reading::Place(Place { path, ..recipe.place.clone() });
        }
        let reach = &candidate.reach;
        let edges = match (reach.has_remainder, reach.has_loops_from_one && !reach.has_loops_from_zero) {
            (true, _) => Convention::Wrap,
            _ if candidate.recipe.place.is_sparse() && !candidate.recipe.set_up.is_sized() => Convention::Unbounded,
            (_, true) => Convention::Padded,
            _ => Convention::Dead,
        };
        let sittings = self.sittings(&candidate, fit, false)?.into_iter();
        Ok(sittings.min_by_key(|sitting| sitting.framing.convention != edges))
    }
}
