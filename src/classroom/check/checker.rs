//! Comparing a program's boards with the right ones, and having the first difference diagnosed.

use super::alignment::{Alignment, alignments, kind_of_caption, shows};
use super::coverage::untested;
use super::placing::{Placed, placings};
use super::report::Verdict;
use super::{CheckError, Fault, ProgramOutput, Report};
use crate::classroom::diagnosis::{Array, Diagnosis, Game, Observation, SearchResult, Trial, diagnose, telling_board};
use crate::classroom::explain::require_life_like;
use crate::classroom::transcript::{Crash, Printed, PrintedBoards};
use crate::format::plural;
use crate::model::{Cancel, Edges, Point, Simulation, Topology, World, WorldError};

/// Mistakes must fit so many boards after the first wrong one. The rest of a long run adds little.
const DIAGNOSED_BOARDS: usize = 12;

/// A pattern on the plane is diagnosed on a board of at most this many cells.
const MAX_STAGE: u128 = 1 << 22;

pub(crate) struct Checker {
    /// The steps after which a lone board was printed. A run is checked whatever its length.
    pub(crate) steps: u64,
    /// A run that ends before `steps` is wrong.
    pub(crate) strict: bool,
    /// A start on the plane stays there, even if boards were printed.
    pub(crate) stay_on_plane: bool,
    pub(crate) budget: usize,
    pub(crate) cancel: Cancel,
}

/// How one alignment fares.
struct AlignmentResult<'a> {
    alignment: Alignment<'a>,
    /// How many of its boards are right before the fault.
    right: usize,
    fault: Option<Fault>,
}

impl Checker {
    pub(crate) fn check(&self, start: &World, output: &ProgramOutput) -> Result<Report, CheckError> {
        require_life_like(start, "checking a program")?;
        let mut ways = Vec::new();
        for boards in output.boards_for(start, self.steps, &self.cancel)? {
            if self.stay_on_plane {
                ways.push(Placed::by_shape(start, boards));
            } else {
                ways.extend(placings(start, boards, self.steps)?);
            }
        }
        let mut best: Option<(Report, &PrintedBoards)> = None;
        for way in &ways {
            let report = self.check_placed(way, output.crash.as_ref())?;
            if best.as_ref().is_none_or(|(best, _)| distance(&report) < distance(best)) {
                best = Some((report, &way.boards));
            }
            if best.as_ref().is_some_and(|(best, _)| best.is_correct()) {
                break;
            }
        }
        match (best, &output.crash) {
            (Some((report, PrintedBoards { unreadable_from: Some(line), printed, .. })), _)
                if report.crash.is_none() && !shows_a_wrong_step(&report, printed, *line) =>
            {
                Err(output.unreadable(format!(
                    "line {line}: what follows is not a board like the others. Print one board at a time, with every row, \
                     and one mark for each state"
                )))
            }
            (Some((report, _)), _) => Ok(report),
            (None, Some(crash)) => {
                Ok(Report { start: start.clone(), shows_start: false, crash: Some(crash.clone()), verdict: Verdict::NoStep, notes: Vec::new(), telling_board: None })
            }
            (None, None) => Err(output.unreadable(
                "no board was found in it. Print each row on a line, with one mark for dead cells and one for live ones",
            )),
        }
    }

    fn check_placed(&self, Placed { start, boards }: &Placed, crash: Option<&Crash>) -> Result<Report, WorldError> {
        let mut notes = boards.notes.clone();
        let has_step =
            boards.printed.iter().any(|printed| !shows(&printed.world, start) && printed.world.population() > 0);
        let crash = match crash {
            Some(crash) if has_step && crash.is_only_a_stop() => {
                notes.push(format!("the run was stopped from outside, or its input ran out ({})", crash.message));
                None
            }
            crash => crash.cloned(),
        };
        let shows_start = boards.printed.iter().any(|printed| shows(&printed.world, start));
        let mut report =
            Report { start: start.clone(), shows_start, crash, verdict: Verdict::NoStep, notes, telling_board: None };
        if report.crash.is_some() && !has_step {
            return Ok(report);
        }
        let alignments = alignments(start, &boards.printed, self.steps);
        let mut comparisons = Vec::new();
        for alignment in &alignments {
            comparisons.push(self.compare(start, alignment.clone())?);
        }
        // A board like the start is no sign of a step, even if the start is a still life.
        let has_moved = |(_, printed): &&(u64, &Printed)| !shows(&printed.world, start);
        // Of equals the first is taken, which is the likeliest.
        let merit = |AlignmentResult { alignment, right, fault }: &AlignmentResult<'_>| match fault {
            None => (true, usize::from(alignment.last() >= self.steps)),
            Some(_) => (false, alignment.shown[..*right].iter().filter(has_moved).count()),
        };
        let Some(AlignmentResult { alignment, fault, .. }) = comparisons.into_iter().rev().max_by_key(merit) else {
            return Ok(report);
        };
        report.notes.extend(alignment.notes.iter().cloned());
        report.verdict = match fault {
            None => self.judge_right_run(start, &alignment, &mut report.notes),
            Some(mut fault) => {
                fault.findings = self.diagnose(start, &alignments, fault.expected.generation() - start.generation())?;
                if !shows_start && boards.printed.len() > 1 && fault.diagnoses().is_empty() {
                    report.notes.push("the start was not found in the output; if the program begins with a board of its own, check from that".into());
                }
                Verdict::Wrong(Box::new(fault))
            }
        };
        report.telling_board = board_to_try(&report);
        Ok(report)
    }

    fn judge_right_run(&self, start: &World, alignment: &Alignment<'_>, notes: &mut Vec<String>) -> Verdict {
        let steps = alignment.last();
        let generation = |steps: u64| start.generation().saturating_add(steps);
        if steps < self.steps {
            if self.strict {
                return Verdict::EndsEarly { last: generation(steps), wanted: generation(self.steps) };
            }
            notes.push(format!("the run ends after {}, not {}", plural(steps.into(), "step"), self.steps));
        }
        Verdict::Right {
            first: generation(alignment.shown[0].0),
            last: generation(steps),
            untested: untested(start, steps),
        }
    }

    fn compare<'a>(&self, start: &World, mut alignment: Alignment<'a>) -> Result<AlignmentResult<'a>, WorldError> {
        let Some((right, fault)) = self.first_fault(start, &alignment.shown)? else {
            return Ok(AlignmentResult { right: alignment.shown.len(), alignment, fault: None });
        };
        if self.begins_another_game(start, &alignment.shown, right)? {
            let (count, line) =
                (plural((alignment.shown.len() - right) as u128, "board"), alignment.shown[right].1.line);
            alignment.notes.push(format!("skipped another game of {count}, which are right too, from line {line}"));
            alignment.shown.truncate(right);
            return Ok(AlignmentResult { alignment, right, fault: None });
        }
        Ok(AlignmentResult { alignment, right, fault: Some(fault) })
    }

    /// With its place among the boards.
    fn first_fault(&self, start: &World, shown: &[(u64, &Printed)]) -> Result<Option<(usize, Fault)>, WorldError> {
        let mut simulation = Simulation::new(start, self.budget, &self.cancel)?;
        let mut taken = 0;
        for (index, &(steps, printed)) in shown.iter().enumerate() {
            let before = if steps > taken { Some(simulation.advance(steps - taken - 1)?) } else { None };
            let expected = simulation.advance(u64::from(steps > taken))?;
            taken = steps;
            if !shows(&printed.world, &expected) {
                return Ok(Some((index, Fault::new(before, expected, printed.world.clone())?)));
            }
        }
        Ok(None)
    }

    /// Whether, after right steps, the board at `index` is announced as no other was, and is stepped rightly itself.
    fn begins_another_game(&self, start: &World, shown: &[(u64, &Printed)], index: usize) -> Result<bool, WorldError> {
        let (played, [(_, first), later @ ..]) = shown.split_at(index) else { return Ok(false) };
        let caption = kind_of_caption(first);
        let is_announced = caption.contains(char::is_alphabetic)
            && played.iter().skip(1).all(|(_, printed)| kind_of_caption(printed) != caption);
        let moves = later.first().is_some_and(|(_, second)| !shows(&second.world, &first.world));
        if played.len() < 2 || !is_announced || !moves {
            return Ok(false);
        }
        let other_start = first.world.reshaped(start.topology(), Point::default())?.with_rule(start.rule());
        let renumbered: Vec<(u64, &Printed)> = (1..).zip(later.iter().map(|(_, printed)| *printed)).collect();
        Ok(self.first_fault(&other_start, &renumbered)?.is_none())
    }

    /// `wrong_after` is the number of steps to the first wrong board.
    fn diagnose(
        &self,
        start: &World,
        alignments: &[Alignment<'_>],
        wrong_after: u64,
    ) -> Result<SearchResult, WorldError> {
        let mut readings = Vec::new();
        for alignment in alignments {
            let to_fault = alignment.shown.partition_point(|(steps, _)| *steps <= wrong_after);
            let is_start = |(_, printed): &(u64, &Printed)| shows(&printed.world, start);
            // Where the start comes back, the program may have been run again.
            let later = alignment.shown[to_fault.saturating_sub(1)..].array_windows();
            let same_run = later.take_while(|[before, after]| is_start(before) || !is_start(after));
            let count = to_fault.max(1) + same_run.take(DIAGNOSED_BOARDS).count();
            let Some(trial) = trial(start, &alignment.shown[..count]) else {
                return Ok(SearchResult::GaveUp);
            };
            readings.push(vec![trial]);
        }
        diagnose(game_of(start), &readings, &self.cancel)
    }
}

/// Whether the boards before `line` are enough to show a fault, whatever stands from there on.
fn shows_a_wrong_step(report: &Report, printed: &[Printed], line: usize) -> bool {
    let has_step = printed.iter().any(|printed| !shows(&printed.world, &report.start));
    report.fault().is_some() && has_step && printed[0].line < line
}

/// Least for a right answer, then for an explained one, then for a nearly right one.
fn distance(report: &Report) -> Option<(usize, bool, usize)> {
    let mistakes = |fault: &Fault| fault.diagnoses().first().map_or(usize::MAX, |diagnosis| diagnosis.mistakes.len());
    report.fault().map(|fault| (mistakes(fault), fault.has_wrong_size(), fault.wrong_cells.len()))
}

fn game_of(start: &World) -> Game {
    Game { rule: start.rule(), edges: start.topology().edges().unwrap_or_default() }
}

/// `None` if the boards are too large.
fn trial(start: &World, shown: &[(u64, &Printed)]) -> Option<Trial> {
    let by_shape = start.is_plane() || shown.iter().any(|(_, printed)| printed.world.is_plane());
    // Twice the steps leave room for a program that takes too many.
    let margin = (shown.last()?.0.min(1 << 20) as i64 + 2) * 2;
    let observe = |&(steps, printed): &(u64, &Printed)| {
        let board = as_array(&printed.world, 0)?;
        Some(Observation { steps, board: if by_shape { board.cropped() } else { board } })
    };
    Some(Trial { start: as_array(start, margin)?, shown: shown.iter().map(observe).collect::<Option<_>>()?, by_shape })
}

/// A board as it is, and a pattern on the plane with a `margin` round it.
fn as_array(world: &World, margin: i64) -> Option<Array> {
    let area = if world.is_plane() { world.frame().grown(margin) } else { world.limits() };
    if area.cells() > MAX_STAGE {
        return None;
    }
    let topology = Topology::Board { rows: area.rows() as usize, columns: area.columns() as usize, edges: Edges::Dead };
    Some(world.reshaped(topology, area.top_left()).ok()?.board()?.grid().into())
}

fn board_to_try(report: &Report) -> Option<World> {
    let rivals: &[Diagnosis] = match &report.verdict {
        _ if report.crash.is_some() => return None,
        Verdict::Right { untested, .. } if !untested.is_empty() => &[],
        Verdict::Wrong(fault) if !fault.has_wrong_size() && fault.diagnoses().len() != 1 => fault.diagnoses(),
        _ => return None,
    };
    let (start, game) = (&report.start, game_of(&report.start));
    let grid = telling_board(game, start.topology().size(), rivals)?;
    let topology = start.topology().with_size(grid.rows(), grid.columns());
    Some(World::from(grid).reshaped(topology, Point::default()).ok()?.with_rule(game.rule))
}
