//! The lines of a transcript as symbols: characters, terminal columns, coloured characters or words.

use anstream::adapter::WinconBytes;
use anstyle::{Effects, Style};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_width::UnicodeWidthChar;

use super::crash::PYTHON_FRAME;

/// A character with its colour in the bits above it, or on a sheet of words, the number of a word.
pub(super) type Symbol = u32;

pub(super) const BLANK: Symbol = ' ' as Symbol;
const COLOUR_SHIFT: u32 = 21;
const MAX_COLOURS: usize = 1 << (Symbol::BITS - COLOUR_SHIFT);

/// Words are numbered from here, so that none is taken for a blank.
const FIRST_WORD: Symbol = BLANK + 1;

/// A line, or one row of a nested list that shares its line with the others.
#[derive(Clone)]
pub(super) struct Line {
    /// In the text, counted from 1.
    pub(super) number: usize,
    symbols: Vec<Symbol>,
}

impl Line {
    pub(super) fn text(&self) -> String {
        self.symbols.iter().map(|&symbol| character(symbol)).collect()
    }
}

/// One way to see the lines. All sheets of a transcript have the same number of them.
pub(super) struct Sheet {
    pub(super) lines: Vec<Vec<Symbol>>,
    /// What the symbols stand for, if they are words.
    words: Option<Vec<String>>,
}

impl Sheet {
    pub(super) fn is_of_words(&self) -> bool {
        self.words.is_some()
    }

    pub(super) fn starting_at(&self, first: usize) -> Self {
        Self { lines: self.lines[first..].to_vec(), words: self.words.clone() }
    }

    pub(super) fn spell(&self, symbol: Symbol) -> String {
        match &self.words {
            Some(words) => words[(symbol - FIRST_WORD) as usize].clone(),
            None => character(symbol).to_string(),
        }
    }

    /// How many different lines there are that have too few kinds of symbol to be sentences.
    pub(super) fn different_pictures(&self) -> usize {
        self.lines.iter().filter(|line| has_few_symbols(line)).collect::<FxHashSet<_>>().len()
    }

    /// Whether it is told from other symbols by its colour.
    pub(super) fn is_coloured(&self, symbol: Symbol) -> bool {
        !self.is_of_words() && symbol >> COLOUR_SHIFT != 0
    }

    /// Whether these symbols hold a word, as a prompt does and a frame does not.
    pub(super) fn has_word(&self, symbols: &[Symbol]) -> bool {
        if self.is_of_words() {
            return symbols.iter().any(|&word| self.spell(word).matches(char::is_alphabetic).count() > 1);
        }
        symbols.array_windows().any(|&[a, b]| character(a).is_alphabetic() && character(b).is_alphabetic())
    }
}

pub(super) fn has_few_symbols(line: &[Symbol]) -> bool {
    let mut seen = Vec::new();
    line.iter().all(|symbol| {
        if !seen.contains(symbol) {
            seen.push(*symbol);
        }
        seen.len() <= 8
    })
}

pub(super) fn character(symbol: Symbol) -> char {
    char::from_u32(symbol & ((1 << COLOUR_SHIFT) - 1)).unwrap_or(' ')
}

pub(super) fn split_into_lines(text: &str) -> Vec<Line> {
    let redrawn = super::cursor::as_lines(text);
    // The old Windows console shows these bytes as faces and card suits.
    let as_symbol =
        |c: char| if ('\u{1}'..='\u{6}').contains(&c) { char::from_u32(0x2400 + c as u32).unwrap_or(c) } else { c };
    let text: String = redrawn.as_deref().unwrap_or(text).chars().map(as_symbol).collect();
    // An array of characters that was never filled prints as NUL.
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{c}'], "\n").replace(['\0', '\t', '\u{a0}'], " ");
    let text = text.replace(['│', '┃', '║'], "|");
    let mut colours = vec![Style::new()];
    let mut lines = vec![Vec::new()];
    for (style, piece) in WinconBytes::new().extract_next(text.as_bytes()) {
        let colour = colours.iter().position(|&known| known == style).unwrap_or(colours.len()) % MAX_COLOURS;
        if colour == colours.len() {
            colours.push(style);
        }
        let shows_spaces = style.get_bg_color().is_some() || style.get_effects().contains(Effects::INVERT);
        for c in piece.chars() {
            match (c, lines.last_mut()) {
                ('\n', _) | (_, None) => lines.push(Vec::new()),
                (' ', Some(line)) if !shows_spaces => line.push(BLANK),
                (_, Some(line)) if c.width() != Some(0) => line.push(c as Symbol | (colour as Symbol) << COLOUR_SHIFT),
                _ => {}
            }
        }
    }
    lines.pop_if(|last| last.is_empty());
    let numbered = (1..).zip(lines);
    numbered.flat_map(|(number, line)| unnest(line).into_iter().map(move |symbols| Line { number, symbols })).collect()
}

/// Gives each row of `[[0, 1], [1, 0]]` a line of its own.
fn unnest(line: Vec<Symbol>) -> Vec<Vec<Symbol>> {
    let opens = |symbol: Symbol| "[{(".contains(character(symbol));
    let Some(outer) = line.array_windows().position(|&[a, b]| opens(a) && opens(b)) else { return vec![line] };
    let mut cuts: Vec<usize> = (outer + 2..line.len()).filter(|&at| line[at] == line[outer + 1]).collect();
    if cuts.is_empty() {
        // The rows follow on lines of their own. A line for the outer bracket parts this board from the last.
        return vec![line[outer..=outer].to_vec(), line];
    }
    cuts.splice(0..0, [0, outer + 1]);
    cuts.push(line.len());
    cuts.array_windows().map(|&[from, to]| line[from..to].to_vec()).collect()
}

/// The sheets that could differ in what they show, the plainest first.
pub(super) fn sheets(lines: &[Line]) -> Vec<Sheet> {
    let mut coloured: Vec<Vec<Symbol>> = lines.iter().map(|line| line.symbols.clone()).collect();
    remove_tracebacks(&mut coloured);
    coloured.iter_mut().filter(|line| is_column_numbers(line)).for_each(Vec::clear);
    remove_row_numbers(&mut coloured);
    let recast = |cast: fn(char) -> (Symbol, usize)| -> Vec<Vec<Symbol>> {
        let repeated = |&symbol: &Symbol| {
            let (symbol, times) = cast(character(symbol));
            std::iter::repeat_n(symbol, times)
        };
        coloured.iter().map(|line| line.iter().flat_map(repeated).collect()).collect()
    };
    let plain = recast(|c| (c.into(), 1));
    // An emoji is as wide as the two spaces that stand for the other state.
    let columns = recast(|c| (c.into(), c.width().unwrap_or(1)));
    let words = sheet_of_words(&plain);
    let others: Vec<_> = [columns, coloured].into_iter().filter(|lines| *lines != plain).collect();
    let mut sheets = vec![Sheet { lines: plain, words: None }, words];
    sheets.extend(others.into_iter().map(|lines| Sheet { lines, words: None }));
    sheets
}

fn sheet_of_words(lines: &[Vec<Symbol>]) -> Sheet {
    let separates = |&symbol: &Symbol| " ,;|[](){}'\"".contains(character(symbol));
    let mut numbers: FxHashMap<&[Symbol], Symbol> = FxHashMap::default();
    let mut words: Vec<String> = Vec::new();
    let mut numbered_lines = Vec::new();
    for line in lines {
        let numbered = line.split(separates).filter(|word| !word.is_empty()).map(|word| {
            *numbers.entry(word).or_insert_with(|| {
                words.push(word.iter().map(|&symbol| character(symbol)).collect());
                FIRST_WORD + words.len() as Symbol - 1
            })
        });
        numbered_lines.push(numbered.collect());
    }
    Sheet { lines: numbered_lines, words: Some(words) }
}

/// Python underlines the faulty part of a line with `~` and `^`, which would pass for cells.
fn remove_tracebacks(lines: &mut [Vec<Symbol>]) {
    let mut is_within = false;
    for line in lines {
        let is_frame =
            || PYTHON_FRAME.is_match(&line.iter().take(500).map(|&symbol| character(symbol)).collect::<String>());
        is_within = line.starts_with(&[BLANK; 2])
            && (is_within || line.get(2).is_some_and(|&symbol| character(symbol) == 'F') && is_frame());
        if is_within {
            line.clear();
        }
    }
}

/// Whether its digits count up from 0 or 1, perhaps with the last digit of each number alone.
fn is_column_numbers(line: &[Symbol]) -> bool {
    let digits = || line.iter().filter_map(|&symbol| character(symbol).to_digit(10));
    let counts = |first: u32, spell: fn(u32) -> String| {
        let counting = (first..).flat_map(|number| spell(number).into_bytes()).map(|digit| u32::from(digit - b'0'));
        digits().zip(counting).all(|(digit, wanted)| digit == wanted)
    };
    let spellings: [fn(u32) -> String; 3] = [|n| n.to_string(), |n| (n % 10).to_string(), |n| format!("{n:02}")];
    digits().take(20).any(|digit| digit == 3)
        && digits().nth(2).is_some()
        && !line.iter().any(|&symbol| character(symbol).is_alphabetic())
        && spellings.into_iter().any(|spell| counts(0, spell) || counts(1, spell))
}

/// The first number on a line that begins with one, after any frame, and where it ends.
fn row_number(line: &[Symbol]) -> Option<(u32, usize)> {
    let start = line.iter().position(|&symbol| !" |[(".contains(character(symbol)))?;
    let digits: String =
        line[start..].iter().take(6).map(|&symbol| character(symbol)).take_while(char::is_ascii_digit).collect();
    Some((digits.parse().ok()?, start + digits.len()))
}

/// Takes away numbers that count up from line to line, since the rows numbered 0 and 1 would seem a cell longer.
fn remove_row_numbers(lines: &mut [Vec<Symbol>]) {
    let numbered: Vec<(usize, (u32, usize))> =
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, row_number(line)?))).collect();
    // There may be a ruled line between two rows.
    let runs = numbered.chunk_by(|(above, (number, _)), (below, (next, _))| below - above <= 2 && *next == number + 1);
    for run in runs.filter(|run| run.len() >= 3) {
        let is_aligned = run.iter().all(|&(index, _)| lines[index].len() == lines[run[0].0].len());
        for &(index, (_, end)) in run {
            if is_aligned {
                lines[index][..end].fill(BLANK);
            } else {
                lines[index].drain(..end);
            }
        }
    }
}
