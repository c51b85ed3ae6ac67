//! What a guard is to hold a program to.

use std::path::PathBuf;
use std::time::Duration;

/// Where a program may go.
#[derive(Clone)]
pub(super) struct Confinement {
    pub(super) writable: PathBuf,
    /// Where the tools are that a program needs, besides the system's own folders.
    pub(super) readable: Vec<PathBuf>,
    /// Not readable, even if it lies in what is.
    pub(super) private: Vec<PathBuf>,
}

/// What a program has taken, with all that it started.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) processor: Duration,
    pub(super) threads: u64,
}
