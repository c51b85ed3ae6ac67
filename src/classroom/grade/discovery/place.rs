//! Where a board lies in a program's data, and how to write and read it there.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Axis, Coding, Measures, Term};
use crate::classroom::grade::harness::{Action, Data, Key, Path, Symbol};
use crate::classroom::grade::question::{Cells, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) struct Place {
    pub(in crate::classroom::grade) path: Path,
    pub(in crate::classroom::grade) layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) enum Layout {
    /// The path has two `Each`.
    Rows,
    /// The path has one. A row has so many cells, or as many as the program was told.
    Flat(Option<usize>),
    /// The path leads to a container of this type, whose items say where they are.
    Places(String, Arc<Term>),
}

impl Place {
    /// The path to the list that holds it all.
    pub(super) fn container(&self) -> Path {
        self.path.iter().take_while(|key| **key != Key::Each).cloned().collect()
    }

    pub(in crate::classroom::grade) fn is_in(&self, slot: &str) -> bool {
        self.path.first() == Some(&slot.into())
    }

    pub(super) fn is_sparse(&self) -> bool {
        matches!(self.layout, Layout::Places(..))
    }

    /// Whether it is a map with an entry for every cell.
    pub(super) fn has_dead_cells(&self) -> bool {
        matches!(&self.layout, Layout::Places(_, item) if matches!(&**item, Term::Container(_, parts) if matches!(parts[..], [_, Term::State(_)])))
    }

    /// The variable or field that the student would know it by.
    pub(super) fn name(&self) -> Option<String> {
        let name = |key: Key| if let Key::Name(name) = key { Some(name) } else { None };
        self.container().into_iter().rev().find_map(name).filter(|name| !name.starts_with('$'))
    }

    pub(in crate::classroom::grade) fn write(&self, coding: &Coding, measures: &Measures<'_>) -> Action {
        let (rows, columns) = measures.stored;
        let row = |row| (0..columns).map(move |column| coding.term.value(measures, (row, column)));
        let to = match &self.layout {
            Layout::Rows => (0..rows).map(|index| Value::from_iter(row(index))).collect(),
            Layout::Flat(_) => (0..rows).flat_map(row).collect(),
            Layout::Places(name, item) => {
                let item = match &**item {
                    Term::Container(entry, parts) if self.has_dead_cells() => {
                        Arc::new(Term::Container(entry.clone(), vec![parts[0].clone(), coding.term.clone()]))
                    }
                    _ => item.clone(),
                };
                json!({ "refill": Term::Places(name.clone(), item).value(measures, (0, 0)) })
            }
        };
        Action::Set { path: self.path.clone(), to }
    }

    pub(in crate::classroom::grade) fn get(&self) -> Action {
        if self.is_sparse() {
            Action::Get { path: [&self.path[..], &[Key::Each]].concat(), depth: 3 }
        } else {
            Action::Get { path: self.path.clone(), depth: 0 }
        }
    }

    /// The size of the board in what `get` gave.
    pub(super) fn size(&self, value: &Value, measures: &Measures<'_>) -> Option<Size> {
        match self.layout {
            Layout::Rows => Some((value.as_array()?.len(), value[0].as_array()?.len())),
            Layout::Flat(columns) => {
                let length = value.as_array()?.len();
                let (rows, told) = (measures.told.0, measures.told.1);
                let ring = (0..3).find(|ring| (rows + ring) * (told + ring) == length);
                let columns = columns.or(ring.map(|ring| told + ring))?;
                (length % columns == 0).then_some((length / columns, columns))
            }
            Layout::Places(..) => Some(measures.told),
        }
    }

    /// The board in what `get` gave. There is none if a cell that is known by its position lives beyond it.
    pub(in crate::classroom::grade) fn cells(&self, value: &Value, coding: &Coding, measures: &Measures<'_>) -> Cells {
        let row = |cells: &[Value]| cells.iter().map(|cell| coding.read(&Symbol::of(cell))).collect();
        let items = value.as_array()?;
        match self.layout {
            Layout::Rows => items.iter().map(|cells| Some(row(cells.as_array()?))).collect(),
            Layout::Flat(_) => Some(items.chunks(measures.stored.1.max(1)).map(row).collect()),
            Layout::Places(..) => {
                let mut cells = vec![vec![0; measures.stored.1]; measures.stored.0];
                for item in items {
                    let ((row, column), is_alive) = Self::located(&Data::of(item), coding)?;
                    let index = |at: i64| usize::try_from(at - measures.origin).ok();
                    if is_alive {
                        *cells.get_mut(index(row)?)?.get_mut(index(column)?)? = 1;
                    }
                }
                Some(cells)
            }
        }
    }

    /// An item's position is its first two numbers. It is alive unless a truth in it, or a map's value, says otherwise.
    fn located(item: &Data, coding: &Coding) -> Option<((i64, i64), bool)> {
        let leaves = item.leaves();
        let is_entry =
            matches!(item, Data::Object { fields, .. } if fields.first().is_some_and(|field| field.0 == "key"));
        let truth = leaves.iter().find(|leaf| matches!(leaf, Symbol::Truth(_)));
        let state = truth.or(leaves.last().filter(|_| is_entry && leaves.len() <= 3));
        Some((position(&leaves)?, state.is_none_or(|state| !state.is(&coding.dead))))
    }
}

pub(super) fn position(leaves: &[Symbol]) -> Option<(i64, i64)> {
    let numbers = |leaf: &Symbol| match leaf {
        Symbol::Number(number) => vec![*number],
        Symbol::Text(text) => text.split(|c: char| !c.is_ascii_digit() && c != '-').flat_map(str::parse).collect(),
        _ => Vec::new(),
    };
    let mut numbers = leaves.iter().flat_map(numbers);
    numbers.next().zip(numbers.next())
}

pub(super) fn pair(container: &str) -> Term {
    Term::Container(container.into(), vec![Term::Position(Axis::Rows), Term::Position(Axis::Columns)])
}
