//! What each recogniser is given, and what it gives back.

use super::alphabet::Alphabet;
use crate::format::{Format, Note};
use crate::model::{Cancel, Grid};

#[derive(Clone, Copy)]
pub(super) struct MatrixInput<'a> {
    pub(super) text: &'a str,
    pub(super) alphabet: Alphabet<'a>,
    pub(super) cancel: &'a Cancel,
    /// No array that might be a board may be skipped.
    pub(super) every_board: bool,
    /// The user asked for edges, so a picture that could be a board is one.
    pub(super) wants_board: bool,
}

/// One board or more, all of one size.
pub(super) struct Matrices {
    pub(super) grids: Vec<Grid>,
    /// It is plaintext for a picture that shows no size, and so belongs on the plane.
    pub(super) format: Format,
    pub(super) notes: Vec<Note>,
    /// See [`Reading::unkept`](crate::format::Reading::unkept).
    pub(super) unkept: Option<&'static str>,
}
