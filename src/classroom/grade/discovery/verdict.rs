//! From what the trials found to a verdict. "Wrong" needs a step that was surely found, and a fault that cannot be ours.

use super::blame::{is_about_edges, is_sure};
use super::guess::Guess;
use super::recipe::{FIRST_SIZE, RESULT};
use super::search::{CLOSE, Candidate, Search, Task, Trial};
use super::sitting::{Fit, Script};
use super::{Reading, Sitting, Wanted};
use crate::classroom::grade::harness::Harness;
use crate::classroom::grade::judge::Exam;
use crate::classroom::grade::{Convention, GradeError, PartMark, PartOutcome};
use crate::classroom::transcript::Crash;

/// So many of the recipes that come closest are judged.
const MAX_SUSPECTS: usize = 4;
const MAX_CONVENTIONS: usize = 3;

/// After a right function, what calls it is tried if it costs at most this much more.
const CALLERS_COST: u32 = 3;

/// If it fills a second array, they are tried up to this cost, which takes in the program's own loop.
const SWAPPERS_COST: u32 = 12;

pub(in crate::classroom::grade) enum Verdict {
    Found(Box<Found>),
    /// What came closest, if anything did, in words and as a way to call it.
    Unsure(Option<String>, Option<Box<Sitting>>),
}

/// A step, and how it did.
pub(in crate::classroom::grade) struct Found {
    pub(in crate::classroom::grade) sitting: Sitting,
    pub(in crate::classroom::grade) mark: PartMark,
}

pub(super) struct Suspect {
    pub(super) candidate: Candidate,
    fit: Fit,
    pub(super) likeness: f32,
    has_grown: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    /// Nothing more need be tried.
    pub(super) settled: Option<Found>,
    /// A function that gives the right board, with its cost. What calls it may still go wrong.
    pub(super) function: Option<(Found, u32)>,
    pub(super) suspects: Vec<Suspect>,
    /// The closest of those that were judged.
    doubted: Option<String>,
    pub(super) guess: Option<Guess>,
    /// Of what looks like the rules.
    crashes: Vec<(Candidate, Fit, Crash)>,
    /// Of the program, run as it is.
    pub(super) own_crashes: Vec<Crash>,
    pub(super) first: Option<(Candidate, Fit)>,
}

impl Findings {
    pub(super) fn is_settled(&self, cost: u32, next: &Task) -> bool {
        let is_slow = matches!(next, Task::Survey(set_up, _, depth) if *depth > 0 || set_up.runs_main());
        let is_past = |(found, own): &(Found, u32)| match &found.sitting.recipe.reading {
            // It is its caller who swaps the two arrays, or fails to.
            Reading::Place(place) if !place.is_in(RESULT) => cost > SWAPPERS_COST,
            _ => cost > own + CALLERS_COST || is_slow,
        };
        self.settled.is_some() || self.function.as_ref().is_some_and(is_past)
    }

    pub(super) fn is_worth_trying(&self, Candidate { recipe, reach, .. }: &Candidate) -> bool {
        let Some((found, _)) = &self.function else { return true };
        let name = found.sitting.recipe.step[0].call().map_or("", |call| &call.name);
        recipe.is_read_where_written()
            && recipe.step[0].call().is_none_or(|call| call.name != name)
            && reach.words.contains(name)
    }

    pub(super) fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    pub(super) fn suspect(&mut self, candidate: &Candidate, trial: &Trial) {
        if trial.likeness >= CLOSE && !trial.has_third_value && (self.function.is_none() || trial.likeness == 1.0) {
            let has_grown = trial.result_size != Some(trial.fit.1);
            self.suspects.push(Suspect {
                candidate: candidate.clone(),
                fit: trial.fit,
                likeness: trial.likeness,
                has_grown,
            });
        }
    }

    pub(super) fn note_crash(&mut self, candidate: &Candidate, fit: Fit, crash: &Crash) {
        let is_call = |candidate: &Candidate| candidate.recipe.step[0].call().is_some();
        match self.crashes.iter_mut().find(|(.., known)| known.place == crash.place) {
            // One turn of a loop may be less than a step.
            Some(known) if !is_call(&known.0) && is_call(candidate) => *known = (candidate.clone(), fit, crash.clone()),
            Some(_) => {}
            None => self.crashes.push((candidate.clone(), fit, crash.clone())),
        }
    }
}

impl Found {
    pub(in crate::classroom::grade) fn note(&self) -> String {
        let Sitting { recipe, fits, .. } = &self.sitting;
        recipe.in_words(Some(fits[0].1).filter(|&size| fits.len() == 1 && size != FIRST_SIZE))
    }
}

impl Sitting {
    pub(in crate::classroom::grade) fn mark(
        &self,
        harness: &mut Harness,
        wanted: &Wanted<'_>,
    ) -> Result<(PartMark, Script), GradeError> {
        let script = self.sit(harness, wanted.seed, false)?;
        let exam = Exam::of(wanted.part, self.game(), self.time, script.questions.clone());
        Ok((exam.judge(&script.answers, wanted.cancel)?, script))
    }
}

impl Search<'_> {
    /// The closest of the suspects whose fault is surely its own. They are then forgotten.
    pub(super) fn blame(&mut self) -> Result<Option<Found>, GradeError> {
        let mut suspects = std::mem::take(&mut self.findings.suspects);
        if let Some(guess) = &self.findings.guess {
            suspects.retain(|suspect| !guess.is_behind(&suspect.candidate, suspect.fit, suspect.likeness));
        }
        let merit = |Suspect { candidate: Candidate { recipe, .. }, likeness, .. }: &Suspect| {
            let is_whole = recipe.is_read_where_written() || recipe.is_handed_over();
            let doubt = (recipe.step.len(), !recipe.coding.is_usual());
            (*likeness < 1.0, doubt, -(likeness * 1000.0) as i32, !is_whole, recipe.twins.len())
        };
        suspects.sort_by_key(merit);
        suspects.dedup_by_key(|suspect| (merit(suspect).2, suspect.candidate.recipe.step_in_words()));
        // A larger board that does a little better does so by chance, and is slow to search on.
        suspects.sort_by_key(|suspect| {
            (merit(suspect).0, merit(suspect).1, merit(suspect).2 / 200, suspect.fit.1.0 > 2 * FIRST_SIZE.0)
        });
        let closest = suspects.first().map_or(0.0, |suspect| suspect.likeness);
        // If one recipe gets the inner cells right, another that does not is no evidence.
        for suspect in
            suspects.into_iter().filter(|suspect| closest < 1.0 || suspect.likeness == 1.0).take(MAX_SUSPECTS)
        {
            let (found, script) = self.judged(&suspect)?;
            let is_sure = self.wanted.step.is_some() || is_sure(&suspect, &found.mark, &script) && !script.is_cut;
            // It must fail again, and whatever a stand-in makes up.
            let again = Sitting { guesses_otherwise: true, ..found.sitting.clone() };
            if is_sure && again.sit(self.harness, self.wanted.seed, false)?.answers.boards == script.answers.boards {
                return Ok(Some(found));
            }
            self.findings.doubted.get_or_insert(found.sitting.recipe.step_in_words());
            if self.is_late() {
                break;
            }
        }
        Ok(None)
    }

    /// Under the convention that leaves the least to explain.
    fn judged(
        &mut self,
        Suspect { candidate, fit, has_grown, likeness }: &Suspect,
    ) -> Result<(Found, Script), GradeError> {
        let mut sittings = Vec::new();
        for sitting in self.sittings(candidate, *fit, *has_grown)? {
            // Padding that is never written passes for a ring of copies, for one step.
            if sitting.framing.convention == Convention::Wrap && sitting.framing.ring != (0, 0) && *likeness < 1.0 {
                continue;
            }
            let brief = Sitting { fits: vec![*fit], max_steps: 1, ..sitting.clone() };
            sittings.push((brief.sit(self.harness, self.wanted.seed, true)?.share_of_wrong_cells(), sitting));
        }
        // A ring hides faults at the edges, so it comes after the conventions that have none.
        let has_ring = |sitting: &Sitting| sitting.framing.ring != (0, 0) && *likeness < 1.0;
        sittings.sort_by(|a, b| has_ring(&a.1).cmp(&has_ring(&b.1)).then(a.0.total_cmp(&b.0)));
        let mut judged = Vec::new();
        for (index, (_, mut sitting)) in sittings.into_iter().take(MAX_CONVENTIONS).enumerate() {
            if !sitting.recipe.is_read_where_written() {
                sitting.max_steps = 1;
            }
            let (mark, script) = sitting.mark(self.harness, &self.wanted)?;
            let is_plain = mark.likely.len() == 1 && !is_about_edges(&mark.likely[0]);
            judged.push((
                (mark.outcome != PartOutcome::Pass, mark.likely.is_empty(), mark.likely.len(), index),
                Found { sitting, mark },
                script,
            ));
            if is_plain || self.is_late() {
                break;
            }
        }
        judged.sort_by_key(|(merit, ..)| *merit);
        let (_, found, script) = judged.swap_remove(0);
        Ok((found, script))
    }

    pub(super) fn conclude(mut self) -> Result<Verdict, GradeError> {
        let found = match self.findings.settled.take() {
            Some(found) => Some(found),
            None => self.blame()?.or(self.findings.function.take().map(|(found, _)| found)),
        };
        if let Some(found) = found {
            return Ok(Verdict::Found(Box::new(found)));
        }
        let Findings { crashes, own_crashes, first, doubted, guess, .. } = std::mem::take(&mut self.findings);
        let is_own = |(.., crash): &&(Candidate, Fit, Crash)| {
            // Any other crash may come from this machine, as one for a missing file does.
            crash.message.contains("Index")
                && crash.place.is_some()
                && own_crashes.iter().any(|own| own.place == crash.place)
        };
        let crashing = crashes.iter().find(is_own).map(|(candidate, fit, _)| (candidate.clone(), *fit));
        if let Some((candidate, fit)) = crashing.or(first.filter(|_| self.wanted.step.is_some())) {
            let (found, script) = self.judged(&Suspect { candidate, fit, likeness: 0.0, has_grown: false })?;
            if !script.is_guessed && !found.mark.is_passed() {
                return Ok(Verdict::Found(Box::new(found)));
            }
        }
        let crashed = crashes.first().map(|(candidate, _, crash)| {
            let place = crash.location().map_or(String::new(), |place| format!(" at {place}"));
            format!("{} crashed{place} ({})", candidate.recipe.step_in_words(), crash.message)
        });
        let doubted = doubted.map(|step| format!("{step} looks like the step, but did not follow Life's rules"));
        let sitting = guess.map(|guess| self.guessed(guess)).transpose()?.flatten();
        Ok(Verdict::Unsure(doubted.or(crashed), sitting.map(Box::new)))
    }
}
