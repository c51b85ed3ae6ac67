//! Zip files, read under limits. Nothing that one says about itself is believed.

use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::HandInError;
use super::intake::is_clutter;
use crate::model::Cancel;

const MAX_ENTRIES: usize = 200_000;
pub(super) const MAX_UNPACKED: u64 = 2 << 30;

/// Most file systems take names of 255 bytes.
const MAX_NAME_BYTES: usize = 240;

/// Takes a file's name and its content.
pub(super) type Receiver<'a> = dyn FnMut(PathBuf, &mut dyn Read) -> Result<(), HandInError> + 'a;

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Hands `take` each ordinary file whose name stays inside the archive.
pub(super) fn unpack(zip: impl Read + Seek, cancel: &Cancel, take: &mut Receiver<'_>) -> Result<(), HandInError> {
    let mut archive = ZipArchive::new(zip).map_err(|error| format!("a zip file is damaged or cut short ({error})"))?;
    if archive.len() > MAX_ENTRIES {
        return Err("a zip file has more entries than the limit of 200,000".into());
    }
    for index in 0..archive.len() {
        cancel.check()?;
        let mut entry = archive.by_index(index)?;
        if let Some(name) = entry.enclosed_name().filter(|name| entry.is_file() && !name.iter().any(is_clutter)) {
            take(name.iter().map(shortened).collect(), &mut entry)?;
        }
    }
    Ok(())
}

/// A name that is too long loses its middle, and so keeps its student and its extension.
fn shortened(name: &OsStr) -> String {
    let name = name.to_string_lossy();
    if name.len() <= MAX_NAME_BYTES {
        return name.into_owned();
    }
    let kept = MAX_NAME_BYTES / 2;
    [&name[..name.floor_char_boundary(kept)], &name[name.ceil_char_boundary(name.len() - kept)..]].concat()
}
