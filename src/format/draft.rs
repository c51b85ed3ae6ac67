//! Replacing a file all at once, so that a failure or a kill leaves the old one whole.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempPath;

use super::cancellable::Cancellable;
use super::kind::is_zipped;
use super::{FileError, Problem};
use crate::model::Cancel;

/// A file that has been written beside its target. Dropping it leaves the target as it was.
pub(crate) struct Draft {
    path: PathBuf,
    /// `None` for a pipe or a device, which cannot be replaced and has been written to already.
    replacement: Option<Replacement>,
}

struct Replacement {
    new: TempPath,
    /// The path with its symbolic links followed.
    old: PathBuf,
}

/// Has `fill` write a draft, which then takes the place of `path`.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Problem>,
) -> Result<(), FileError> {
    Draft::write(path, &Cancel::default(), fill)?.commit()
}

impl Draft {
    /// Has `fill` write what `path` is to hold. A name in `.gz` is zipped.
    pub(crate) fn write(
        path: &Path,
        cancel: &Cancel,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), Problem>,
    ) -> Result<Self, FileError> {
        let replacement = prepare(path, |file| write_to(Cancellable { inner: file, cancel }, path, fill));
        Ok(Self { path: path.to_owned(), replacement: replacement.map_err(|problem| not_saved(path, &problem))? })
    }

    /// Finds out now what would otherwise be found after long work. Pipes and devices are left alone.
    pub(crate) fn check_target(path: &Path) -> Result<(), FileError> {
        if path.exists() && !path.is_dir() && !path.is_file() {
            return Ok(());
        }
        prepare(path, |_| Ok(())).map(drop).map_err(|problem| not_saved(path, &problem))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn commit(self) -> Result<(), FileError> {
        let Some(Replacement { new, old }) = self.replacement else { return Ok(()) };
        new.persist(old).map_err(|failure| not_saved(&self.path, &failure.error.into()))
    }
}

fn not_saved(path: &Path, problem: &Problem) -> FileError {
    Problem::new(format!("not saved: {problem}")).in_file(path.display())
}

fn prepare(path: &Path, fill: impl FnOnce(&File) -> Result<(), Problem>) -> Result<Option<Replacement>, Problem> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if !old.is_file() || is_open_stream(path) => {
            fill(&File::options().append(true).open(path)?)?;
            return Ok(None);
        }
        Some(old) if old.permissions().readonly() => return Err(Problem::new("the file is read-only")),
        _ => {}
    }
    let target = follow_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made like any new file, so that it gets the user's usual permissions.
    let draft = tempfile::Builder::new().prefix(".lifeboard-").make_in(folder, |draft| File::create_new(draft));
    let draft = draft.map_err(|error| Problem::new(format!("cannot write in its folder: {}", error.kind())))?;
    if let Some(old) = &old {
        where_supported(inherit(draft.as_file(), old))?;
    }
    fill(draft.as_file())?;
    where_supported(draft.as_file().sync_all())?;
    Ok(Some(Replacement { new: draft.into_temp_path(), old: target }))
}

/// Such a name stands for wherever a stream was redirected to, which may be a log with much in it.
fn is_open_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|stream| path.starts_with(stream))
}

/// Some network drives and memory sticks have no permissions, or cannot be told to flush.
fn where_supported(outcome: io::Result<()>) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    outcome.or_else(|error| {
        if matches!(error.kind(), Unsupported | InvalidInput | PermissionDenied) { Ok(()) } else { Err(error) }
    })
}

fn write_to(
    file: impl Write,
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Problem>,
) -> Result<(), Problem> {
    if is_zipped(path) {
        let mut out = BufWriter::new(GzEncoder::new(file, Compression::default()));
        fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
    } else {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        fill(&mut out)?;
        out.flush()?;
    }
    Ok(())
}

/// Where a symbolic link leads, even if nothing is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        match fs::read_link(&path) {
            Ok(target) => path = path.parent().unwrap_or(Path::new("")).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn inherit(draft: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only some users may give a file away, and for the others it is no reason not to save.
        let _ = fchown(draft, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(draft, None, Some(old.gid())));
    }
    draft.set_permissions(old.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_that_cannot_flush_is_no_failure_but_a_full_one_is() {
        assert!(where_supported(Err(io::ErrorKind::Unsupported.into())).is_ok());
        assert!(where_supported(Err(io::ErrorKind::StorageFull.into())).is_err());
    }
}
