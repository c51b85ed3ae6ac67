//! Boards and cells of the kinds that a program could want to be given.

use std::sync::Arc;

use super::place::{pair, position};
use super::{Axis, Call, Calls, Term};
use crate::classroom::grade::harness::{Class, Data, Kind, Member, MemberKind, Parameter, Symbol, Type};

/// A container's type, and the item that stands in it for a cell.
pub(super) type Item = (String, Term);

fn rows(outer: &str, inner: &str, cell: Term) -> Term {
    Term::Rows(outer.into(), inner.into(), Arc::new(cell))
}

fn entry(container: &str, key: Term, value: Term) -> Term {
    Term::Container(container.into(), vec![key, value])
}

impl Calls<'_> {
    /// The start as a value of a Java type, if that could hold a board.
    pub(in crate::classroom::grade) fn board(&self, wanted: &Type) -> Option<Term> {
        if let Some(cell) = wanted.cell() {
            let row = Term::Container(String::new(), Vec::new());
            let made = if cell.kind == Kind::List { row } else { self.cell_of_type(cell)? };
            return (cell.kind != Kind::List).then(|| rows(&wanted.name, &wanted.of[0].name, made));
        }
        self.item_of_type(wanted).map(|item| Term::Places(wanted.name.clone(), Arc::new(item)))
    }

    fn cell_of_type(&self, cell: &Type) -> Option<Term> {
        let texts = &self.outline.whole.texts;
        let letter = || {
            texts
                .iter()
                .find(|text| super::hints::is_like_dead(text) && text.len() == 1)
                .map_or(".", String::as_str)
                .to_owned()
        };
        Some(match cell.kind {
            Kind::Number | Kind::Decimal => Term::state(Symbol::Number(0), Symbol::Number(1)),
            Kind::Truth => Term::state(Symbol::Truth(false), Symbol::Truth(true)),
            Kind::Letter => Term::Symbol(Symbol::Letter(letter())),
            Kind::Text => Term::Symbol(Symbol::Text(letter())),
            Kind::Class => match self.constants(&cell.name).into_iter().next() {
                Some(constant) => Term::Symbol(constant),
                None => self.concrete(&cell.name).find_map(|class| self.cell(&class.name))?,
            },
            _ => return None,
        })
    }

    /// For a Java collection that could hold places.
    fn item_of_type(&self, container: &Type) -> Option<Term> {
        let item = container.of.first()?;
        let place = match item.kind {
            Kind::Point => pair(&item.name),
            Kind::List if item.of.first()?.kind == Kind::Number => pair(&item.name),
            Kind::Text if container.kind != Kind::List => Term::Spelt(["", ",", ""].map(String::from)),
            Kind::Class => self.concrete(&item.name).find_map(|class| self.place(class))?,
            _ => return None,
        };
        let Some(value) = container.of.get(1) else { return Some(place) };
        Some(entry("java.util.List", place, self.cell_of_type(value)?))
    }

    /// Boards for Python's functions, which do not say what they take. The likeliest come first.
    pub(super) fn untyped_boards(&self, uses_numpy: bool) -> Vec<(Term, u32)> {
        let number = || Term::state(Symbol::Number(0), Symbol::Number(1));
        let mut boards = vec![(rows("list", "list", number()), u32::from(uses_numpy))];
        boards.extend(uses_numpy.then(|| (rows("ndarray", "list", number()), 0)));
        for (index, container) in (2..).zip(["set", "list", "dict"]) {
            boards.push((Term::Container(container.into(), Vec::new()), index));
        }
        let text = Term::Symbol(Symbol::Text(".".into()));
        boards.extend([(rows("list", "list", text.clone()), 3), (rows("list", "str", text), 7)]);
        for class in self.classes.iter().filter(|class| class.name.contains(':')).take(12) {
            let constant = self.constants(&class.name).into_iter().next().map(Term::Symbol);
            let cost = if class.name.to_lowercase().contains("cell") { 3 } else { 9 };
            boards.extend(constant.or_else(|| self.cell(&class.name)).map(|cell| (rows("list", "list", cell), cost)));
        }
        boards
    }

    /// The items that a list could hold for its live cells, each with its cost. `sample` is one that it has.
    pub(super) fn items_like(&self, class: &str, sample: Option<&Data>, declared: Option<&Type>) -> Vec<(Item, u32)> {
        if let Some(declared) = declared {
            let item =
                self.item_of_type(declared).filter(|_| sample.is_none_or(|sample| self.item_like(sample).is_some()));
            return Vec::from_iter(item.map(|item| ((declared.name.clone(), item), 1)));
        }
        let is_map = class.contains("dict") || class.contains("Map") || class == "Counter";
        let container = match class {
            _ if self.is_java => class,
            _ if is_map => "dict",
            "set" | "frozenset" => "set",
            "ndarray" => return Vec::new(),
            _ => "list",
        };
        let key = match sample {
            Some(Data::Object { fields, .. }) if is_map => fields.first().map(|field| &field.1),
            sample => sample,
        };
        let places: Vec<(Term, u32)> = match key {
            Some(key) => Vec::from_iter(self.item_like(key).map(|place| (place, 1))),
            None if self.is_java => Vec::new(),
            None => {
                let own = self.classes.iter().filter_map(|class| self.place(class)).take(2).map(|place| (place, 2));
                let spelt = Term::Spelt(["", ",", ""].map(String::from));
                [(pair("tuple"), 1)].into_iter().chain(own).chain([(pair("list"), 3), (spelt, 5)]).collect()
            }
        };
        let values = [Term::number(1), Term::state(Symbol::Number(0), Symbol::Number(1))];
        let pairs = if self.is_java { "java.util.List" } else { "tuple" };
        let items = |(place, cost): (Term, u32)| match is_map {
            true => values.iter().map(|value| (entry(pairs, place.clone(), value.clone()), cost)).collect(),
            false => vec![(place, cost)],
        };
        places.into_iter().flat_map(items).map(|(item, cost)| ((container.to_owned(), item), cost)).collect()
    }

    fn item_like(&self, sample: &Data) -> Option<Term> {
        position(&sample.leaves())?;
        match (sample, sample.symbol()) {
            (Data::List { class, length: 2, .. } | Data::Object { class, .. }, _) => match self.class(class) {
                Some(own) => self.place(own),
                None if class.contains(':') => Some(pair("tuple")),
                None => Some(pair(class)),
            },
            (_, Symbol::Text(text)) => {
                let parts: Vec<&str> = text.split(|c: char| c.is_ascii_digit() || c == '-').collect();
                let between = parts[1..].iter().find(|part| !part.is_empty())?;
                Some(Term::Spelt([parts[0], between, parts.last()?].map(String::from)))
            }
            _ => None,
        }
    }

    /// An object that knows where it is, and is alive if it can be told so.
    fn place(&self, class: &Class) -> Option<Term> {
        let is_placed = |term: &Term| term.has(&|part| *part == Term::Position(Axis::Columns));
        let mut makers: Vec<&Member> = class.members_of(MemberKind::Constructor).collect();
        makers.sort_by_key(|maker| maker.parameters.len());
        let is_small = |maker: &&Member| maker.required() <= 4;
        makers.into_iter().filter(is_small).map(|maker| self.made_cell(class, maker, true, 1)).find(is_placed)
    }

    /// A cell of this class, for the position that is being filled.
    pub(super) fn cell(&self, class: &str) -> Option<Term> {
        let class = self.class(class)?;
        let maker = class.members_of(MemberKind::Constructor).min_by_key(|maker| maker.parameters.len())?;
        Some(self.made_cell(class, maker, false, 1))
    }

    fn made_cell(&self, class: &Class, maker: &Member, is_alive: bool, depth: usize) -> Term {
        let mut axes = [Axis::Rows, Axis::Columns].into_iter().map(Term::Position);
        let count = if is_alive { maker.required().max(maker.parameters.len().min(2)) } else { maker.required() };
        let argument = |Parameter { name, takes, .. }: &Parameter| {
            let is_state = ["live", "state", "stat", "val"].iter().any(|word| name.to_lowercase().contains(word));
            match takes.kind {
                Kind::Truth => Term::Symbol(Symbol::Truth(is_alive)),
                Kind::Number | Kind::Any if is_state || count == 1 && !name.contains("pos") => {
                    Term::number(is_alive.into())
                }
                Kind::Any if name.contains("pos") || name.contains("coord") => pair("tuple"),
                Kind::Number | Kind::Decimal => axes.next().unwrap_or(Term::number(1)),
                Kind::Any => axes.next().unwrap_or_else(|| Term::Anything(Arc::new(Term::number(1)))),
                Kind::Point => pair(&takes.name),
                Kind::Class if depth > 0 => {
                    let constants = self.constants(&takes.name);
                    let sounds_dead = |symbol: &&Symbol| matches!(symbol, Symbol::Constant(_, name) if super::hints::is_like_dead(name));
                    let constant =
                        constants.iter().find(|symbol| sounds_dead(symbol) != is_alive).or(constants.first());
                    let inner = self.concrete(&takes.name).find_map(|class| {
                        let maker = class.members_of(MemberKind::Constructor).find(|maker| maker.required() == 2)?;
                        Some(self.made_cell(class, maker, is_alive, depth - 1))
                    });
                    constant.cloned().map(Term::Symbol).or(inner).unwrap_or(Term::Symbol(Symbol::Nothing))
                }
                _ => Term::Anything(Arc::new(Term::number(1))),
            }
        };
        Call::term(class, maker, None, maker.parameters[..count].iter().map(argument).collect())
    }
}
