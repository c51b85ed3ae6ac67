//! From cells to the clipboard's text, and back.

use super::Floating;
use crate::controller::jobs::JobError;
use crate::format::{self, Contents, Format, Note, Reading, plural};
use crate::model::{Area, Grid, Rule, World};

/// No more cells than this go on the clipboard, which other programs would choke on.
const MAX_COPIED: u128 = 1 << 26;

pub(crate) struct Copied {
    pub(super) text: String,
    /// What to tell the user.
    pub(super) message: String,
}

/// Copies the selection, or everything if there is none.
pub(super) fn copy(whole: Contents, selection: Option<Area>, format: Format) -> Result<Copied, JobError> {
    let contents = match selection {
        Some(area) => by_itself(&whole.world, area, format)?.into(),
        None => whole,
    };
    let size = match format {
        Format::Ron | Format::Macrocell => 0,
        Format::Rle | Format::Life106 => contents.world.population(),
        _ => contents.world.frame().cells(),
    };
    if size > MAX_COPIED {
        return Err("That is too large for the clipboard. Copy it as macrocell, or export it to a file.".into());
    }
    let message = format!("Copied {} as {}.", plural(contents.world.population(), "live cell"), format.title());
    Ok(Copied { text: format::to_text(&contents, format)?, message })
}

/// A selection as a board of its size for the formats that have one, and else on the plane.
fn by_itself(world: &World, area: Area, format: Format) -> Result<World, JobError> {
    let part = world.excerpt(area).with_generation(0);
    if !format.is_matrix() && !world.rule().births_from_nothing() {
        return Ok(part);
    }
    Grid::check_size(area.rows(), area.columns())?;
    Ok(part.reshaped(part.topology().with_size(area.rows() as usize, area.columns() as usize), area.top_left())?)
}

/// Makes ready a pattern that is to be placed in a world under `rule`.
pub(super) fn paste(mut reading: Reading, rule: Rule) -> Result<(Floating, Vec<Note>), JobError> {
    let world = reading.contents.world;
    let bounds = world.bounds().ok_or("There are no live cells in that to paste.")?;
    if world.rule() != rule && matches!(reading.format, Format::Rle | Format::Macrocell | Format::Ron) {
        reading
            .notes
            .push(Note::Assumed(format!("the pattern was made for {}, and this board runs {rule}", world.rule())));
    }
    Ok((Floating::new(&world.cells(), bounds)?, reading.notes))
}
