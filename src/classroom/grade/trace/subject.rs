//! Finding the two variables that say which cell a program is working on.
//!
//! They are the pair beside which nearly all reads and writes fall, and which changes least often.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Trace, TracedValue};
use crate::classroom::grade::question::Size;
use crate::model::Point;

/// So many moments with reads or writes are looked at.
const SAMPLE: usize = 1_500;

/// A function's name, and two of its variables.
type Pair<'a> = (&'a str, &'a str, &'a str);

#[derive(Default)]
struct Tally {
    beside: usize,
    /// The same without going round the edges. On the smallest boards every cell is beside every other that way.
    touching: usize,
    exact: usize,
    changes: usize,
    last: Option<Point>,
    rows: BTreeSet<i64>,
    columns: BTreeSet<i64>,
}

/// From `subject` to `cell`, the short way round if the edges are joined.
pub(super) fn offset(subject: Point, cell: Point, (rows, columns): Size) -> (i64, i64) {
    let round = |distance: i64, length: usize| (distance + 1).rem_euclid(length.max(1) as i64) - 1;
    (
        round(cell.row.saturating_sub(subject.row) % (1 << 40), rows),
        round(cell.column.saturating_sub(subject.column) % (1 << 40), columns),
    )
}

impl Trace {
    /// Each function of the stack with its whole numbers.
    fn numbers(&self, index: usize) -> impl Iterator<Item = (&str, Vec<(&str, i64)>)> {
        self.stack(index).map(|moment| {
            let numbers = self.variables(moment).filter_map(|(name, value)| match value {
                TracedValue::Text(text) => Some((name.as_str(), i64::from(text.parse::<i32>().ok()?))),
                TracedValue::Board(..) => None,
            });
            (moment.function.as_str(), numbers.take(16).collect())
        })
    }

    /// `size` is that of the program's array. A program that `only_counts` need never read or write the cell itself.
    pub(super) fn find_subjects(&mut self, size: Size, only_counts: bool) {
        let mut tallies: BTreeMap<Pair<'_>, Tally> = BTreeMap::new();
        for (index, moment) in
            self.moments.iter().enumerate().filter(|(_, moment)| !moment.accesses.is_empty()).take(SAMPLE)
        {
            for (function, numbers) in self.numbers(index) {
                for ((first, row), (second, column)) in
                    numbers.iter().flat_map(|a| numbers.iter().map(move |b| (*a, *b))).filter(|(a, b)| a.0 != b.0)
                {
                    let (tally, subject) =
                        (tallies.entry((function, first, second)).or_default(), Point::new(row, column));
                    let offsets = moment.accesses.iter().map(|access| offset(subject, access.cell, size));
                    tally.beside += offsets.filter(|(down, across)| *down <= 1 && *across <= 1).count();
                    let touches = |cell: Point| cell.row.abs_diff(row).max(cell.column.abs_diff(column)) <= 1;
                    tally.touching += moment.accesses.iter().filter(|access| touches(access.cell)).count();
                    tally.exact += moment.accesses.iter().filter(|access| access.cell == subject).count();
                    tally.changes += usize::from(tally.last.replace(subject) != Some(subject));
                    tally.rows.insert(row);
                    tally.columns.insert(column);
                }
            }
        }
        // Two loops go through most pairs of their values, once each.
        tallies.retain(|_, tally| {
            tally.rows.len().min(tally.columns.len()) >= 2
                && tally.changes >= 4
                && 2 * tally.changes > tally.rows.len() * tally.columns.len()
        });
        let most = tallies.values().map(|tally| tally.beside).max().unwrap_or(0);
        let likely = tallies.iter().filter(|(_, tally)| {
            5 * tally.beside >= 4 * most && (only_counts || tally.exact > 0) && tally.beside >= 2 * tally.changes
        });
        let best = likely.min_by_key(|(_, tally)| {
            (
                tally.changes / 2 > size.0 * size.1,
                Reverse(if only_counts { 0 } else { tally.exact * 4 / tally.changes }),
                tally.changes,
                Reverse(tally.touching),
                Reverse(tally.beside),
            )
        });
        let Some(((function, first, second), _)) = best else { return };
        let subject = |index: usize| {
            let (_, numbers) = self.numbers(index).find(|(own, _)| own == function)?;
            let value = |name: &str| numbers.iter().find(|(own, _)| *own == name).map(|(_, value)| *value);
            Some(Point::new(value(first)?, value(second)?))
        };
        let subjects: Vec<Option<Point>> = (0..self.moments.len()).map(subject).collect();
        self.moments.iter_mut().zip(subjects).for_each(|(moment, subject)| moment.subject = subject);
    }
}
