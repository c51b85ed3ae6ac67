//! Collects the edits for one source.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::edit::{Edit, Splice};
use super::variables::Variables;
use crate::classroom::grade::source::{Source, ancestors, is_function, line_of};

/// A slip that is made in more places than this is not mended in all of them at once.
const MAX_REPEATS: usize = 10;

pub(super) struct Editor<'a> {
    pub(super) source: &'a Source,
    pub(super) all: &'a [Source],
    pub(super) variables: Variables,
    /// The names of the program's own functions.
    pub(super) functions: Vec<&'a str>,
    /// One use of each name in each kind of place.
    pub(super) names: Vec<Node<'a>>,
    /// Each literal of one character, once.
    pub(super) letters: BTreeSet<&'a str>,
    /// Whether the edits that are being added are about arrays.
    pub(super) is_about_arrays: bool,
    edits: Vec<Edit>,
    /// The edits that do the same, by their function and what they do.
    families: BTreeMap<(usize, String), Vec<usize>>,
}

pub(super) fn before(node: Node<'_>, text: impl Into<String>) -> Splice {
    (node.start_byte()..node.start_byte(), text.into())
}

pub(super) fn after(node: Node<'_>, text: impl Into<String>) -> Splice {
    (node.end_byte()..node.end_byte(), text.into())
}

pub(super) fn is_letter(source: &Source, node: Node<'_>) -> bool {
    ["character_literal", "string", "string_literal"].contains(&node.kind()) && source.of(node).chars().count() == 3
}

pub(super) fn function_of(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|outer| is_function(*outer))
}

impl<'a> Editor<'a> {
    pub(super) fn new(source: &'a Source, all: &'a [Source]) -> Self {
        let defined = |source: &'a Source| {
            source.nodes().into_iter().filter(|node| is_function(*node)).map(|node| source.field(node, "name"))
        };
        let (mut names, mut seen) = (source.nodes(), FxHashSet::default());
        names.retain(|&name| {
            name.kind() == "identifier"
                && seen.insert((
                    source.of(name),
                    name.parent().map(|parent| (parent.kind_id(), source.field(parent, "object"))),
                ))
        });
        let letters =
            source.nodes().into_iter().filter(|node| is_letter(source, *node)).map(|node| source.of(node)).collect();
        let (variables, functions) = (Variables::of(source, all), all.iter().flat_map(defined).collect());
        Self {
            source,
            all,
            variables,
            functions,
            names,
            letters,
            is_about_arrays: false,
            edits: Vec::new(),
            families: BTreeMap::new(),
        }
    }

    pub(super) fn text(&self, node: Node<'_>) -> &'a str {
        self.source.of(node)
    }

    pub(super) fn pick<T>(&self, java: T, python: T) -> T {
        if self.source.is_java() { java } else { python }
    }

    pub(super) fn add(&mut self, cost: u32, anchor: Node<'_>, splices: impl Into<Vec<Splice>>) {
        let mut splices = splices.into();
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        let is_about_arrays = self.is_about_arrays;
        self.edits.push(Edit { splices, anchor: anchor.byte_range(), line: line_of(anchor), cost, is_about_arrays });
    }

    /// For a slip that is often repeated. Edits of one `family` are also tried together.
    pub(super) fn add_to(&mut self, family: String, cost: u32, anchor: Node<'_>, splices: impl Into<Vec<Splice>>) {
        let function = function_of(anchor).map_or(0, |function| function.start_byte());
        self.families.entry((function, family)).or_default().push(self.edits.len());
        self.add(cost, anchor, splices);
    }

    pub(super) fn replace(&mut self, cost: u32, node: Node<'_>, new: &str) {
        if self.text(node) != new {
            self.add_to(format!("{} {new}", self.text(node)), cost, node, [(node.byte_range(), new.to_owned())]);
        }
    }

    pub(super) fn wrap(&mut self, cost: u32, node: Node<'_>, opening: &str, closing: &str) {
        self.add_to(format!("{opening}…{closing}"), cost, node, [before(node, opening), after(node, closing)]);
    }

    pub(super) fn swap(&mut self, cost: u32, first: Node<'_>, second: Node<'_>) {
        let (a, b) = (self.text(first), self.text(second));
        if a != b {
            self.add_to(
                format!("{a} with {b}"),
                cost,
                first,
                [(first.byte_range(), b.to_owned()), (second.byte_range(), a.to_owned())],
            );
        }
    }

    /// The cheapest first. A repeated slip is mended on a whole line, in a whole function, and in any two places in a row.
    pub(super) fn finish(mut self) -> Vec<Edit> {
        for family in self.families.values() {
            let lines = family.chunk_by(|&a, &b| self.edits[a].line == self.edits[b].line);
            let groups: Vec<(&[usize], u32)> = lines
                .chain([&family[..]])
                .map(|group| (group, 2))
                .chain(family.windows(2).map(|pair| (pair, 3)))
                .collect();
            for (group, extra) in groups.into_iter().filter(|(group, _)| (2..=MAX_REPEATS).contains(&group.len())) {
                let mut together = self.edits[group[0]].clone();
                for other in group[1..].iter().map(|&index| &self.edits[index]) {
                    if !together.conflicts_with(other) {
                        together.splices.extend(other.splices.iter().cloned());
                        together.cost = together.cost.max(other.cost);
                    }
                }
                together.splices.sort_by_key(|(range, _)| (range.start, range.end));
                self.edits.push(Edit { cost: together.cost + extra, ..together });
            }
        }
        self.edits.sort_by_key(|edit| edit.cost);
        let mut seen = FxHashSet::default();
        self.edits.retain(|edit| seen.insert(edit.splices.clone()));
        self.edits
    }
}
