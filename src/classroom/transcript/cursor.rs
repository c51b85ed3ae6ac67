//! Output that moves the cursor to each cell, in place of printing lines.

use std::collections::BTreeMap;

use regex_lite::Regex;

use crate::failures::built_in;

/// What is printed at each row and column.
type Screen<'a> = BTreeMap<(u32, u32), &'a str>;

/// The text as lines, if it draws every place of one picture over and over.
///
/// A program that redraws only what has changed does not show where a generation ends, so its text is left alone.
pub(super) fn as_lines(text: &str) -> Option<String> {
    let moves = text.contains('\u{1b}').then(|| built_in(Regex::new("\u{1b}\\[(\\d+);(\\d+)[Hf]")))?;
    let mut pieces = moves.split(text);
    let mut lines = pieces.next()?.to_owned();
    let mut frames = vec![Screen::new()];
    for (numbers, piece) in moves.captures_iter(text).zip(pieces) {
        let place = (numbers[1].parse().ok()?, numbers[2].parse().ok()?);
        if frames.last()?.contains_key(&place) {
            frames.push(Screen::new());
        }
        frames.last_mut()?.insert(place, piece);
    }
    let (first, whole) = (&frames[0], &frames[..frames.len().max(2) - 1]);
    if first.len() < 3 || !whole.iter().all(|frame| frame.keys().eq(first.keys())) {
        return None;
    }
    for frame in frames.iter().filter(|frame| frame.len() == first.len()) {
        let mut last_row = None;
        for (&(row, _), piece) in frame {
            if last_row.replace(row) != Some(row) && !lines.ends_with('\n') {
                lines.push('\n');
            }
            lines += piece;
        }
        lines += "\nNext frame\n";
    }
    Some(lines)
}
