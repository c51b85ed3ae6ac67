//! Telling a student's program from the old copies beside it.

use std::path::{Path, PathBuf};

use super::HandedFile;
use crate::classroom::grade::printable::printable;
use crate::format::{decode, listed};

/// As a folder's name, or as a word in a file's, these mark a copy. The last five are file managers' in other languages.
const COPY_WORDS: [&str; 12] =
    ["archive", "backup", "backups", "bak", "copy", "old", "orig", "copia", "copie", "cópia", "kopie", "副本"];

/// Takes out the old copies that the other files do not need, and says so.
pub(super) fn drop_old_copies(files: &mut Vec<HandedFile>) -> Option<String> {
    let originals: Vec<(PathBuf, String)> = files
        .iter()
        .filter(|file| !is_copy(&file.name))
        .map(|file| (file.name.clone(), decode(&file.bytes).to_lowercase()))
        .collect();
    let is_spare = |name: &Path| {
        let has_namesake = originals.iter().any(|(original, _)| original.file_name() == name.file_name());
        let is_used = originals.iter().any(|(_, text)| text.contains(&stem(name)));
        has_namesake || !is_used && originals.iter().any(|(original, _)| original.extension() == name.extension())
    };
    let dropped: Vec<HandedFile> = files.extract_if(.., |file| is_copy(&file.name) && is_spare(&file.name)).collect();
    let names = listed(dropped.iter().take(3).map(shown), "and");
    (!dropped.is_empty()).then(|| format!("old copies were left out, such as {names}"))
}

/// Says so if two files differ and may be versions of one: they have one name, perhaps with a number added.
pub(super) fn rivals(files: &[HandedFile]) -> Option<String> {
    let is_version = |file: &HandedFile, other: &HandedFile| {
        let (name, other_name) = (stem(&file.name), stem(&other.name));
        let added = other_name.strip_prefix(&name).map(|added| added.trim_matches([' ', '_', '-', '(', ')', 'v']));
        let is_numbered =
            added.is_some_and(|added| added.chars().all(|c| c.is_ascii_digit()) || ["new", "final"].contains(&added));
        is_numbered
            && name != "__init__"
            && file.name.extension() == other.name.extension()
            && file.bytes != other.bytes
    };
    let mut pairs = files.iter().flat_map(|file| files.iter().map(move |other| (file, other)));
    let (file, other) = pairs.find(|(file, other)| is_version(file, other))?;
    Some(if file.name == other.name {
        format!("there are two versions of {}", shown(file))
    } else {
        format!("{} and {} may be two versions of one file", shown(file), shown(other))
    })
}

fn is_copy(name: &Path) -> bool {
    let has_copy_word = |part: &str| part.split(|c: char| !c.is_alphabetic()).any(|word| COPY_WORDS.contains(&word));
    name.with_extension("").iter().any(|part| has_copy_word(&part.to_string_lossy().to_lowercase()))
}

fn stem(name: &Path) -> String {
    name.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn shown(file: &HandedFile) -> String {
    printable(&file.name.to_string_lossy())
}
