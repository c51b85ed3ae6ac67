//! Choosing among the ways to read a transcript, and which mark is alive.

use std::ops::Range;

use super::cutting::{self, Cut, Size};
use super::marks::Mark;
use super::row::Rows;
use super::sheet::{self, Line, Sheet};
use super::{drawn, spaced};
use crate::format::{grouped, plural};
use crate::model::{Cancel, Grid, World};

pub(crate) const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 1_000_000;

/// So many boards are compared with the known ones, to judge a reading by.
const COMPARED: usize = 64;

pub(crate) struct Transcript {
    lines: Vec<Line>,
    sheets: Vec<Sheet>,
}

#[derive(Clone)]
pub(crate) struct Printed {
    pub(crate) world: World,
    /// The line on which it begins, counted from 1.
    pub(crate) line: usize,
    /// All that was printed since the board before.
    pub(crate) caption: String,
}

/// The boards of a transcript, in order. There is at least one.
#[derive(Clone)]
pub(crate) struct PrintedBoards {
    pub(crate) printed: Vec<Printed>,
    pub(crate) notes: Vec<String>,
    /// The line at which something follows that looks like a board, but cannot be read as one.
    pub(crate) unreadable_from: Option<usize>,
}

/// How likely one way to read a transcript is. An earlier field outweighs all the later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// Boards that are among the known generations.
    matches: usize,
    has_mixed_board: bool,
    keeps_row_ends: bool,
    uses_every_row: bool,
    /// Boards with both live and dead cells.
    mixed_boards: usize,
}

/// One way to read a transcript.
struct Candidate {
    cut: Cut,
    /// Dead and alive.
    marks: [Mark; 2],
    /// How many of its boards are known ones.
    matches: usize,
    shows_start: bool,
    /// Neither the known boards nor custom say which mark is alive.
    is_a_guess: bool,
    is_trimmed: bool,
}

impl Transcript {
    pub(crate) fn new(text: &str) -> Result<Self, String> {
        if text.bytes().filter(|&byte| byte == b'\n').count() > MAX_LINES {
            return Err(format!(
                "it has more lines than the limit of {}; print fewer generations",
                grouped(MAX_LINES as u64)
            ));
        }
        let lines = sheet::split_into_lines(text);
        Ok(Self { sheets: sheet::sheets(&lines), lines })
    }

    /// The text without terminal codes.
    pub(crate) fn plain_lines(&self) -> Vec<String> {
        let whole_lines = self.lines.chunk_by(|a, b| a.number == b.number);
        whole_lines.map(|parts| parts.iter().map(Line::text).collect()).collect()
    }

    /// The size of the boards, as far as the text alone shows it.
    pub(crate) fn likely_size(&self, cancel: &Cancel) -> Option<(usize, usize)> {
        let pictures = self.sheets[0].different_pictures();
        let best = |width: Option<usize>| {
            let rated = self.readings(width, cancel).filter_map(|rows| {
                let (size, mixed_rows) = cutting::commonest_size(&rows)?;
                let merit = (mixed_rows, !rows.marks[0].is_space(), !rows.is_trimmed, size.0 * size.1);
                // Where boards cannot be read, a few of their lines may pass for a small one by chance.
                let is_typical = pictures <= 4 * mixed_rows + 8;
                (is_typical && width.is_none_or(|width| width == size.1)).then_some((merit, size))
            });
            rated.max().map(|(_, size)| size)
        };
        // Once the width is known, a row behind a prompt can be told from the prompt.
        let guess = best(None)?;
        best(Some(guess.1)).or(Some(guess))
    }

    /// The boards of `size`. `known` are the start and some generations that a right program could print.
    ///
    /// There are two readings if nothing shows which mark is alive.
    pub(crate) fn boards(&self, size: Size, known: &[Grid], cancel: &Cancel) -> Vec<PrintedBoards> {
        let Some(mut best) = self.best(size, known, cancel) else { return Vec::new() };
        let mut readings = vec![self.with_what_follows(&best, size, known, cancel)];
        if best.is_a_guess {
            best.swap_marks();
            readings.push(self.with_what_follows(&best, size, known, cancel));
        }
        readings
    }

    /// The boards of `first`, and whatever boards follow them in other marks or of another size.
    fn with_what_follows(&self, first: &Candidate, size: Size, known: &[Grid], cancel: &Cancel) -> PrintedBoards {
        let mut boards = self.boards_of(first);
        let shows_only_start = first.cut.blocks.iter().all(|block| Some(&block.cells) == known.first());
        let rest = self.starting_at(first.cut.blocks.last().map_or(0, |last| last.lines.end));
        let other_size =
            || rest.likely_size(cancel).filter(|&(rows, columns)| rows.min(columns) >= size.0.min(size.1).min(3));
        let has_same_marks =
            |other: &Candidate| other.marks.iter().all(|mark| first.marks.iter().any(|own| own.looks_like(mark)));
        let others = rest.best(size, known, cancel).filter(Candidate::has_both_marks);
        let others = others.or_else(|| rest.best(other_size()?, &[], cancel).filter(has_same_marks));
        match others.map(|others| rest.boards_of(&others)) {
            // The start may be echoed in other marks than the run's, and a step may spoil the size.
            Some(later) if shows_only_start => {
                boards.printed.extend(later.printed);
                boards.notes = later.notes;
                boards.unreadable_from = later.unreadable_from;
            }
            Some(later) => {
                let (count, line) = (plural(later.printed.len() as u128, "board"), later.printed[0].line);
                boards.notes.push(format!("skipped {count} of another size or in other marks, from line {line}"));
            }
            None if shows_only_start => {
                boards.unreadable_from = boards.unreadable_from.or(self.lookalike_after(first));
            }
            None => {}
        }
        boards
    }

    fn readings<'a>(&'a self, width: Option<usize>, cancel: &'a Cancel) -> impl Iterator<Item = Rows> {
        let all = self
            .sheets
            .iter()
            .flat_map(move |sheet| drawn::readings(sheet, width).chain(spaced::readings(sheet, width)));
        all.take_while(|_| cancel.check().is_ok())
    }

    fn best(&self, size: Size, known: &[Grid], cancel: &Cancel) -> Option<Candidate> {
        let mut best: Option<Candidate> = None;
        // A lone mark makes a board only if custom says what it means.
        let has_meaning = |Rows { marks: [first, second], .. }: &Rows| first != second || first.liveliness() != 0;
        for rows in self.readings(Some(size.1), cancel).filter(has_meaning) {
            for cut in cutting::cuts(&rows, size).filter(|cut| !cut.blocks.is_empty()) {
                let candidate = Candidate::new(cut, &rows, known);
                if candidate.is_credible(known) && best.as_ref().is_none_or(|best| candidate.merit() > best.merit()) {
                    best = Some(candidate);
                }
            }
        }
        best
    }

    fn starting_at(&self, first: usize) -> Self {
        Self {
            lines: self.lines[first..].to_vec(),
            sheets: self.sheets.iter().map(|sheet| sheet.starting_at(first)).collect(),
        }
    }

    fn text_of(&self, lines: Range<usize>) -> String {
        self.lines.get(lines).unwrap_or_default().iter().map(|line| line.text() + "\n").collect()
    }

    fn boards_of(&self, candidate: &Candidate) -> PrintedBoards {
        let Cut { blocks, leftovers } = &candidate.cut;
        let mut notes = Vec::from_iter(candidate.note());
        // What comes before a printed start is no part of the run.
        let begins = if candidate.shows_start { blocks[0].lines.start } else { 0 };
        let mut damage = leftovers.iter().find(|lines| lines.start >= begins);
        if let Some(lines) = damage.take_if(|lines| lines.end + 1 >= self.lines.len() && blocks.len() > 1) {
            notes.push(format!("skipped a last board that is cut short, from line {}", self.lines[lines.start].number));
        }
        let mut printed = Vec::new();
        let mut caption_start = 0;
        for block in blocks {
            if !printed.is_empty() && damage.is_some_and(|lines| lines.start < block.lines.start) {
                break;
            }
            let (line, caption) =
                (self.lines[block.lines.start].number, self.text_of(caption_start..block.lines.start));
            printed.push(Printed { world: block.cells.clone().into(), line, caption });
            caption_start = block.lines.end;
        }
        PrintedBoards { printed, notes, unreadable_from: damage.map(|lines| self.lines[lines.start].number) }
    }

    /// The first of as many lines as a board has that are as long as its rows, and follow the last board.
    fn lookalike_after(&self, candidate: &Candidate) -> Option<usize> {
        let last = candidate.cut.blocks.last()?;
        let length = |line: &Line| line.text().chars().count();
        let usual = length(&self.lines[last.lines.end - 1]);
        let alike: Vec<&Line> =
            self.lines[last.lines.end..].iter().filter(|line| length(line) >= usual.max(1)).collect();
        (alike.len() >= last.cells.rows().max(2)).then(|| alike[0].number)
    }
}

impl Candidate {
    /// Settles which mark is alive: by the printed start, else by which reading fits, else by custom.
    fn new(cut: Cut, rows: &Rows, known: &[Grid]) -> Self {
        let marks = rows.marks.clone();
        let as_read: Vec<&Grid> =
            cut.blocks.iter().take(COMPARED).map(|block| &block.cells).filter(|cells| is_mixed(cells)).collect();
        let opposites: Vec<Grid> = as_read.iter().map(|cells| opposite(cells)).collect();
        let evidence = |boards: Vec<&Grid>| {
            let shows_start = known.first().is_some_and(|start| boards.contains(&start));
            (shows_start, boards.iter().filter(|cells| known.contains(cells)).count())
        };
        let (straight, swapped) = (evidence(as_read), evidence(opposites.iter().collect()));
        let swap = if straight.0 != swapped.0 {
            swapped.0
        } else if straight != swapped && !marks.iter().any(Mark::means_alive) {
            swapped > straight
        } else {
            first_mark_seems_alive(&marks, &cut.blocks[0].cells, known)
        };
        let (shows_start, matches) = if swap { swapped } else { straight };
        let is_a_guess = matches == 0 && marks[0] != marks[1] && marks[0].liveliness() == marks[1].liveliness();
        let mut candidate = Self { cut, marks, matches, shows_start, is_a_guess, is_trimmed: rows.is_trimmed };
        if swap {
            candidate.swap_marks();
        }
        candidate
    }

    fn swap_marks(&mut self) {
        self.marks.reverse();
        for block in &mut self.cut.blocks {
            block.cells = opposite(&block.cells);
        }
    }

    /// Unless a known board is among them, two kinds of reading are more likely wrong than right.
    fn is_credible(&self, known: &[Grid]) -> bool {
        // Ruled lines and repeated words make rows that are all alike.
        let is_striped = |cells: &Grid| {
            is_mixed(cells) && cells.rows() > 4 && (1..cells.rows()).all(|row| cells.row(row).eq(cells.row(0)))
        };
        // Without their spaces, lines could be any part of a board.
        let is_adrift = self.is_trimmed && !known.is_empty();
        self.matches > 0 || !is_adrift && !self.cut.blocks.iter().all(|block| is_striped(&block.cells))
    }

    fn has_both_marks(&self) -> bool {
        self.cut.blocks.iter().any(|block| is_mixed(&block.cells))
    }

    fn merit(&self) -> Merit {
        let mixed_boards = self.cut.blocks.iter().filter(|block| is_mixed(&block.cells)).count();
        Merit {
            matches: self.matches,
            has_mixed_board: mixed_boards > 0,
            keeps_row_ends: !self.is_trimmed,
            uses_every_row: self.cut.leftovers.is_empty(),
            mixed_boards,
        }
    }

    /// Zeros and ones need no telling.
    fn note(&self) -> Option<String> {
        let [dead, alive] = &self.marks;
        if dead == alive {
            let state = if self.cut.blocks[0].cells.population() == 0 { "dead" } else { "alive" };
            return Some(format!("every cell is {dead}, which was read as {state}"));
        }
        (!alive.means_alive()).then(|| format!("{alive} was read as alive, and {dead} as dead"))
    }
}

fn is_mixed(cells: &Grid) -> bool {
    (1..(cells.rows() * cells.columns()) as u64).contains(&cells.population())
}

fn opposite(cells: &Grid) -> Grid {
    cells.filled_with(|row, column| !cells.get(row, column))
}

/// `board` is alive where the second mark stands.
fn first_mark_seems_alive([first, second]: &[Mark; 2], board: &Grid, known: &[Grid]) -> bool {
    if first == second {
        return first.liveliness() > 0;
    }
    if first.liveliness() != second.liveliness() {
        return first.liveliness() > second.liveliness();
    }
    let empty = board.blank();
    let like = known.get(1).unwrap_or(&empty);
    let agreeing = board.filled_with(|row, column| board.get(row, column) == like.get(row, column));
    agreeing.population() * 2 < (board.rows() * board.columns()) as u64
}
