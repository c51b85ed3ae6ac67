//! Why a file could not be read or written.

use std::fmt::{self, Display};
use std::io;

use crate::model::{BoardError, RuleError, WorldError};

/// The most live cells in a format that spells them out, and the most cells in a written matrix.
pub(super) const MAX_CELLS: u128 = 1 << 30;

/// A file could not be read or written. The message names the file, the line and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct FileError {
    file: String,
    problem: Problem,
}

impl FileError {
    /// The line at fault, counted from 1, if the cause lies in one.
    pub fn line(&self) -> Option<usize> {
        self.problem.line
    }

    /// The message without the file's name.
    pub(crate) fn cause(&self) -> String {
        self.problem.to_string()
    }

    /// What the user must settle, if that is all that keeps the file from being read.
    pub(crate) fn ambiguity(&self) -> Option<&Ambiguity> {
        if let ProblemKind::Ambiguous(ambiguity) = &self.problem.kind { Some(ambiguity) } else { None }
    }
}

/// A way in which a file may mean two things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ambiguity {
    /// It is a board in these two marks, either of which may be the live one.
    LiveMark([String; 2]),
    /// It has B0 on a bounded grid, and may come from Golly or from an earlier Lifeboard.
    SavedBy,
}

/// A cause, before it is known which file to blame.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    line: Option<usize>,
    cause: String,
    kind: ProblemKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum ProblemKind {
    Ambiguous(Box<Ambiguity>),
    OverLimit,
    ClosedPipe,
    Other,
}

impl Problem {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string(), kind: ProblemKind::Other }
    }

    pub(super) fn over_limit(cause: impl Display) -> Self {
        Self { kind: ProblemKind::OverLimit, ..Self::new(cause) }
    }

    pub(super) fn too_many_cells() -> Self {
        Self::over_limit("it has more live cells than the limit of 2^30 for this format; macrocell has no such limit")
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.kind == ProblemKind::OverLimit
    }

    /// Whoever was reading our output has had enough.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.kind == ProblemKind::ClosedPipe
    }

    pub(super) fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn cause(&self) -> &str {
        &self.cause
    }

    pub(super) fn with_cause(self, cause: String) -> Self {
        Self { cause, ..self }
    }

    pub(super) fn with_ambiguity(self, ambiguity: Ambiguity) -> Self {
        Self { kind: ProblemKind::Ambiguous(Box::new(ambiguity)), ..self }
    }

    pub(super) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_file(self, file: impl Display) -> FileError {
        FileError { file: file.to_string(), problem: self }
    }
}

/// A piece of a file in a message: short, and safe to print.
pub(super) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("\"{shown}{}\"", if text.chars().nth(40).is_some() { "…" } else { "" })
}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.cause),
            None => out.write_str(&self.cause),
        }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        let kind = if error.kind() == io::ErrorKind::BrokenPipe { ProblemKind::ClosedPipe } else { ProblemKind::Other };
        let text = error.to_string();
        Self { kind, ..Self::new(text.split(" (os error").next().unwrap_or_default()) }
    }
}

impl From<BoardError> for Problem {
    fn from(error: BoardError) -> Self {
        if matches!(error, BoardError::TooLarge { .. }) { Self::over_limit(error) } else { Self::new(error) }
    }
}

impl From<WorldError> for Problem {
    fn from(error: WorldError) -> Self {
        Self::new(error)
    }
}

impl From<RuleError> for Problem {
    fn from(error: RuleError) -> Self {
        Self::new(error)
    }
}
