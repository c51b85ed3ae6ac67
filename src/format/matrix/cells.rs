//! Lines that are plainly rows of cells, whichever recogniser meets them.

use super::alphabet::{Alphabet, DEAD, MarkSet, marks};
use super::row::MAX_FIELDS;

/// What is in each of two or more boxes, with a space for an empty one.
pub(super) fn boxes(line: &str) -> Option<Vec<&str>> {
    fn content(part: &str) -> Option<&str> {
        let inside = part.trim_start().strip_prefix('[')?.strip_suffix(']')?.trim();
        if inside.is_empty() { Some(" ") } else { inside.parse::<char>().is_ok().then_some(inside) }
    }
    let line = Some(line.trim()).filter(|line| line.starts_with('['))?;
    let boxes: Vec<&str> = line.split_inclusive(']').take(MAX_FIELDS).map(content).collect::<Option<_>>()?;
    (boxes.len() > 1).then_some(boxes)
}

/// How many cells a line has that can only be a row: not text, and not a rule such as `-----`.
pub(super) fn plain_cells(line: &str, alphabet: Alphabet<'_>) -> usize {
    if let Some(boxes) = boxes(line) {
        return boxes.len();
    }
    let mut letters = line.chars().filter(|&c| !c.is_whitespace() && !matches!(c, ',' | ';' | '|'));
    let counted =
        letters.try_fold((0, 0), |(count, set): (usize, MarkSet), c| Some((count + 1, set | alphabet.letter(c)?)));
    let is_row = |set: MarkSet| set & marks("01") != 0 || set & DEAD != 0 && set > DEAD;
    counted.filter(|&(_, set)| is_row(set)).map_or(0, |(count, _)| count)
}
