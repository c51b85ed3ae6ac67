//! Values and calls, described so that they can be given for a board of any size.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::classroom::grade::harness::{Action, Class, Member, Path, Symbol};
use crate::classroom::grade::question::Size;
use crate::model::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) enum Axis {
    Rows,
    Columns,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) enum Term {
    Symbol(Symbol),
    Half,
    /// The size that the program is asked for.
    Told(Axis),
    /// The size of the array that it then has.
    Length(Axis),
    /// Of the cell that is being made.
    Position(Axis),
    /// The position as text, with these before, between and after its numbers.
    Spelt([String; 3]),
    /// The first if the cell is dead at the start, and the second if it is alive.
    State(Arc<[Self; 2]>),
    At(Path),
    Call(Arc<Call>),
    Container(String, Vec<Self>),
    /// The containers of the rows and of the cells, and a cell.
    Rows(String, String, Arc<Self>),
    /// An item for each live cell, or for every cell if it has a `State`.
    Places(String, Arc<Self>),
    /// A stand-in, which in Python also serves as this number.
    Anything(Arc<Self>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) struct Call {
    pub(in crate::classroom::grade) class: String,
    pub(in crate::classroom::grade) id: String,
    pub(in crate::classroom::grade) name: String,
    pub(in crate::classroom::grade) on: Option<Term>,
    pub(in crate::classroom::grade) with: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) enum Move {
    Set(Path, Term),
    /// Into a slot, and perhaps paused at a loop.
    Run(String, Term, Option<String>),
    Resume,
}

#[derive(Clone, Copy, Default)]
pub(in crate::classroom::grade) struct Measures<'a> {
    pub(in crate::classroom::grade) told: Size,
    pub(in crate::classroom::grade) stored: Size,
    /// Of the stored size. Without one, all cells are dead.
    pub(in crate::classroom::grade) start: Option<&'a Grid>,
    /// The row and column that the top left cell has, where cells are known by those.
    pub(in crate::classroom::grade) origin: i64,
    /// Numbers are given with the columns first.
    pub(in crate::classroom::grade) is_swapped: bool,
    /// Lengths are given without a ring of padding.
    pub(in crate::classroom::grade) is_inner: bool,
}

impl Call {
    pub(in crate::classroom::grade) fn term(class: &Class, member: &Member, on: Option<Term>, with: Vec<Term>) -> Term {
        Term::Call(Arc::new(Self {
            class: class.name.clone(),
            id: member.id.clone(),
            name: member.name.clone(),
            on,
            with,
        }))
    }
}

impl Measures<'_> {
    pub(super) fn along(&self, (rows, columns): Size, axis: Axis) -> usize {
        if (axis == Axis::Rows) == self.is_swapped { columns } else { rows }
    }

    fn is_alive(&self, (row, column): Size) -> bool {
        self.start.is_some_and(|start| row < start.rows() && column < start.columns() && start.get(row, column))
    }
}

impl Term {
    pub(in crate::classroom::grade) fn number(number: i64) -> Self {
        Self::Symbol(Symbol::Number(number))
    }

    pub(in crate::classroom::grade) fn state(dead: Symbol, alive: Symbol) -> Self {
        Self::State(Arc::new([Self::Symbol(dead), Self::Symbol(alive)]))
    }

    pub(in crate::classroom::grade) fn slot(name: &str) -> Self {
        Self::At(vec![name.into()])
    }

    /// `cell` is the one that is being made, if any is.
    pub(in crate::classroom::grade) fn value(&self, measures: &Measures<'_>, cell: Size) -> Value {
        let all = |terms: &[Self]| Value::from_iter(terms.iter().map(|term| term.value(measures, cell)));
        let container = |name: &str, items: Vec<Value>| json!({ "container": name, "with": items });
        let (row, column) = (cell.0 as i64 + measures.origin, cell.1 as i64 + measures.origin);
        match self {
            Self::Symbol(symbol) => symbol.value(),
            Self::Half => json!(0.5),
            Self::Told(axis) => json!(measures.along(measures.told, *axis)),
            Self::Length(axis) => {
                json!(measures.along(measures.stored, *axis).saturating_sub(2 * usize::from(measures.is_inner)))
            }
            Self::Position(axis) => json!(if *axis == Axis::Rows { row } else { column }),
            Self::Spelt([before, between, after]) => json!(format!("{before}{row}{between}{column}{after}")),
            Self::State(states) => states[usize::from(measures.is_alive(cell))].value(measures, cell),
            Self::At(path) => json!({ "at": path }),
            Self::Call(call) => {
                let on = call.on.as_ref().map(|on| on.value(measures, cell));
                json!({ "class": call.class, "member": call.id, "on": on, "with": all(&call.with) })
            }
            Self::Container(name, items) => json!({ "container": name, "with": all(items) }),
            Self::Rows(outer, inner, item) => {
                // A constructor may put a ring round what it is given.
                let ring = usize::from(measures.stored.0 == measures.told.0 + 2);
                let cells = |row| {
                    (0..measures.told.1).map(|column| item.value(measures, (row + ring, column + ring))).collect()
                };
                container(outer, (0..measures.told.0).map(|row| container(inner, cells(row))).collect())
            }
            Self::Places(name, item) => {
                let (rows, columns) = measures.stored;
                let has_all = item.has(&|term| matches!(term, Self::State(_)));
                let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
                let chosen = cells.filter(|&cell| has_all || measures.is_alive(cell));
                container(name, chosen.map(|cell| item.value(measures, cell)).collect())
            }
            Self::Anything(number) => json!({ "anything": number.value(measures, cell) }),
        }
    }

    /// Itself, and the terms within it.
    pub(super) fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::State(states) => states.iter().collect(),
            Self::Call(call) => call.on.iter().chain(&call.with).collect(),
            Self::Container(_, items) => items.iter().collect(),
            Self::Rows(_, _, item) | Self::Places(_, item) | Self::Anything(item) => vec![item],
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    pub(super) fn has(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        self.parts().into_iter().any(is_wanted)
    }

    /// Whether it is a size, with or without being a stand-in too.
    pub(super) fn is_size(&self) -> bool {
        match self {
            Self::Anything(number) => number.is_size(),
            _ => matches!(self, Self::Told(_) | Self::Length(_)),
        }
    }
}

impl Move {
    pub(in crate::classroom::grade) fn action(&self, measures: &Measures<'_>) -> Action {
        match self {
            Self::Set(path, term) => Action::Set { path: path.clone(), to: term.value(measures, (0, 0)) },
            Self::Run(into, call, until) => {
                Action::Run { into: into.clone(), call: call.value(measures, (0, 0)), until: until.clone() }
            }
            Self::Resume => Action::Resume,
        }
    }

    pub(super) fn term(&self) -> Option<&Term> {
        match self {
            Self::Set(_, term) | Self::Run(_, term, _) => Some(term),
            Self::Resume => None,
        }
    }

    pub(in crate::classroom::grade) fn call(&self) -> Option<&Call> {
        if let Term::Call(call) = self.term()? { Some(call) } else { None }
    }

    pub(super) fn paused_at(&self) -> Option<&str> {
        if let Self::Run(_, _, until) = self { until.as_deref() } else { None }
    }
}
