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
    /// The file is a portable bitmap, which gives its width first.
    is_bitmap: bool,
}

impl SizeLines {
    /// The ways to take the first lines of numbers for a size, such as `4 5`, `4x5` or `4` above `5`. The longest is first.
    pub(super) fn candidates(text: &str) -> Vec<Self> {
        let (mut candidates, mut size) =
            (Vec::new(), Self { is_bitmap: text.trim_start().starts_with("P1"), ..Self::default() });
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

    pub(super) fn describes(&self, (rows, columns): (usize, usize)) -> bool {
        match self.numbers[..] {
            [_, _, _] => self.numbers.array_windows().any(|&pair| pair == [rows, columns] || pair == [columns, rows]),
            _ => self.readings().contains(&(rows, columns)),
        }
    }

    /// The rows and columns that it may declare, the likelier first. Of three numbers, only two equal ones are sure to be the size.
    pub(super) fn readings(&self) -> Vec<(usize, usize)> {
        match self.numbers[..] {
            [side] => vec![(side, side)],
            [columns, rows] if self.is_bitmap => vec![(rows, columns)],
            [rows, columns] => vec![(rows, columns), (columns, rows)],
            _ => self
                .numbers
                .array_windows()
                .filter(|[rows, columns]| rows == columns)
                .map(|&pair| pair.into())
                .collect(),
        }
    }

    pub(super) fn next_line(&self) -> usize {
        self.lines.last().map_or(1, |last| last + 1)
    }

    /// What is written in zeros and ones alone is more likely a faulty row than a size.
    pub(super) fn may_be_rows(&self) -> bool {
        self.numbers.iter().all(|number| number.to_string().bytes().all(|digit| digit <= b'1'))
    }

    pub(super) fn mismatch(&self, (rows, columns): (usize, usize)) -> Problem {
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
