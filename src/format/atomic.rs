//! Replacing a file all at once, so that a failure or a kill leaves the old one whole.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::kind::is_zipped;
use super::{FileError, Problem};

/// Has `fill` write a file beside `path`, which then takes its place. A name in `.gz` is zipped.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Problem>,
) -> Result<(), FileError> {
    replace(path, fill).map_err(|problem| Problem::new(format!("not saved: {problem}")).in_file(path.display()))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<(), Problem>) -> Result<(), Problem> {
    let old = fs::metadata(path).ok();
    match &old {
        // A pipe or a device cannot be replaced, only written to.
        Some(old) if !old.is_file() => return write_to(&File::create(path)?, is_zipped(path), fill),
        Some(old) if old.permissions().readonly() => return Err(Problem::new("the file is read-only")),
        _ => {}
    }
    let target = follow_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made like any new file, so that it gets the user's usual permissions.
    let draft = tempfile::Builder::new().prefix(".lifeboard-").make_in(folder, |draft| File::create_new(draft));
    let draft = draft.map_err(|error| Problem::new(format!("cannot write in its folder: {}", error.kind())))?;
    if let Some(old) = &old {
        inherit(draft.as_file(), old)?;
    }
    write_to(draft.as_file(), is_zipped(path), fill)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

fn write_to(
    file: &File,
    zipped: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Problem>,
) -> Result<(), Problem> {
    if zipped {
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
