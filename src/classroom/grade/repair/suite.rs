//! The cases for each part of a program, with what its trace shows.

use super::bench::Bench;
use super::case::Case;
use super::ranking::Clues;
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::question::{Ask, Question, Stop};
use crate::classroom::grade::runner::{Caller, Results};
use crate::classroom::grade::trace::Tracer;
use crate::classroom::grade::{GradeError, Part, PartMark, PartOutcome, Trace};

/// A case with about so many cells tells most for the time that it takes.
const TELLING_CELLS: usize = 56;

/// The original is run until it has failed so many.
const FAILING_CASES: usize = 2;

pub(super) struct Suite<'a> {
    /// Those that the original fails come first, and of those the one that tells most.
    pub(super) cases: Vec<Case<'a>>,
    pub(super) clues: Clues,
    pub(super) has_failed: bool,
}

type Traces = Vec<(Part, Trace)>;

/// For the parts that are `counted`, with a trace of each that fails by its own fault.
pub(super) fn suites<'a>(
    bench: &mut Bench<'_>,
    results: &'a Results,
    counted: &[Part],
) -> Result<(Vec<Suite<'a>>, Traces), GradeError> {
    let failure = |caller: &Caller| results.parts.iter().find(|mark| mark.part == caller.part && !mark.is_passed());
    let is_making = |caller: &Caller| caller.part.skill == Skill::Constructors;
    let mut callers: Vec<&Caller> = results.callers.iter().filter(|caller| counted.contains(&caller.part)).collect();
    // How constructors are tested depends on what they make, so they wait until the rest is right, unless they lose the cells.
    let loses_cells = |mark: &PartMark| {
        mark.outcome == PartOutcome::Wrong && mark.question.as_ref().is_some_and(|question| question.ask == Ask::Keep)
    };
    if callers.iter().any(|caller| !is_making(caller) && failure(caller).is_some()) {
        callers.retain(|caller| !is_making(caller) || failure(caller).is_some_and(loses_cells));
    }
    let mut all = Vec::new();
    for caller in callers {
        all.extend(Some(cases(bench, caller, failure(caller).is_some())?).filter(|cases| !cases.is_empty()));
    }
    let (sources, mut suites, mut traces) = (bench.loaded.sources.clone(), Vec::new(), Vec::new());
    let mut tracer = Tracer::new(bench.loaded)?;
    for cases in all {
        let (caller, mark) = (cases[0].caller, failure(cases[0].caller));
        let blamed = mark.filter(|mark| mark.outcome != PartOutcome::NotTested && results.is_own_fault(mark));
        let is_goal = mark.is_some() && suites.iter().all(|suite: &Suite<'_>| !suite.has_failed);
        let trace = blamed.map(|mark| tracer.trace(caller, Some(mark))).transpose()?.flatten();
        let questions = Vec::from_iter(cases.iter().take(2).map(|case| &case.question).filter(|_| is_goal));
        let pointers = trace.as_ref().map_or(&[][..], |trace| &trace.pointers);
        suites.push(Suite {
            clues: Clues::new(&sources, &tracer.coverage(caller, &questions)?, mark, pointers),
            cases,
            has_failed: mark.is_some(),
        });
        traces.extend(trace.map(|trace| (caller.part, trace)));
    }
    Ok((suites, traces))
}

fn cases<'a>(bench: &mut Bench<'_>, caller: &'a Caller, has_failed: bool) -> Result<Vec<Case<'a>>, GradeError> {
    let mut questions = caller.questions(bench.runner.seed);
    let cells = |question: &Question| question.start.rows() * question.start.columns();
    // A board that is about a third alive shows the most.
    let dullness = |question: &Question| {
        (3 * question.start.population() as usize).abs_diff(cells(question)) * 2 / cells(question).max(1)
    };
    questions.sort_by_key(|question| (dullness(question), cells(question).abs_diff(TELLING_CELLS) / 16));
    // Their case is the whole part. Its two questions only show the lines that it runs.
    if caller.part.skill == Skill::Constructors {
        questions.truncate(2);
    }
    let (mut failing, mut others, mut most_steps) = (Vec::new(), Vec::new(), usize::MAX);
    for mut case in questions.into_iter().filter_map(|question| Case::new(caller, question)) {
        if has_failed && failing.len() < FAILING_CASES && !bench.effort.is_spent() {
            let reply = bench.ask(&case)?;
            most_steps = most_steps.min(case.steps_to_its_end(&reply).unwrap_or(usize::MAX));
            case.end_after(most_steps);
            let outcome = case.judge(&reply);
            let is_endless = matches!(reply.stop(), Some(Stop::Timeout(_)));
            // A program that is only slow has nothing to mend.
            if is_endless && caller.is_found() && failing.is_empty() {
                let patient = Case::patient(&case);
                if patient.judge(&bench.ask(&patient)?).error == 0.0 {
                    return Ok(Vec::new());
                }
            }
            case.limit_to(if is_endless { 0 } else { outcome.turns });
            if outcome.error > 0.0 {
                failing.push(case);
                continue;
            }
        }
        others.push(case);
    }
    failing.append(&mut others);
    for case in &mut failing {
        case.end_after(most_steps);
    }
    Ok(failing)
}
