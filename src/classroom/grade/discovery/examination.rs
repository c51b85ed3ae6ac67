//! Trying a step that was right once on many boards: under each convention, on rectangles, and on its own results.

use super::hints::{Role, role};
use super::recipe::{BOARD, SPARE};
use super::search::{Candidate, Search, Trial};
use super::sitting::{Fit, limits};
use super::surveys::LARGER_SIDES;
use super::{Framing, Sitting, Term, Wanted};
use crate::classroom::grade::question::{Size, Stop};
use crate::classroom::grade::{Convention, Evidence, GradeError, PartMark, PartOutcome};

use super::Found;

const SQUARES: [Size; 3] = [(5, 5), (6, 6), (8, 8)];
const RECTANGLES: [Size; 2] = [(5, 8), (9, 6)];

impl Search<'_> {
    /// One for each convention that the program could have.
    pub(super) fn sittings(
        &mut self,
        candidate: &Candidate,
        fit: Fit,
        has_grown: bool,
    ) -> Result<Vec<Sitting>, GradeError> {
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
            script.first_failure.is_some_and(|step| step > 1) && matches!(mark.evidence, Some(Evidence::Step(_)));
        // An array that grows, or whose ring its caller fills, is not meant to be given back as it is.
        let is_whole =
            sitting.framing.ring == (0, 0) && (own.is_sparse() || sitting.framing.convention != Convention::Unbounded);
        Ok(if fails_later && is_whole && !script.is_guessed { Found { sitting, mark } } else { found })
    }

    /// Whether it takes the columns apart from the rows, in just one call. In two, we could have mixed them up.
    fn tells_rows_from_columns(&self, Candidate { recipe, reach, .. }: &Candidate) -> bool {
        let calls = recipe.terms().filter_map(|term| if let Term::Call(call) = term { Some(call) } else { None });
        let sized: Vec<_> = calls.filter(|call| call.with.iter().any(Term::is_size)).collect();
        let takes_rows = |term: &Term| matches!(term, Term::Call(call) if call.with.iter().any(|one| matches!(one, Term::Rows(..))) && self.calls.reach(&call.name).measures_rows);
        let [call] = sized[..] else {
            return sized.is_empty()
                && (recipe.place.is_in(BOARD) && reach.measures_rows || recipe.terms().any(takes_rows));
        };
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
}
