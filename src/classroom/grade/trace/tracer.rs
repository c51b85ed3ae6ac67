//! Running a program with the tracer in it.

use std::collections::BTreeSet;

use super::Trace;
use super::blame::Inquiry;
use super::moments::{MAX_MOMENTS, place};
use crate::classroom::grade::discovery::Procedure;
use crate::classroom::grade::harness::{Action, Limits, Loaded, Reply, TraceView};
use crate::classroom::grade::hints::Pointer;
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::question::{Ask, Line, Question, Stop};
use crate::classroom::grade::runner::Caller;
use crate::classroom::grade::source::{Site, Source, traced};
use crate::classroom::grade::{GradeError, PartMark, PartOutcome};
use crate::classroom::transcript::Crash;
use crate::model::Point;

/// Of a larger board than the first, a square of the second side is shown.
const SIDE: usize = 13;
const PART_SIDE: usize = 7;

/// Besides those for the cells. More would only make an endless loop take longer.
const MAX_TURNS: u32 = 20_000;

pub(in crate::classroom::grade) struct Tracer<'a> {
    loaded: &'a mut Loaded,
    sites: Vec<Site>,
}

/// The lines that a program runs when it is asked something.
#[derive(Default)]
pub(in crate::classroom::grade) struct Coverage {
    pub(in crate::classroom::grade) all: BTreeSet<Line>,
    /// Without those of its set-up.
    pub(in crate::classroom::grade) stepping: BTreeSet<Line>,
    /// The board goes through the program's own constructor.
    pub(in crate::classroom::grade) calls_constructors: bool,
    pub(in crate::classroom::grade) has_stopped: bool,
    /// Of its crash, or of the loop that does not end.
    pub(in crate::classroom::grade) stop: Option<Line>,
}

impl<'a> Tracer<'a> {
    /// The tracer stays in the program until that is replaced.
    pub(in crate::classroom::grade) fn new(loaded: &'a mut Loaded) -> Result<Self, GradeError> {
        let mut sites = Vec::new();
        for shows_locals in [true, false] {
            sites.clear();
            let sources: Vec<Source> =
                loaded.sources.iter().map(|source| traced(source, &mut sites, shows_locals)).collect();
            if loaded.replace(&sources)?.is_empty() {
                return Ok(Self { loaded, sites });
            }
        }
        loaded.replace(&loaded.sources.clone())?;
        Ok(Self { loaded, sites })
    }

    /// Tracing begins with the step of that number, or else with the set-up.
    fn run(
        &mut self,
        procedure: &Procedure,
        from: Option<usize>,
        view: Option<TraceView>,
    ) -> Result<Reply, GradeError> {
        let before = from
            .map_or(1, |step| procedure.beginning.len() + procedure.steps[..step].iter().map(Vec::len).sum::<usize>());
        let mut actions = procedure.actions();
        actions.insert(before.min(actions.len()), Action::Trace { view });
        let turns = if procedure.limits.turns < i32::MAX as u32 { procedure.limits.turns } else { MAX_TURNS };
        self.loaded.harness.obey(&actions, Limits { turns, ..procedure.limits })
    }

    pub(in crate::classroom::grade) fn coverage(
        &mut self,
        caller: &Caller,
        questions: &[&Question],
    ) -> Result<Coverage, GradeError> {
        let mut coverage = Coverage { calls_constructors: !caller.is_found(), ..Coverage::default() };
        let is_large = questions.iter().any(|question| question.start.rows() > 2 * SIDE);
        for procedure in
            questions.iter().take(if is_large { 1 } else { 2 }).filter_map(|question| caller.procedure(question))
        {
            let lines = |reply: &Reply| {
                Vec::from_iter(reply.trace.iter().flat_map(|trace| &trace.lines).filter_map(|line| place(line)))
            };
            let procedure = Procedure { steps: procedure.steps.into_iter().take(1).collect(), ..procedure };
            let reply = self.run(&procedure, Some(0), None)?;
            let set_up = lines(&self.run(&Procedure { steps: Vec::new(), ..procedure }, None, None)?);
            coverage.stepping.extend(if reply.trace.is_some() { lines(&reply) } else { set_up.clone() });
            coverage.all.extend(set_up);
            coverage.has_stopped |= reply.stop().is_some();
            coverage.stop = coverage.stop.or(match reply.stop() {
                Some(Stop::Crash(crash)) => crash.place,
                Some(Stop::Timeout(place)) => place,
                _ => None,
            });
        }
        Ok(coverage)
    }

    /// On the board that `mark` failed on, or else on a small one. There is no trace if none of its lines ran.
    pub(in crate::classroom::grade) fn trace(
        &mut self,
        caller: &Caller,
        mark: Option<&PartMark>,
    ) -> Result<Option<Trace>, GradeError> {
        let Some(question) = mark.and_then(|mark| mark.question.clone()).or_else(|| lively_question(caller)) else {
            return Ok(None);
        };
        let Some(procedure) = caller.procedure(&question) else { return Ok(None) };
        let (mut board, step) = (question.start.clone(), procedure.steps.len().saturating_sub(1));
        board.evolution(step as u64);
        let Some((start, offset)) = caller.array(board.grid()) else { return Ok(None) };
        let wrong = mark.and_then(PartMark::first_wrong_cell).map(|cell| cell.moved(offset, offset));
        let rehearsal = self.run(&procedure, Some(step), None)?;
        let last = rehearsal.trace.as_ref().and_then(|trace| trace.last).filter(|_| rehearsal.stop().is_some());
        let middle = wrong.or(last.map(|(_, row, column)| Point::new(row, column))).unwrap_or_default();
        let side = if start.rows().max(start.columns()) > SIDE { PART_SIDE } else { SIDE };
        let first = |middle: i64, length: usize| {
            (middle.max(0) as usize).saturating_sub(side / 2).min(length.saturating_sub(side))
        };
        let (top, left) = (first(middle.row, start.rows()), first(middle.column, start.columns()));
        let view = TraceView { top, left, side, state: caller.state_path(), max_moments: MAX_MOMENTS };
        let mut reply = self.run(&procedure, rehearsal.trace.is_some().then_some(step), Some(view))?;
        let (corner, coding) = (Point::new(top as i64, left as i64), caller.coding());
        let Some(mut trace) =
            reply.trace.take().and_then(|recording| Trace::new(recording, &self.sites, &coding, corner))
        else {
            return Ok(None);
        };
        trace.is_partial = trace.moments.len() >= MAX_MOMENTS || start.rows().max(start.columns()) > SIDE;
        trace.title = title(&question);
        trace.find_subjects(start.size(), question.ask == Ask::Count);
        // Tracing is slow, so the time may run out where the program is not to blame.
        let is_endless = mark.is_some_and(|mark| mark.outcome == PartOutcome::Timeout);
        match (reply.stop().filter(|stop| is_endless || !matches!(stop, Stop::Timeout(_))), wrong.zip(mark)) {
            (Some(stop), _) => self.blame_stop(&mut trace, &stop),
            (None, Some(_)) if caller.part.skill == Skill::Evolution => {
                let own = trace.moments.iter().filter(|moment| moment.depth == trace.moments[0].depth);
                let reason = "One step is right, so look at how the steps are repeated.";
                trace.pointers = own.take(4).map(|moment| Pointer::new(&moment.file, moment.line, reason)).collect();
            }
            (None, Some((cell, mark))) => {
                let (sites, sources, wraps) = (&self.sites[..], &self.loaded.sources[..], caller.convention().wraps());
                let inquiry =
                    Inquiry { trace: &trace, sites, sources, start: &start, cell, wraps, likely: &mark.likely };
                let (moment, pointers) = inquiry.conclude().unwrap_or_default();
                trace.misses_an_edge = inquiry.misses_an_edge();
                (trace.error, trace.pointers) =
                    (pointers.first().map(|first| (moment, first.reason.clone())), pointers);
            }
            (None, None) => {}
        }
        Ok(Some(trace))
    }

    fn blame_stop(&self, trace: &mut Trace, stop: &Stop) {
        let last_at =
            |(file, line): &Line| trace.moments.iter().rposition(|moment| (&moment.file, moment.line) == (file, *line));
        match stop {
            Stop::Crash(Crash { place: Some(place), message, .. }) => {
                let end = trace.moments.len() - 1;
                trace.error = (end + 1 < MAX_MOMENTS).then(|| (end, format!("It crashes here: {message}")));
                trace.pointers = self.around_crash(place, message);
            }
            Stop::Timeout(Some(place)) => {
                trace.error = last_at(place).map(|turn| (turn, "This loop does not end.".into()));
            }
            _ => {}
        }
    }

    /// What decides the indices on a line that ran off its array.
    fn around_crash(&self, (file, line): &Line, message: &str) -> Vec<Pointer> {
        let sites =
            self.sites.iter().filter(|site| (&site.file, site.line) == (file, *line) && message.contains("Index"));
        let lines = sites.take(1).flat_map(|site| site.tests.iter().take(1).chain(site.loops.iter().take(2)));
        lines.map(|&line| Pointer::new(file, line, "This decides which indices get there.")).collect()
    }
}

fn title(Question { ask, start }: &Question) -> String {
    let size = format!("{} × {}", start.rows(), start.columns());
    match ask {
        Ask::Sized => format!("Making a board of {size}"),
        Ask::Keep => format!("Taking in a board of {size}"),
        Ask::Count => format!("Counting the neighbours of each cell, on a board of {size}"),
        Ask::Step(step) => format!("Step {step}, on a board of {size}"),
        Ask::Evolve(steps) => format!("Evolving a board of {size} by {steps}"),
    }
}

/// The first step on a small board with some life.
fn lively_question(caller: &Caller) -> Option<Question> {
    let found = caller
        .questions(0)
        .into_iter()
        .find(|question| question.start.rows() >= 4 && question.start.population() >= 4)?;
    Some(Question { ask: if let Ask::Step(_) = found.ask { Ask::Step(1) } else { found.ask }, ..found })
}
