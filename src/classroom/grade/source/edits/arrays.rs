//! Edits that copy a board, where two names share one or a step needs a second.

use tree_sitter::Node;

use super::editor::{Editor, after, before};
use super::layout::{body, is_jump, nest};
use super::statements::is_in_loop;
use super::variables::{Home, Variable};
use crate::classroom::grade::source::cells::{Cell, indexed};
use crate::classroom::grade::source::{is_block, is_field_of, is_loop, is_while};

impl Editor<'_> {
    /// One that the source does not have.
    fn fresh_name(&self, wanted: &[&str]) -> String {
        let is_free = |name: &&&str| self.names.iter().all(|used| self.text(*used) != **name);
        wanted.iter().find(is_free).map_or_else(|| format!("{}2", wanted[0]), |name| (*name).to_owned())
    }

    /// An expression for a board with the same cells, and rows of its own.
    fn copy_of(&self, board: &str, kind: &str) -> String {
        let row = self.fresh_name(&["row", "line", "cells"]);
        let is_numpy = self.source.text.contains("numpy") && !self.source.text.contains("[[");
        match (self.source.is_java(), is_numpy) {
            (true, _) => format!(
                "java.util.Arrays.stream({board}).map({}::clone).toArray({kind}::new)",
                &kind[..kind.len().saturating_sub(2)]
            ),
            (false, true) => format!("{board}.copy()"),
            (false, false) => format!("[list({row}) for {row} in {board}]"),
        }
    }

    /// An expression for an empty board of the same size.
    fn blank_like(&self, board: &Variable) -> String {
        let [rows, columns] = self.lengths(&board.name);
        self.pick(
            format!("new {}[{rows}][{columns}]", board.kind.trim_end_matches("[]")),
            format!("[[0] * {columns} for _ in range({rows})]"),
        )
    }

    /// A statement that gives a board which exists the cells of another. One that `is_shared` must stay the same list.
    fn copying(&self, to: &str, is_shared: bool, from: &str) -> String {
        let row = self.fresh_name(&["row", "r", "k"]);
        self.pick(
            format!("for (int {row} = 0; {row} < {from}.length; {row}++) {to}[{row}] = {from}[{row}].clone();"),
            format!("{to}{} = {}", if is_shared { "[:]" } else { "" }, self.copy_of(from, "")),
        )
    }

    /// `node` may be a board or a row that is assigned where it should be copied.
    pub(super) fn copy_array(&mut self, node: Node<'_>) {
        let is_assigned = is_field_of(node, "value")
            && node.parent().is_some_and(|parent| parent.kind() == "variable_declarator")
            || is_field_of(node, "right")
                && node.parent().is_some_and(|parent| parent.kind().starts_with("assignment"));
        let text = self.text(node);
        let board = |name: &str| self.variables.named(name, node.start_byte()).filter(|one| one.is_board()).cloned();
        // These copy the outer array alone.
        let shallow = [".clone()", ".copy()", "[:]"].iter().find_map(|end| text.strip_suffix(end));
        let shallow = shallow.or_else(|| {
            ["list(", "copy.copy(", "Arrays.copyOf("]
                .iter()
                .find_map(|start| text.strip_prefix(start)?.split([',', ')']).next())
        });
        let whole = board(shallow.unwrap_or(text)).filter(|_| is_assigned);
        let is_row = indexed(self.source, node)
            .is_some_and(|(array, indices)| indices.len() == 1 && board(self.text(array)).is_some());
        self.is_about_arrays = true;
        if let Some(whole) = whole {
            let copy = self.copy_of(shallow.unwrap_or(text), &whole.kind);
            let assignment = node.parent().filter(|parent| parent.kind() == "assignment_expression");
            if let Some((to, statement)) =
                assignment.and_then(|whole| Some((self.source.field(whole, "left"), whole.parent()?)))
            {
                self.add(2, statement, [(statement.byte_range(), self.copying(to, false, shallow.unwrap_or(text)))]);
            }
            // In Java a new array is far easier to read than a copy.
            if node.parent().is_some_and(|parent| parent.kind() == "variable_declarator") {
                self.add(2, node, [(node.byte_range(), self.blank_like(&whole))]);
            }
            self.add_to("copy".into(), self.pick(3, 2), node, [(node.byte_range(), copy)]);
        } else if is_row && is_assigned {
            self.add(2, node, [after(node, self.pick(".clone()", "[:]"))]);
        } else if let Some((list, count)) = node.child_by_field_name("left").zip(node.child_by_field_name("right"))
            && list.kind() == "list"
            && text.starts_with("[[")
        {
            // `[[0] * n] * n` has one row many times.
            let end = list.end_byte() - 1..node.end_byte();
            self.add(1, node, [(end, format!(" for _ in range({})]", self.text(count)))]);
        }
        self.is_about_arrays = false;
    }

    /// One board gets the cells of another, or is made anew, before or after the loops of a function.
    pub(super) fn add_copies(&mut self, function: Node<'_>) {
        let all = body(function);
        let text = self.text(function);
        let is_used = |one: &Variable| text.contains(&one.name) || one.home == Home::Field;
        self.is_about_arrays = true;
        for (index, &statement) in all.iter().enumerate().filter(|(_, statement)| !is_jump(**statement)) {
            let is_last = all.get(index + 1).is_none_or(|next| is_jump(*next));
            let boards: Vec<Variable> = self
                .variables
                .at(statement.start_byte())
                .into_iter()
                .filter(|one| one.is_board() && is_used(one))
                .collect();
            for (to, from) in boards
                .iter()
                .flat_map(|to| boards.iter().map(move |from| (to, from)))
                .filter(|(to, from)| to.kind == from.kind)
            {
                let mut codes = Vec::new();
                if to.name == from.name {
                    codes.push((4, self.statement(&format!("{} = {}", to.name, self.blank_like(to)))));
                } else {
                    let is_shared = to.home == Home::Parameter || to.home == Home::Field && !to.name.contains('.');
                    codes.push((3, self.copying(&to.name, is_shared, &from.name)));
                    codes.extend(
                        (from.home == Home::Local)
                            .then(|| (2, self.statement(&format!("{} = {}", to.name, from.name)))),
                    );
                }
                for (cost, code) in codes {
                    if is_loop(statement) || is_last {
                        self.add(cost, statement, [self.put_after(statement, &code)]);
                    }
                    if is_loop(statement) {
                        self.add(cost + 1, statement, [self.put_before(statement, &code)]);
                    }
                }
            }
        }
        self.is_about_arrays = false;
    }

    /// Two loops that change a board while they read it write to a copy instead, which then becomes the board.
    pub(super) fn write_to_a_copy(&mut self, statement: Node<'_>) {
        let depth = nest(statement).len();
        let is_outer = !is_in_loop(statement)
            || statement
                .parent()
                .and_then(|block| block.parent())
                .is_some_and(|outer| is_while(outer) || nest(outer).len() > 2);
        if depth == 0 || !is_outer || !statement.parent().is_some_and(is_block) {
            return;
        }
        let writes: Vec<Cell<'_>> = Cell::all_in(self.source, statement)
            .into_iter()
            .filter(|cell| cell.is_written() && is_field_of(cell.whole, "left"))
            .collect();
        let Some(name) = writes.first().map(|cell| self.text(cell.array)) else { return };
        let kind =
            self.variables.named(name, statement.start_byte()).map_or("int[][]".to_owned(), |board| board.kind.clone());
        let next = self.fresh_name(&self.pick(["next", "nextBoard", "result"], ["next_board", "new_board", "result"]));
        let row = self.fresh_name(&["row", "r", "k"]);
        let making = self.pick(
            format!("{kind} {next} = new {}[{name}.length][];\nfor (int {row} = 0; {row} < {next}.length; {row}++) {next}[{row}] = {name}[{row}].clone();", kind.trim_end_matches("[]")),
            format!("{next} = {}", self.copy_of(name, &kind)),
        );
        let keeping =
            self.pick(format!("System.arraycopy({next}, 0, {name}, 0, {next}.length);"), format!("{name}[:] = {next}"));
        let mut splices =
            vec![self.put_before(statement, &making), self.put_after(statement, &keeping), before(statement, "")];
        splices.extend(
            writes
                .iter()
                .filter(|cell| self.text(cell.array) == name)
                .map(|cell| (cell.array.byte_range(), next.clone())),
        );
        self.is_about_arrays = true;
        self.add(5, writes[0].whole, splices);
        self.is_about_arrays = false;
    }
}
