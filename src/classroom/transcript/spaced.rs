//! Rows in which one state is a space.
//!
//! With its marks rubbed out, every row looks the same: that is its frame, which may be nothing at all.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::drawn::{MAX_PITCH, sample};
use super::marks::Mark;
use super::row::{Row, Rows, is_uniform};
use super::sheet::{BLANK, Sheet, Symbol, character, has_few_symbols};

/// So many of the commonest symbols are tried as the mark, and so many margins to the left of the cells.
const MARKS: usize = 5;
const MARGINS: usize = 8;

const MAX_CELLS: usize = 1 << 25;

/// The lines that have one frame round one mark.
struct Framed<'a> {
    mark: Symbol,
    frame: Vec<Symbol>,
    /// Each line's place on the sheet, its symbols, and whether a prompt stood before them.
    lines: Vec<(usize, &'a [Symbol], bool)>,
    /// The length of every line with a mark, unless they differ because spaces were trimmed from their ends.
    length: Option<usize>,
    /// Wherever a mark stands.
    places: BTreeSet<usize>,
}

/// Where the cells of a row are.
#[derive(Clone, Copy)]
struct Columns {
    first: usize,
    pitch: usize,
    count: usize,
}

/// The rows by each likely layout. `width` is the board's, if that is known.
pub(super) fn readings(sheet: &Sheet, width: Option<usize>) -> impl Iterator<Item = Rows> {
    let mut sample = sample(sheet);
    // In a long dialogue, the letters would outnumber the marks.
    sample.retain(|line| has_few_symbols(line) && !sheet.is_of_words());
    let marks = commonest(sample.iter().flat_map(|line| line.iter().copied()).filter(|&symbol| symbol != BLANK));
    let framings = marks.into_iter().take(MARKS).flat_map(move |mark| Framed::likely(sheet, &sample, mark));
    framings.flat_map(move |framed| {
        framed.likely_columns(width).into_iter().filter_map(move |columns| framed.rows(columns, sheet))
    })
}

fn commonest<T: Hash + Ord + Clone>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts: FxHashMap<T, usize> = FxHashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let mut ranked: Vec<(Reverse<usize>, T)> = counts.into_iter().map(|(item, count)| (Reverse(count), item)).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, item)| item).collect()
}

/// Brackets are rubbed out too, since a nested list has more of them in its first and last rows.
fn frame_of(line: &[Symbol], mark: Symbol) -> Vec<Symbol> {
    let is_rubbed = |symbol: Symbol| symbol == mark || "[]{},".contains(character(symbol));
    let mut frame: Vec<Symbol> = line.iter().map(|&symbol| if is_rubbed(symbol) { BLANK } else { symbol }).collect();
    while frame.pop_if(|last| *last == BLANK).is_some() {}
    frame
}

impl<'a> Framed<'a> {
    /// There are two if it cannot be told whether spaces were trimmed.
    fn likely(sheet: &'a Sheet, sample: &[&[Symbol]], mark: Symbol) -> Vec<Self> {
        let marked = || sample.iter().filter(|line| line.contains(&mark));
        let frames = commonest(marked().map(|line| frame_of(line, mark)));
        let Some(frame) =
            frames.first().filter(|frame| !frame.iter().any(|&symbol| character(symbol).is_alphanumeric()))
        else {
            return Vec::new();
        };
        let rows: Vec<&&[Symbol]> = marked().filter(|line| frame_of(line, mark) == *frame).collect();
        let usual = commonest(rows.iter().map(|row| row.len()))[0];
        let is_even = frame.is_empty() && rows.iter().filter(|row| row.len() == usual).count() * 4 >= rows.len() * 3;
        let keeps_spaces = is_even && rows.iter().any(|row| row.last() == Some(&BLANK));
        let lengths = [is_even.then_some(Some(usual)), (!keeps_spaces).then_some(None)];
        lengths.into_iter().flatten().map(|length| Self::new(sheet, mark, frame.clone(), usual, length)).collect()
    }

    /// `usual` is the length that most rows have.
    fn new(sheet: &'a Sheet, mark: Symbol, frame: Vec<Symbol>, usual: usize, length: Option<usize>) -> Self {
        let mut lines = Vec::new();
        for (index, line) in sheet.lines.iter().enumerate() {
            if frame_of(line, mark) == frame {
                if length.is_none_or(|length| line.len().abs_diff(length) <= 1) {
                    lines.push((index, line.as_slice(), false));
                }
            } else if let Some((prompt, row)) = line.len().checked_sub(usual).map(|at| line.split_at(at))
                && (length.is_some() || !frame.is_empty())
                && prompt.iter().any(|&symbol| symbol != BLANK && symbol != mark)
                && frame_of(row, mark) == frame
            {
                lines.push((index, row, true));
            }
        }
        let places = lines.iter().flat_map(|(_, line, _)| (0..line.len()).filter(|&at| line[at] == mark)).collect();
        Self { mark, frame, lines, length, places }
    }

    fn is_trimmed(&self) -> bool {
        self.frame.is_empty() && self.length.is_none()
    }

    /// The whole room inside the frame, or if that is wider than the board, each part of it that holds all marks.
    fn likely_columns(&self, width: Option<usize>) -> Vec<Columns> {
        let (Some(&leftmost), Some(&rightmost)) = (self.places.first(), self.places.last()) else { return Vec::new() };
        let is_frame = |&at: &usize| self.frame[at] != BLANK;
        let start = (0..leftmost.min(self.frame.len())).find(is_frame).map_or(0, |at| at + 1);
        let longest = self.lines.iter().map(|(_, line, _)| line.len()).max().unwrap_or(0);
        let end = (rightmost..self.frame.len()).rfind(is_frame).or(self.length).unwrap_or(longest);
        let mut found = Vec::new();
        for pitch in (1..=MAX_PITCH).rev().filter(|&pitch| self.has_pitch(pitch, leftmost)) {
            let is_open = |at: &usize| self.frame.get(*at).is_none_or(|&symbol| symbol == BLANK);
            let first = (start..=leftmost).rev().step_by(pitch).take_while(is_open).last().unwrap_or(leftmost);
            let room = (first..end).step_by(pitch).take_while(is_open).count();
            let needed = (rightmost - first) / pitch + 1;
            let Some(count) = width else {
                // Only the widest pitch that the marks bear out, or the spaces between cells would count as cells.
                if pitch <= (rightmost - leftmost).max(1) {
                    return vec![Columns { first, pitch, count: room.max(needed) }];
                }
                continue;
            };
            // Lines that have lost their last spaces may have been of any length.
            let most = if self.is_trimmed() { Some(usize::MAX) } else { room.checked_sub(count) };
            let margins = most.map(|most| needed.saturating_sub(count)..=most.min((leftmost - first) / pitch));
            let shifted = margins.into_iter().flatten().take(MARGINS);
            found.extend(shifted.map(|margin| Columns { first: first + margin * pitch, pitch, count }));
            if room == count + 2 {
                found.push(Columns { first, pitch, count: room });
            }
        }
        found
    }

    /// Whether all marks lie a multiple of `pitch` apart, or fill such cells alike.
    fn has_pitch(&self, pitch: usize, leftmost: usize) -> bool {
        let filled: BTreeSet<usize> = self.places.iter().map(|at| (at - leftmost) % pitch).collect();
        let is_solid = filled.iter().copied().eq(0..filled.len());
        is_solid
            && self.lines.iter().all(|(_, line, _)| {
                line.get(leftmost..)
                    .unwrap_or_default()
                    .chunks(pitch)
                    .all(|cell| filled.iter().all(|&at| (cell.get(at) == Some(&self.mark)) == (cell[0] == self.mark)))
            })
    }

    /// Empty if no line has both states: it takes more than ruled lines to make a board.
    fn rows(&self, Columns { first, pitch, count }: Columns, sheet: &Sheet) -> Option<Rows> {
        let marks = [Mark::new(BLANK, sheet), Mark::new(self.mark, sheet)];
        let row = |&(line, symbols, has_prompt): &(usize, &[Symbol], bool)| {
            let cells: Vec<bool> =
                (0..count).map(|column| symbols.get(first + column * pitch) == Some(&self.mark)).collect();
            let may_be_layout = !cells[0] || marks[1].can_rule();
            Row {
                line,
                has_text: has_prompt,
                may_be_layout: is_uniform(&cells) && may_be_layout,
                cells,
                has_twin: false,
            }
        };
        // Blank lines cost nothing to print, and must not cost a row of cells each.
        if self.lines.len().saturating_mul(count) > MAX_CELLS {
            return None;
        }
        let rows: Vec<Row> = self.lines.iter().map(row).collect();
        rows.iter().any(|row| !is_uniform(&row.cells)).then(|| Rows { marks, rows, is_trimmed: self.is_trimmed() })
    }
}
