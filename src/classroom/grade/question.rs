//! What a program is asked, and what it answers.

use super::printable::printable;
use super::sandbox::{Ending, Finished};
use crate::classroom::transcript::Crash;
use crate::model::Board;

pub(super) const TOO_MUCH_OUTPUT: &str = "printed more than the limit of 16 MiB";

/// A board or its counts, as a program gave them. There are none if it gave something else.
pub(super) type Cells = Option<Vec<Vec<i64>>>;

/// Rows and columns.
pub(super) type Size = (usize, usize);

/// A file's name and a line's number.
pub(super) type Line = (String, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ask {
    /// The board of the constructor that takes a size.
    Sized,
    /// The board that the constructor kept.
    Keep,
    Count,
    /// The board after each of so many steps.
    Step(u64),
    Evolve(u64),
}

#[derive(Clone)]
pub(super) struct Question {
    pub(super) ask: Ask,
    pub(super) start: Board,
}

/// Why a program gave no more answers.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Stop {
    Crash(Crash),
    Timeout(Option<Line>),
    /// It completes "The program was stopped, since it…".
    OverLimit(&'static str),
    /// The cause may be ours or the machine's, so it says nothing of the program.
    Unclear(String),
}

#[derive(Default)]
pub(super) struct Answers {
    pub(super) boards: Vec<Cells>,
    pub(super) stop: Option<Stop>,
}

impl Stop {
    /// For a program that ended without saying why.
    pub(super) fn of(finished: &Finished) -> Self {
        let status = match finished.ending {
            Ending::OutOfTime => return Self::Timeout(None),
            Ending::Stalled | Ending::Dismissed => return Self::waiting(),
            Ending::OverLimit(limit) => return Self::OverLimit(limit),
            Ending::Exited(status) => status,
        };
        let lines: Vec<String> = finished.errors.lines().map(str::to_owned).collect();
        let crash = Crash::find(&lines).unwrap_or_else(|| {
            let last = lines
                .iter()
                .rfind(|line| !line.trim().is_empty())
                .map(|line| format!(", after \"{}\"", printable(line)));
            let message = format!("it ended early ({status}){}", last.unwrap_or_default());
            Crash { while_compiling: false, place: None, message }
        });
        Self::crash(crash, &finished.errors)
    }

    /// `report` is all that was said of the crash.
    pub(super) fn crash(crash: Crash, report: &str) -> Self {
        if report.contains("No space left on device") {
            Self::Unclear("this machine's temporary disk is full. Make room there, and test it again".into())
        } else {
            Self::Crash(crash)
        }
    }

    pub(super) fn waiting() -> Self {
        Self::Unclear("it was waiting for something, or this machine was too busy to run it. Test it again".into())
    }
}
