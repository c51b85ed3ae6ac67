//! Edits that add a statement which is often forgotten.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::editor::{Editor, after, before, function_of};
use super::layout::{body, is_jump, statements};
use super::variables::{Home, NUMBER, Role, Variable};
use crate::classroom::grade::source::cells::Cell;
use crate::classroom::grade::source::rules::is_number;
use crate::classroom::grade::source::{descendants, is_block, is_function, is_loop, is_while, parts};

impl Editor<'_> {
    /// Those that are in scope at the end of `node`, and that it mentions.
    fn mentioned(&self, node: Node<'_>) -> Vec<Variable> {
        let words: BTreeSet<&str> = descendants(node).into_iter().map(|part| self.text(part)).collect();
        self.variables
            .at(node.end_byte().saturating_sub(1))
            .into_iter()
            .filter(|one| words.contains(one.name.as_str()))
            .collect()
    }

    /// At the end of a function, or in a constructor.
    pub(super) fn add_statements(&mut self, function: Node<'_>) {
        let Some(block) = function.child_by_field_name("body") else { return };
        let mut endings = Vec::new();
        let name = self.source.field(function, "name");
        if function.kind() == "constructor_declaration" || name == "__init__" {
            for (cost, code) in self.initialisations(function) {
                endings.push((cost, code.clone()));
                if let Some(&first) = statements(block).first() {
                    self.add(cost, first, [self.put_before(first, &self.statement(&code))]);
                }
            }
        }
        let last = statements(block).last().copied();
        if !self.source.is_java() && last.is_some_and(|last| !is_jump(last)) {
            let results =
                self.mentioned(function).into_iter().filter(|one| self.variables.role(&one.name) != Role::Index);
            endings.extend(results.map(|result| (3, format!("return {}", result.name))));
        }
        for other in self
            .source
            .nodes()
            .into_iter()
            .filter(|other| is_function(*other) && other.kind() == function.kind() && *other != function)
        {
            let (parameters, name) = (self.source.field(other, "parameters"), self.source.field(other, "name"));
            let owner = if parameters == "(self)" { "self." } else { "" };
            if ["()", "(self)"].contains(&parameters)
                && ["", "void"].contains(&self.source.field(other, "type"))
                && other.kind() != "constructor_declaration"
            {
                endings.push((4, format!("{owner}{name}()")));
            }
        }
        for (cost, code) in endings {
            if let Some(splice) = self.put_last(block, &self.statement(&code)) {
                self.add(cost, last.unwrap_or(block.child(0).unwrap_or(block)), [splice]);
            }
        }
        self.add_global(function);
    }

    /// The ways in which a field may get its value from a parameter.
    fn initialisations(&self, constructor: Node<'_>) -> Vec<(u32, String)> {
        let inside = constructor.end_byte() - 1;
        let parameters: Vec<Variable> =
            self.variables.at(inside).into_iter().filter(|one| one.home == Home::Parameter).collect();
        let mut found = Vec::new();
        for (field, parameter) in
            self.variables.fields(inside).iter().flat_map(|field| parameters.iter().map(move |one| (field, one)))
        {
            let (from, cell) = (&parameter.name, field.kind.trim_end_matches("[]"));
            let [rows, columns] = if parameter.is_board() { self.lengths(from) } else { [from.clone(), from.clone()] };
            let value = match (field.kind == parameter.kind, field.kind.as_str()) {
                (true, NUMBER) => from.clone(),
                (false, NUMBER) if parameter.is_board() => rows,
                _ if field.is_board() && self.source.is_java() => format!("new {cell}[{rows}][{columns}]"),
                _ => continue,
            };
            let owner = if parameters.iter().any(|one| one.name == field.name) { "this." } else { "" };
            found.push((1, format!("{owner}{} = {value}", field.name)));
            found.extend(
                (field.is_board() && field.kind == parameter.kind)
                    .then(|| (3, format!("{owner}{} = {from}", field.name))),
            );
        }

        found
    }

    /// A Python function may mean to set a global.
    fn add_global(&mut self, function: Node<'_>) {
        let Some(&first) = body(function).first().filter(|_| !self.source.is_java()) else { return };
        let globals = self.variables.fields(0);
        for local in self
            .mentioned(function)
            .iter()
            .filter(|one| one.home == Home::Local && globals.iter().any(|global| global.name == one.name))
        {
            self.add(2, first, [self.put_before(first, &format!("global {}", local.name))]);
        }
    }

    pub(super) fn extend_statement(&mut self, statement: Node<'_>) {
        if is_loop(statement) {
            self.extend_loop(statement);
        }
        if statement.kind() == "if_statement" {
            self.add_else(statement);
        }
        let is_last_in_case = statement.parent().is_some_and(|group| {
            group.kind().starts_with("switch_block") && statements(group).last() == Some(&statement)
        });
        if is_last_in_case && !is_jump(statement) {
            self.add(1, statement, [self.put_after(statement, "break;")]);
        }
        // What it works out is thrown away.
        if let Some(value) = statement.named_child(0).filter(|_| statement.kind() == "expression_statement") {
            let is_value = ["call", "method_invocation", "binary_operator"].contains(&value.kind());
            let kept = self
                .mentioned(value)
                .into_iter()
                .filter(|one| is_value && (one.kind != NUMBER || value.kind() == "binary_operator"));
            for variable in kept.collect::<Vec<_>>() {
                self.add(3, statement, [before(statement, format!("{} = ", variable.name))]);
            }
        }
    }

    /// A counter may need to begin again, to go on, or to leave the cell itself out.
    fn extend_loop(&mut self, statement: Node<'_>) {
        let tested =
            statement.child_by_field_name("condition").filter(|_| is_while(statement)).map(|test| self.mentioned(test));
        let is_in_block = statement.parent().is_some_and(is_block);
        for counter in tested.iter().flatten().filter(|one| one.kind == NUMBER) {
            let name = &counter.name;
            for change in self.pick(["++", "--"], [" += 1", " -= 1"]) {
                let splice = statement
                    .child_by_field_name("body")
                    .and_then(|block| self.put_last(block, &self.statement(&format!("{name}{change}"))));
                self.add(2, statement, Vec::from_iter(splice));
            }
            if is_in_block {
                self.add(3, statement, [self.put_before(statement, &self.statement(&format!("{name} = 0")))]);
            }
        }
        let visible = self.variables.at(statement.start_byte());
        let is_count = |one: &Variable| {
            one.kind == NUMBER
                && self.variables.role(&one.name) == Role::Count
                && visible.iter().any(|outer| outer.name == one.name)
        };
        for count in self.mentioned(statement).into_iter().filter(is_count).collect::<Vec<_>>() {
            let reset = self.statement(&format!("{} = 0", count.name));
            if let Some(&first) = body(statement).first() {
                self.add(2, first, [self.put_before(first, &reset)]);
            }
            if is_in_block {
                self.add(3, statement, [self.put_before(statement, &reset)]);
                for code in self.subtractions(statement, &count.name) {
                    self.add(3, statement, [self.put_after(statement, &code)]);
                }
            }
        }
    }

    /// Statements that take the cell itself from a count which the loop `counting` has made.
    fn subtractions(&self, counting: Node<'_>, count: &str) -> Vec<String> {
        let Some(read) = Cell::all_in(self.source, counting).into_iter().next() else { return Vec::new() };
        let is_place = |one: &Variable| {
            one.kind == NUMBER && (one.home == Home::Parameter || self.variables.role(&one.name) == Role::Index)
        };
        let visible = self.variables.at(counting.start_byte());
        let places: Vec<Variable> = self
            .mentioned(counting)
            .into_iter()
            .filter(|one| is_place(one) && visible.iter().any(|outer| outer.name == one.name))
            .collect();
        let is_truth = self
            .variables
            .named(self.text(read.array), counting.start_byte())
            .is_some_and(|array| array.kind.starts_with("boolean"));
        let pairs = places
            .iter()
            .flat_map(|row| places.iter().map(move |column| (&row.name, &column.name)))
            .filter(|(row, column)| row != column);
        let cells = pairs.map(|(row, column)| format!("{}[{row}][{column}]", self.text(read.array)));
        cells
            .map(|cell| {
                if is_truth { format!("if ({cell}) {count}--;") } else { self.statement(&format!("{count} -= {cell}")) }
            })
            .collect()
    }

    /// Where an `if` sets a cell and has no `else`, that sets it to the other state, or to the one that it had.
    fn add_else(&mut self, statement: Node<'_>) {
        let branches = parts(statement);
        let has_else = branches.iter().any(|part| part.kind() == "else_clause")
            || self.source.is_java() && statement.child_by_field_name("alternative").is_some();
        let last = branches
            .iter()
            .rev()
            .find(|part| part.kind() == "elif_clause")
            .unwrap_or(&statement)
            .child_by_field_name("consequence");
        let Some(last) = last.filter(|_| !has_else) else { return };
        let Some(&setting) =
            statements(last).first().or(Some(&last)).filter(|one| one.kind() == "expression_statement")
        else {
            return;
        };
        let is_state = |node: &Node<'_>| is_number(*node) || ["true", "false"].contains(&node.kind());
        let Some(state) =
            descendants(setting).into_iter().rfind(is_state).filter(|state| state.end_byte() + 2 >= setting.end_byte())
        else {
            return;
        };
        let pair = if is_number(state) { ["0", "1"] } else { self.pick(["false", "true"], ["False", "True"]) };
        let cells = function_of(statement).map(|function| Cell::all_in(self.source, function)).unwrap_or_default();
        let olds: BTreeSet<&str> =
            cells.iter().filter(|cell| !cell.is_written()).map(|cell| self.text(cell.whole)).collect();
        for (value, cost) in
            pair.into_iter().map(|value| (value, 2)).chain(olds.into_iter().take(4).map(|old| (old, 3)))
        {
            let code = [
                &self.source.text[setting.start_byte()..state.start_byte()],
                value,
                &self.source.text[state.end_byte()..setting.end_byte()],
            ]
            .concat();
            let splice = match (self.source.is_java(), is_block(last)) {
                (true, true) => after(
                    statement,
                    format!(" else {{{line}{}{code}{line}}}", self.level(), line = self.new_line(statement)),
                ),
                (true, false) => after(statement, format!("{}else {code}", self.new_line(statement))),
                _ => self.put_after(statement, &format!("else:\n{}{code}", self.level())),
            };
            self.is_about_arrays = true;
            self.add(cost, setting, [before(statement, ""), splice]);
            self.is_about_arrays = false;
        }
    }
}
