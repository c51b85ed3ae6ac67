//! Rows with spaces or nothing between the cells: `0 1 0`, `.O.`, `|.X.|` or `[ ][X][ ]`.

use super::alphabet::DEAD;
use super::cells::{boxes, plain_cells};
use super::layout;
use super::lines::Split;
use super::recogniser::{Boards, Input};
use super::row::MAX_FIELDS;
use crate::format::{Format, Problem};

pub(super) fn read(input: Input<'_>) -> Result<Option<Boards>, Problem> {
    refuse_spaces_for_dead(input)?;
    layout::read(input, &mut Picture)
}

struct Picture;

impl Split for Picture {
    fn fields<'a>(&'a mut self, line: &'a str) -> Vec<&'a str> {
        fields(line)
    }

    fn format(&self) -> Format {
        Format::Matrix
    }

    fn has_empty_fields(&self) -> bool {
        false
    }
}

pub(super) fn fields(line: &str) -> Vec<&str> {
    if let Some(boxes) = boxes(line) {
        return boxes;
    }
    let unframed = line.trim().trim_end_matches([',', ';']).trim_matches('|');
    let words = unframed.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
    words.filter(|word| !word.is_empty()).take(MAX_FIELDS).collect()
}

/// A picture drawn with spaces shows neither its size, nor its empty rows, nor how wide a cell is.
fn refuse_spaces_for_dead(Input { text, alphabet, .. }: Input<'_>) -> Result<(), Problem> {
    let lines = (1..).zip(text.lines().map(str::trim_end)).take(1000);
    let is_live = |c: char| c != '1' && alphabet.letter(c).is_some_and(|mark| mark > DEAD);
    let is_drawn = |line: &str| !line.is_empty() && line.chars().all(|c| c == ' ' || is_live(c));
    let mut drawn = lines.clone().filter(|(_, line)| is_drawn(line));
    let Some((number, first)) = drawn.next() else { return Ok(()) };
    let is_uneven = first.trim().contains("  ")
        || drawn.any(|(_, line)| line != first && (line.contains(' ') || first.contains(' ')));
    let marks_dead = |line: &str| {
        !is_drawn(line) && (plain_cells(line, alphabet) > 0 || line.contains("..") || line.contains(". ."))
    };
    if is_uneven && !lines.clone().any(|(_, line)| marks_dead(line)) {
        let cause = "dead cells seem to be spaces, which hides the board's size; write . for each";
        return Err(Problem::new(cause).at(number));
    }
    Ok(())
}
