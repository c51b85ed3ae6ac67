//! Rows as spreadsheets save them. A file has one delimiter, so a decimal comma is never taken for one.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::lines::Split;
use super::recogniser::{Matrices, MatrixInput};
use super::row::MAX_FIELDS;
use super::{layout, margins, picture};
use crate::format::{Format, Problem};

/// Of two that do equally well, the later one is taken.
const DELIMITERS: [u8; 4] = *b"|,;\t";

/// The delimiter is chosen from so many bytes of each of so many lines.
const SAMPLE: usize = 500;

/// No field of a row is longer, so what lies beyond a full row of these need not be split.
const MAX_FIELD_BYTES: usize = 32;

pub(super) fn read(input: MatrixInput<'_>) -> Result<Option<Matrices>, Problem> {
    let starts = input.text.lines().map(|line| &line[..line.floor_char_boundary(SAMPLE)]);
    let bare = starts.map(|line| margins::without_margins(line, input.alphabet));
    let sample: Vec<&str> = bare.filter(|line| !input.alphabet.has_word(line)).take(SAMPLE).collect();
    let scored = DELIMITERS.map(Delimited::new).map(|mut split| (split.score(&sample, input), split));
    match scored.into_iter().max_by_key(|(score, _)| *score) {
        Some((1.., mut best)) => layout::read(input, &mut best),
        _ => Ok(None),
    }
}

struct Delimited {
    delimiter: char,
    reader: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl Delimited {
    fn new(delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(Cursor::default());
        Self { delimiter: delimiter.into(), reader, record: StringRecord::new() }
    }

    /// The cells that this delimiter finds, or none if spaces find more in the same lines.
    fn score(&mut self, sample: &[&str], MatrixInput { alphabet, .. }: MatrixInput<'_>) -> usize {
        let (delimiter, is_cell) = (self.delimiter, |field: &&str| alphabet.value(field).is_some());
        let (mut own, mut by_spaces) = (0, 0);
        for line in sample.iter().filter(|line| line.contains(delimiter)) {
            let is_empty_row = !line.trim().is_empty() && line.trim().chars().all(|c| c == delimiter);
            own += self.split(line).filter(is_cell).count() + usize::from(is_empty_row);
            by_spaces += picture::fields(line).into_iter().filter(is_cell).count();
        }
        if own >= by_spaces { own } else { 0 }
    }

    /// Each line is read by itself, so that a stray quote in a title cannot swallow the rows below it.
    fn split(&mut self, line: &str) -> impl Iterator<Item = &str> {
        let line = match self.delimiter {
            '|' => line.trim().trim_matches('|'),
            ',' => line.trim_end().trim_end_matches(';'),
            _ => line,
        };
        *self.reader.get_mut() = Cursor::new(line[..line.floor_char_boundary(MAX_FIELDS * MAX_FIELD_BYTES)].into());
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        if rewound.and_then(|()| self.reader.read_record(&mut self.record)).is_err() {
            self.record.clear();
        }
        let is_padding = |c: char| c.is_whitespace() || c == '"' || c == '\'';
        self.record.iter().map(move |field| field.trim_matches(is_padding))
    }
}

impl Split for Delimited {
    fn fields<'a>(&'a mut self, line: &'a str) -> Vec<&'a str> {
        if !line.contains(self.delimiter) {
            return picture::fields(line);
        }
        let mut fields = Vec::new();
        for field in self.split(line).take(MAX_FIELDS) {
            if field.len() <= 1 {
                fields.push(field);
            } else {
                fields.extend(field.split_whitespace());
            }
        }
        fields
    }

    fn format(&self) -> Format {
        if matches!(self.delimiter, ',' | ';') { Format::Csv } else { Format::Matrix }
    }

    fn has_empty_fields(&self) -> bool {
        true
    }
}
