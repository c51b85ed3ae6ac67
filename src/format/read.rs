//! The one reader, which knows a format by its content.

use std::io::Read;
use std::path::Path;

use super::source::{self, Source, after, numbered_lines};
use super::{
    Contents, FileError, Format, Overrides, Problem, apgcode, life, macrocell, matrix, native, plaintext, rle,
};
use crate::model::World;

/// A file, read.
#[derive(Debug)]
pub(crate) struct Reading {
    pub(crate) contents: Contents,
    pub(crate) format: Format,
    /// What was skipped or assumed.
    pub(crate) notes: Vec<String>,
    /// The boards after the first, if the reader was asked for every board.
    pub(crate) later: Vec<World>,
}

impl Reading {
    pub(super) fn new(contents: impl Into<Contents>, format: Format, notes: Vec<String>) -> Self {
        Self { contents: contents.into(), format, notes, later: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reader {
    pub(crate) overrides: Overrides,
    /// Keep all the boards of a printed run, and not only the first.
    pub(crate) every_board: bool,
}

impl Reader {
    pub(crate) fn file(&self, path: &Path) -> Result<Reading, FileError> {
        let read = || self.read(source::open(path)?, Format::of_path(path) == Some(Format::Cells));
        read().map_err(|problem| problem.in_file(path.display()))
    }

    /// Reads what has no file of its own. Errors call it `name`.
    pub(crate) fn stream(&self, input: impl Read, name: &str) -> Result<Reading, FileError> {
        self.read(input, false).map_err(|problem| problem.in_file(name))
    }

    fn read(&self, input: impl Read, named_cells: bool) -> Result<Reading, Problem> {
        let mut source = Source::new(input)?;
        let mut format = detect(&source.head, named_cells)?;
        // RLE is read as it comes, since a dense one is several times larger than its board.
        if source.rest.is_some() && !(format == Format::Rle && rle::can_stream(&source.head)) {
            if format == Format::Matrix
                && let Err(problem) = matrix::read(&source.head, self)
                && problem.is_over_limit()
            {
                return Err(problem);
            }
            source.load_all()?;
            format = detect(&source.head, named_cells)?;
        }
        let text = &source.head;
        let reading = match format {
            Format::Rle => rle::read(source, self),
            Format::Ron => native::read(text),
            Format::Cells => plaintext::read(text, self),
            Format::Life105 | Format::Life106 => life::read(text, format, self),
            Format::Macrocell => macrocell::read(text, self),
            Format::Apgcode => apgcode::read(text, self),
            _ if text.trim().is_empty() => Err(Problem::new("it is empty")),
            _ => matrix::read(text, self),
        };
        self.overrides.apply(reading?)
    }
}

/// The format that a text announces. One that announces none may be some kind of matrix.
fn detect(text: &str, named_cells: bool) -> Result<Format, Problem> {
    let first = numbered_lines(text).map(|(_, line)| line).find(|line| !line.is_empty()).unwrap_or_default();
    let life_version = after(first, "#Life").map(str::trim);
    Ok(if after(first, "[M2]").is_some() {
        Format::Macrocell
    } else if after(first, "#MCell").is_some() {
        return Err(Problem::new("MCell files are not supported; Golly can save this one as RLE"));
    } else if life_version.is_some_and(|version| version.starts_with("1.05")) {
        Format::Life105
    } else if life_version.is_some_and(|version| version.starts_with("1.06")) {
        Format::Life106
    } else if native::recognises(text) {
        Format::Ron
    } else if rle::recognises(text) {
        Format::Rle
    } else if apgcode::recognises(text) {
        Format::Apgcode
    } else if plaintext::recognises(text, named_cells) {
        Format::Cells
    } else {
        Format::Matrix
    })
}
