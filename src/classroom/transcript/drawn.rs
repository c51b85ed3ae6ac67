//! Rows in which both states have a mark that can be seen, as in `0 1 0`, `|.|X|.|` or `[True, False]`.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::marks::Mark;
use super::row::{Row, Rows, is_uniform};
use super::sheet::{BLANK, Sheet, Symbol, character, has_few_symbols};

/// The most symbols from one cell to the next.
pub(super) const MAX_PITCH: usize = 6;

/// So many symbols are looked at to find the layouts, and so many layouts are tried.
const SAMPLE: usize = 300_000;
const LAYOUTS: usize = 6;

/// How each state is printed: its mark, and what follows up to the next cell. Both are the same if only one is seen.
type CellSpelling<'a> = [&'a [Symbol]; 2];

/// The rows by each likely layout. `width` is the board's, if that is known.
pub(super) fn readings(sheet: &Sheet, width: Option<usize>) -> impl Iterator<Item = Rows> {
    likely_layouts(sheet).into_iter().map(move |layout| {
        let marks = layout.map(|unit| Mark::new(unit[0], sheet));
        let rows = sheet.lines.iter().enumerate().filter_map(|(index, line)| {
            let mut row = read_row(index, line, layout, sheet, width)?;
            row.may_be_layout = is_uniform(&row.cells) && marks[usize::from(row.cells[0])].can_rule();
            Some(row)
        });
        Rows { rows: rows.collect(), marks, is_trimmed: false }
    })
}

/// The lines that are likeliest to be rows, as far as the sample goes. A row has few different symbols.
pub(super) fn sample(sheet: &Sheet) -> Vec<&[Symbol]> {
    let (plain, others): (Vec<_>, Vec<_>) =
        sheet.lines.iter().map(Vec::as_slice).partition(|line| has_few_symbols(line));
    let mut lines = Vec::new();
    let mut room = SAMPLE;
    for line in plain.into_iter().chain(others).filter(|line| !line.is_empty()) {
        if room > 0 {
            lines.push(&line[..line.len().min(room)]);
        }
        room = room.saturating_sub(line.len());
    }
    lines
}

/// Each line votes for the layouts by which much of it would be cells.
fn likely_layouts(sheet: &Sheet) -> Vec<CellSpelling<'_>> {
    let mut votes: FxHashMap<CellSpelling<'_>, usize> = FxHashMap::default();
    for line in sample(sheet) {
        let filled = line.iter().filter(|&&symbol| symbol != BLANK).count();
        for pitch in 1..=if sheet.is_of_words() { 1 } else { MAX_PITCH } {
            for phase in 0..pitch.min(line.len()) {
                let units: Vec<&[Symbol]> = line[phase..].chunks_exact(pitch).collect();
                if let Some((layout, cells)) = longest_run_of_two(&units)
                    && (cells >= 8 || 2 * cells * pitch > filled)
                {
                    *votes.entry(layout).or_default() += cells;
                }
            }
        }
    }
    let mut ranked: Vec<(CellSpelling<'_>, usize)> = votes.into_iter().collect();
    ranked.sort_unstable_by_key(|&(layout, votes)| (Reverse(votes), layout));
    let (mut singles, mut layouts): (Vec<CellSpelling<'_>>, Vec<_>) =
        ranked.into_iter().map(|(layout, _)| layout).partition(|[a, b]| a == b);
    layouts.truncate(LAYOUTS);
    // What lies between two cells is not a digit or a letter.
    singles.retain(|[unit, _]| !unit[1..].iter().any(|&symbol| character(symbol).is_alphanumeric()));
    // With a cell on each line, the two marks never meet.
    if let Some([first, _]) = singles.first()
        && let Some([second, _]) = singles.iter().find(|[unit, _]| unit.len() == first.len() && unit[0] != first[0])
    {
        layouts.push([first, second]);
    }
    layouts.extend(singles.iter().take(2));
    layouts
}

/// The longest stretch with at most two different units.
fn longest_run_of_two<'a>(units: &[&'a [Symbol]]) -> Option<(CellSpelling<'a>, usize)> {
    let mut best: Option<(CellSpelling<'a>, usize)> = None;
    let mut current: Option<(CellSpelling<'a>, usize)> = None;
    let mut last: Option<(&[Symbol], usize)> = None;
    for equal in units.chunk_by(|a, b| a == b) {
        let (unit, count) = (equal[0], equal.len());
        current = match (current, last) {
            _ if unit[0] == BLANK => None,
            (Some((layout, length)), _) if layout.contains(&unit) => Some((layout, length + count)),
            (Some(_), Some((other, length))) if can_pair(other, unit) => {
                Some(([other.min(unit), other.max(unit)], length + count))
            }
            _ => Some(([unit, unit], count)),
        };
        last = Some((unit, count));
        if current.map(|(_, length)| length) > best.map(|(_, length)| length) {
            best = current;
        }
    }
    best
}

/// Two units differ in their marks. Where they differ after that, it is not by each other's mark.
fn can_pair(a: &[Symbol], b: &[Symbol]) -> bool {
    a[0] != b[0] && a.iter().zip(b).all(|(in_a, in_b)| in_a == in_b || *in_a != b[0] && *in_b != a[0])
}

/// The longest run of cells on a line.
fn read_row(
    index: usize,
    line: &[Symbol],
    layout: CellSpelling<'_>,
    sheet: &Sheet,
    width: Option<usize>,
) -> Option<Row> {
    let pitch = layout[0].len();
    let runs = runs_of_cells(line, layout);
    let mut run = runs.iter().min_by_key(|run| Reverse(run.len()))?.clone();
    let has_twin = runs.iter().filter(|other| other.len() == run.len()).count() > 1;
    let (text_before, text_after) = (sheet.has_word(&line[..run.start]), sheet.has_word(&line[run.end..]));
    let count = run.len().div_ceil(pitch);
    let has_text = text_before || text_after;
    if count < 3 && (has_text || line.iter().filter(|&&symbol| symbol != BLANK).count() > run.len() + 4) {
        return None;
    }
    // A prompt that is printed on a row's line may end in a mark, as "Press Enter..." does.
    if let Some(width) = width.filter(|&width| has_text && (width + 1..=width + 3).contains(&count)) {
        let excess = (count - width) * pitch;
        run = if text_before { run.start + excess..run.end } else { run.start..run.end - excess };
    }
    let cells = line[run].iter().step_by(pitch).map(|&symbol| symbol != layout[0][0]).collect();
    Some(Row { line: index, cells, has_text, may_be_layout: false, has_twin })
}

/// Each from its first mark to its last.
fn runs_of_cells(line: &[Symbol], layout: CellSpelling<'_>) -> Vec<Range<usize>> {
    let unit_at = |at: usize| layout.into_iter().find(|unit| line.get(at) == unit.first());
    let mut runs = Vec::new();
    let mut at = 0;
    while at < line.len() {
        let start = at;
        while let Some(unit) = unit_at(at)
            && line[at..].starts_with(unit)
            && unit_at(at + unit.len()).is_some()
        {
            at += unit.len();
        }
        if unit_at(start).is_some() {
            runs.push(start..at + 1);
        }
        at += 1;
    }
    runs
}
