//! Array literals of Java, C, Python, JSON, NumPy and MATLAB, with the code round them.

use super::blocks::{check_height, to_grids};
use super::row::{Row, stray, symbol, value};
use crate::format::{Format, Problem};
use crate::model::Grid;

/// Deeper brackets than this are no array.
const MAX_DEPTH: usize = 64;

/// A pair of brackets that is still open.
#[derive(Default)]
struct Group {
    /// The values directly inside it.
    row: Row,
    /// The rows directly inside it.
    rows: Vec<Row>,
    /// The first thing directly inside it that is not a cell.
    stray: Option<Problem>,
    /// The same, from an innermost group directly inside it.
    stray_below: Option<Problem>,
    /// How many things directly inside it are not cells.
    strays: usize,
    has_groups: bool,
    /// It follows a name, as in `board[1][0]`.
    is_index: bool,
}

struct Scanner {
    /// The first stands for the text outside all brackets.
    open: Vec<Group>,
    blocks: Vec<Vec<Row>>,
    rows_seen: usize,
    line: usize,
    /// The line on which the last row outside any other brackets ended.
    last_bare_row: usize,
}

/// The boards in `text`, or `None` if it holds no array of cells.
pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Option<(Vec<Grid>, Format)>, Problem> {
    // Round brackets are an array only where no others are: elsewhere they are calls.
    let brackets = if text.contains(['[', '{']) {
        ("[{", "]}")
    } else if text.contains("),") {
        ("(", ")")
    } else {
        return Ok(None);
    };
    let mut scanner =
        Scanner { open: vec![Group::default()], blocks: Vec::new(), rows_seen: 0, line: 1, last_bare_row: 0 };
    scanner.scan(text, brackets)?;
    // A lone `[1]` is a footnote or a label.
    if scanner.blocks.iter().all(|block| block.len() == 1 && block[0].width == 1)
        && !text.contains("[[")
        && !text.contains('{')
    {
        return Ok(None);
    }
    if scanner.blocks.iter().any(|block| block.len() > 1) && scanner.blocks.iter().any(|block| block.len() == 1) {
        scanner.blocks.retain(|block| block.len() > 1);
        notes.push("passed over arrays of a single row".into());
    }
    let java = text.contains("},") || text.contains("};");
    let grids = to_grids(&scanner.blocks)?;
    Ok((!grids.is_empty()).then_some((grids, if java { Format::Java } else { Format::Python })))
}

impl Scanner {
    fn scan(&mut self, text: &str, (opening, closing): (&str, &str)) -> Result<(), Problem> {
        let mut rest = text;
        // Whether an opening bracket here would be an index.
        let mut after_name = false;
        while let Some(c) = rest.chars().next() {
            let up_to = |end: &str, from: usize| rest[from..].find(end).map(|at| from + at);
            let mut length = c.len_utf8();
            let was_after_name = std::mem::take(&mut after_name);
            match c {
                '\n' => self.line += 1,
                ';' if self.open.len() == 2 && !self.open[1].has_groups && self.open[1].stray.is_none() => {
                    self.end_row()?
                }
                ',' | ';' | ' ' | '\t' => {}
                '/' | '#' if c == '#' || rest.starts_with("//") => length = up_to("\n", 0).unwrap_or(rest.len()),
                '/' if rest.starts_with("/*") => {
                    length = up_to("*/", 2).map_or(rest.len(), |at| at + 2);
                    self.line += rest[..length].matches('\n').count();
                }
                '"' | '\'' => {
                    if let Some(end) = rest[1..].find([c, '\n']).filter(|&end| rest[1 + end..].starts_with(c)) {
                        length = end + 2;
                        self.take_string(&rest[1..=end])?;
                    }
                }
                _ if opening.contains(c) => {
                    if self.open.len() > MAX_DEPTH {
                        return Err(Problem::new("the brackets are nested too deeply for a board").at(self.line));
                    }
                    self.open.push(Group {
                        row: Row::new(self.line),
                        is_index: was_after_name && c == '[',
                        ..Group::default()
                    });
                }
                _ if closing.contains(c) => after_name = self.close()?,
                _ => {
                    let ends = |c: char| c.is_whitespace() || ",;[]{}()\"'/#".contains(c);
                    length += rest[length..].find(ends).unwrap_or(rest.len() - length);
                    after_name = rest[..length].ends_with(|c: char| c.is_alphanumeric() || c == '_');
                    self.take_value(rest[..length].trim())?;
                }
            }
            rest = &rest[length..];
        }
        if let Some(unclosed) = self.open[1..].iter().find(|group| !group.rows.is_empty()) {
            return Err(Problem::new("this bracket is never closed, so the array may have been cut short")
                .at(unclosed.row.line));
        }
        self.end_bare_rows();
        Ok(())
    }

    fn take_value(&mut self, token: &str) -> Result<(), Problem> {
        let line = self.line;
        let [_, .., group] = &mut self.open[..] else { return Ok(()) };
        match value(token) {
            Some(symbol) => group.row.push(symbol)?,
            None if token.is_empty() => {}
            None => {
                group.strays += 1;
                group.stray.get_or_insert_with(|| stray(token, line));
            }
        }
        Ok(())
    }

    /// A string is one cell, or a whole row of a picture.
    fn take_string(&mut self, text: &str) -> Result<(), Problem> {
        if text == " " {
            return self.take_value(".");
        }
        if self.open.len() == 1
            || value(text).is_some()
            || text.is_empty()
            || !text.chars().all(|c| symbol(c).is_some())
        {
            return self.take_value(text);
        }
        text.split_inclusive(|_| true).try_for_each(|cell| self.take_value(cell))?;
        self.end_row()
    }

    /// Ends a row that has no brackets of its own.
    fn end_row(&mut self) -> Result<(), Problem> {
        let line = self.line;
        match self.open.last_mut().map(|group| std::mem::replace(&mut group.row, Row::new(line))) {
            Some(row) if row.width > 0 => self.add_row(Row { line, ..row }),
            _ => Ok(()),
        }
    }

    fn add_row(&mut self, row: Row) -> Result<(), Problem> {
        self.rows_seen += 1;
        let Some(group) = self.open.last_mut() else { return Ok(()) };
        check_height(group.rows.len(), self.rows_seen, row.line)?;
        group.rows.push(row);
        Ok(())
    }

    /// Closes a bracket, and says whether it was an index.
    fn close(&mut self) -> Result<bool, Problem> {
        if self.open.last().is_some_and(|group| !group.has_groups && !group.rows.is_empty()) {
            self.end_row()?;
        }
        let outermost = self.open.len() == 2;
        let (Some(group), Some(parent)) = (self.open.split_off(self.open.len().max(2) - 1).pop(), self.open.last_mut())
        else {
            return Ok(false);
        };
        parent.has_groups = true;
        if group.is_index && group.rows.is_empty() {
            return Ok(true);
        }
        if !group.rows.is_empty() {
            // Between rows only `...` is a fault, where NumPy left some out: the rest is code.
            let own = group.stray.filter(|problem| !group.has_groups || problem.to_string().contains("\"...\""));
            if let Some(problem) = group.stray_below.or(own) {
                return Err(problem);
            }
            self.end_bare_rows();
            self.blocks.push(group.rows);
        } else if let Some(problem) = group.stray.filter(|_| !group.has_groups) {
            if group.row.width > group.strays {
                return Err(problem);
            }
            parent.stray_below.get_or_insert(problem);
        } else if !group.has_groups && group.row.width > 0 {
            // Rows printed one to a line belong together until a line comes between them.
            if outermost && group.row.line > self.last_bare_row + 1 {
                self.end_bare_rows();
            }
            self.last_bare_row = self.line;
            self.add_row(group.row)?;
        }
        Ok(false)
    }

    fn end_bare_rows(&mut self) {
        if !self.open[0].rows.is_empty() {
            self.blocks.push(std::mem::take(&mut self.open[0].rows));
        }
    }
}
