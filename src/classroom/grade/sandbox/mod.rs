//! A scratch folder, and running someone else's code in it under limits.

mod confinement;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod guard;
mod keeper;
mod process;

pub(super) use guard::account_for_official_marks;
pub(crate) use guard::unguarded;
pub(super) use keeper::{Ending, without_console};
pub(super) use process::{Finished, Running, Sandbox};
