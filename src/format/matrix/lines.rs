//! Telling a row of cells from a title, and both from a row with a mistake in it.
//!
//! A line is a row if all its fields are cells or empty, or if its one field is a string of cells. Any other line is
//! text if it has a word or no cell at all, and otherwise a mistake.

use super::alphabet::Alphabet;
use super::margins::{row_behind_prompt, text_behind_row, without_margins};
use super::recogniser::MatrixInput;
use super::row::{CellRow, MAX_FIELDS, check_height, stray};
use crate::format::{Format, Problem};

/// It follows a character that is to be drawn as an emoji.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// How the lines of a file fall into fields.
pub(super) trait Split {
    fn fields<'a>(&'a mut self, line: &'a str) -> Vec<&'a str>;
    fn format(&self) -> Format;
    /// Whether a field can be empty, and so stand for a dead cell.
    fn has_empty_fields(&self) -> bool;
    /// Whether dead cells are drawn as spaces, so that nothing shows where a row ends.
    fn has_spaces_for_dead(&self) -> bool {
        false
    }
}

/// The lines of a file that are not blank.
#[derive(Default)]
pub(super) struct Lines {
    pub(super) rows: Vec<CellRow>,
    pub(super) texts: Vec<TextLine>,
    /// The first row with a comment or a label on its line.
    pub(super) first_remark: Option<usize>,
    /// How many columns a line such as `0 1 2 3` has numbered.
    numbered_columns: Option<usize>,
}

pub(super) struct TextLine {
    pub(super) line: usize,
    pub(super) kind: TextKind,
}

#[derive(PartialEq)]
pub(super) enum TextKind {
    Title,
    Comment,
    /// It has no letter or digit, like `-----`.
    Rule,
    /// It is mostly cells, and so a faulty row if either count is the width of the board.
    Doubtful {
        fields: usize,
        cells: usize,
        stray: String,
    },
}

enum SortedLine {
    Blank,
    TextLine(TextKind),
    CellRow(CellRow),
}

impl Lines {
    /// Sorts all lines but the `skipped` ones.
    pub(super) fn read(input: MatrixInput<'_>, split: &mut dyn Split, skipped: &[usize]) -> Result<Self, Problem> {
        let mut sorted = Self::default();
        let (mut in_block, mut any_cell, mut above) = (0, false, "");
        let mut lines = (1..).zip(input.text.lines()).filter(|(number, _)| !skipped.contains(number)).peekable();
        while let Some((number, mut line)) = lines.next() {
            input.cancel.check()?;
            if let Some(row) = lines.peek().and_then(|(_, next)| row_behind_prompt(line, next, input.alphabet)) {
                sorted.texts.push(TextLine { line: number, kind: TextKind::Title });
                (line, in_block) = (row, 0);
            }
            match sorted.sort(line, number, split, input.alphabet)? {
                SortedLine::Blank => in_block = 0,
                SortedLine::TextLine(kind) => {
                    if let Some(text) = text_behind_row(line, above, input.alphabet) {
                        return Err(stray(text, number));
                    }
                    // Empty rows among the titles are no board.
                    if !any_cell {
                        sorted.rows.clear();
                    }
                    sorted.texts.push(TextLine { line: number, kind });
                    in_block = 0;
                }
                SortedLine::CellRow(row) => {
                    in_block += usize::from(row.marks != 0);
                    any_cell |= row.marks != 0;
                    sorted.rows.push(row);
                }
            }
            above = line;
            check_height(in_block, sorted.rows.len() + sorted.texts.len(), number)?;
        }
        Ok(sorted)
    }

    fn sort(
        &mut self,
        line: &str,
        number: usize,
        split: &mut dyn Split,
        alphabet: Alphabet<'_>,
    ) -> Result<SortedLine, Problem> {
        let bare = without_margins(line, alphabet);
        let has_margins = bare.len() < line.len();
        if has_margins && bare.trim().is_empty() {
            return Ok(SortedLine::TextLine(TextKind::Comment));
        }
        let mut fields = &split.fields(bare)[..];
        if fields.is_empty() {
            return Ok(SortedLine::Blank);
        }
        if self.numbered_columns == Some(fields.len() - 1) && fields[0].parse::<u32>().is_ok() {
            fields = &fields[1..];
        }
        let Some(row) = to_row(fields, number, alphabet)? else {
            return self.sort_text(fields, bare, number, alphabet).map(SortedLine::TextLine);
        };
        if has_margins {
            self.first_remark.get_or_insert(number);
        }
        Ok(SortedLine::CellRow(row))
    }

    /// Sorts a line with something in it that is not a cell.
    fn sort_text(
        &mut self,
        fields: &[&str],
        line: &str,
        number: usize,
        alphabet: Alphabet<'_>,
    ) -> Result<TextKind, Problem> {
        let is_other = |field: &&str| alphabet.value(field).is_none();
        let mut filled: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
        let empty_fields = fields.len() - filled.len();
        if let [packed] = filled[..] {
            let letters: Vec<&str> = packed.split_inclusive(|_| true).take(MAX_FIELDS).collect();
            if letters.iter().copied().filter(is_other).count() * 3 <= letters.len() {
                filled = letters;
            }
        }
        let follows_row = self.rows.last().is_some_and(|row| row.line + 1 == number);
        let counts_from = |first: usize| (first..).zip(&filled).all(|(index, field)| field.parse() == Ok(index));
        if !follows_row && filled.len() >= 3 && (counts_from(0) || counts_from(1)) {
            self.numbered_columns = Some(filled.len());
            return Ok(TextKind::Title);
        }
        let others: Vec<&str> = filled.iter().copied().filter(is_other).collect();
        let (other, cells) = (others.first().copied().unwrap_or(line), filled.len() - others.len());
        let are_numbers = others.iter().all(|field| field.split(['x', '×']).all(|part| part.parse::<f64>().is_ok()));
        let are_marks = follows_row && empty_fields > 0 && others.iter().all(|field| field.chars().count() == 1);
        // Where dead cells are empty, a row with a remark may have more words than cells.
        let is_sparse_row = filled[0] != other && empty_fields >= 2;
        if is_sparse_row || !alphabet.has_word(line) && (cells > 0 || are_numbers || are_marks) {
            return Err(stray(other, number));
        }
        Ok(if cells > others.len() {
            TextKind::Doubtful { fields: filled.len(), cells, stray: other.to_owned() }
        } else if line.contains(char::is_alphanumeric) {
            TextKind::Title
        } else {
            TextKind::Rule
        })
    }
}

fn to_row(fields: &[&str], number: usize, alphabet: Alphabet<'_>) -> Result<Option<CellRow>, Problem> {
    let mut row = CellRow::new(number);
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    if let (Some(packed), None) = (filled.next(), filled.next())
        && alphabet.value(packed).is_none()
    {
        for letter in packed.chars().filter(|&c| c != EMOJI_SELECTOR) {
            let Some(mark) = alphabet.letter(letter) else { return Ok(None) };
            row.push(mark)?;
        }
    } else {
        for field in fields {
            let Some(mark) = (if field.is_empty() { Some(0) } else { alphabet.value(field) }) else { return Ok(None) };
            row.push(mark)?;
        }
    }
    Ok(Some(row))
}
