//! Check my program, from the board on screen or from the one that the output begins with.

use super::Origin;
use super::jobs::{JobError, Task, Work};
use crate::classroom::{Checker, ProgramOutput, Report, StartChoice};
use crate::format;
use crate::model::{Cancel, World};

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
    let (report, other) = checker.check_from(on_screen, request.start, &output)?;
    Ok(Checked { report, alternative: other.map(|start| CheckRequest { start, ..request.clone() }) })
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
