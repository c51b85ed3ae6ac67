//! Array literals of Java, C, Python, JSON, NumPy and MATLAB, with the code round them.

mod arrays;
mod declared;
mod lexer;
mod tree;

use std::collections::BTreeSet;

use super::recogniser::{Matrices, MatrixInput};
use super::row::{CellRow, to_grids};
use crate::format::{Format, Note, Problem};
use arrays::{ArrayLiteral, Form, FoundArrays};

/// The words of the declarations that we write ourselves.
const OWN_WORDS: [&str; 3] = ["int", "board", ""];

/// Of the arrays in a program, only those of the likeliest kind are its boards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    OneRow,
    /// A list over several lines.
    Folded,
    /// They are often the offsets of the neighbours.
    Tuples,
    Rows,
}

pub(super) fn read(input: MatrixInput<'_>) -> Result<Option<Matrices>, Problem> {
    if !b"[{(".iter().any(|bracket| input.text.as_bytes().contains(bracket)) {
        return Ok(None);
    }
    let tree = tree::parse(input)?;
    // The brackets are then in a title, such as `Glider at [1, 1]`.
    if tree.cells_in_bare_rows > tree.cells_in_brackets {
        return Ok(None);
    }
    let FoundArrays { mut arrays, fault, mut doubt } = arrays::find(tree.root)?;
    if tree.words.iter().any(|(_, word)| word.contains("kernel") || word.contains("convolve")) {
        arrays.retain(|array| !is_ring(&array.rows));
    }
    // A lone `[1]` is a footnote, and a lone `(0, 1)` a cell's place.
    if arrays.iter().all(is_aside) {
        arrays.clear();
    }
    let best = arrays.iter().map(likelihood).max();
    let must_be_board = input.every_board || best <= Some(Likelihood::OneRow);
    if let Some(problem) = fault.or(doubt.take_if(|_| must_be_board)) {
        return Err(problem);
    }
    let (boards, others): (Vec<ArrayLiteral>, Vec<ArrayLiteral>) =
        arrays.into_iter().partition(|array| Some(likelihood(array)) == best);
    let Some(first) = boards.first() else { return Ok(None) };
    declared::check_size(input.text, first)?;
    if may_be_places(first) {
        let cause = "these pairs may be the places of cells or rows of two cells; write the board row by row, \
                     in square brackets";
        return Err(Problem::new(cause).at(first.rows[0].line));
    }
    let format = if first.opener == '{' { Format::Java } else { Format::Python };
    let is_double_spaced = best == Some(Likelihood::OneRow) && first.form == Form::Stacked && tree.words.is_empty();
    let blocks = boards.into_iter().map(|array| array.rows);
    let blocks: Vec<Vec<CellRow>> = if is_double_spaced { vec![blocks.flatten().collect()] } else { blocks.collect() };

    let (rows, columns) = (blocks[0].len(), blocks[0][0].width);
    if input.every_board && tree.cells_in_bare_rows >= rows * columns {
        return Err(Problem::new("some boards are printed with brackets and some without; print all in one way"));
    }
    let has_lines_of_code = tree.words.array_windows().any(|[(line, _), (next, _)]| line != next);
    let skipped = [
        (!others.is_empty()).then(|| "skipped arrays that look less like a board".to_owned()),
        doubt.map(|problem| format!("skipped an array that is not a board ({problem})")),
        (has_lines_of_code || tree.cells_in_bare_rows > 0).then(|| "skipped the text round the array".to_owned()),
    ];
    let has_code = tree.has_comments || tree.words.iter().any(|(_, word)| !OWN_WORDS.contains(&word.trim_matches('=')));
    Ok(Some(Matrices {
        grids: to_grids(&blocks)?,
        format,
        notes: skipped.into_iter().flatten().map(Note::Skipped).collect(),
        unkept: has_code.then_some("the code round the array"),
    }))
}

fn likelihood(array: &ArrayLiteral) -> Likelihood {
    match array {
        _ if array.rows.len() == 1 => Likelihood::OneRow,
        ArrayLiteral { form: Form::Folded, .. } => Likelihood::Folded,
        ArrayLiteral { opener: '(', .. } => Likelihood::Tuples,
        _ => Likelihood::Rows,
    }
}

fn is_aside(array: &ArrayLiteral) -> bool {
    let [row] = &array.rows[..] else { return false };
    let (is_one_cell, is_round) = (row.width == 1, array.opener == '(');
    if array.form == Form::Stacked { is_one_cell || is_round } else { is_one_cell && is_round }
}

/// Three or four different tuples, as in `block = [(0, 0), (0, 1), (1, 0), (1, 1)]`.
fn may_be_places(array: &ArrayLiteral) -> bool {
    let are_pairs = array.opener == '(' && array.rows.iter().all(|row| row.width == 2);
    let pairs = array.rows.iter().map(|row| [row.is_live(0), row.is_live(1)]);
    are_pairs && array.rows.len() > 2 && pairs.collect::<BTreeSet<_>>().len() == array.rows.len()
}

/// The ring of ones with which a program counts neighbours by convolution.
fn is_ring(rows: &[CellRow]) -> bool {
    let is_in_ring = |index: usize| rows[index / 3].is_live(index % 3) == (index != 4);
    rows.len() == 3 && rows.iter().all(|row| row.width == 3) && (0..9).all(is_in_ring)
}
