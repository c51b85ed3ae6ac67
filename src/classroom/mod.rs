//! For students and teachers: explaining a cell, diagnosing a wrong answer, and writing test suites.

mod answer;
mod check;
mod explain;
mod junit;
mod mistake;
mod report;
mod rule_search;
mod suite;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use check::check;
pub(crate) use explain::explain_cell;
pub(crate) use report::{Fault, Report};
pub(crate) use suite::{Suite, SuiteKind};
pub(crate) use task::Task;
