//! What a guard is to hold a program to.

use std::path::{Path, PathBuf};
use std::time::Duration;

/// Where a program may go.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) struct Confinement<'a> {
    pub(super) writable: &'a Path,
    pub(super) readable: &'a [PathBuf],
    /// Not readable, even if it lies in what is.
    pub(super) private: &'a [PathBuf],
    pub(super) time: Duration,
}
