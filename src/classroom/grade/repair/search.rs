//! The search for edits after which a program passes the first part that it fails, and still all those that it passed.
//!
//! Each *attempt* is the program with a few edits. Further edits are tried on those that come closest, a batch at a time.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bench::{Bench, Change};
use super::case::{Case, Outcome};
use super::suite::Suite;
use crate::classroom::grade::GradeError;

const BATCH: usize = 150;

/// So many cases show that a part still passes.
const FIRST_CASES: usize = 8;

enum Standing<'a> {
    Passes,
    Fails(Outcome, Rc<Case<'a>>),
    BreaksAnother,
}

struct Attempt<'a> {
    changes: Vec<usize>,
    /// A case that it fails, on which each further edit is tried first.
    screen: Rc<Case<'a>>,
    outcome: Outcome,
    /// The attempt that it was made from.
    parent: usize,
    /// The changes that are still to be tried on it, the likeliest last. They are put in order when it is first taken up.
    waiting: Option<Vec<usize>>,
    tried: usize,
    /// What each that was tried made of the screen.
    effects: FxHashMap<usize, Outcome>,
}

pub(super) struct Search<'a> {
    goal: Suite<'a>,
    passing: Vec<Suite<'a>>,
    changes: Vec<Change>,
    max_changes: usize,
    attempts: Vec<Attempt<'a>>,
    seen: FxHashSet<Vec<usize>>,
    /// Of attempts that do the same, only the first is kept.
    signatures: FxHashSet<u64>,
}

impl<'a> Search<'a> {
    /// The original must be in effect. There is no search if it passes its cases.
    pub(super) fn new(
        bench: &mut Bench<'_>,
        suites: Vec<Suite<'a>>,
        changes: Vec<Change>,
        max_changes: usize,
    ) -> Result<Option<Self>, GradeError> {
        let (failing, passing): (Vec<_>, Vec<_>) = suites.into_iter().partition(|suite| suite.has_failed);
        let Some(goal) = failing.into_iter().next() else { return Ok(None) };
        let (attempts, seen, signatures) = Default::default();
        let mut search = Self { goal, passing, changes, max_changes, attempts, seen, signatures };
        let Standing::Fails(outcome, screen) = search.standing(bench)? else { return Ok(None) };
        search.add(Vec::new(), screen, outcome, 0);
        Ok(Some(search))
    }

    fn add(&mut self, changes: Vec<usize>, screen: Rc<Case<'a>>, outcome: Outcome, parent: usize) {
        if self.signatures.insert(outcome.signature) {
            self.attempts.push(Attempt {
                changes,
                screen,
                outcome,
                parent,
                waiting: None,
                tried: 0,
                effects: FxHashMap::default(),
            });
        }
    }

    fn made(&self, ids: &[usize]) -> Vec<Change> {
        ids.iter().map(|&id| self.changes[id].clone()).collect()
    }

    /// The next edits that pass. None of them can be left out.
    pub(super) fn next(&mut self, bench: &mut Bench<'_>) -> Result<Option<Vec<Change>>, GradeError> {
        while let Some(index) = self.most_promising().filter(|_| !bench.effort.is_spent()) {
            if let Some(mut found) = self.try_batch(bench, index)? {
                for id in found.clone().into_iter().rev().skip(1) {
                    let fewer: Vec<usize> = found.iter().copied().filter(|&other| other != id).collect();
                    if bench.apply(&Vec::from_iter(&self.made(&fewer)))?
                        && matches!(self.standing(bench)?, Standing::Passes)
                    {
                        found = fewer;
                    }
                }
                return Ok(Some(self.made(&found)));
            }
            if self.is_getting_somewhere() {
                bench.effort.extend();
            }
        }
        Ok(None)
    }

    fn is_getting_somewhere(&self) -> bool {
        let first = self.attempts[0].outcome;
        let is_closer =
            |Outcome { error, misfit, .. }: Outcome| error < 0.7 * first.error || misfit < 0.5 * first.misfit;
        self.attempts.iter().any(|attempt| attempt.changes.len() == 1 && is_closer(attempt.outcome))
    }

    /// An attempt gets the more trials, the closer it is by any one measure among those with as many edits.
    fn most_promising(&self) -> Option<usize> {
        let is_open = |attempt: &Attempt<'_>| attempt.waiting.as_ref().is_none_or(|waiting| !waiting.is_empty());
        let mut ranks = vec![usize::MAX; self.attempts.len()];
        ranks[0] = 0;
        for count in 1..self.max_changes {
            let mut level: Vec<usize> =
                (0..ranks.len()).filter(|&index| self.attempts[index].changes.len() == count).collect();
            for measure in [Measure::Error, Measure::Misfit, Measure::Turns] {
                level.sort_by_key(|&index| (self.measure(index, measure), index));
                let ranked = level.iter().filter(|&&index| self.measure(index, measure) < u64::MAX);
                ranked.enumerate().for_each(|(rank, &index)| ranks[index] = ranks[index].min(rank));
            }
        }
        let burden = |&index: &usize| {
            let attempt = &self.attempts[index];
            let weight = [2, 8, 16][attempt.changes.len().min(2)];
            (ranks[index].saturating_add(1)).saturating_mul(weight * (attempt.tried + BATCH))
        };
        (0..ranks.len()).filter(|&index| ranks[index] < usize::MAX && is_open(&self.attempts[index])).min_by_key(burden)
    }

    /// Less for a more promising attempt. A rare edit must do better than a common one.
    fn measure(&self, index: usize, measure: Measure) -> u64 {
        let Attempt { outcome, changes, parent, .. } = &self.attempts[index];
        let rarity = 1.0 + changes.iter().map(|&id| self.changes[id].edit.cost).sum::<u32>() as f32 / 12.0;
        let before = self.attempts[*parent].outcome;
        match measure {
            Measure::Error => (outcome.error * rarity * 1e6) as u64,
            Measure::Misfit => (outcome.misfit * rarity * 1e6) as u64,
            // It comes to another crash.
            Measure::Turns if outcome.has_stopped && outcome.turns > before.turns && before.has_stopped => {
                (rarity * 1e6) as u64
            }
            Measure::Turns => u64::MAX,
        }
    }

    /// What did good before this attempt's last edit may well do so again, and what did nothing may not.
    fn in_order(&self, attempt: &Attempt<'_>) -> Vec<usize> {
        let (clues, parent) = (&self.goal.clues, &self.attempts[attempt.parent]);
        let before = parent.outcome;
        let is_comparable = Rc::ptr_eq(&parent.screen, &attempt.screen) && !before.has_stopped;
        let cost = |id: usize| {
            let change = &self.changes[id];
            let past = match parent.effects.get(&id).filter(|_| is_comparable) {
                Some(effect) if effect.error < before.error || effect.misfit < before.misfit => 0,
                Some(effect) if effect.has_stopped || effect.signature == before.signature => 6,
                _ => 3,
            };
            let is_free = attempt.changes.iter().all(|&made| made != id && !self.changes[made].conflicts_with(change));
            Some((Reverse(clues.cost(change, attempt.changes.is_empty()).filter(|_| is_free)? + past), Reverse(id)))
        };
        let mut costs: Vec<_> = (0..self.changes.len()).filter_map(cost).collect();
        costs.sort_unstable();
        costs.into_iter().map(|(_, Reverse(id))| id).collect()
    }

    fn try_batch(&mut self, bench: &mut Bench<'_>, index: usize) -> Result<Option<Vec<usize>>, GradeError> {
        let mut waiting = self.attempts[index].waiting.take().unwrap_or_else(|| self.in_order(&self.attempts[index]));
        let (ids, screen) = (self.attempts[index].changes.clone(), self.attempts[index].screen.clone());
        let with = |id: usize| [&ids[..], &[id]].concat();
        let mut batch: Vec<usize> = waiting.drain(waiting.len().saturating_sub(BATCH)..).rev().collect();
        batch.retain(|&id| self.seen.insert(sorted(with(id))));
        let (made, further) = (self.made(&ids), self.made(&batch));
        let mut found = None;
        bench.try_each(
            &Vec::from_iter(&made),
            &Vec::from_iter(batch.iter().copied().zip(&further)),
            &mut |bench, id| {
                let outcome = bench.run(&screen)?;
                self.attempts[index].effects.insert(id, outcome);
                match if outcome.error > 0.0 { Standing::Fails(outcome, screen.clone()) } else { self.standing(bench)? }
                {
                    Standing::Passes => found = Some(with(id)),
                    Standing::Fails(outcome, screen) => self.add(with(id), screen, outcome, index),
                    Standing::BreaksAnother => {}
                }
                Ok(found.is_none())
            },
        )?;
        (self.attempts[index].waiting, self.attempts[index].tried) =
            (Some(waiting), self.attempts[index].tried + BATCH);
        Ok(found)
    }

    /// The one edit that takes away the most of the error, if that is at least half.
    pub(super) fn closest(&self) -> Option<Change> {
        let first = self.attempts[0].outcome;
        let singles = self
            .attempts
            .iter()
            .filter(|attempt| attempt.changes.len() == 1 && Rc::ptr_eq(&attempt.screen, &self.attempts[0].screen));
        let best = singles.min_by(|a, b| a.outcome.error.total_cmp(&b.outcome.error))?;
        (best.outcome.error <= 0.5 * first.error && !first.has_stopped).then(|| self.changes[best.changes[0]].clone())
    }

    /// Whether the program has no parts beside its step.
    pub(super) fn is_step_alone(&self) -> bool {
        self.passing.is_empty() && self.goal.cases[0].caller.is_found()
    }

    fn standing(&mut self, bench: &mut Bench<'_>) -> Result<Standing<'a>, GradeError> {
        if let Some(case) = first_failure(bench, &mut self.goal, usize::MAX)? {
            return Ok(Standing::Fails(bench.run(&case)?, Rc::new(case)));
        }
        for suite in &mut self.passing {
            if first_failure(bench, suite, FIRST_CASES)?.is_some() {
                return Ok(Standing::BreaksAnother);
            }
        }
        Ok(Standing::Passes)
    }
}

#[derive(Clone, Copy)]
enum Measure {
    Error,
    Misfit,
    Turns,
}

fn sorted(mut ids: Vec<usize>) -> Vec<usize> {
    ids.sort_unstable();
    ids
}

/// Among so many of its cases. That one moves to the front, since it may well catch the next edit too.
fn first_failure<'a>(
    bench: &mut Bench<'_>,
    suite: &mut Suite<'a>,
    most: usize,
) -> Result<Option<Case<'a>>, GradeError> {
    for index in 0..suite.cases.len().min(most) {
        let outcome = bench.run(&suite.cases[index])?;
        if outcome.error > 0.0 {
            suite.cases[..=index].rotate_right(1);
            return Ok(Some(suite.cases[0].shortened(&outcome)));
        }
    }
    Ok(None)
}
