//! A file as it was read, with what that left out.

use std::fmt;

use super::Format;
use crate::model::{Area, Contents, World};

#[derive(Debug)]
pub(crate) struct Reading {
    pub(crate) contents: Contents,
    pub(crate) format: Format,
    pub(crate) notes: Vec<Note>,
    /// The boards after the first, if every board was asked for.
    pub(crate) later: Vec<World>,
    /// The live cells with the margins that the file gives them, for a paste.
    pub(crate) frame: Option<Area>,
    /// What else the file holds that the contents do not. It is worth no note, but writing would destroy it.
    pub(crate) unkept: Option<&'static str>,
}

/// Something that the user should know about how a file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// The file holds something that the contents do not.
    Skipped(String),
    /// The file left something open, and this is how it was taken.
    Assumed(String),
}

impl Reading {
    pub(crate) fn new(contents: impl Into<Contents>, format: Format, notes: Vec<Note>) -> Self {
        Self { contents: contents.into(), format, notes, later: Vec::new(), frame: None, unkept: None }
    }

    /// Whether nothing in the file was skipped.
    pub(crate) fn is_whole(&self) -> bool {
        !self.notes.iter().any(|note| matches!(note, Note::Skipped(_)))
    }

    /// The first thing in the file that writing the contents back would destroy.
    pub(super) fn left_out(&self) -> Option<String> {
        let skipped = self.notes.iter().find(|note| matches!(note, Note::Skipped(_))).map(Note::to_string);
        let is_only_read = !Format::TEXT.contains(&self.format);
        skipped.or_else(|| self.unkept.map(|what| format!("it holds {what}"))).or_else(|| {
            is_only_read.then(|| format!("its format, {}, is not one that Lifeboard writes", self.format.title()))
        })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Skipped(text) | Self::Assumed(text)) = self;
        out.write_str(text)
    }
}
