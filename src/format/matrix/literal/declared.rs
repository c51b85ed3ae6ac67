//! The size that a program gives an array, which need not be the size that it is written in.
//!
//! C fills up `int board[5][5] = {…}` with zeros, and NumPy folds a row by `reshape(5, 5)`.

use super::arrays::ArrayLiteral;
use crate::format::Problem;

/// Rows and columns, as far as the text tells.
type DeclaredSize = [Option<usize>; 2];

pub(super) fn check_size(text: &str, array: &ArrayLiteral) -> Result<(), Problem> {
    let written = [array.rows.len(), array.rows[0].width];
    let completed = |[rows, columns]: DeclaredSize| [rows.unwrap_or(written[0]), columns.unwrap_or(written[1])];
    let sizes: Vec<_> = declared(text, array.start).into_iter().chain(reshaped(text)).map(completed).collect();
    match sizes.first() {
        Some([rows, columns]) if !sizes.contains(&written) => Err(Problem::new(format!(
            "the array should be {rows} × {columns}, but is written as {} × {}; write each row out, cell by cell",
            written[0], written[1]
        ))),
        _ => Ok(()),
    }
}

/// The two square brackets before the curly one at `start`.
fn declared(text: &str, start: usize) -> Option<DeclaredSize> {
    let (before, array) = text.split_at(start);
    let inside = array.strip_prefix('{')?;
    let (before, columns) = last_side(before.trim_end_matches(|c: char| c.is_whitespace() || "={".contains(c)))?;
    let (before, rows) = last_side(before.trim_end())?;
    // A string needs room for the zero that ends it, so its declared length is not the row's.
    let has_strings = inside.trim_start().starts_with('"');
    Some([value(rows, before), value(columns, before).filter(|_| !has_strings)])
}

fn last_side(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(']')?.rsplit_once('[')
}

/// A number, a constant that is defined in `code`, or the sum of two, as in `SIZE + 2`.
fn value(side: &str, code: &str) -> Option<usize> {
    let term = |term: &str| term.trim().parse().ok().or_else(|| constant(term.trim(), code));
    match side.split_once('+') {
        Some((first, second)) => term(first)?.checked_add(term(second)?),
        None => term(side),
    }
}

/// The number in the last `#define NAME 5` or `NAME = 5`.
fn constant(name: &str, code: &str) -> Option<usize> {
    let mut definitions = code.rsplit(['\n', ';', ',', '{', '}']).filter_map(|statement| {
        let statement = statement.split("//").next()?.split("/*").next()?.trim();
        match statement.strip_prefix("#define") {
            Some(definition) => definition.trim_start().split_once(char::is_whitespace),
            None => statement.split_once('=').and_then(|(left, right)| Some((left.split_whitespace().last()?, right))),
        }
    });
    let (_, number) = definitions.find(|&(defined, _)| defined == name)?;
    number.trim().trim_matches(['(', ')']).parse().ok()
}

fn reshaped(text: &str) -> impl Iterator<Item = DeclaredSize> {
    text.split("reshape(").skip(1).filter_map(|call| {
        let (rows, columns) = call.trim_start_matches('(').split(')').next()?.split_once(',')?;
        Some([Some(rows.trim().parse().ok()?), Some(columns.trim().parse().ok()?)])
    })
}
