//! Boards under a rule with B0, in Golly's formats.
//!
//! A board holds its true cells. Golly's files hold their complement: always if a full neighbourhood survives, and
//! otherwise in odd generations.

use super::{Ambiguity, Overrides, Problem};
use crate::model::{Edges, World};

/// In the first line of a file that we write. Golly ignores it.
pub(super) const MARKER: &str = "B0=Golly";

pub(super) const DEAD_EDGES_IN_GOLLY: &str =
    "Under a rule with B0, Golly counts the cells beyond dead edges as alive in some generations";

/// The program that wrote a file, which decides what its cells mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum SavedBy {
    /// The file holds the cells that differ from the background
    Golly,
    /// An earlier Lifeboard, whose files hold the true cells
    Lifeboard,
}

/// What a file's first line shows of its writer.
#[derive(Clone, Copy)]
pub(super) enum Signature {
    /// It has our [`MARKER`].
    Marked,
    Of(SavedBy),
    /// Both programs begin their files so.
    Shared,
}

/// The cells that a file holds for `world`, or the other way round.
pub(super) fn complemented(world: &World) -> World {
    if is_complemented(world) { world.inverted_in(world.limits()) } else { world.clone() }
}

fn is_complemented(world: &World) -> bool {
    !world.suits_plane() && (!world.rule().flashes() || world.generation() % 2 == 1)
}

pub(super) fn runs_otherwise_in_golly(world: &World) -> bool {
    !world.suits_plane() && world.topology().edges() == Some(Edges::Dead)
}

/// The true cells of a world that was read as it stands in the file.
pub(super) fn true_cells(stored: World, signature: Signature, overrides: &Overrides) -> Result<World, Problem> {
    if overrides.rule.is_some() || !is_complemented(&stored) && !runs_otherwise_in_golly(&stored) {
        return Ok(stored);
    }
    let saved_by = match signature {
        Signature::Marked => return Ok(complemented(&stored)),
        Signature::Of(program) => overrides.saved_by.unwrap_or(program),
        Signature::Shared => overrides.saved_by.ok_or_else(|| {
            let cause = "Golly and earlier versions of Lifeboard mean different cells by a board with B0, and either may \
                         have saved this one; say which with --saved-by golly or --saved-by lifeboard";
            Problem::new(cause).with_ambiguity(Ambiguity::SavedBy)
        })?,
    };
    match saved_by {
        SavedBy::Lifeboard => Ok(stored),
        SavedBy::Golly if runs_otherwise_in_golly(&stored) && overrides.edges.is_none() => Err(Problem::new(format!(
            "Lifeboard cannot run this board as Golly does. {DEAD_EDGES_IN_GOLLY}; choose other edges with --edges"
        ))),
        SavedBy::Golly => Ok(complemented(&stored)),
    }
}
