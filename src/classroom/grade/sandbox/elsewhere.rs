//! Systems on which we cannot confine a program.

use std::io;
use std::process::{Child, Command};

use super::confinement::Confinement;

/// What a submission could do here, for whoever is about to run a class.
pub(crate) fn unguarded() -> Option<&'static str> {
    Some(
        "On this system a submission can read and change your files, use the network and fill the memory. Mark a class \
         on Linux, or in an account that holds nothing else.",
    )
}

/// Gradescope runs on Linux, so here its results are only a trial.
pub(in crate::classroom::grade) fn account_for_official_marks() -> Result<Option<u32>, &'static str> {
    Ok(None)
}

pub(super) fn run<T>(
    mut command: Command,
    _: &Confinement<'_>,
    watch: impl FnOnce(&mut Child) -> io::Result<T>,
) -> io::Result<T> {
    watch(&mut command.spawn()?)
}
