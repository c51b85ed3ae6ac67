//! Opening, saving and exporting, and keeping unsaved work safe.

mod opening;
mod recovery;
mod recovery_file;
mod writing;

pub(super) use opening::{Opened, ask_to_save, open};
pub(super) use recovery::{Recovered, Recovery, ask_to_recover, recover};
pub(super) use recovery_file::RecoveryFile;
pub(super) use writing::{Written, ask_before_writing, write};
