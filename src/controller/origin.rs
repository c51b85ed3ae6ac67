//! Where a pattern comes from.

use std::path::PathBuf;

use super::Entry;
use crate::format::{FileError, Format, Original, Overrides, ReadOptions, Reading, read_stream};
use crate::model::{Cancel, World};

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    File(PathBuf),
    Text(String),
    StandardInput,
    Library(&'static Entry),
    /// A board from a report.
    World(Box<World>),
    /// A matrix in two marks, of which the user has named the live one.
    Marked {
        origin: Box<Self>,
        alive: String,
    },
}

impl Origin {
    /// Only a file has an original.
    pub(super) fn read(&self, cancel: &Cancel) -> Result<(Reading, Option<Original>), FileError> {
        self.read_with(&ReadOptions { cancel: cancel.clone(), ..ReadOptions::default() })
    }

    /// The ways to read it that the user can choose from, each with its live mark, if `error` leaves such a choice.
    pub(super) fn with_each_mark(&self, error: &FileError) -> Option<[(String, Self); 2]> {
        // Standard input has been used up.
        let marks = error.marks().filter(|_| !matches!(self, Self::StandardInput))?;
        Some(marks.clone().map(|alive| (alive.clone(), Self::Marked { origin: Box::new(self.clone()), alive })))
    }

    fn read_with(&self, options: &ReadOptions) -> Result<(Reading, Option<Original>), FileError> {
        let reading = match self {
            Self::File(path) => return Original::read(path, options).map(|(reading, file)| (reading, Some(file))),
            Self::Marked { origin, alive } => {
                let overrides = Overrides { alive: Some(alive.clone()), ..Overrides::default() };
                return origin.read_with(&ReadOptions { overrides, ..options.clone() });
            }
            Self::Text(text) => read_stream(text.as_bytes(), "The pasted text", options)?,
            Self::StandardInput => read_stream(std::io::stdin().lock(), "Standard input", options)?,
            Self::Library(entry) => entry.read()?,
            Self::World(world) => Reading::new(World::clone(world), Format::Ron, Vec::new()),
        };
        Ok((reading, None))
    }
}
