//! Edits that add a test: of an index against the edges, of a neighbour against the cell itself, or of the count.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::editor::{Editor, after, before, function_of};
use super::variables::{NUMBER, Role};
use crate::classroom::grade::source::cells::Cell;
use crate::classroom::grade::source::rules::{is_comparison, is_number};
use crate::classroom::grade::source::{
    ancestors, descendants, is_block, is_field_of, is_function, is_loop, is_statement, parts,
};

impl Editor<'_> {
    fn and(&self) -> &'static str {
        self.pick(" && ", " and ")
    }

    /// That the row is not too small, nor too large, and the same for the column.
    fn bounds(&self, array: &str, row: &str, column: &str) -> [String; 4] {
        let [rows, columns] = self.lengths(array);
        [format!("{row} >= 0"), format!("{row} < {rows}"), format!("{column} >= 0"), format!("{column} < {columns}")]
    }

    pub(super) fn guard(&mut self, node: Node<'_>) {
        if let Some(cell) = Cell::at(self.source, node) {
            let [top, bottom, left, right] =
                self.bounds(self.text(cell.array), self.text(cell.row), self.text(cell.column));
            let tests = [
                vec![&top],
                vec![&bottom],
                vec![&left],
                vec![&right],
                vec![&top, &left],
                vec![&bottom, &right],
                vec![&top, &bottom, &left, &right],
            ];
            for (index, test) in tests.iter().enumerate().filter(|_| !cell.is_written()) {
                let test = Vec::from_iter(test.iter().map(|bound| bound.as_str())).join(self.and());
                self.only_if(format!("guard {index}"), 4, cell.whole, &test);
            }
            if let Some(test) = self.is_not_itself(cell) {
                self.only_if("itself".into(), 3, cell.whole, &test);
            }
            let lengths = self.lengths(self.text(cell.array));
            for (index, length) in [cell.row, cell.column].into_iter().zip(lengths) {
                if self.text(index).contains('%') {
                    continue;
                }
                let closing = self.pick(format!(" + {length}) % {length}"), format!(") % {length}"));
                self.add_to("wrap".into(), 4, index, [before(index, "("), after(index, closing)]);
            }
        }
        // A slice from -1 is empty.
        if let Some(from) = node.child(0).filter(|from| node.kind() == "slice" && from.kind() == "binary_operator") {
            self.wrap(2, from, "max(", ", 0)");
        }
        self.extend_rule(node);
    }

    /// Has a cell read only where `test` holds.
    fn only_if(&mut self, family: String, cost: u32, cell: Node<'_>, test: &str) {
        let is_part = |outer: &Node<'_>| {
            is_comparison(self.source, *outer)
                || ["field_access", "attribute", "method_invocation", "call"].contains(&outer.kind())
        };
        let used = ancestors(cell).take_while(is_part).last().unwrap_or(cell);
        let Some(statement) = ancestors(cell).find(|outer| is_statement(*outer) || outer.kind() == "elif_clause")
        else {
            return;
        };
        let is_tested = statement
            .child_by_field_name("condition")
            .is_some_and(|test| test.byte_range().contains(&cell.start_byte()));
        let is_alone = Cell::all_in(self.source, statement).len() == 1;
        let splices = if is_tested || used.kind() != cell.kind() && is_comparison(self.source, used) {
            vec![before(used, format!("{test}{}", self.and()))]
        } else if statement.kind() == "expression_statement" && is_alone && !self.text(statement).contains(" for ") {
            [self.put_under(test, statement), vec![after(statement, "")]].concat()
        } else {
            let is_truth = self.source.text.contains("boolean[]");
            let (opening, closing) = self.pick(
                (format!("({test} ? "), format!(" : {})", if is_truth { "false" } else { "0" })),
                ("(".to_owned(), format!(" if {test} else 0)")),
            );
            vec![before(used, opening), after(used, closing)]
        };
        self.add_to(family, cost, cell, splices);
    }

    /// That the two loops round a neighbour are not at the cell in their middle.
    fn is_not_itself(&self, cell: Cell<'_>) -> Option<String> {
        let differs = |head: Node<'_>| {
            let end = head.child_by_field_name("body")?.start_byte();
            let is_index = |name: &&str| self.variables.named(name, end).is_some_and(|one| one.kind == NUMBER);
            let names =
                descendants(head).into_iter().filter(|name| name.kind() == "identifier" && name.end_byte() <= end);
            let mut names = names.map(|name| self.text(name)).filter(is_index);
            let counter = names.next()?;
            Some(format!("{counter} != {}", names.find(|name| *name != counter).unwrap_or("0")))
        };
        let mut loops = ancestors(cell.whole).filter(|outer| is_loop(*outer));
        let (inner, outer) = (loops.next()?, loops.next()?);
        Some(format!("({}{}{})", differs(outer)?, self.pick(" || ", " or "), differs(inner)?))
            .filter(|_| !cell.is_written())
    }

    /// A comparison of the count may lack its other half, or the test of the cell's own state.
    fn extend_rule(&mut self, node: Node<'_>) {
        let sides = parts(node);
        let [count, number] = sides[..] else { return };
        if !is_comparison(self.source, node)
            || !is_number(number)
            || self.variables.role(self.text(count)) != Role::Count
        {
            return;
        }
        let (count, and, or) = (self.text(count), self.and(), self.pick(" || ", " or "));
        let is_whole = is_field_of(node, "condition")
            || node.parent().is_some_and(|parent| parent.kind() == "parenthesized_expression");
        let (opening, closing) = if is_whole { ("", "") } else { ("(", ")") };
        for test in ["== 2", "== 3", "> 3", "< 2"] {
            self.wrap(4, node, opening, &format!("{or}{count} {test}{closing}"));
        }
        let cells = function_of(node).map(|function| Cell::all_in(self.source, function)).unwrap_or_default();
        let states: BTreeSet<&str> =
            cells.iter().filter(|cell| !cell.is_written()).map(|cell| self.text(cell.whole)).collect();
        let states = states
            .into_iter()
            .take(3)
            .flat_map(|cell| [format!("{cell} == 1"), format!("{cell} == 0"), cell.to_owned()]);
        for test in ["<= 3", ">= 2"].map(|test| format!("{count} {test}")).into_iter().chain(states) {
            self.wrap(4, node, "", &format!("{and}{test}"));
        }
    }

    /// Where the neighbours are counted one by one, one of the eight may be missing.
    pub(super) fn add_missing_neighbour(&mut self, function: Node<'_>) {
        let offset = |index: Node<'_>| match parts(index)[..] {
            [name, one] if self.text(one) == "1" => {
                Some((self.text(name), if self.source.field(index, "operator") == "-" { -1 } else { 1 }))
            }
            [] => Some((self.text(index), 0)),
            _ => None,
        };
        let reads = Cell::all_in(self.source, function)
            .into_iter()
            .filter_map(|cell| Some((cell, offset(cell.row)?, offset(cell.column)?)));
        let reads: Vec<_> = reads.filter(|(_, (_, down), (_, across))| (*down, *across) != (0, 0)).collect();
        let Some(&(cell, (row, _), (column, _))) = reads.last().filter(|_| reads.len() >= 6) else { return };
        let Some(statement) = ancestors(cell.whole).find(|outer| is_statement(*outer)) else { return };
        let around = ancestors(cell.whole).take_while(|outer| !is_loop(*outer) && !is_function(*outer));
        let outermost = around
            .filter(|outer| is_statement(*outer) && outer.parent().is_some_and(is_block))
            .last()
            .unwrap_or(statement);
        for (down, across) in (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across))) {
            if (down, across) == (0, 0) || reads.iter().any(|(_, row, column)| (row.1, column.1) == (down, across)) {
                continue;
            }
            let spelt = |name: &str, offset: i32| format!("{name}{}", [" - 1", "", " + 1"][(offset + 1) as usize]);
            let (array, row, column) = (self.text(cell.array), spelt(row, down), spelt(column, across));
            let bounds =
                self.bounds(array, &row, &column).into_iter().zip([down < 0, down > 0, across < 0, across > 0]);
            let mut tests: Vec<String> = bounds.filter_map(|(bound, is_needed)| is_needed.then_some(bound)).collect();
            let moved = |text: &str| text.replace(self.text(cell.whole), &format!("{array}[{row}][{column}]"));
            let counting = match statement.child_by_field_name("consequence") {
                Some(action) => {
                    let test =
                        cell.whole.parent().filter(|test| is_comparison(self.source, *test)).unwrap_or(cell.whole);
                    tests.push(moved(self.text(test)));
                    self.lifted(action)
                }
                None => moved(self.text(statement)),
            };
            self.add(2, outermost, [self.put_after(outermost, &self.under(&tests.join(self.and()), &counting))]);
        }
    }
}
