//! Work that happens beside the window: who does it, how it reports, and what is under way.

mod job;
#[cfg(test)]
mod manual;
mod tasks;
mod workers;

pub(super) use job::{Job, JobError, JobMessage};
#[cfg(test)]
pub(super) use manual::Manual;
pub(super) use tasks::{Role, Task, Tasks, Work};
pub(crate) use workers::Threads;
pub(super) use workers::{Workers, discard};
