//! Finding the fewest mistakes that reproduce what a program showed, if that says more than chance would.

use super::catalogue::{COMMON, RankedMistake, catalogue};
use super::{Array, Game, Mistake, Program};
use crate::model::{Cancel, WorldError};

const MAX_MISTAKES: usize = 3;
const MAX_ALTERNATIVES: usize = 3;

/// No one, two or three mistakes are tried that are rarer than this.
const MAX_RARITY: [u32; MAX_MISTAKES] = [u32::MAX, 20, 17];

/// An alternative is worth naming if it is at most this much rarer than the likeliest.
const RIVAL_MARGIN: u32 = 4;

/// Mistakes are not tried on a run of more cells × steps than this.
const MAX_RUN: u64 = 1 << 24;

/// A search visits this many cells, or more if it takes more to run each of the commonest mistakes once.
const BUDGET: u64 = 8_000_000;
const LEAST_RUNS: u64 = 16;

/// So many wrong cells of a trial are checked first, which rules out most programs without running them.
const WITNESSES: usize = 12;

/// A start, and what the program made of it.
pub(crate) struct Trial {
    pub(crate) start: Array,
    /// In order of steps.
    pub(crate) shown: Vec<Observation>,
    /// The pattern lies on the plane, and was printed without its place.
    pub(crate) by_shape: bool,
}

pub(crate) struct Observation {
    pub(crate) steps: u64,
    pub(crate) board: Array,
}

/// Mistakes that together reproduce what was shown.
#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub(crate) mistakes: Vec<Mistake>,
    rarity: u32,
}

impl Diagnosis {
    pub(crate) fn ids(&self) -> Vec<&'static str> {
        self.mistakes.iter().map(|mistake| mistake.id()).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum SearchResult {
    /// One, or a few alternatives with the likeliest first.
    Named(Vec<Diagnosis>),
    /// So many would fit that to name some would mislead.
    TooMany,
    NothingFits,
    /// Some would give these boards, but other evidence speaks against them.
    Refuted,
    /// The run is too long to try every mistake on, and none of those tried fits.
    GaveUp,
}

impl SearchResult {
    pub(crate) fn of(mistakes: Vec<Mistake>) -> Self {
        if mistakes.is_empty() { Self::Refuted } else { Self::Named(vec![Diagnosis { mistakes, rarity: 0 }]) }
    }

    pub(crate) fn diagnoses(&self) -> &[Diagnosis] {
        if let Self::Named(diagnoses) = self { diagnoses } else { &[] }
    }
}

/// Each of `readings` is one way to understand what was shown. A diagnosis must fit all trials of one.
pub(crate) fn diagnose(game: Game, readings: &[Vec<Trial>], cancel: &Cancel) -> Result<SearchResult, WorldError> {
    let longest =
        readings.iter().map(|trials| trials.iter().map(Trial::work).fold(0, u64::saturating_add)).max().unwrap_or(0);
    if longest > MAX_RUN {
        return Ok(SearchResult::GaveUp);
    }
    let cases: Vec<Evidence<'_>> = readings.iter().map(|trials| Evidence::new(game, trials)).collect();
    let mut entries = catalogue(game);
    if readings.iter().flatten().all(|trial| trial.by_shape) {
        entries.retain(|(mistake, _)| !mistake.is_about_edges());
    }
    let limit = cases.iter().map(|case| case.evidence).max().unwrap_or(0).max(COMMON);
    let budget = BUDGET.max(LEAST_RUNS * longest);
    let mut work = 0;
    for (count, max_rarity) in (1..).zip(MAX_RARITY) {
        let mut fitting: Vec<Diagnosis> = Vec::new();
        for candidate in combinations(&entries, count, limit.min(max_rarity)) {
            if work > budget || fitting.first().is_some_and(|best| candidate.rarity > best.rarity + RIVAL_MARGIN) {
                break;
            }
            cancel.check()?;
            let program = Program::new(game, &candidate.mistakes);
            let is_common = count == 1 && candidate.rarity <= COMMON;
            let mut telling = cases.iter().filter(|case| is_common || candidate.rarity <= case.evidence);
            if telling.any(|case| case.is_shown_by(program, &mut work))
                && !fitting.iter().any(|known| has_same_ids(known, &candidate))
            {
                fitting.push(candidate);
            }
        }
        if !fitting.is_empty() {
            return Ok(shortlist(fitting));
        }
        if work > budget {
            return Ok(SearchResult::GaveUp);
        }
    }
    Ok(SearchResult::NothingFits)
}

fn has_same_ids(a: &Diagnosis, b: &Diagnosis) -> bool {
    a.ids().iter().all(|id| b.ids().contains(id))
}

/// The likeliest few, unless the next is as likely as the first of them.
fn shortlist(mut fitting: Vec<Diagnosis>) -> SearchResult {
    if fitting.get(MAX_ALTERNATIVES).is_some_and(|next| next.rarity <= fitting[0].rarity + 1) {
        return SearchResult::TooMany;
    }
    fitting.truncate(MAX_ALTERNATIVES);
    SearchResult::Named(fitting)
}

/// All sets of `count` mistakes that one program could make, up to a rarity of `limit`, the commonest first.
pub(super) fn combinations(entries: &[RankedMistake], count: usize, limit: u32) -> Vec<Diagnosis> {
    let mut found = Vec::new();
    extend(&mut Diagnosis { mistakes: Vec::new(), rarity: 0 }, entries, count, limit, &mut found);
    found.sort_by_key(|diagnosis| diagnosis.rarity);
    found
}

fn extend(so_far: &mut Diagnosis, entries: &[RankedMistake], count: usize, limit: u32, found: &mut Vec<Diagnosis>) {
    if so_far.mistakes.len() == count {
        return found.push(so_far.clone());
    }
    for (index, &(mistake, rarity)) in entries.iter().enumerate() {
        if so_far.rarity + rarity > limit {
            break;
        }
        if so_far.mistakes.iter().all(|made| made.goes_with(mistake)) {
            so_far.mistakes.push(mistake);
            so_far.rarity += rarity;
            extend(so_far, &entries[index + 1..], count, limit, found);
            so_far.rarity -= rarity;
            so_far.mistakes.pop();
        }
    }
}

impl Trial {
    fn work(&self) -> u64 {
        let steps = self.shown.last().map_or(0, |last| last.steps).saturating_add(2);
        steps.saturating_mul(self.start.area().max(16) as u64)
    }
}

/// The trials of one reading, with what was worked out about them.
struct Evidence<'a> {
    trials: &'a [Trial],
    witnesses: Vec<Witness<'a>>,
    /// How unlikely the wrong cells are to fall as they do by chance, in bits. Nothing rarer is named for them.
    evidence: u32,
}

/// A cell that one step got wrong.
struct Witness<'a> {
    step: u64,
    before: &'a Array,
    after: &'a Array,
    cell: (usize, usize),
}

impl<'a> Evidence<'a> {
    fn new(game: Game, trials: &'a [Trial]) -> Self {
        let right = Program::new(game, &[]);
        let mut witnesses = Vec::new();
        let mut evidence = 0.0;
        for trial in trials {
            let (mut steps, mut before) = (0, &trial.start);
            for Observation { steps: later, board } in &trial.shown {
                let mut surprise = bits(board, &board.emptied());
                if !trial.by_shape && board.size() == before.size() {
                    let expected = right.run(before).shown_after(later - steps);
                    // A board that is nearly right, nearly empty or nearly unchanged could come about in many ways.
                    surprise = surprise.min(bits(board, &expected));
                    if *later > steps {
                        surprise = surprise.min(bits(board, before));
                    }
                    if later - steps == 1 {
                        let wrong = board.differences(&expected).take(WITNESSES / 2);
                        witnesses.extend(wrong.map(|cell| Witness { step: steps, before, after: board, cell }));
                    }
                    steps = *later;
                    before = board;
                }
                evidence += surprise;
            }
        }
        witnesses.truncate(WITNESSES);
        Self { trials, witnesses, evidence: evidence as u32 }
    }

    fn is_shown_by(&self, program: Program, work: &mut u64) -> bool {
        let is_refuted_by = |&Witness { step, before, after, cell }: &Witness<'_>| {
            program.replay_cell(step, before, after, cell).is_some_and(|alive| alive != after.get(cell.0, cell.1))
        };
        *work += WITNESSES as u64;
        if self.witnesses.iter().any(is_refuted_by) {
            return false;
        }
        self.trials.iter().all(|trial| {
            let mut execution = program.run(&trial.start);
            let fits = trial.shown.iter().all(|Observation { steps, board }| {
                if trial.by_shape {
                    execution.shown_after(*steps).cropped() == *board
                } else {
                    execution.shows(*steps, board)
                }
            });
            *work += execution.work;
            fits
        })
    }
}

/// The bits that it takes to say in which cells `board` differs from `other`, given how many do.
fn bits(board: &Array, other: &Array) -> f64 {
    let differing = board.differences(other).count();
    (0..differing.min(board.area() - differing))
        .map(|index| ((board.area() - index) as f64 / (index + 1) as f64).log2())
        .sum()
}
