//! Check my program, from the board on screen or from the one that the output begins with.

use super::Origin;
use super::jobs::{JobError, Task, Work};
use crate::classroom::{Checker, ProgramOutput, Report};
use crate::format;
use crate::model::{Cancel, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StartChoice {
    /// The one that the output bears out.
    Likelier,
    OnScreen,
    FirstPrinted,
}

#[derive(Clone, Debug)]
pub(crate) struct CheckRequest {
    pub(crate) output: Origin,
    pub(crate) steps: u64,
    pub(crate) start: StartChoice,
}

pub(crate) struct Checked {
    pub(crate) report: Report,
    /// The same check from the other start, if there are two.
    pub(crate) alternative: Option<CheckRequest>,
}

/// A failure belongs in the report's place, and not under the grid.
pub(super) fn check_program(
    on_screen: World,
    request: CheckRequest,
    budget: usize,
) -> Work<Box<Result<Checked, String>>> {
    Work::new(Task::Checking, move |cancel| {
        Ok(Box::new(check(&on_screen, &request, budget, cancel).map_err(|JobError(message)| message)))
    })
}

fn check(on_screen: &World, request: &CheckRequest, budget: usize, cancel: &Cancel) -> Result<Checked, JobError> {
    let output = read(&request.output, cancel)?;
    let checker = Checker { steps: request.steps, strict: false, stay_on_plane: false, budget, cancel: cancel.clone() };
    let own = output.own_start(on_screen, cancel).filter(|own| !own.same_cells(on_screen));
    let from = |start: StartChoice| Some(CheckRequest { start, ..request.clone() });
    let from_own = |own: &World| -> Result<Checked, JobError> {
        let mut report = checker.check(own, &output)?;
        report.notes.insert(0, "the output's first board was taken as the start".into());
        Ok(Checked { report, alternative: from(StartChoice::OnScreen).filter(|_| on_screen.population() > 0) })
    };
    match &own {
        Some(own) if request.start == StartChoice::FirstPrinted || on_screen.population() == 0 => return from_own(own),
        None if on_screen.population() == 0 && !output.has_crash() => {
            return Err(
                "The board is empty. Draw or open the board that the program starts from, or have it print that too."
                    .into(),
            );
        }
        _ => {}
    }
    let report = checker.check(on_screen, &output);
    match own {
        Some(own) if request.start == StartChoice::Likelier && !report.as_ref().is_ok_and(Report::bears_out_start) => {
            from_own(&own)
        }
        Some(_) => Ok(Checked { report: report?, alternative: from(StartChoice::FirstPrinted) }),
        None => Ok(Checked { report: report?, alternative: None }),
    }
}

fn read(origin: &Origin, cancel: &Cancel) -> Result<ProgramOutput, JobError> {
    Ok(match origin {
        Origin::File(path) => {
            let file = format::open(path).map_err(|problem| problem.in_file(path.display()))?;
            ProgramOutput::read(file, &path.display().to_string(), cancel)?
        }
        Origin::Text(text) => ProgramOutput::read(text.as_bytes(), "The pasted text", cancel)?,
        _ => {
            return Err("That is not a program's output.".into());
        }
    })
}
