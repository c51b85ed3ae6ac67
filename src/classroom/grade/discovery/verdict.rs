//! From what the trials found to a verdict. "Wrong" needs a step that was surely found, and a fault that cannot be ours.

use super::hints::{Role, role};
use super::recipe::{BOARD, FIRST_SIZE, RESULT, SPARE};
use super::search::{CLOSE, Candidate, Search, Task, Trial};
use super::sitting::{Fit, Script, limits};
use super::surveys::LARGER_SIDES;
use super::{Framing, Others, Reading, Sitting, Term, Wanted};
use crate::classroom::Fault;
use crate::classroom::grade::harness::Harness;
use crate::classroom::grade::judge::Exam;
use crate::classroom::grade::question::{Size, Stop};
use crate::classroom::grade::{Convention, Evidence, GradeError, PartMark, PartOutcome};
use crate::classroom::transcript::Crash;
use crate::model::Point;

const SQUARES: [Size; 3] = [(5, 5), (6, 6), (8, 8)];
const RECTANGLES: [Size; 2] = [(5, 8), (9, 6)];

/// So many of the recipes that come closest are judged.
const MAX_SUSPECTS: usize = 4;
const MAX_CONVENTIONS: usize = 3;

/// A step with faults that have no name must be this much like Life. Several right steps in a row are less so.
const PLAIN: f32 = 0.3;

/// After a right function, what calls it is tried if it costs at most this much more.
const CALLERS_COST: u32 = 3;

/// If it fills a second array, they are tried up to this cost, which takes in the program's own loop.
const SWAPPERS_COST: u32 = 12;

/// A call of ours that is too early, too late or one too many looks just like these.
const OURS: [&str; 6] = ["stale-previous", "never-changes", "wiped", "extra-step", "missing-step", "transposed"];

pub(in crate::classroom::grade) enum Verdict {
    Found(Box<Found>),
    /// What came closest, if anything did.
    Unsure(Option<String>),
}

/// A step, and how it did.
pub(in crate::classroom::grade) struct Found {
    pub(in crate::classroom::grade) sitting: Sitting,
    pub(in crate::classroom::grade) mark: PartMark,
}

struct Suspect {
    candidate: Candidate,
    fit: Fit,
    likeness: f32,
    has_grown: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    /// Nothing more need be tried.
    settled: Option<Found>,
    /// A function that gives the right board, with its cost. What calls it may still go wrong.
    function: Option<(Found, u32)>,
    suspects: Vec<Suspect>,
    /// The closest of those that were judged.
    doubted: Option<String>,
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
        if self.crashes.iter().all(|(.., known)| known.place != crash.place) {
            self.crashes.push((candidate.clone(), fit, crash.clone()));
        }
    }
}

impl Found {
    pub(in crate::classroom::grade) fn note(&self) -> String {
        let Sitting { recipe, fits, .. } = &self.sitting;
        let how = recipe.in_words(Some(fits[0].1).filter(|&size| fits.len() == 1 && size != FIRST_SIZE));
        if self.mark.is_passed() { format!("{how}. The rest of the program was not tested") } else { how }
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
    /// One for each convention that the program could have.
    fn sittings(&mut self, candidate: &Candidate, fit: Fit, has_grown: bool) -> Result<Vec<Sitting>, GradeError> {
        let (recipe, (told, stored)) = (&candidate.recipe, fit);
        let mut fits = vec![fit];
        for side in SQUARES.into_iter().filter(|_| recipe.set_up.is_sized() && recipe.set_up.only.is_none()) {
            let other = recipe.fit(self.harness, side, self.wanted.time)?;
            fits.extend(other.filter(|(_, stored)| fits.iter().all(|(_, known)| known != stored)));
        }
        fits.sort_by_key(|&(_, stored)| stored);
        let [dead, wrap, padded, unbounded] = Convention::ALL.map(Framing::of);
        let is_named =
            |side: usize| candidate.scene.values.iter().any(|(_, value)| value.number() == Some(side as i64));
        let is_one_larger = if recipe.set_up.is_sized() {
            stored.0 == told.0 + 1
        } else {
            is_named(stored.0 - 1) && !is_named(stored.0)
        };
        let mut framings = match recipe.place.is_sparse() {
            true if recipe.place.has_dead_cells() => vec![dead, wrap, unbounded],
            true if recipe.set_up.only.is_some() => vec![dead, wrap],
            true if recipe.set_up.is_sized() || recipe.terms().any(Term::is_size) => vec![unbounded, dead, wrap],
            true => vec![unbounded],
            false if has_grown => vec![unbounded],
            false => vec![dead, wrap, padded, Framing { ring: (1, 1), ..wrap }],
        };
        // Rows may be counted from 1. A last row that is never visited is a slip, unless the program added it.
        framings.extend(is_one_larger.then_some(Framing { ring: (1, 0), ..padded }));
        framings
            .extend((recipe.set_up.is_sized() && stored.0 == told.0 + 1).then_some(Framing { ring: (0, 1), ..padded }));
        let max_steps = if recipe.is_handed_over() { 1 } else { 3 };
        let Wanted { rule, time, .. } = self.wanted;
        Ok(framings
            .into_iter()
            .map(|framing| Sitting {
                recipe: recipe.clone(),
                framing,
                fits: fits.clone(),
                max_steps,
                rule,
                time,
                guesses_otherwise: false,
            })
            .collect())
    }

    /// For a recipe that took one right step. Says whether that settles it.
    pub(super) fn examine(&mut self, candidate: &Candidate, trial: &Trial, cost: u32) -> Result<bool, GradeError> {
        for sitting in self.sittings(candidate, trial.fit, trial.result_size != Some(trial.fit.1))? {
            if sitting.sit(self.harness, self.wanted.seed, true)?.first_failure.is_none() {
                let found = self.on_rectangles(candidate, sitting)?;
                let found = if found.mark.is_passed() { self.on_its_own_results(candidate, found)? } else { found };
                if candidate.recipe.is_handed_over() && found.mark.is_passed() && self.wanted.step.is_none() {
                    self.findings.suspects.clear();
                    self.findings.function = Some((found, cost));
                } else {
                    self.findings.settled = Some(found);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A function must be able to go on from what it returns. But that may be an array of its own, which its caller copies.
    fn on_its_own_results(&mut self, Candidate { scene, .. }: &Candidate, found: Found) -> Result<Found, GradeError> {
        let own = &found.sitting.recipe.place;
        let has_no_buffer = scene
            .sites
            .iter()
            .all(|site| site.place.path == own.path || site.place.is_in(SPARE) || site.place.is_sparse());
        let Some(recipe) = found.sitting.recipe.fed_back().filter(|_| has_no_buffer) else { return Ok(found) };
        let sitting = Sitting { recipe, max_steps: 3, ..found.sitting.clone() };
        let (mark, script) = sitting.mark(self.harness, &self.wanted)?;
        let fails_later =
            script.first_failure.is_some_and(|(step, _)| step > 1) && matches!(mark.evidence, Some(Evidence::Step(_)));
        // An array that grows, or whose ring its caller fills, is not meant to be given back as it is.
        let is_whole =
            sitting.framing.ring == (0, 0) && (own.is_sparse() || sitting.framing.convention != Convention::Unbounded);
        Ok(if fails_later && is_whole && !script.is_guessed { Found { sitting, mark } } else { found })
    }

    /// Whether it takes the columns apart from the rows, in just one call. In two, we could have mixed them up.
    fn tells_rows_from_columns(&self, Candidate { recipe, reach, .. }: &Candidate) -> bool {
        let calls = recipe.terms().filter_map(|term| if let Term::Call(call) = term { Some(call) } else { None });
        let sized: Vec<_> = calls.filter(|call| call.with.iter().any(Term::is_size)).collect();
        let [call] = sized[..] else { return sized.is_empty() && recipe.place.is_in(BOARD) && reach.measures_rows };
        let member =
            self.calls.class(&call.class).and_then(|class| class.members.iter().find(|member| member.id == call.id));
        let names_columns =
            member.is_some_and(|member| member.parameters.iter().any(|one| role(&one.name) == Role::Columns));
        let makes_its_own = !recipe.place.is_sparse() && !recipe.terms().any(|term| matches!(term, Term::Rows(..)));
        call.with.iter().filter(|term| term.is_size()).count() == 2 && (names_columns || makes_its_own)
    }

    /// For a sitting that was passed on squares.
    fn on_rectangles(&mut self, candidate: &Candidate, squares: Sitting) -> Result<Found, GradeError> {
        let passed = PartMark::new(self.wanted.part, PartOutcome::Pass, "Passed.");
        let mut failed = None;
        // A size in pixels was made larger only so that there would be a board.
        let large =
            squares.recipe.set_up.only.filter(|(side, _)| LARGER_SIDES.contains(side) && squares.fits[0].1.0 < *side);
        let rectangles = large.map_or(RECTANGLES, |(side, _)| [(side, side * 3 / 2), (side * 3 / 2, side)]);
        let is_tried =
            (squares.fits.len() > 1 || large.is_some()) && squares.framing.convention != Convention::Unbounded;
        for is_swapped in [false, true]
            .into_iter()
            .filter(|_| is_tried && self.tells_rows_from_columns(candidate))
            .collect::<Vec<_>>()
        {
            let mut sitting = Sitting { fits: Vec::new(), ..squares.clone() };
            sitting.recipe.is_swapped = is_swapped;
            for told in rectangles {
                let fit = sitting.recipe.fit(self.harness, told, self.wanted.time)?;
                sitting.fits.extend(fit.filter(|(_, (rows, columns))| rows != columns));
            }
            if let Some(mark) = self.set_up_fault(&sitting, rectangles[0])? {
                return Ok(Found { sitting: squares, mark });
            }
            let (mark, script) = sitting.mark(self.harness, &self.wanted)?;
            let is_fault = matches!(mark.outcome, PartOutcome::Wrong | PartOutcome::Crash) && !script.is_guessed;
            sitting.fits.extend(&squares.fits);
            if !is_fault || matches!(squares.recipe.place.layout, super::Layout::Flat(_)) {
                return Ok(Found { sitting: if mark.is_passed() { sitting } else { squares }, mark: passed });
            }
            let advice = "It is right on square boards, so look for a place where rows and columns are mixed up.";
            failed = failed.or(Some(Found {
                sitting,
                mark: PartMark { likely: Vec::new(), suspect: None, advice: vec![advice.into()], ..mark },
            }));
        }
        Ok(failed.unwrap_or(Found { sitting: squares, mark: passed }))
    }

    /// A program that runs off its array while it is made as a rectangle is not right. But the call was ours.
    fn set_up_fault(
        &mut self,
        Sitting { recipe, fits, time, .. }: &Sitting,
        told: Size,
    ) -> Result<Option<PartMark>, GradeError> {
        if !fits.is_empty() {
            return Ok(None);
        }
        let reply =
            self.harness.obey(&recipe.set_up.actions(&recipe.measures(told, told)), limits(recipe, told, *time))?;
        let Some(Stop::Crash(crash)) = reply.stop() else { return Ok(None) };
        let place = crash.location().filter(|_| crash.message.contains("Index"));
        let cause = |place| {
            format!(
                "it is right on square boards, but making a rectangle crashed at {place}. See whether rows and columns are mixed up there"
            )
        };
        Ok(place.map(|place| PartMark::new(self.wanted.part, PartOutcome::NotTested, cause(place))))
    }

    /// The closest of the suspects whose fault is surely its own. They are then forgotten.
    pub(super) fn blame(&mut self) -> Result<Option<Found>, GradeError> {
        let mut suspects = std::mem::take(&mut self.findings.suspects);
        let merit = |Suspect { candidate: Candidate { recipe, .. }, likeness, .. }: &Suspect| {
            let is_whole = recipe.is_read_where_written() || recipe.is_handed_over();
            let doubt = (recipe.step.len(), !recipe.coding.is_usual());
            (*likeness < 1.0, doubt, -(likeness * 1000.0) as i32, !is_whole, recipe.twins.len())
        };
        suspects.sort_by_key(merit);
        suspects.dedup_by_key(|suspect| (merit(suspect).2, suspect.candidate.recipe.step_in_words()));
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
        let Findings { crashes, own_crashes, first, doubted, .. } = std::mem::take(&mut self.findings);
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
        Ok(Verdict::Unsure(doubted.or(crashed)))
    }
}

fn is_about_edges(id: &&str) -> bool {
    ["edge-guard", "half-wrap", "flat-index", "wraps", "does-not-wrap"].contains(id) || id.ends_with("border")
}

fn is_near_edges(fault: &Fault) -> bool {
    let area = fault.expected.limits();
    let is_near =
        |cell: &Point| cell.row.min(cell.column).min(area.bottom - cell.row).min(area.right - cell.column) < 2;
    !fault.wrong_cells.is_empty() && fault.wrong_cells.iter().all(is_near)
}

/// The program made its one array itself, and the step has the rules and takes nothing. So nothing was left to guess.
fn is_plain(Candidate { recipe, scene, reach, .. }: &Candidate) -> bool {
    let takes_nothing =
        recipe.step[0].call().is_some_and(|call| call.with.iter().all(|one| matches!(one, Term::At(_))));
    let is_alone = scene.sites.iter().all(|site| site.place.path == recipe.place.path);
    let has_own_rule = reach.has_rules() && !reach.has_while && !reach.is_random();
    let is_given = recipe.terms().any(|term| matches!(term, Term::Rows(..)));
    takes_nothing && !is_given && is_alone && has_own_rule && recipe.coding.is_usual() && recipe.is_read_where_written()
}

fn is_sure(Suspect { candidate, likeness, .. }: &Suspect, mark: &PartMark, script: &Script) -> bool {
    let Candidate { recipe, reach, .. } = candidate;
    let Some((step, _)) = script.first_failure else { return false };
    if recipe.step.len() > 1
        || *likeness < 1.0 && (recipe.coding.others != Others::Wrong || recipe.reading == Reading::Printed)
    {
        return false;
    }

    // The size of a set of places, or of a board that we made, is only our guess.
    let has_known_edges = !recipe.place.is_sparse() && (!recipe.place.is_in(BOARD) || *likeness == 1.0);
    match (&mark.evidence, &script.answers.stop) {
        // It took a right step on one board, so the call is right, and it is this board that it cannot take.
        (_, Some(Stop::Crash(_))) => {
            let is_empty = script.questions.last().is_some_and(|question| question.start.population() == 0);
            *likeness == 1.0
                && (has_known_edges || is_empty)
                && mark.outcome == PartOutcome::Crash
                && !script.is_guessed
        }
        // It went on from its own board. But a game may step only in some frames, or scatter cells.
        (Some(Evidence::Step(fault)), None) if mark.likely.is_empty() && step > 1 => {
            let has_moved = fault
                .before
                .as_ref()
                .is_some_and(|before| before.cells().differences(&fault.given.cells()).population() > 0);
            has_moved && recipe.step[0].call().is_some() && !reach.is_random() && has_known_edges
        }
        (Some(Evidence::Step(fault)), None) if mark.likely.is_empty() => {
            has_known_edges && (*likeness == 1.0 && is_near_edges(fault) || *likeness >= PLAIN && is_plain(candidate))
        }
        // It may be meant.
        (Some(Evidence::Step(fault)), None)
            if fault.diagnoses().iter().any(|one| matches!(one.mistakes[..], [only] if only.makes_a_cylinder())) =>
        {
            false
        }
        (Some(Evidence::Step(_)), None) => {
            !mark.likely.iter().any(|id| OURS.contains(id))
                && (reach.has_rules() || !mark.likely.contains(&"wrong-rule"))
                && (has_known_edges || !mark.likely.iter().any(is_about_edges))
        }
        _ => false,
    }
}
