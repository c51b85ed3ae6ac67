//! Rows with spaces or nothing between the cells: `0 1 0`, `.O.`, `|.X.|` or `[ ][X][ ]`. Or the spaces are the dead cells.

use super::alphabet::{Alphabet, DEAD};
use super::cells::{boxes, plain_cells};
use super::layout;
use super::lines::Split;
use super::recogniser::{Matrices, MatrixInput};
use super::row::MAX_FIELDS;
use super::size::SizeLines;
use crate::format::{Format, Problem};

/// So many lines decide whether spaces are cells.
const SAMPLE: usize = 1000;

pub(super) fn read(input: MatrixInput<'_>) -> Result<Option<Matrices>, Problem> {
    let indents = input.text.lines().take(SAMPLE).filter_map(|line| line.find(|c: char| !c.is_whitespace()));
    let indent = has_spaces_for_dead(input)?.then(|| indents.min().unwrap_or(0));
    layout::read(input, &mut Picture { alphabet: input.alphabet, first_cell: indent })
}

struct Picture<'a> {
    alphabet: Alphabet<'a>,
    /// Where each row begins, if spaces are dead cells.
    first_cell: Option<usize>,
}

impl Split for Picture<'_> {
    fn fields<'a>(&'a mut self, line: &'a str) -> Vec<&'a str> {
        match self.first_cell.and_then(|start| line.trim_end().get(start..)) {
            Some(row) if is_drawn(row, self.alphabet) => row.split_inclusive(|_| true).take(MAX_FIELDS).collect(),
            _ => fields(line),
        }
    }

    fn format(&self) -> Format {
        Format::Matrix
    }

    fn has_empty_fields(&self) -> bool {
        false
    }

    fn has_spaces_for_dead(&self) -> bool {
        self.first_cell.is_some()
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

/// Whether a line is live marks among spaces.
fn is_drawn(line: &str, alphabet: Alphabet<'_>) -> bool {
    let is_live = |c: char| c != '1' && alphabet.letter(c).is_some_and(|mark| mark > DEAD);
    !line.is_empty() && line.chars().all(|c| c == ' ' || is_live(c))
}

/// Spaces are cells if they are not the same in every row, and nothing else marks a dead cell.
fn has_spaces_for_dead(MatrixInput { text, alphabet, .. }: MatrixInput<'_>) -> Result<bool, Problem> {
    let lines = (1..).zip(text.lines().map(|line| line.trim_start_matches('\t').trim_end())).take(SAMPLE);
    let (drawn, others): (Vec<_>, Vec<_>) = lines.partition(|(_, line)| is_drawn(line, alphabet));
    let Some(&(number, first)) = drawn.first() else { return Ok(false) };
    let is_uneven = first.trim().contains("  ")
        || drawn.iter().any(|&(_, line)| line != first && (line.contains(' ') || first.contains(' ')));
    let size = SizeLines::candidates(text).into_iter().next().unwrap_or_default();
    let marks_dead = |&(number, line): &(usize, &str)| {
        line.contains("..") || line.contains(". .") || plain_cells(line, alphabet) > 0 && !size.lines.contains(&number)
    };
    if !is_uneven || others.iter().any(marks_dead) {
        return Ok(false);
    }
    let mut live_columns = drawn.iter().flat_map(|(_, line)| line.chars().enumerate().filter(|&(_, c)| c != ' '));
    let parity = live_columns.next().map(|(column, _)| column % 2);
    if live_columns.all(|(column, _)| Some(column % 2) == parity) {
        let cause = "spaces may be dead cells here, or only keep the cells apart; write . for each dead cell";
        return Err(Problem::new(cause).at(number));
    }
    Ok(true)
}
