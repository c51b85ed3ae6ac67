//! Edits to names: another that is in scope, the same one more or less, or a method's own name.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use super::editor::{Editor, before, function_of};
use super::variables::{Home, NUMBER, Role};
use crate::classroom::grade::source::cells::{Cell, is_target};
use crate::classroom::grade::source::rules::{is_comparison, is_number};
use crate::classroom::grade::source::{ancestors, is_field_of, is_function, is_statement, line_of, parts};

const OPPOSITES: [[&str; 2]; 5] =
    [["max", "min"], ["any", "all"], ["append", "extend"], ["add", "remove"], ["union", "intersection"]];

/// Names that are known without their module, each with the statement that imports it.
const IMPORTS: [(&str, &str); 7] = [
    ("np", "import numpy as np"),
    ("deepcopy", "from copy import deepcopy"),
    ("product", "from itertools import product"),
    ("Counter", "from collections import Counter"),
    ("defaultdict", "from collections import defaultdict"),
    ("convolve2d", "from scipy.signal import convolve2d"),
    ("List", "from typing import List"),
];

pub(super) fn is_misspelling(name: &str, other: &str) -> bool {
    name != other
        && name.len() > 2
        && strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase()) <= 1 + name.len() / 6
}

impl Editor<'_> {
    /// The type of the variable or length that `node` stands for, where it is used and not declared.
    fn kind_of(&self, node: Node<'_>) -> Option<String> {
        let text = self.text(node);
        let is_declared = ["name", "field", "attribute"].iter().any(|field| is_field_of(node, field))
            || node.parent()?.kind().contains("parameter");
        match node.kind() {
            _ if is_declared => None,
            "field_access" if text.ends_with(".length") => Some(NUMBER.into()),
            "call" if self.source.field(node, "function") == "len" => Some(NUMBER.into()),
            "identifier" | "field_access" | "attribute" => {
                Some(self.variables.named(text, node.start_byte())?.kind.clone())
            }
            _ => None,
        }
    }

    /// The numbers of rows and of columns of a board.
    pub(super) fn lengths(&self, board: &str) -> [String; 2] {
        self.pick(
            [format!("{board}.length"), format!("{board}[0].length")],
            [format!("len({board})"), format!("len({board}[0])")],
        )
    }

    pub(super) fn change_name(&mut self, node: Node<'_>) {
        let Some(kind) = self.kind_of(node) else { return self.change_member(node) };
        let (text, parent) = (self.text(node), node.parent().unwrap_or(node));
        let role = self.variables.role(text);
        let is_measured = kind != NUMBER
            && (self.text(parent).ends_with(".length")
                || self.text(parent.parent().unwrap_or(parent)).starts_with("len("));
        let near = function_of(node).map_or(&self.source.text[..], |function| self.text(function));
        self.is_about_arrays = kind.contains("[]");
        for other in self.variables.at(node.start_byte()) {
            let distance = u32::from(!near.contains(&other.name))
                + 2 * u32::from(is_target(node) && kind == NUMBER || is_measured);
            if other.kind == kind || !self.source.is_java() && kind.starts_with("[]") && other.kind.starts_with("[]") {
                let is_alike = other.kind == kind && self.variables.role(&other.name) == role;
                self.replace(distance + if is_alike { 2 } else { 5 }, node, &other.name);
            } else if kind == NUMBER
                && role == Role::Other
                && other.is_board()
                && near.contains(&other.name)
                && !is_target(node)
            {
                let cost = if text.contains(&other.name) { 2 } else { 6 };
                self.lengths(&other.name).iter().for_each(|length| self.replace(cost, node, length));
            }
        }
        let is_shadowing = self.variables.named(text, node.start_byte()).is_some_and(|own| own.home != Home::Field);
        let field = format!("{}.{text}", self.pick("this", "self"));
        if is_shadowing && self.variables.named(&field, node.start_byte()).is_some() {
            self.replace(if is_target(node) { 1 } else { 4 }, node, &field);
        }
        self.is_about_arrays = false;
        if kind == NUMBER && !is_target(node) && !parent.kind().starts_with("for_") {
            self.shift(node, role);
        }
    }

    /// A sum of neighbours that has one cell twice was copied, and not changed. One of the two takes an index of another cell.
    pub(super) fn vary_repeated_cell(&mut self, statement: Node<'_>) {
        let mut cells = Cell::all_in(self.source, statement);
        cells.retain(|cell| ancestors(cell.whole).find(|outer| is_statement(*outer)) == Some(statement));
        let is_repeated =
            |cell: &&Cell<'_>| cells.iter().filter(|other| self.text(other.whole) == self.text(cell.whole)).count() > 1;
        let repeated: Vec<Cell<'_>> = cells.iter().filter(|_| cells.len() >= 8).filter(is_repeated).copied().collect();
        let rows: BTreeSet<&str> = cells.iter().map(|cell| self.text(cell.row)).collect();
        let columns: BTreeSet<&str> = cells.iter().map(|cell| self.text(cell.column)).collect();
        for cell in repeated {
            for (index, others) in [(cell.row, &rows), (cell.column, &columns)] {
                for other in others {
                    self.replace(0, index, other);
                }
            }
        }
    }

    /// By one, unless another edit comes to the same.
    fn shift(&mut self, node: Node<'_>, role: Role) {
        let Some(parent) = node.parent() else { return };
        let operator = self.source.field(parent, "operator");
        let beside_number = parts(parent).into_iter().any(is_number);
        let is_compared = is_comparison(self.source, parent);
        if beside_number && (["+", "-"].contains(&operator) || is_compared && role != Role::Other) {
            return;
        }
        let needs_brackets =
            ["*", "/", "//", "%", "-"].contains(&operator) && !(operator == "-" && is_field_of(node, "left"));
        let (opening, closing) = if needs_brackets { ("(", ")") } else { ("", "") };
        let cost = if is_compared && role == Role::Index || role == Role::Count || needs_brackets { 4 } else { 2 };
        for (change, extra) in [("- 1", 0), ("+ 1", 0), ("+ 2", 4), ("- 2", 5)] {
            self.wrap(cost + extra, node, opening, &format!(" {change}{closing}"));
        }
        self.replace(7, node, "0");
        self.replace(8, node, "1");
    }

    /// A name that is no variable here: a function, a field of another object, a constant, or a misspelling.
    fn change_member(&mut self, node: Node<'_>) {
        let (name, Some(parent)) = (self.text(node), node.parent()) else { return };
        if node.kind() != "identifier"
            || is_function(parent)
            || is_field_of(node, "name") && parent.kind() != "method_invocation"
        {
            return;
        }
        for pair in OPPOSITES.iter().filter(|pair| pair.contains(&name)) {
            self.replace(3, node, pair[usize::from(pair[0] == name)]);
        }
        let place = |node: Node<'_>| {
            ["field", "attribute", "name", "function"].into_iter().find(|field| is_field_of(node, field))
        };
        let arguments = |node: Node<'_>| {
            let callee = node.parent().filter(|parent| parent.kind() == "attribute").unwrap_or(node);
            callee.next_named_sibling().filter(|list| list.kind() == "argument_list").map(|list| parts(list).len())
        };
        let owner = |node: Node<'_>| node.parent().map(|parent| self.source.field(parent, "object"));
        let mut others = BTreeMap::new();
        let is_rare = !self.source.is_java() && self.source.text.matches(name).count() <= 2;
        let is_worth_it = is_rare || place(node).is_some() && name != "length";
        for &other in self.names.iter().filter(|_| is_worth_it) {
            let is_alike = place(node).is_some()
                && place(other) == place(node)
                && owner(other) == owner(node)
                && arguments(other) == arguments(node);
            if is_rare && is_misspelling(name, self.text(other)) {
                others.insert(self.text(other), 2);
            } else if is_alike
                && (arguments(node).is_none() || self.is_defined(name) && self.is_defined(self.text(other)))
            {
                others.entry(self.text(other)).or_insert(4);
            }
        }
        for (other, cost) in others {
            self.replace(cost, node, other);
        }
        if !self.source.is_java() && place(node) != Some("attribute") && !self.is_defined(name) {
            self.define(node);
        }
    }

    fn is_defined(&self, function: &str) -> bool {
        self.functions.contains(&function)
    }

    /// A Python name may lack its import, or its `self.`.
    fn define(&mut self, node: Node<'_>) {
        let name = self.text(node);
        if self.source.text.contains(&format!("self.{name}")) {
            self.add_to(format!("self.{name}"), 1, node, [before(node, "self.")]);
        }
        let is_imported = self
            .source
            .text
            .lines()
            .any(|line| line.contains("import ") && line.split([' ', ',', '.']).any(|word| word == name));
        let known = IMPORTS.iter().find(|(known, _)| *known == name).map(|(_, import)| (*import).to_owned());
        let import =
            known.or_else(|| (is_field_of(node, "object") && name != "self").then(|| format!("import {name}")));
        let first = self
            .source
            .root()
            .map(parts)
            .unwrap_or_default()
            .into_iter()
            .find(|first| first.kind() != "future_import_statement" && !self.text(*first).starts_with(['"', '\'']));
        if let (Some(import), Some(first), false) = (import, first, is_imported) {
            self.add(1, node, [self.put_before(first, &import)]);
        }
    }

    /// A method that was meant to override another may have a name of its own.
    pub(super) fn rename(&mut self, method: Node<'_>) {
        let class = ancestors(method).find(|outer| outer.kind().starts_with("class_d"));
        let extends = class.is_some_and(|class| {
            ["superclass", "superclasses"].iter().any(|field| !self.source.field(class, field).is_empty())
        });
        let Some(name) =
            method.child_by_field_name("name").filter(|_| extends && method.kind() != "constructor_declaration")
        else {
            return;
        };
        let shape = |node: Node<'_>| node.child_by_field_name("parameters").map(|list| parts(list).len());
        let mut others = BTreeSet::new();
        for source in self.all {
            let alike = source
                .nodes()
                .into_iter()
                .filter(|other| other.kind() == method.kind() && shape(*other) == shape(method));
            others.extend(
                alike
                    .filter(|other| source.field(*other, "type") == self.source.field(method, "type"))
                    .map(|other| source.field(other, "name")),
            );
        }
        let text = self.text(name);
        for other in others.into_iter().filter(|other| *other != text && self.source.text.matches(text).count() == 1) {
            self.add(0, name, [(name.byte_range(), other.to_owned())]);
        }
    }

    /// Two numbers change places throughout a line. Two sizes do so throughout a function.
    pub(super) fn exchange_names(&mut self, is_wanted: &dyn Fn(usize) -> bool) {
        let is_use = |node: &Node<'_>| {
            is_wanted(line_of(*node)) && !is_target(*node) && self.kind_of(*node).is_some_and(|kind| kind == NUMBER)
        };
        let uses: Vec<Node<'_>> = self.source.nodes().into_iter().filter(is_use).collect();
        let lines = uses.chunk_by(|a, b| line_of(*a) == line_of(*b)).map(|group| (group, false));
        for (group, is_function) in
            lines.chain(uses.chunk_by(|a, b| function_of(*a) == function_of(*b)).map(|group| (group, true)))
        {
            let names: BTreeSet<&str> = group.iter().map(|node| self.text(*node)).collect();
            for (a, b) in names.iter().flat_map(|a| names.iter().map(move |b| (*a, *b))).filter(|(a, b)| a < b) {
                let role = self.variables.role(a);
                let swapped: Vec<&Node<'_>> = group.iter().filter(|node| [a, b].contains(&self.text(**node))).collect();
                if role == self.variables.role(b) && (role == Role::Other || !is_function) {
                    let other =
                        |node: &&Node<'_>| (node.byte_range(), if self.text(**node) == a { b } else { a }.to_owned());
                    let splices: Vec<_> = swapped.iter().map(other).collect();
                    self.add(if role == Role::Other { 3 } else { 5 }, *swapped[0], splices);
                }
            }
        }
    }
}
