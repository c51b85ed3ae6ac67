//! Checking printed output: from a start and what a program printed to a report.

mod alignment;
mod checker;
mod coverage;
mod fault;
mod output;
mod placing;
mod report;
mod start;

pub(crate) use checker::Checker;
pub(crate) use fault::Fault;
pub(crate) use output::{CheckError, ProgramOutput};
pub(crate) use report::Report;
pub(crate) use start::StartChoice;
