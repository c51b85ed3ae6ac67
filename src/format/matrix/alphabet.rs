//! The ways to write one cell.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Every usual way to write a cell in one character: first the dead ones, then the live.
const USUAL: [char; 20] =
    ['0', '.', '-', '_', '□', '○', '·', '⬜', '░', '1', 'x', 'o', '*', '#', '@', '■', '●', '⬛', '█', '▓'];
const FIRST_LIVE: u32 = 9;

/// A set of the [`USUAL`] marks, as bits. Other ways to write a cell count as `0` or `1`.
pub(super) type MarkSet = u32;
pub(super) const DEAD: MarkSet = (1 << FIRST_LIVE) - 1;
const ZERO: MarkSet = 1;
const ONE: MarkSet = 1 << FIRST_LIVE;

/// Marks are guessed from so much of a text.
const SAMPLE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum Alphabet<'a> {
    Usual,
    Two { alive: &'a str, dead: &'a str },
}

impl Alphabet<'_> {
    /// The cell that one character of a picture stands for.
    #[inline]
    pub(super) fn letter(self, c: char) -> Option<MarkSet> {
        match self {
            Self::Usual => usual(c),
            Self::Two { .. } => self.value(c.encode_utf8(&mut [0; 4])),
        }
    }

    /// The cell that a field stands for: `1`, `x`, `1.0`, `true`, or a space in quotes or in a box.
    #[inline]
    pub(super) fn value(self, field: &str) -> Option<MarkSet> {
        match (self, field.as_bytes()) {
            (Self::Usual, b" ") => usual('.'),
            (Self::Usual, &[only]) => usual(only.into()),
            (Self::Usual, _) => field.parse().map_or_else(|_| spelt_out(field), usual),
            (Self::Two { alive, .. }, _) if field == alive => Some(ONE),
            (Self::Two { dead, .. }, _) => (field == dead || field == " ").then_some(ZERO),
        }
    }

    /// Whether the text has two letters together that are not cells.
    pub(super) fn has_word(self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphabetic()).any(|word| {
            word.chars().nth(1).is_some()
                && self.value(word).is_none()
                && word.chars().any(|c| self.letter(c).is_none())
        })
    }
}

#[inline]
fn usual(c: char) -> Option<MarkSet> {
    match c {
        '0' => Some(ZERO),
        '1' => Some(ONE),
        _ => USUAL.iter().position(|&mark| mark == c.to_ascii_lowercase()).map(|index| 1 << index),
    }
}

fn spelt_out(field: &str) -> Option<MarkSet> {
    let is = |words: [&str; 2]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    let is_decimal = field.starts_with(['0', '1']) && field[1..].starts_with(['.', ',', 'e', 'E']) && field.len() < 32;
    let number = if is_decimal { field.replace(',', ".").trim_end_matches('f').parse::<f64>().ok() } else { None };
    if is(["true", "alive"]) || number == Some(1.0) {
        Some(ONE)
    } else if is(["false", "dead"]) || number == Some(0.0) {
        Some(ZERO)
    } else {
        None
    }
}

pub(super) fn marks(text: &str) -> MarkSet {
    text.chars().filter_map(usual).fold(0, |set, mark| set | mark)
}

pub(super) fn spell(set: MarkSet) -> impl Iterator<Item = char> {
    (0..).zip(USUAL).filter(move |(index, _)| set >> index & 1 == 1).map(|(_, c)| c.to_ascii_uppercase())
}

/// Two guesses at a text's marks: its two commonest characters, and its two commonest fields.
pub(super) fn likely_marks(text: &str) -> [Vec<&str>; 2] {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let lines = sample.lines().map(|line| line.split(|c: char| c.is_whitespace() || ",;|'\"[]{}()".contains(c)));
    let fields: Vec<Vec<&str>> = lines.map(|line| line.filter(|field| !field.is_empty()).collect()).collect();
    let characters = fields.iter().map(|line| line.iter().flat_map(|field| field.split_inclusive(|_| true)).collect());
    let by_characters = commonest(characters.collect());
    [by_characters, commonest(fields)]
}

/// Lines with more than two kinds of part are mostly titles, so they only break ties.
fn commonest(lines: Vec<Vec<&str>>) -> Vec<&str> {
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for parts in lines {
        let other = parts.iter().find(|&part| *part != parts[0]);
        let is_row = parts.len() > 2 && parts.iter().all(|part| *part == parts[0] || Some(part) == other);
        for part in parts {
            let (in_rows, anywhere) = counts.entry(part).or_default();
            *in_rows += usize::from(is_row);
            *anywhere += 1;
        }
    }
    let mut parts: Vec<&str> = counts.keys().copied().collect();
    parts.sort_by_key(|part| Reverse(counts[part]));
    parts.truncate(2);
    parts
}
