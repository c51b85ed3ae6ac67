//! From rows among titles, comments, rules, a size and blank lines to boards.

use super::alphabet::{DEAD, Marks, marks};
use super::lines::{Lines, Split, Text, TextKind};
use super::recogniser::{Boards, Input};
use super::row::{Row, stray, to_grids};
use super::size::SizeLines;
use crate::format::{Note, Problem, plural};

/// There are no boards in a text with no rows, or with more lines of text than cells.
pub(super) fn read(input: Input<'_>, split: &mut dyn Split) -> Result<Option<Boards>, Problem> {
    // A size such as `1 1` or `10` looks like a row, so it counts as one unless that fails.
    let failure = match read_without(input, split, &[]) {
        Err(problem) if !problem.is_over_limit() => problem,
        outcome => return outcome,
    };
    let mut with_size = None;
    for size in SizeLines::candidates(input.text) {
        let problem = match read_without(input, split, &size.lines) {
            Ok(Some(mut boards)) => {
                let (rows, columns) = boards.grids[0].size();
                if size.describes(rows, columns) {
                    boards.notes.insert(0, Note::Skipped(size.note()));
                    return Ok(Some(boards));
                }
                size.mismatch(rows, columns)
            }
            Ok(None) => continue,
            Err(problem) => problem,
        };
        if !size.may_be_rows() {
            with_size.get_or_insert(problem);
        }
    }
    Err(with_size.unwrap_or(failure))
}

fn read_without(input: Input<'_>, split: &mut dyn Split, skipped: &[usize]) -> Result<Option<Boards>, Problem> {
    let Lines { mut rows, mut texts, first_remark, .. } = Lines::read(input, split, skipped)?;
    let mut notes = Vec::new();
    set_rules_aside(&mut rows, &mut texts);
    notes.extend(settle_blanks(&mut rows, split.has_empty_fields()));
    if rows.is_empty() || texts.len() > 3 + rows.iter().map(|row| row.width).sum::<usize>() {
        return Ok(None);
    }
    for text in &texts {
        if let TextKind::Doubtful { fields, cells, stray: field } = &text.kind
            && [fields, cells].contains(&&rows[0].width)
        {
            return Err(stray(field, text.line));
        }
    }
    if let Some(first) = texts.first() {
        let lines = plural(texts.len() as u128, "line");
        notes.push(Note::Skipped(format!("skipped {lines} of text, from line {}", first.line)));
    }
    if let Some(line) = first_remark {
        notes.push(Note::Skipped(format!("skipped the text beside the rows, from line {line}")));
    }
    let grids = to_grids(&split_into_blocks(rows, &texts, &mut notes))?;
    Ok(Some(Boards { grids, format: split.format(), notes, unkept: None }))
}

/// A line such as `-----` is a rule between boards, if the other rows write that state otherwise
/// or are clearly shorter.
fn set_rules_aside(rows: &mut Vec<Row>, texts: &mut Vec<Text>) {
    let strokes = marks("-_*#.");
    let may_be_rule = |row: &Row| row.marks.count_ones() == 1 && row.marks & strokes != 0 && row.blanks.is_empty();
    let used: Marks = rows.iter().filter(|row| !may_be_rule(row)).fold(0, |set, row| set | row.marks);
    let has_digits = used & marks("01") != 0;
    let widest = rows.iter().filter(|row| !may_be_rule(row)).map(|row| row.width).max();
    let is_rule = |row: &mut Row| {
        let is_too_long = row.marks != marks(".") && widest.is_some_and(|widest| row.width > widest + 1);
        let same_state = if row.marks <= DEAD { DEAD } else { !DEAD };
        let is_foreign = used & row.marks == 0 && (has_digits || used & same_state != 0);
        may_be_rule(row) && (is_too_long || is_foreign)
    };
    texts.extend(rows.extract_if(.., is_rule).map(|row| Text { line: row.line, kind: TextKind::Rule }));
    texts.sort_by_key(|text| text.line);
}

/// An empty field is a dead cell, unless dead cells are written out: then it is only layout.
fn settle_blanks(rows: &mut Vec<Row>, has_empty_fields: bool) -> Option<Note> {
    if rows.iter().any(|row| row.marks & DEAD != 0) {
        rows.retain(|row| row.marks != 0);
        rows.iter_mut().for_each(Row::drop_trailing_blanks);
        let has_gap = |row: &Row| row.blanks.last().is_some_and(|&last| last as usize >= row.blanks.len());
        return rows.iter().any(has_gap).then(|| Note::Skipped("skipped the empty columns between the cells".into()));
    }
    if !has_empty_fields {
        let is_drawn = rows.iter().any(|row| row.marks != marks("1"));
        return is_drawn.then(|| Note::Assumed("no cell is marked as dead; spaces only separate cells".into()));
    }
    let has_blanks = rows.iter().any(|row| !row.blanks.is_empty());
    for row in rows {
        row.blanks.clear();
    }
    has_blanks.then(|| Note::Assumed("empty cells were read as dead".into()))
}

/// Text starts a new board, and so does a gap wider than the usual one if that gives equal boards.
fn split_into_blocks(rows: Vec<Row>, texts: &[Text], notes: &mut Vec<Note>) -> Vec<Vec<Row>> {
    let section = |row: &Row| texts.partition_point(|text| text.line <= row.line);
    let usual_gap = rows.array_windows().map(|[above, below]| below.line - above.line).min().unwrap_or(1);
    let heights =
        |together: &dyn Fn(&Row, &Row) -> bool| -> Vec<usize> { rows.chunk_by(together).map(<[Row]>::len).collect() };
    let equal = |heights: &[usize]| heights.iter().all(|&height| height == heights[0]);
    let by_gaps = heights(&|above, below| section(above) == section(below) && below.line - above.line == usual_gap);
    let by_titles = heights(&|above, below| section(above) == section(below));
    let between = || texts.iter().filter(|text| (rows[0].line + 1..rows[rows.len() - 1].line).contains(&text.line));
    // A comment or a rule under each row, or under the first alone, is the layout of one table.
    let is_table = between().all(|text| matches!(text.kind, TextKind::Comment | TextKind::Rule))
        && by_titles.len() > 1
        && by_titles[..by_titles.len() - 1].iter().all(|&height| height == 1);
    let is_annotated = between().all(|text| text.kind == TextKind::Comment) && !equal(&by_gaps) && !equal(&by_titles);
    let chosen = if is_table || is_annotated {
        vec![rows.len()]
    } else if equal(&by_gaps) {
        by_gaps
    } else {
        if by_titles != by_gaps {
            notes.push(Note::Assumed("blank lines between the rows were skipped".into()));
        }
        by_titles
    };
    let mut rows = rows.into_iter();
    chosen.into_iter().map(|height| rows.by_ref().take(height).collect()).collect()
}
