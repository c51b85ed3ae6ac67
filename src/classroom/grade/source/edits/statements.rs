//! Edits that drop a statement, move it, or change which `if` it belongs to.

use tree_sitter::Node;

use super::editor::{Editor, after, before};
use super::layout::{body, is_jump, nest, statements};
use crate::classroom::grade::source::{
    ancestors, children, is_block, is_field_of, is_function, is_loop, is_statement, parts,
};

/// A longer statement would make too long a patch if it were moved.
const MAX_MOVED_LINES: usize = 6;

fn is_if(node: &Node<'_>) -> bool {
    node.kind() == "if_statement"
}

/// The block that is run last in a loop, or in each branch of an `if`.
fn blocks(node: Node<'_>) -> Vec<Node<'_>> {
    let inner = |part| {
        if is_block(part) {
            vec![part]
        } else if is_field_of(part, "alternative") || part.kind().ends_with("_clause") {
            blocks(part)
        } else {
            Vec::new()
        }
    };
    parts(node).into_iter().flat_map(inner).collect()
}

impl Editor<'_> {
    pub(super) fn rearrange(&mut self, statement: Node<'_>) {
        let Some(block) = statement.parent() else { return };
        let siblings = statements(block);
        let Some(index) = siblings.iter().position(|sibling| *sibling == statement) else {
            return self.mend_branch(statement);
        };
        let (earlier, later) = (&siblings[..index], &siblings[index + 1..]);
        self.is_about_arrays = self
            .variables
            .at(statement.start_byte())
            .iter()
            .any(|one| one.is_board() && self.text(statement).contains(&one.name));
        if self.text(statement).lines().count() <= MAX_MOVED_LINES && !statement.kind().contains("import") {
            self.shift_statement(statement, earlier, later);
        }
        self.is_about_arrays = false;
        if let Some(&previous) = earlier.last().filter(|_| !is_jump(statement) || !self.source.is_java()) {
            self.join(previous, statement);
        }
        // A semicolon after a head is the whole of the body.
        if let Some((next, stray)) = later.first().zip(
            children(statement).pop().filter(|last| last.kind() == ";" && (is_loop(statement) || is_if(&statement))),
        ) {
            self.add(0, statement, [(stray.byte_range(), String::new()), after(*next, "")]);
        }
        if statement.kind() == "local_variable_declaration" {
            self.undeclare(statement);
        }
        if is_if(&statement) && !self.source.is_java() {
            self.mend_clauses(statement);
        }
    }

    fn shift_statement(&mut self, statement: Node<'_>, earlier: &[Node<'_>], later: &[Node<'_>]) {
        let (code, gone) = (self.lifted(statement), self.removed(statement));
        let is_needed = statement.kind() == "local_variable_declaration"
            || statement.kind() == "return_statement" && later.is_empty() && self.source.is_java();
        if !is_needed {
            self.add(3, statement, [gone.clone()]);
        }
        let mut places = Vec::new();
        let around = ancestors(statement)
            .take_while(|outer| !is_function(*outer))
            .filter(|outer| is_statement(*outer) && outer.parent().is_some_and(is_block));
        for (outer, distance) in around.zip(0..3) {
            places.push((if later.is_empty() { 2 } else { 4 } + distance, self.put_after(outer, &code)));
            places.extend(
                (!is_jump(statement))
                    .then(|| (if earlier.is_empty() { 3 } else { 5 } + distance, self.put_before(outer, &code))),
            );
        }
        if !is_jump(statement) {
            for first in later.iter().flat_map(|&next| nest(next)).filter_map(|inner| body(inner).first().copied()) {
                places.push((2, self.put_before(first, &code)));
            }
            let inner = earlier.last().map(|&previous| blocks(previous)).unwrap_or_default();
            let innermost = inner.iter().filter_map(|&block| statements(block).last().copied()).flat_map(blocks);
            places.extend(
                inner.iter().copied().chain(innermost).filter_map(|block| Some((3, self.put_last(block, &code)?))),
            );
            let steps_over = |sibling: &&Node<'_>| !is_jump(**sibling);
            places.extend(
                later
                    .iter()
                    .take_while(steps_over)
                    .take(4)
                    .zip(4..)
                    .map(|(&next, cost)| (cost, self.put_after(next, &code))),
            );
            places.extend(
                earlier
                    .iter()
                    .rev()
                    .skip(1)
                    .take(3)
                    .zip(5..)
                    .map(|(&first, cost)| (cost, self.put_before(first, &code))),
            );
        }
        let bulk = code.lines().count() as u32 / 2 + if gone.1.is_empty() { 0 } else { 2 };
        for (cost, place) in places.into_iter().map(|(cost, place)| (cost + bulk, place)) {
            // What leaves the end of a block comes back where it was, less indented.
            let is_touching = place.0.start == gone.0.end || place.0.start == gone.0.start;
            self.add(
                cost,
                statement,
                if is_touching { vec![(gone.0.clone(), place.1)] } else { vec![gone.clone(), place] },
            );
        }
    }

    /// Makes `statement` a branch of the `if` before it, or a part of its body.
    fn join(&mut self, previous: Node<'_>, statement: Node<'_>) {
        let last =
            std::iter::successors(Some(previous), |branch| branch.child_by_field_name("alternative").filter(is_if))
                .last()
                .unwrap_or(previous);
        let has_else = parts(last).iter().any(|part| part.kind() == "else_clause")
            || self.source.is_java() && last.child_by_field_name("alternative").is_some();
        if is_if(&previous) && !has_else {
            match (is_if(&statement), self.source.is_java()) {
                (true, _) => self.add_to("else".into(), 1, previous, [before(statement, self.pick("else ", "el"))]),
                (false, true) => self.add(4, previous, [before(statement, "else ")]),
                (false, false) => {
                    let indented = self.later_lines(statement).map(|start| (start..start, self.level().to_owned()));
                    let opening = before(statement, format!("else:{}{}", self.new_line(statement), self.level()));
                    self.add(4, previous, Vec::from_iter([opening].into_iter().chain(indented)));
                }
            }
        }
        let inner = previous.child_by_field_name("body").or(previous.child_by_field_name("consequence"));
        if let Some(inner) = inner.filter(|inner| !is_block(*inner) && inner.end_byte() == previous.end_byte()) {
            self.add(3, previous, [before(inner, "{ "), after(statement, " }")]);
        }
    }

    /// For a Java statement that is the whole body of another.
    fn mend_branch(&mut self, statement: Node<'_>) {
        let keyword = statement.prev_sibling().filter(|keyword| keyword.kind() == "else" && is_if(&statement));
        if let Some((keyword, outer)) = keyword.zip(statement.parent()) {
            self.add_to("no else".into(), 2, outer, [(keyword.start_byte()..statement.start_byte(), String::new())]);
        }
    }

    /// A Python `elif` may be meant as an `if`, and a clause may belong to the `if` further out or further in.
    fn mend_clauses(&mut self, statement: Node<'_>) {
        let clauses: Vec<Node<'_>> =
            parts(statement).into_iter().filter(|part| part.kind().ends_with("_clause")).collect();
        for (index, &clause) in clauses.iter().enumerate() {
            let start = clause.start_byte();
            if clause.kind() == "elif_clause" {
                self.add_to("no else".into(), 2, clause, [(start..start + 2, String::new())]);
            }
            let lines = clauses[index..].iter().flat_map(|&clause| {
                [self.source.line_start(clause.start_byte())].into_iter().chain(self.later_lines(clause))
            });
            let level = self.level().to_owned();
            let lines: Vec<usize> = lines.filter(|&start| self.source.text[start..].starts_with(&level)).collect();
            self.add(3, clause, Vec::from_iter(lines.iter().map(|&start| (start..start + level.len(), String::new()))));
            self.add(4, clause, Vec::from_iter(lines.iter().map(|&start| (start..start, level.clone()))));
        }
    }

    /// A declaration that hides a field may be meant to set it.
    fn undeclare(&mut self, declaration: Node<'_>) {
        let Some(declarator) = declaration.child_by_field_name("declarator") else { return };
        let name = self.source.field(declarator, "name");
        if self.variables.fields(declaration.start_byte()).iter().any(|field| field.name == name) {
            let value =
                declarator.child_by_field_name("value").map_or(declarator.end_byte(), |value| value.start_byte());
            self.add_to("field".into(), 0, declaration, [(declaration.start_byte()..value, format!("{name} = "))]);
        }
    }
}

/// Within its own function.
pub(super) fn is_in_loop(node: Node<'_>) -> bool {
    ancestors(node).take_while(|outer| !is_function(*outer)).any(is_loop)
}
