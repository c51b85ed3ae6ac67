//! Adding and removing whole statements, so that the result is laid out as the student's own code is.

use tree_sitter::Node;

use super::edit::Splice;
use super::editor::{Editor, after, before};
use crate::classroom::grade::source::{Source, is_block, is_loop, parts};

impl Source {
    pub(super) fn line_start(&self, byte: usize) -> usize {
        self.text[..byte].rfind('\n').map_or(0, |end| end + 1)
    }

    /// That of the line which `byte` is on.
    pub(super) fn indentation(&self, byte: usize) -> &str {
        let line = &self.text[self.line_start(byte)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub(super) fn line_break(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }
}

/// The statements of a block.
pub(super) fn statements(block: Node<'_>) -> Vec<Node<'_>> {
    let is_head = |part: &Node<'_>| ["switch_label", "explicit_constructor_invocation"].contains(&part.kind());
    if is_block(block) { parts(block).into_iter().filter(|part| !is_head(part)).collect() } else { Vec::new() }
}

pub(super) fn body(node: Node<'_>) -> Vec<Node<'_>> {
    node.child_by_field_name("body").map(statements).unwrap_or_default()
}

/// `node` if it is a loop, and the loops that are nested straight within it.
pub(super) fn nest(node: Node<'_>) -> Vec<Node<'_>> {
    let first_loop = |all: Vec<_>| all.into_iter().find(|&inner| is_loop(inner));
    std::iter::successors(first_loop(vec![node]), |&outer| first_loop([parts(outer), body(outer)].concat())).collect()
}

/// Nothing can follow it.
pub(super) fn is_jump(statement: Node<'_>) -> bool {
    ["return_statement", "break_statement", "continue_statement", "throw_statement"].contains(&statement.kind())
}

impl Editor<'_> {
    fn begins_line(&self, node: Node<'_>) -> bool {
        self.source.line_start(node.start_byte()) + self.source.indentation(node.start_byte()).len()
            == node.start_byte()
    }

    /// Past any comment that follows `node`. There is none if more code does.
    fn line_end(&self, node: Node<'_>) -> Option<usize> {
        let rest = self.source.text[node.end_byte()..].split(['\r', '\n']).next()?;
        let is_last = rest.trim().is_empty() || rest.trim().starts_with(self.pick("//", "#"));
        is_last.then_some(node.end_byte() + rest.len())
    }

    /// A line break, and the indentation of `node`.
    pub(super) fn new_line(&self, node: Node<'_>) -> String {
        format!("{}{}", self.source.line_break(), self.source.indentation(node.start_byte()))
    }

    /// One level of indentation.
    pub(super) fn level(&self) -> &str {
        let is_code = |line: &&str| line.starts_with([' ', '\t']) && line.trim().starts_with(char::is_alphabetic);
        self.source.text.lines().find(is_code).map_or("    ", |line| &line[..line.len() - line.trim_start().len()])
    }

    /// The text of a statement, with its lines indented from its first.
    pub(super) fn lifted(&self, node: Node<'_>) -> String {
        self.text(node).replace(&self.new_line(node), "\n").replace('\r', "")
    }

    /// `code` is one statement without its semicolon.
    pub(super) fn statement(&self, code: &str) -> String {
        format!("{code}{}", self.pick(";", ""))
    }

    pub(super) fn put_before(&self, statement: Node<'_>, code: &str) -> Splice {
        let gap = if self.begins_line(statement) { self.new_line(statement) } else { self.pick(" ", "; ").to_owned() };
        before(statement, code.replace('\n', &self.new_line(statement)) + &gap)
    }

    pub(super) fn put_after(&self, statement: Node<'_>, code: &str) -> Splice {
        let line = self.new_line(statement);
        match self.line_end(statement).filter(|_| self.begins_line(statement)) {
            Some(end) => (end..end, format!("{line}{}", code.replace('\n', &line))),
            None => after(statement, format!("{}{}", self.pick(" ", "; "), code.replace('\n', &line))),
        }
    }

    /// As the last thing that a block does. In Java it may be empty.
    pub(super) fn put_last(&self, block: Node<'_>, code: &str) -> Option<Splice> {
        match statements(block).last() {
            Some(&last) if is_jump(last) => Some(self.put_before(last, code)),
            Some(&last) => Some(self.put_after(last, code)),
            None => match parts(block).last() {
                Some(&call) if is_block(block) => Some(self.put_after(call, code)),
                _ => {
                    let brace = block.child(0).filter(|_| is_block(block))?;
                    Some(after(brace, format!("{}{}{code}", self.new_line(block), self.level())))
                }
            },
        }
    }

    pub(super) fn removed(&self, statement: Node<'_>) -> Splice {
        let is_alone = !self.source.is_java() && statement.parent().is_some_and(|block| statements(block).len() == 1);
        match self.line_end(statement).filter(|_| self.begins_line(statement) && !is_alone) {
            Some(end) => {
                let above = &self.source.text[..self.source.line_start(statement.start_byte())];
                let start = above.strip_suffix("\r\n").or(above.strip_suffix('\n')).unwrap_or(above).len();
                (start..end, String::new())
            }
            None => (statement.byte_range(), self.pick("", "pass").to_owned()),
        }
    }

    /// A statement that runs `code` if `test` holds.
    pub(super) fn under(&self, test: &str, code: &str) -> String {
        let inner = format!("\n{code}").replace('\n', &format!("\n{}", self.level()));
        self.pick(format!("if ({test}) {code}"), format!("if {test}:{inner}"))
    }

    /// Puts `statement` under an `if`.
    pub(super) fn put_under(&self, test: &str, statement: Node<'_>) -> Vec<Splice> {
        if self.source.is_java() {
            return vec![before(statement, format!("if ({test}) "))];
        }
        let opening = before(statement, format!("if {test}:{}{}", self.new_line(statement), self.level()));
        [opening]
            .into_iter()
            .chain(self.later_lines(statement).map(|start| (start..start, self.level().to_owned())))
            .collect()
    }

    /// Where each line of `node` but the first begins.
    pub(super) fn later_lines(&self, node: Node<'_>) -> impl Iterator<Item = usize> {
        self.text(node).match_indices('\n').map(move |(at, _)| node.start_byte() + at + 1)
    }
}
