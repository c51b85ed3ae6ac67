//! A recorded run.

use serde_json::Value;

use crate::classroom::grade::discovery::Coding;
use crate::classroom::grade::harness::{RawAccess, RawValue, Recording, Symbol};
use crate::classroom::grade::hints::Pointer;
use crate::classroom::grade::printable::printable;
use crate::classroom::grade::question::Line;
use crate::classroom::grade::source::Site;
use crate::model::Point;

pub(super) const MAX_MOMENTS: usize = 20_000;

#[derive(Default)]
pub(crate) struct Trace {
    /// There is at least one.
    pub(crate) moments: Vec<Moment>,
    /// Each name with each value that it had.
    variables: Vec<(String, TracedValue)>,
    /// The first row and column of the part of each board that is shown.
    pub(crate) corner: Point,
    /// The moment at which it goes wrong, and what happens there.
    pub(crate) error: Option<(usize, String)>,
    /// What is being run, as a sentence.
    pub(crate) title: String,
    /// Some of the run is left out, since it is long or its board is large.
    pub(crate) is_partial: bool,
    pub(in crate::classroom::grade) pointers: Vec<Pointer>,
    /// The wrong cell misses a neighbour on an edge, which other cells do not.
    pub(in crate::classroom::grade) misses_an_edge: bool,
}

/// Just before a line runs.
pub(crate) struct Moment {
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) function: String,
    pub(crate) depth: usize,
    /// The moment at which its function was called.
    caller: Option<usize>,
    variables: Vec<usize>,
    /// The cells that are read and written before the next moment.
    pub(crate) accesses: Vec<Access>,
    /// The cell whose fate is being worked out, as far as the variables show it.
    pub(crate) subject: Option<Point>,
}

#[derive(Clone)]
pub(crate) struct Access {
    pub(super) site: usize,
    /// As the source spells it.
    pub(crate) array: String,
    pub(crate) cell: Point,
    pub(crate) is_write: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) enum TracedValue {
    Text(String),
    /// Its rows and columns, and the cells from the trace's corner on.
    Board((usize, usize), Vec<Vec<TracedCell>>),
}

#[derive(Clone, PartialEq)]
pub(crate) struct TracedCell {
    /// There is none for what is neither dead nor alive, such as a count.
    pub(crate) is_alive: Option<bool>,
    /// At most a few characters.
    pub(crate) text: String,
}

/// From `life.py:9`.
pub(super) fn place(text: &str) -> Option<Line> {
    let (file, line) = text.rsplit_once(':')?;
    Some((printable(file), line.parse().ok()?))
}

impl TracedCell {
    fn new(value: &Value, coding: &Coding) -> Self {
        let symbol = Symbol::of(value);
        let text = match &symbol {
            Symbol::Number(number) => number.to_string(),
            Symbol::Truth(truth) => if *truth { "T" } else { "F" }.into(),
            Symbol::Letter(text) | Symbol::Text(text) | Symbol::Constant(_, text) => {
                printable(text).chars().take(1).collect()
            }
            _ => String::new(),
        };
        Self { is_alive: [false, true].get(coding.read(&symbol) as usize).copied(), text }
    }
}

impl Trace {
    pub(super) fn new(recording: Recording, sites: &[Site], coding: &Coding, corner: Point) -> Option<Self> {
        let value = |raw: RawValue| match raw {
            RawValue::Text(text) => TracedValue::Text(printable(&text)),
            RawValue::Rows(rows, columns, cells) => {
                let row = |row: &Vec<Value>| row.iter().map(|cell| TracedCell::new(cell, coding)).collect();
                TracedValue::Board((rows, columns), cells.iter().map(row).collect())
            }
        };
        let access = |(site, row, column): RawAccess| {
            let Site { array, is_write, .. } = sites.get(site)?;
            Some(Access { site, array: array.clone(), cell: Point::new(row, column), is_write: *is_write })
        };
        let (mut moments, mut stack) = (Vec::<Moment>::new(), Vec::<usize>::new());
        for (text, depth, function, variables, accesses) in recording.moments {
            let (file, line) = place(&text)?;
            stack.retain(|&outer| moments[outer].depth < depth);
            let (caller, accesses) = (stack.last().copied(), accesses.into_iter().filter_map(access).collect());
            stack.push(moments.len());
            moments.push(Moment {
                file,
                line,
                function: printable(&function),
                depth,
                caller,
                variables,
                accesses,
                subject: None,
            });
        }
        let variables = recording.variables.into_iter().map(|(name, raw)| (printable(&name), value(raw))).collect();
        (!moments.is_empty()).then(|| Self { moments, variables, corner, ..Self::default() })
    }

    /// The moment at `index`, and then those of the calls that led to it.
    pub(crate) fn stack(&self, index: usize) -> impl Iterator<Item = &Moment> {
        std::iter::successors(self.moments.get(index), |moment| self.moments.get(moment.caller?))
    }

    pub(crate) fn variables<'a>(&'a self, moment: &'a Moment) -> impl Iterator<Item = &'a (String, TracedValue)> {
        moment.variables.iter().filter_map(|&number| self.variables.get(number))
    }

    /// The names of all that were boards at any time, in the order in which they first were.
    pub(crate) fn board_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (name, value) in &self.variables {
            names.extend(
                (matches!(value, TracedValue::Board(..)) && !names.contains(&name.as_str())).then_some(name.as_str()),
            );
        }
        names
    }

    /// The most rows and columns that were ever in view of the board of that name.
    pub(crate) fn largest(&self, name: &str) -> (usize, usize) {
        let sizes = self.variables.iter().filter_map(|(own, value)| match value {
            TracedValue::Board(_, cells) if own == name => {
                Some((cells.len(), cells.iter().map(Vec::len).max().unwrap_or(0)))
            }
            _ => None,
        });
        sizes.fold((0, 0), |most, size| (most.0.max(size.0), most.1.max(size.1)))
    }

    /// In the innermost function that has it.
    pub(crate) fn value(&self, index: usize, name: &str) -> Option<&TracedValue> {
        self.stack(index).flat_map(|moment| self.variables(moment)).find(|(own, _)| own == name).map(|(_, value)| value)
    }

    pub(crate) fn cell<'a>(&self, board: &'a TracedValue, cell: Point) -> Option<&'a TracedCell> {
        let TracedValue::Board(_, cells) = board else { return None };
        cells
            .get(usize::try_from(cell.row - self.corner.row).ok()?)?
            .get(usize::try_from(cell.column - self.corner.column).ok()?)
    }
}
