//! The numbers with which courses begin a file: a size, and perhaps a number of steps.

use crate::format::Problem;
use crate::format::text::numbered_lines;

/// Rows, columns and steps.
const MAX_NUMBERS: usize = 3;

/// Lines that may be a size, and not rows.
#[derive(Clone, Default)]
pub(super) struct SizeLines {
    pub(super) lines: Vec<usize>,
    numbers: Vec<usize>,
}

impl SizeLines {
    /// The ways to take the first lines of numbers for a size, such as `4 5`, `4x5` or `4` above `5`. The longest is first.
    pub(super) fn candidates(text: &str) -> Vec<Self> {
        let (mut candidates, mut size) = (Vec::new(), Self::default());
        let lines = numbered_lines(text).take(100).filter(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit()));
        for (number, line) in lines {
            let bare = line.split(['#', '/', '%']).next().unwrap_or_default();
            let parts = bare.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|part| !part.is_empty());
            let Ok(numbers) = parts.take(MAX_NUMBERS + 1).map(str::parse).collect::<Result<Vec<usize>, _>>() else {
                break;
            };
            size.lines.push(number);
            size.numbers.extend(numbers);
            if size.numbers.len() > MAX_NUMBERS {
                break;
            }
            candidates.insert(0, size.clone());
        }
        candidates
    }

    pub(super) fn describes(&self, rows: usize, columns: usize) -> bool {
        match self.numbers[..] {
            [side] => (rows, columns) == (side, side),
            _ => self.numbers.array_windows().any(|&pair| pair == [rows, columns] || pair == [columns, rows]),
        }
    }

    /// What is written in zeros and ones alone is more likely a faulty row than a size.
    pub(super) fn may_be_rows(&self) -> bool {
        self.numbers.iter().all(|number| number.to_string().bytes().all(|digit| digit <= b'1'))
    }

    pub(super) fn mismatch(&self, rows: usize, columns: usize) -> Problem {
        let size = match self.numbers[..] {
            [side] => format!("the size {side} × {side} does"),
            [first, second] => format!("the size {first} × {second} does"),
            _ => "these numbers are not cells, and do".to_owned(),
        };
        Problem::new(format!("{size} not match the {rows} × {columns} cells below")).at(self.lines[0])
    }

    pub(super) fn note(&self) -> String {
        let unused = if self.numbers.len() == MAX_NUMBERS { ", and a third number was skipped" } else { "" };
        format!("the board's size was read from line {}{unused}", self.lines[0])
    }
}
