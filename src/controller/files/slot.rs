//! A recovery file and its lock.
//!
//! Each window has a file of its own, and a second one that it keeps locked. The system frees a lock
//! when its process dies, so a file whose lock can be taken was left behind.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::format::Format;

/// A recovery file, which is ours for as long as we hold its lock.
pub(super) struct Slot {
    pub(super) path: PathBuf,
    lock: File,
}

impl Slot {
    fn claim(path: PathBuf) -> std::io::Result<Self> {
        // Windows cannot lock a file that is open only for appending.
        let lock = File::options().create(true).write(true).truncate(false).open(path.with_extension("lock"))?;
        if is_held_elsewhere(&lock.try_lock()) {
            return Err(std::io::ErrorKind::WouldBlock.into());
        }
        Ok(Self { path, lock })
    }

    pub(super) fn create(folder: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(folder)?;
        Self::claim(folder.join(format!("{:016x}.ron", rand::random::<u64>())))
    }

    /// The newest file that no window holds, apart from those that are `excepted`.
    pub(super) fn abandoned(folder: &Path, excepted: &[PathBuf]) -> Option<Self> {
        let entries = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> =
            entries.filter(|path| Format::of_path(path) == Some(Format::Ron) && !excepted.contains(path)).collect();
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok());
        paths.into_iter().rev().find_map(|path| Self::claim(path).ok().filter(|slot| slot.path.exists()))
    }

    /// A file that cannot be removed is only offered again, so failures are let pass.
    pub(super) fn remove(self) {
        let _ = fs::remove_file(&self.path);
        drop(self.lock);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// Where there are no locks, every file counts as free: it is better offered twice than never written.
fn is_held_elsewhere(attempt: &Result<(), TryLockError>) -> bool {
    matches!(attempt, Err(TryLockError::WouldBlock))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_without_locks_holds_nothing_back() {
        assert!(!is_held_elsewhere(&Err(TryLockError::Error(std::io::ErrorKind::Unsupported.into()))));
        assert!(is_held_elsewhere(&Err(TryLockError::WouldBlock)));
    }
}
