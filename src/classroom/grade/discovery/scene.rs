//! What a program's data holds after some calls: its objects, its plain values, and the places that could be boards.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashSet, FxHasher};

use super::hints::{is_like_a_board, is_like_a_spare};
use super::{Calls, Layout, Place};
use crate::classroom::grade::harness::{Data, Key, Path, Symbol, Type};
use crate::classroom::grade::question::Size;
use crate::classroom::grade::source::Mentions;

/// A list that is no longer than this may be a pair of boards, or a cell's several values.
const SHORT: usize = 4;
const MIN_SIDE: usize = 4;
const MAX_CELLS: usize = 300_000;
const MAX_SITES: usize = 16;

#[derive(Default)]
pub(in crate::classroom::grade) struct Scene {
    /// The likeliest first.
    pub(in crate::classroom::grade) sites: Vec<Site>,
    /// Each with its class. Lists are among them.
    pub(super) objects: Vec<(Path, String)>,
    pub(super) values: Vec<(Path, Symbol)>,
    /// The Python file that it began with.
    pub(super) file: Option<Key>,
    /// It differs if the data has another shape.
    pub(super) shape: u64,
}

/// A place, with what was seen there.
#[derive(Clone)]
pub(in crate::classroom::grade) struct Site {
    pub(in crate::classroom::grade) place: Place,
    /// A set of places has none.
    pub(in crate::classroom::grade) size: Option<Size>,
    pub(in crate::classroom::grade) samples: Vec<Symbol>,
    /// Less for a likelier one.
    pub(super) cost: u32,
}

struct Walk<'a> {
    scene: Scene,
    calls: &'a Calls<'a>,
    told: Size,
    seen: FxHashSet<u32>,
}

impl Scene {
    pub(in crate::classroom::grade) fn new(dump: &Data, told: Size, calls: &Calls<'_>) -> Self {
        let mut walk = Walk { scene: Self::default(), calls, told, seen: FxHashSet::default() };
        // Level by level, so that whatever can be reached in two ways is known by the shorter.
        let mut level = vec![(Path::new(), dump, None)];
        while !level.is_empty() {
            level = level.into_iter().flat_map(|(path, data, declared)| walk.visit(path, data, declared)).collect();
        }
        let mut hasher = FxHasher::default();
        hash_shape(dump, &mut hasher);
        walk.scene.shape = hasher.finish();
        walk.scene.sites.sort_by_key(|site| site.cost);
        walk.scene.sites.truncate(MAX_SITES);
        walk.scene
    }

    /// The plain values whose names occur in `reach`.
    pub(super) fn mentioned<'a>(&'a self, reach: &'a Mentions) -> impl Iterator<Item = &'a (Path, Symbol)> {
        self.values.iter().filter(|(path, _)| last_name(path).is_some_and(|name| reach.words.contains(name)))
    }
}

/// As the source has it. Python stores `__grid` as `_Board__grid`.
pub(super) fn last_name(path: &[Key]) -> Option<&str> {
    let Key::Name(name) = path.last()? else { return None };
    Some(name.find("__").filter(|_| name.starts_with('_')).map_or(name, |start| &name[start..]))
}

fn hash_shape(data: &Data, hasher: &mut FxHasher) {
    match data {
        Data::List { length, items, .. } => {
            length.hash(hasher);
            items.iter().take(1).for_each(|item| hash_shape(item, hasher));
        }
        Data::Object { class, fields, .. } => {
            class.hash(hasher);
            for (name, data, _) in
                fields.iter().filter(|(name, data, _)| !name.starts_with('$') || !matches!(data, Data::Plain(_)))
            {
                name.hash(hasher);
                hash_shape(data, hasher);
            }
        }
        Data::Plain(value) => value.is_null().hash(hasher),
    }
}

fn joined(path: &[Key], key: Key) -> Path {
    [path, &[key]].concat()
}

impl<'a> Walk<'a> {
    /// Gives what lies one level within.
    fn visit<'d>(
        &mut self,
        path: Path,
        data: &'d Data,
        declared: Option<&Type>,
    ) -> Vec<(Path, &'d Data, Option<&'d Type>)> {
        match data {
            Data::Object { id, class, fields } if self.is_new(*id, fields.is_empty(), &path) => {
                self.scene.objects.push((path.clone(), class.clone()));
                fields
                    .iter()
                    .map(|(name, data, declared)| (joined(&path, name.as_str().into()), data, declared.as_ref()))
                    .collect()
            }
            Data::List { id, class, length, items } if self.is_new(*id, items.is_empty() && *length > 0, &path) => {
                self.scene.objects.push((path.clone(), class.clone()));
                self.within(&path, &[data], &[]);
                for (item, cost) in self.calls.items_like(class, items.first(), declared) {
                    let place = Place { path: path.clone(), layout: Layout::Places(item.0, Arc::new(item.1)) };
                    self.add(place, None, Vec::new(), cost + u32::from(*length == 0));
                }
                let parts =
                    items.iter().enumerate().filter(|(_, item)| *length <= SHORT && !matches!(item, Data::Plain(_)));
                parts.map(|(index, item)| (joined(&path, Key::Index(index)), item, None)).collect()
            }
            Data::Plain(value) => {
                self.scene.values.push((path, Symbol::of(value)));
                Vec::new()
            }
            _ => Vec::new(),
        }
    }

    /// An object that is shown twice may be closed in one place.
    fn is_new(&mut self, id: u32, is_closed: bool, path: &[Key]) -> bool {
        if is_closed { !self.seen.contains(&id) && !path.is_empty() } else { self.seen.insert(id) }
    }

    /// Looks for cells among `all`, which are what was seen at `path`. `lengths` are those of the lists on the way.
    fn within(&mut self, path: &[Key], all: &[&Data], lengths: &[usize]) {
        let Some(first) = all.iter().find(|data| data.symbol() != Symbol::Nothing).or(all.first()) else { return };
        let length_of = |data: &Data| match (data, data.symbol()) {
            (Data::List { length, .. }, _) => Some(*length),
            (_, Symbol::Text(text)) if lengths.len() == 1 => Some(text.chars().count()),
            _ => None,
        };
        let row = length_of(first)
            .filter(|&length| length >= MIN_SIDE && all.iter().all(|data| length_of(data) == Some(length)));
        let items = |data: &&Data| match (data, data.symbol()) {
            (Data::List { items, .. }, _) => items.clone(),
            (_, Symbol::Text(text)) => text.chars().map(|c| Data::Plain(self.calls.letter(c).value())).collect(),
            _ => Vec::new(),
        };
        match (first, row) {
            (_, Some(length)) if lengths.len() < 2 => {
                let items: Vec<Data> = all.iter().flat_map(items).collect();
                self.within(&joined(path, Key::Each), &Vec::from_iter(&items), &[lengths, &[length]].concat());
            }
            (Data::List { length: ..=SHORT, items: first, .. }, _) if !lengths.is_empty() => {
                let columns: Vec<Vec<Data>> = all.iter().map(items).collect();
                for index in (0..first.len()).filter(|&index| matches!(first[index], Data::Plain(_))) {
                    let column = Vec::from_iter(columns.iter().filter_map(|items| items.get(index)));
                    self.within(&joined(path, Key::Index(index)), &column, lengths);
                }
            }
            (Data::List { .. }, _) => {}
            (Data::Object { class, fields, .. }, _) => {
                for (name, ..) in fields.iter().filter(|(name, ..)| name != "key") {
                    let of = |data: &&'_ Data| match data {
                        Data::Object { fields, .. } => {
                            fields.iter().find(|field| field.0 == *name).map(|field| field.1.clone())
                        }
                        _ => None,
                    };
                    let parts: Vec<Data> = all.iter().filter_map(of).collect();
                    self.within(&joined(path, name.as_str().into()), &Vec::from_iter(&parts), lengths);
                }
                if self.calls.siblings(class).len() > 1 || all.iter().any(|data| data.symbol() == Symbol::Nothing) {
                    self.add_cells(path, all, lengths, 1);
                }
            }
            (Data::Plain(_), _) => self.add_cells(path, all, lengths, 0),
        }
    }

    fn add_cells(&mut self, path: &[Key], all: &[&Data], lengths: &[usize], cost: u32) {
        let mut samples: Vec<Symbol> = Vec::new();
        for symbol in all.iter().map(|data| data.symbol()) {
            samples.extend((!samples.contains(&symbol)).then_some(symbol));
        }
        let is_part = path.last() != Some(&Key::Each);
        // Such as a cell's own row.
        if samples.len() > 3 && is_part {
            return;
        }
        let doubt = match samples.first() {
            Some(Symbol::Truth(_) | Symbol::Constant(..) | Symbol::Instance(_)) => 0,
            Some(Symbol::Number(0 | 1)) => u32::from(is_part),
            Some(Symbol::Nothing | Symbol::Other) => 5,
            _ => 3 * u32::from(is_part),
        };
        let layouts = match *lengths {
            [rows, columns] => vec![(Layout::Rows, (rows, columns))],
            [length] => self
                .widths(length)
                .into_iter()
                .map(|(width, columns)| (Layout::Flat(width), (length / columns, columns)))
                .collect(),
            _ => Vec::new(),
        };
        for (index, (layout, size)) in (0..).zip(layouts).filter(|(_, (_, size))| size.0 * size.1 <= MAX_CELLS) {
            let cost = cost + doubt + index + u32::from(layout != Layout::Rows) + u32::from(samples.len() > 2);
            self.add(Place { path: path.to_vec(), layout }, Some(size), samples.clone(), cost);
        }
    }

    /// How a flat array could be cut into rows: as the program was told, as a square, or by a number in its source.
    fn widths(&self, length: usize) -> Vec<(Option<usize>, usize)> {
        if let Some(ring) = (0..3).find(|ring| (self.told.0 + ring) * (self.told.1 + ring) == length) {
            return vec![(None, self.told.1 + ring)];
        }
        let written = self.calls.outline.whole.numbers.iter().filter_map(|&number| usize::try_from(number).ok());
        let fits = |&width: &usize| width >= MIN_SIDE && length.is_multiple_of(width) && length / width >= MIN_SIDE;
        let mut widths: Vec<usize> = written.filter(fits).flat_map(|width| [width, length / width]).collect();
        widths.extend(Some(length.isqrt()).filter(|side| side * side == length && fits(side)));
        widths.sort_by_key(|&width| (width.abs_diff(length / width), width));
        widths.dedup();
        widths.into_iter().take(5).map(|width| (Some(width), width)).collect()
    }

    fn add(&mut self, place: Place, size: Option<Size>, samples: Vec<Symbol>, cost: u32) {
        let names: Vec<&str> = (1..=place.path.len()).filter_map(|end| last_name(&place.path[..end])).collect();
        let is_spare = names.iter().skip(1).any(|name| is_like_a_spare(name));
        let is_unlikely = place.name().is_some_and(|name| !is_like_a_board(&name));
        let cost = cost + u32::from(is_spare) + u32::from(is_unlikely) * if size.is_some() { 1 } else { 2 };
        self.scene.sites.push(Site { place, size, samples, cost });
    }
}
