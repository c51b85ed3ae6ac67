//! From rows among titles, comments, rules, a size and blank lines to boards.
//!
//! A declared size governs the rows under it. Without one, equal rows make a board, and a picture that does not show
//! where the board ends is a pattern on the plane.

use super::alphabet::{DEAD, MarkSet, marks};
use super::lines::{Lines, Split, TextKind, TextLine};
use super::recogniser::{Matrices, MatrixInput};
use super::row::{CellRow, check_marks, stray, to_grids};
use super::size::SizeLines;
use crate::format::{Format, Note, Problem, plural};
use crate::model::Grid;

/// The rows of a file, and the text among them.
struct Table {
    rows: Vec<CellRow>,
    texts: Vec<TextLine>,
    notes: Vec<Note>,
}

/// There are no boards in a text with no rows, or with more lines of text than cells.
pub(super) fn read(input: MatrixInput<'_>, split: &mut dyn Split) -> Result<Option<Matrices>, Problem> {
    // A size such as `1 1` or `10` looks like a row, so it counts as one unless that fails.
    let unsized_boards = table(input, split, &[]).and_then(|table| table.map(|it| it.alone(input, split)).transpose());
    let failure = match unsized_boards {
        Err(problem) if !problem.is_over_limit() => problem,
        outcome => return outcome,
    };
    let mut with_size = None;
    for size in SizeLines::candidates(input.text) {
        match table(input, split, &size.lines).and_then(|table| table.map(|it| it.under(&size, split)).transpose()) {
            Ok(None) => {}
            Err(_) if size.may_be_rows() => {}
            Err(problem) => with_size = with_size.or(Some(problem)),
            boards => return boards,
        }
    }
    Err(with_size.unwrap_or(failure))
}

impl Table {
    fn alone(mut self, input: MatrixInput<'_>, split: &dyn Split) -> Result<Matrices, Problem> {
        let is_ragged = split.has_spaces_for_dead() || self.rows.iter().any(|row| row.cells() != self.rows[0].cells());
        if is_ragged && self.is_drawing(split) && !input.every_board {
            return self.on_plane();
        }
        if split.has_spaces_for_dead() {
            let cause = "dead cells seem to be spaces, which hides the size of each board; write . for each";
            return Err(Problem::new(cause).at(self.rows[0].line));
        }
        let grids = self.blocks()?;
        let is_tight = matches!(&grids[..], [only] if only.bounds() == Some(only.area()));
        let is_plaintext = input
            .text
            .lines()
            .skip(self.rows[0].line - 1)
            .take(1)
            .all(|row| !row.trim().contains([' ', '|', '[', '"']))
            && self.rows.iter().all(|row| row.marks & !marks(".o*") == 0);
        if is_tight && is_plaintext && self.is_drawing(split) && !input.wants_board {
            return self.on_plane();
        }
        Ok(self.boards(grids, split.format()))
    }

    fn on_plane(mut self) -> Result<Matrices, Problem> {
        let (places, widest) = (self.places(self.rows[0].line), self.rows.iter().map(CellRow::cells).max());
        let grid = self.drawn(&places, (places[places.len() - 1] + 1, widest.unwrap_or(1)))?;
        // What was assumed is about a board's size.
        self.notes.retain(|note| matches!(note, Note::Skipped(_)));
        Ok(self.boards(vec![grid], Format::Cells))
    }

    fn under(mut self, size: &SizeLines, split: &dyn Split) -> Result<Matrices, Problem> {
        self.notes.insert(0, Note::Skipped(size.note()));
        let problem = match self.blocks() {
            Ok(grids) if size.describes(grids[0].size()) && !split.has_spaces_for_dead() => {
                return Ok(self.boards(grids, split.format()));
            }
            Ok(grids) => size.mismatch(grids[0].size()),
            Err(problem) => problem,
        };
        let cells: usize = self.rows.iter().map(CellRow::cells).sum();
        // A row of digits that stops at a dead cell has more likely lost one than been cut short.
        let may_stop_early =
            self.is_drawing(split) || self.rows.iter().all(|row| row.marks <= DEAD || row.is_live(row.width - 1));
        for (rows, columns) in size.readings() {
            if rows.checked_mul(columns) == Some(cells) && !split.has_spaces_for_dead() {
                let mut states = self.rows.iter().flat_map(CellRow::states);
                let grid = Grid::new(rows, columns)?.filled_with(|_, _| states.next() == Some(true));
                return Ok(self.boards(vec![grid], split.format()));
            }
            // Blank lines under the size are dead rows, if there is room for them.
            for first_line in [size.next_line(), self.rows[0].line] {
                let places = self.places(first_line);
                let fits = places[places.len() - 1] < rows && self.rows.iter().all(|row| row.cells() <= columns);
                if fits && may_stop_early && self.is_one_picture() {
                    self.notes
                        .push(Note::Assumed(format!("the rows were filled up to {rows} × {columns} with dead cells")));
                    return Ok(self.boards(vec![self.drawn(&places, (rows, columns))?], split.format()));
                }
            }
        }
        Err(problem)
    }

    fn blocks(&mut self) -> Result<Vec<Grid>, Problem> {
        to_grids(&split_into_blocks(&self.rows, &self.texts, &mut self.notes))
    }

    fn is_one_picture(&self) -> bool {
        let lines = self.rows[0].line..self.rows[self.rows.len() - 1].line;
        self.texts.iter().all(|text| text.kind == TextKind::Comment || !lines.contains(&text.line))
    }

    fn is_drawing(&self, split: &dyn Split) -> bool {
        split.format() != Format::Csv
            && self.is_one_picture()
            && self.rows.iter().all(|row| row.marks & marks("01") == 0)
    }

    /// The row of the picture that each of `rows` is. A blank line is a dead row, unless every row has one under it.
    fn places(&self, first_line: usize) -> Vec<usize> {
        let height = |line: usize| line - self.texts.partition_point(|text| text.line < line);
        let gaps = self.rows.array_windows().map(|[above, below]| height(below.line) - height(above.line));
        let spacing = if self.rows.len() > 2 && gaps.clone().all(|gap| gap % 2 == 0) { 2 } else { 1 };
        self.rows.iter().map(|row| height(row.line).saturating_sub(height(first_line)) / spacing).collect()
    }

    fn drawn(&self, places: &[usize], (rows, columns): (usize, usize)) -> Result<Grid, Problem> {
        let mut grid = Grid::new(rows, columns)?;
        for (row, &place) in self.rows.iter().zip(places) {
            row.states().enumerate().for_each(|(column, alive)| grid.set(place, column, alive));
        }
        Ok(grid)
    }

    fn boards(&self, grids: Vec<Grid>, format: Format) -> Matrices {
        Matrices { grids, format, notes: self.notes.clone(), unkept: None }
    }
}

fn table(input: MatrixInput<'_>, split: &mut dyn Split, skipped: &[usize]) -> Result<Option<Table>, Problem> {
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
    check_marks(rows.iter())?;
    Ok(Some(Table { rows, texts, notes }))
}

/// A line such as `-----` is a rule between boards, if the other rows write that state otherwise
/// or are clearly shorter.
fn set_rules_aside(rows: &mut Vec<CellRow>, texts: &mut Vec<TextLine>) {
    let strokes = marks("-_*#.");
    let may_be_rule = |row: &CellRow| row.marks.count_ones() == 1 && row.marks & strokes != 0 && row.blanks.is_empty();
    let used: MarkSet = rows.iter().filter(|row| !may_be_rule(row)).fold(0, |set, row| set | row.marks);
    let has_digits = used & marks("01") != 0;
    let widest = rows.iter().filter(|row| !may_be_rule(row)).map(|row| row.width).max();
    let is_board = rows.iter().filter(|row| !may_be_rule(row)).all(|row| Some(row.width) == widest)
        && (has_digits || rows.iter().filter(|row| !may_be_rule(row)).count() > 1);
    let is_rule = |row: &mut CellRow| {
        let is_too_long = is_board && row.marks != marks(".") && widest.is_some_and(|widest| row.width > widest + 1);
        let same_state = if row.marks <= DEAD { DEAD } else { !DEAD };
        let is_foreign = used & row.marks == 0 && (has_digits || used & same_state != 0);
        may_be_rule(row) && (is_too_long || is_foreign)
    };
    texts.extend(rows.extract_if(.., is_rule).map(|row| TextLine { line: row.line, kind: TextKind::Rule }));
    texts.sort_by_key(|text| text.line);
}

/// An empty field is a dead cell, unless dead cells are written out: then it is only layout.
fn settle_blanks(rows: &mut Vec<CellRow>, has_empty_fields: bool) -> Option<Note> {
    if rows.iter().any(|row| row.marks & DEAD != 0) {
        rows.retain(|row| row.marks != 0);
        rows.iter_mut().for_each(CellRow::drop_trailing_blanks);
        let has_gap = |row: &CellRow| row.blanks.last().is_some_and(|&last| last as usize >= row.blanks.len());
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
fn split_into_blocks<'a>(rows: &'a [CellRow], texts: &[TextLine], notes: &mut Vec<Note>) -> Vec<&'a [CellRow]> {
    let section = |row: &CellRow| texts.partition_point(|text| text.line <= row.line);
    let usual_gap = rows.array_windows().map(|[above, below]| below.line - above.line).min().unwrap_or(1);
    let heights = |together: &dyn Fn(&CellRow, &CellRow) -> bool| -> Vec<usize> {
        rows.chunk_by(together).map(<[CellRow]>::len).collect()
    };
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
    let mut rest = rows;
    chosen.into_iter().filter_map(|height| rest.split_off(..height)).collect()
}
