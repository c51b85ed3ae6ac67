//! What can be chosen about a test, for one program or for a class.

use std::path::{Path, PathBuf};

use super::jobs::JobError;
use crate::classroom::{Assignment, Convention, Grader};
use crate::model::Cancel;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GradeOptions {
    pub(crate) assignment: Option<PathBuf>,
    /// In place of the assignment's, or the program's own.
    pub(crate) edges: Option<Convention>,
    /// Empty for Java and Python.
    pub(crate) command: String,
    pub(crate) seed: u64,
}

impl GradeOptions {
    pub(super) fn command(&self) -> Option<String> {
        Some(self.command.trim().to_owned()).filter(|command| !command.is_empty())
    }

    /// For the work at `path`.
    pub(super) fn grader(&self, path: &Path, cancel: &Cancel) -> Result<Grader, JobError> {
        let mut assignment = Assignment::open(self.assignment.as_deref())?;
        assignment.edges = self.edges.or(assignment.edges);
        Ok(Grader::new(assignment, self.command(), self.seed, path.to_owned(), cancel.clone()))
    }
}
