//! One row of a matrix, and the many ways to write a cell.

use crate::format::Problem;
use crate::format::error::quoted;
use crate::model::MAX_SIDE;

/// Every way to write a cell in one character: first the dead ones, then the live.
const SYMBOLS: [char; 20] =
    ['0', '.', '-', '_', '□', '○', '·', '⬜', '░', '1', 'x', 'o', '*', '#', '@', '■', '●', '⬛', '█', '▓'];
const FIRST_LIVE: u32 = 9;

/// A set of [`SYMBOLS`], as bits.
pub(super) type Symbols = u32;
pub(super) const DEAD: Symbols = (1 << FIRST_LIVE) - 1;

#[inline]
pub(super) fn symbol(c: char) -> Option<Symbols> {
    match c {
        '0' => Some(1),
        '1' => Some(1 << FIRST_LIVE),
        _ => SYMBOLS.iter().position(|&symbol| symbol == c.to_ascii_lowercase()).map(|index| 1 << index),
    }
}

pub(super) fn symbols(text: &str) -> Symbols {
    text.chars().filter_map(symbol).fold(0, |set, symbol| set | symbol)
}

pub(super) fn spell(set: Symbols) -> impl Iterator<Item = char> {
    (0..).zip(SYMBOLS).filter(move |(index, _)| set >> index & 1 == 1).map(|(_, c)| c.to_ascii_uppercase())
}

/// The symbol of a value that is one cell: `1`, `x`, `1.0`, `true`.
#[inline]
pub(super) fn value(token: &str) -> Option<Symbols> {
    let mut chars = token.chars();
    if let (Some(only), None) = (chars.next(), chars.next()) {
        return symbol(only);
    }
    let is = |words: [&str; 2]| words.iter().any(|word| token.eq_ignore_ascii_case(word));
    let decimal = token.starts_with(['0', '1']) && token[1..].starts_with(['.', ',', 'e', 'E']) && token.len() < 32;
    let number = if decimal { token.replace(',', ".").trim_end_matches('f').parse::<f64>().ok() } else { None };
    if is(["true", "alive"]) || number == Some(1.0) {
        symbol('1')
    } else if is(["false", "dead"]) || number == Some(0.0) {
        symbol('0')
    } else {
        None
    }
}

/// The marks in a line such as `[0][1][0]` or `[ ][X][ ]`, with a dot for an empty box.
pub(super) fn unboxed(line: &str) -> Option<String> {
    let mark = |part: &str| -> Option<char> {
        let inside = part.trim_start().strip_prefix('[')?.strip_suffix(']')?.trim();
        if inside.is_empty() { Some('.') } else { inside.parse().ok() }
    };
    let marks: String = line.trim().split_inclusive(']').map(mark).collect::<Option<String>>()?;
    marks.chars().nth(1).map(|_| marks.clone())
}

/// How many cells a line has that can only be a row: not text, and not a rule such as `-----`.
pub(super) fn plain_cells(line: &str) -> usize {
    if let Some(marks) = unboxed(line) {
        return marks.chars().count();
    }
    let mut marks = line.chars().filter(|&c| !c.is_whitespace() && !",;|".contains(c));
    let counted = marks.try_fold((0, 0), |(count, set): (usize, Symbols), c| Some((count + 1, set | symbol(c)?)));
    let is_row = |set: Symbols| set & symbols("01") != 0 || set & DEAD != 0 && set > DEAD;
    counted.filter(|&(_, set)| is_row(set)).map_or(0, |(count, _)| count)
}

pub(super) fn stray(token: &str, line: usize) -> Problem {
    Problem::new(format!("{} is not a cell: use 0 for dead and 1 for alive", quoted(token))).at(line)
}

#[derive(Default)]
pub(super) struct Row {
    pub(super) line: usize,
    /// Fields, the empty ones included.
    pub(super) width: usize,
    pub(super) live: Vec<u64>,
    /// The empty fields, in order.
    pub(super) blanks: Vec<u32>,
    pub(super) symbols: Symbols,
}

impl Row {
    pub(super) fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// Adds a cell, or an empty field for the symbol 0.
    #[inline]
    pub(super) fn push(&mut self, symbol: Symbols) -> Result<(), Problem> {
        if self.width.is_multiple_of(64) {
            // A little more is let through for a spreadsheet's empty columns; the board checks exactly.
            if self.width > MAX_SIDE {
                return Err(Problem::over_limit("the row is longer than the limit of 32,768 cells").at(self.line));
            }
            self.live.push(0);
        }
        if symbol == 0 {
            self.blanks.push(self.width as u32);
        }
        self.live[self.width / 64] |= u64::from(symbol > DEAD) << (self.width % 64);
        self.symbols |= symbol;
        self.width += 1;
        Ok(())
    }

    pub(super) fn is_live(&self, field: usize) -> bool {
        self.live[field / 64] >> (field % 64) & 1 == 1
    }

    pub(super) fn drop_trailing_blanks(&mut self) {
        while self.blanks.pop_if(|last| *last as usize == self.width - 1).is_some() {
            self.width -= 1;
        }
    }

    /// The fields that are not empty.
    pub(super) fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(|&field| self.blanks.binary_search(&(field as u32)).is_err())
    }
}
