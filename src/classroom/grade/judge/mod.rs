//! The questions for a part, and the mark for a program's answers.

mod answers;
mod exam;
mod stops;
#[cfg(test)]
mod tests;

pub(super) use exam::{Exam, Scope};
pub(super) use stops::crashed;
