//! A student's source files, parsed.

mod java_probes;
mod outline;
mod processing;
mod stand_ins;
mod versions;

use std::ops::Range;
use std::path::Path;

use tree_sitter::{Node, Parser, Tree};

pub(super) use java_probes::with_probes;
pub(super) use outline::{Mentions, Outline};
pub(super) use processing::sketch_as_java;
pub(super) use stand_ins::{CompileError, StandIns};
pub(super) use versions::{is_python_2, version_needed};

pub(super) const UNKNOWN_LETTER: &str = "ʔ";

/// A longer file holds data, and would only slow the parser.
const MAX_BYTES: usize = 1 << 20;

/// Deeper nodes are not looked at, which bounds the recursion.
const MAX_DEPTH: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Java,
    Python,
}

#[derive(Clone)]
pub(super) struct Source {
    /// Within the submission, with slashes.
    pub(super) path: String,
    pub(super) language: Language,
    pub(super) text: String,
    tree: Option<Tree>,
}

impl Language {
    pub(super) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "java" | "pde" => Some(Self::Java),
            "py" | "pyw" => Some(Self::Python),
            _ => None,
        }
    }
}

impl Source {
    pub(super) fn new(path: String, language: Language, text: String) -> Self {
        let grammar = match language {
            Language::Java => tree_sitter_java::LANGUAGE,
            Language::Python => tree_sitter_python::LANGUAGE,
        };
        let mut parser = Parser::new();
        let is_parsed = parser.set_language(&grammar.into()).is_ok() && text.len() <= MAX_BYTES;
        let tree = is_parsed.then(|| parser.parse(&text, None)).flatten();
        Self { path, language, text, tree }
    }

    pub(super) fn with_text(&self, text: String) -> Self {
        Self::new(self.path.clone(), self.language, text)
    }

    /// As stack traces give it.
    pub(super) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub(super) fn is_test(&self) -> bool {
        match self.language {
            Language::Java => self.imports().any(|name| name.contains("junit.") || name.contains("org.testng")),
            Language::Python => {
                let stem = self.name().rsplit_once('.').map_or("", |(stem, _)| stem);
                let has_tests = stem.to_lowercase().contains("test")
                    && ["unittest", "pytest"].iter().any(|name| self.text.contains(name));
                has_tests || stem.starts_with("test_") || ["setup", "conftest"].contains(&stem)
            }
        }
    }

    fn imports(&self) -> impl Iterator<Item = &str> {
        self.nodes().into_iter().filter(|node| node.kind() == "import_declaration").map(|node| self.of(node))
    }

    fn root(&self) -> Option<Node<'_>> {
        self.tree.as_ref().map(Tree::root_node)
    }

    /// In the order of the text.
    fn nodes(&self) -> Vec<Node<'_>> {
        self.root().map(descendants).unwrap_or_default()
    }

    fn of(&self, node: Node<'_>) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn field(&self, node: Node<'_>, name: &str) -> &str {
        node.child_by_field_name(name).map_or("", |child| self.of(child))
    }

    /// A loop's name, if it is one at which a program can be paused: a `while`, or one that is in no other.
    fn pausing_place(&self, node: Node<'_>) -> Option<String> {
        let is_pausable = is_while(node) || is_loop(node) && !ancestors(node).any(is_loop);
        is_pausable.then(|| format!("{}:{}", self.name(), node.start_position().row + 1))
    }
}

fn is_while(node: Node<'_>) -> bool {
    ["while_statement", "do_statement"].contains(&node.kind())
}

fn is_loop(node: Node<'_>) -> bool {
    is_while(node) || ["for_statement", "enhanced_for_statement"].contains(&node.kind())
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

/// `node` and the named nodes within it.
fn descendants(node: Node<'_>) -> Vec<Node<'_>> {
    let (mut found, mut waiting) = (Vec::new(), vec![(node, 0)]);
    while let Some((node, depth)) = waiting.pop() {
        found.push(node);
        let inner = children(node).into_iter().rev().filter(|child| child.is_named() && depth < MAX_DEPTH);
        waiting.extend(inner.map(|child| (child, depth + 1)));
    }
    found
}

/// The nearest first.
fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

/// Each replacement keeps the line breaks of what it replaces, so that the lines keep their numbers. Of two that overlap,
/// the first is made.
fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), std::cmp::Reverse(range.end)));
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        if let (Some(kept), Some(old)) = (text.get(done..range.start), text.get(range.clone())) {
            result.extend([kept, &replacement]);
            result.extend(old.matches('\n'));
            done = range.end;
        }
    }
    result + &text[done..]
}
