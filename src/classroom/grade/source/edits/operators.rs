//! Edits within an expression: another operator or literal, an operand dropped, two of them swapped, or brackets.

use tree_sitter::Node;

use super::editor::{Editor, after, is_letter};
use super::variables::{NUMBER, Role};
use crate::classroom::grade::source::cells::Cell;
use crate::classroom::grade::source::rules::{is_comparison, is_number};
use crate::classroom::grade::source::{children, is_field_of, parts};

/// Each operator with those that may have been meant, and what each costs.
const OPERATORS: [(&str, &[(&str, u32)]); 29] = [
    ("<", &[("<=", 1), (">", 3), (">=", 3), ("==", 4), ("!=", 5)]),
    ("<=", &[("<", 1), ("==", 3), (">=", 3), (">", 4), ("!=", 5)]),
    (">", &[(">=", 1), ("<", 3), ("<=", 3), ("==", 4), ("!=", 5)]),
    (">=", &[(">", 1), ("==", 2), ("<=", 3), ("<", 4), ("!=", 5)]),
    ("==", &[("!=", 2), (">=", 3), ("<=", 3), (">", 4), ("<", 4)]),
    ("!=", &[("==", 2), ("<", 4), (">", 4)]),
    ("&&", &[("||", 1)]),
    ("||", &[("&&", 1)]),
    ("and", &[("or", 1)]),
    ("or", &[("and", 1)]),
    ("&", &[("|", 2)]),
    ("|", &[("&", 2)]),
    ("in", &[("not in", 2)]),
    ("not in", &[("in", 2)]),
    ("is", &[("==", 2), ("is not", 3)]),
    ("is not", &[("!=", 2), ("is", 3)]),
    ("+", &[("-", 2), ("*", 5)]),
    ("-", &[("+", 2)]),
    ("*", &[("+", 4)]),
    ("/", &[("%", 2), ("//", 2), ("*", 5)]),
    ("//", &[("%", 2)]),
    ("%", &[("/", 3), ("//", 3)]),
    ("+=", &[("=", 3), ("-=", 3)]),
    ("-=", &[("+=", 2), ("=", 4)]),
    ("=", &[("+=", 2)]),
    ("++", &[("--", 3)]),
    ("--", &[("++", 2)]),
    ("break", &[("continue", 2)]),
    ("continue", &[("break", 4)]),
];

const MAX_LETTERS: usize = 6;

fn is_binary(node: Node<'_>) -> bool {
    ["binary_expression", "binary_operator", "boolean_operator"].contains(&node.kind())
}

impl Editor<'_> {
    pub(super) fn change_operators(&mut self, node: Node<'_>) {
        let is_plain_use = ![
            "for_statement",
            "for_in_clause",
            "variable_declarator",
            "keyword_argument",
            "default_parameter",
            "type_arguments",
        ]
        .contains(&node.kind());
        for token in children(node).into_iter().filter(|token| !token.is_named() && is_plain_use) {
            let others =
                OPERATORS.iter().find(|(operator, _)| *operator == token.kind()).map_or(&[][..], |(_, others)| others);
            for &(other, cost) in others {
                let is_sum = token.kind() != "="
                    || self
                        .variables
                        .named(self.source.field(node, "left"), node.start_byte())
                        .is_some_and(|left| left.kind == NUMBER);
                if is_sum && !(other == "//" && self.source.is_java()) {
                    self.replace(cost, token, other);
                }
            }
            if token.kind() == "==" && node.parent().is_some_and(|parent| parent.kind() == "expression_statement") {
                self.replace(0, token, "=");
            }
            if token.kind() == "="
                && node.parent().is_some_and(|parent| parent.kind() != "expression_statement")
                && self.source.is_java()
            {
                self.replace(1, token, "==");
            }
        }
        if is_binary(node) {
            self.change_operands(node);
        }
        self.negate(node);
        self.swap_parts(node);
    }

    fn change_operands(&mut self, node: Node<'_>) {
        let (Some(left), Some(right)) = (node.child_by_field_name("left"), node.child_by_field_name("right")) else {
            return;
        };
        let operator = self.source.field(node, "operator");
        if is_comparison(self.source, node) {
            return;
        }
        let end = left.end_byte()..node.end_byte();
        self.add_to(
            self.source.text[end.clone()].replace(' ', ""),
            if is_number(right) { 1 } else { 3 },
            node,
            [(end, String::new())],
        );
        self.add(4, node, [(node.start_byte()..right.start_byte(), String::new())]);
        // As in `a || b && c` and `a + b % c`.
        for (inner, is_right) in [(right, true), (left, false)].into_iter().filter(|(inner, _)| is_binary(*inner)) {
            let binds_tighter = matches!(
                (operator, self.source.field(inner, "operator")),
                ("||", "&&") | ("or", "and") | ("+" | "-", "%")
            );
            if let Some(shared) =
                inner.child_by_field_name(if is_right { "left" } else { "right" }).filter(|_| binds_tighter)
            {
                let (start, end) = if is_right {
                    (node.start_byte(), shared.end_byte())
                } else {
                    (shared.start_byte(), node.end_byte())
                };
                self.add_to("brackets".into(), 2, node, [(start..start, "(".into()), (end..end, ")".into())]);
            }
        }
        // Java's remainder of a negative number is negative.
        if operator == "%" && self.source.is_java() {
            let plus = format!(" + {}", self.text(right));
            match left.named_child(0).filter(|_| left.kind() == "parenthesized_expression") {
                Some(inner) => self.add_to("remainder".into(), 1, node, [after(inner, plus)]),
                None => self.wrap(2, left, "(", &format!("{plus})")),
            }
        }
    }

    fn negate(&mut self, node: Node<'_>) {
        let is_unary = ["not_operator", "unary_operator", "unary_expression"].contains(&node.kind());
        if let Some(operand) = parts(node).last().filter(|_| is_unary) {
            self.add(2, node, [(node.start_byte()..operand.start_byte(), String::new())]);
        }
        let Some(parent) = node.parent() else { return };
        let is_condition = is_field_of(node, "condition") && node.kind() != "parenthesized_expression"
            || is_field_of(parent, "condition") && parent.kind() == "parenthesized_expression"
            || is_binary(parent) && ["&&", "||", "and", "or"].contains(&self.source.field(parent, "operator"));
        if is_condition && !is_unary && !is_comparison(self.source, node) {
            let (not, needs_brackets) = (self.pick("!", "not "), is_binary(node));
            let (opening, closing) = if needs_brackets { (format!("{not}("), ")") } else { (not.to_owned(), "") };
            self.wrap(if needs_brackets { 4 } else { 2 }, node, &opening, closing);
        }
    }

    fn swap_parts(&mut self, node: Node<'_>) {
        if let Some(cell) = Cell::at(self.source, node) {
            self.swap(2, cell.row, cell.column);
        }
        let (all, cost) = match node.kind() {
            "argument_list" | "tuple" | "expression_list" | "pattern_list" | "tuple_pattern" => (parts(node), 2),
            "array_creation_expression" => {
                (parts(node).into_iter().filter(|part| part.kind() == "dimensions_expr").collect(), 2)
            }
            "ternary_expression" => (parts(node).into_iter().skip(1).collect(), 3),
            "conditional_expression" => (parts(node).into_iter().step_by(2).collect(), 3),
            "assignment" | "assignment_expression" => (parts(node), 4),
            "binary_expression" | "binary_operator" if self.source.field(node, "operator") == "-" => (parts(node), 5),
            _ => return,
        };
        let is_target = |part: Node<'_>| !is_number(part) && !is_binary(part) || !node.kind().starts_with("assignment");
        for pair in all.windows(2).filter(|pair| is_target(pair[1])) {
            self.swap(cost, pair[0], pair[1]);
        }
    }

    pub(super) fn change_literal(&mut self, node: Node<'_>) {
        let text = self.text(node);
        match node.kind() {
            "true" => self.replace(2, node, self.pick("false", "False")),
            "false" => self.replace(2, node, self.pick("true", "True")),
            _ if is_letter(self.source, node) => {
                for other in self.letters.clone().into_iter().take(MAX_LETTERS) {
                    self.replace(3, node, other);
                }
            }
            _ => {}
        }
        let Some(number) = text.parse::<i32>().ok().filter(|_| is_number(node)) else { return };
        let parent = node.parent().unwrap_or(node);
        let is_negated = parent.kind().starts_with("unary");
        let is_added = is_binary(parent)
            && ["+", "-"].contains(&self.source.field(parent, "operator"))
            && is_field_of(node, "right");
        let others = [(number.saturating_add(1), 1), (number - 1, 1), (-number, 3)]
            .into_iter()
            .chain((0..=4).map(|other| (other, 4)));
        for (other, cost) in others {
            match other {
                0 if is_negated => self.replace(cost, parent, "0"),
                ..=0 if is_added => {}
                ..0 if is_negated => {}
                _ => self.replace(
                    if other < 0 && is_comparison(self.source, parent) { 4 } else { cost },
                    node,
                    &other.to_string(),
                ),
            }
        }
        let is_index = ["array_access", "subscript"].contains(&parent.kind())
            && Cell::at(self.source, parent)
                .or(parent.parent().and_then(|outer| Cell::at(self.source, outer)))
                .is_some();
        if is_comparison(self.source, parent) || number > 4 || number == 0 || is_index {
            for variable in self.variables.at(node.start_byte()).iter().filter(|one| one.kind == NUMBER) {
                let is_size = self.variables.role(&variable.name) == Role::Other;
                let cost = match (number > 4, is_field_of(node, "left")) {
                    (true, _) if is_size => 3,
                    (_, true) => 3,
                    _ if is_index && !is_size => 2,
                    _ => 7,
                };
                self.replace(cost, node, &variable.name);
            }
        }
    }
}
