//! The variables of a source: where each can be used, what it holds, and what it is for.

use std::ops::Range;

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use crate::classroom::grade::source::cells::{Cell, indexed, is_target};
use crate::classroom::grade::source::{Source, ancestors, descendants, is_field_of, is_function, parts, rules};

/// The kind of all whole numbers. In Python it is that of whatever is not seen to be more.
pub(super) const NUMBER: &str = "int";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Index,
    Count,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Local,
    Parameter,
    /// Or a global.
    Field,
}

#[derive(Clone)]
pub(super) struct Variable {
    /// With `self.`, for a field in Python.
    pub(super) name: String,
    /// Its type. In Python that is `int`, `[]`, `[][]` or `object`.
    pub(super) kind: String,
    pub(super) home: Home,
    scope: Range<usize>,
}

pub(super) struct Variables {
    all: Vec<Variable>,
    indices: FxHashSet<String>,
    counts: FxHashSet<String>,
}

impl Variable {
    pub(super) fn is_board(&self) -> bool {
        self.kind.ends_with("[][]")
    }
}

impl Variables {
    /// `all` are the program's files, from which a Java class may inherit.
    pub(super) fn of(source: &Source, all: &[Source]) -> Self {
        let mut found = if source.is_java() { in_java(source) } else { in_python(source) };
        let is_parent = |other: &&Source| {
            let extended =
                |node: &Node<'_>| source.field(*node, "superclass").rsplit(' ').next().filter(|name| !name.is_empty());
            other.path != source.path
                && source.nodes().iter().filter_map(extended).any(|name| other.text.contains(&format!("class {name}")))
        };
        let inherited = all.iter().filter(is_parent).flat_map(in_java).filter(|one| one.home == Home::Field);
        found.extend(inherited.map(|field| Variable { scope: 0..source.text.len(), ..field }));
        let (mut indices, mut counts) = (FxHashSet::default(), FxHashSet::default());
        counts.extend(rules::comparisons(source).into_iter().map(|(_, count)| count.to_owned()));
        for node in source.nodes() {
            let heads = match node.kind() {
                "for_statement" | "for_in_clause" => {
                    Vec::from_iter(node.child_by_field_name("left").or(node.child_by_field_name("update")))
                }
                _ => indexed(source, node).map(|(_, indices)| indices).unwrap_or_default(),
            };
            // A size is what the remainder is taken by, or what is counted back from.
            let is_first = |name: &Node<'_>| !is_field_of(*name, "right") && !is_field_of(*name, "field");
            let names = heads
                .into_iter()
                .flat_map(descendants)
                .filter(|name| name.kind() == "identifier" && (is_first(name) || is_target(*name)));
            indices.extend(names.map(|name| source.of(name).to_owned()));
            if ["augmented_assignment", "assignment_expression", "update_expression"].contains(&node.kind())
                && source.field(node, "operator") != "="
            {
                counts.extend(
                    node.named_child(0)
                        .filter(|name| name.kind() == "identifier")
                        .map(|name| source.of(name).to_owned()),
                );
            }
        }
        Self { all: found, indices, counts }
    }

    /// Of two with one name, the inner one.
    pub(super) fn at(&self, byte: usize) -> Vec<Variable> {
        let mut visible: Vec<&Variable> = self.all.iter().filter(|one| one.scope.contains(&byte)).collect();
        visible.sort_by_key(|one| one.scope.len());
        let mut seen = FxHashSet::default();
        visible.into_iter().filter(|one| seen.insert(&one.name)).cloned().collect()
    }

    pub(super) fn named(&self, name: &str, byte: usize) -> Option<&Variable> {
        let (bare, is_field) = name.strip_prefix("this.").map_or((name, false), |bare| (bare, true));
        let fits =
            |one: &&Variable| one.name == bare && one.scope.contains(&byte) && (!is_field || one.home == Home::Field);
        self.all.iter().filter(fits).min_by_key(|one| one.scope.len())
    }

    pub(super) fn fields(&self, byte: usize) -> Vec<Variable> {
        self.all.iter().filter(|one| one.home == Home::Field && one.scope.contains(&byte)).cloned().collect()
    }

    pub(super) fn role(&self, name: &str) -> Role {
        match (self.indices.contains(name), self.counts.contains(name)) {
            (true, _) => Role::Index,
            (_, true) => Role::Count,
            _ => Role::Other,
        }
    }
}

fn in_java(source: &Source) -> Vec<Variable> {
    let variable = |node: Node<'_>| {
        let parent = node.parent()?;
        let (typed, home, scope) = match (node.kind(), parent.kind()) {
            ("variable_declarator", "field_declaration") => (parent, Home::Field, 0..source.text.len()),
            ("variable_declarator", _) => (parent, Home::Local, node.end_byte()..parent.parent()?.end_byte()),
            ("formal_parameter", _) => (node, Home::Parameter, parent.parent()?.byte_range()),
            ("enhanced_for_statement", _) => (node, Home::Local, node.child_by_field_name("body")?.byte_range()),
            _ => return None,
        };
        let kind = [source.field(typed, "type"), source.field(node, "dimensions")].concat().replace(' ', "");
        Some(Variable { name: source.field(node, "name").to_owned(), kind, home, scope })
    };
    source.nodes().into_iter().filter_map(variable).collect()
}

fn in_python(source: &Source) -> Vec<Variable> {
    let nodes = source.nodes();
    let kinds = kinds_in_python(source, &nodes);
    let variable = |&node: &Node<'_>| {
        let (name, parent) = (source.of(node), node.parent()?);
        let around = |is_it: &dyn Fn(Node<'_>) -> bool| ancestors(node).find(|outer| is_it(*outer));
        let is_bound = is_target(node) || parent.kind().starts_with("for_") && is_field_of(node, "left");
        let is_parameter = parent.kind() == "parameters"
            || parent.kind().ends_with("_parameter") && parent.named_child(0) == Some(node);
        let (home, scope) = match node.kind() {
            "attribute" if is_bound && source.field(node, "object") == "self" => {
                (Home::Field, around(&|outer| outer.kind() == "class_definition")?.byte_range())
            }
            "identifier" if is_parameter && name != "self" => (Home::Parameter, around(&is_function)?.byte_range()),
            "identifier" if is_bound && name != "_" => {
                match (around(&|outer| outer.kind() == "for_in_clause"), around(&is_function)) {
                    (Some(clause), _) => (Home::Local, clause.parent()?.byte_range()),
                    (_, Some(function)) => (Home::Local, node.start_byte()..function.end_byte()),
                    _ => (Home::Field, 0..source.text.len() + 1),
                }
            }
            _ => return None,
        };
        let kind = kinds.iter().find(|(known, _)| *known == name).map_or(NUMBER, |(_, kind)| kind);
        Some(Variable { name: name.to_owned(), kind: kind.to_owned(), home, scope })
    };
    nodes.iter().filter_map(variable).collect()
}

/// What the use of each name shows it to hold, the most telling use first.
fn kinds_in_python<'a>(source: &'a Source, nodes: &[Node<'_>]) -> Vec<(&'a str, &'static str)> {
    let shown = |&node: &Node<'_>| match (node.kind(), Cell::at(source, node)) {
        (_, Some(cell)) => Some((source.of(cell.array), "[][]")),
        ("subscript", _) => Some((source.field(node, "value"), "[]")),
        ("for_statement" | "for_in_clause", _) => Some((source.field(node, "right"), "[]")),
        ("assignment", _) => {
            let value = source.field(node, "right");
            let kind = if value.starts_with("[[") { "[][]" } else { "[]" };
            (value.starts_with(['[', '{']) || value.starts_with("set(")).then(|| (source.field(node, "left"), kind))
        }
        ("call", _) if source.field(node, "function") == "len" => {
            Some((source.of(*parts(node.child_by_field_name("arguments")?).first()?), "[]"))
        }
        ("attribute", _) => Some((source.field(node, "object"), "object")),
        _ => None,
    };
    let mut kinds: Vec<(&str, &str)> = nodes.iter().filter_map(shown).collect();
    kinds.sort_by_key(|&(_, kind)| ["[][]", "[]", "object"].iter().position(|known| *known == kind));
    for assignment in nodes.iter().filter(|node| node.kind() == "assignment") {
        let [left, right] = ["left", "right"].map(|side| source.field(*assignment, side));
        let is_board = |name: &str| kinds.contains(&(name, "[][]"));
        if is_board(left) || is_board(right) {
            kinds.splice(0..0, [(left, "[][]"), (right, "[][]")]);
        }
    }
    kinds
}
