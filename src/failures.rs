//! Failures that the user is not told of in the usual way. None of them passes in silence.

use std::fmt::{Debug, Display};
use std::io::{self, Write};

pub(crate) trait OrLog<T> {
    /// For a failure that the program can go on after. `what` completes "could not …" on standard error.
    fn or_log(self, what: &str) -> Option<T>;
}

impl<T, E: Display> OrLog<T> for Result<T, E> {
    fn or_log(self, what: &str) -> Option<T> {
        // If standard error is closed too, there is nowhere left to say it.
        self.map_err(|error| writeln!(io::stderr(), "warning: could not {what}: {error}")).ok()
    }
}

/// A value that is made from our own constants, such as a regular expression or the lessons. Tests make each of them.
#[track_caller]
#[expect(clippy::expect_used, reason = "no user can cause it, and a broken constant must fail a test")]
pub(crate) fn built_in<T, E: Debug>(made: Result<T, E>) -> T {
    made.expect("a built-in value is broken")
}
