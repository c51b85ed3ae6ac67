//! Puts calls of the harness's tracer into a source: round the indices of each cell, and in Java before each statement.

use std::ops::Range;

use tree_sitter::Node;

use super::cells::Cell;
use super::java_probes::locals;
use super::{Source, ancestors, children, descendants, edited, is_block, is_function, is_loop, is_statement, line_of};

/// A place at which a cell is read or written.
pub(in crate::classroom::grade) struct Site {
    pub(in crate::classroom::grade) file: String,
    pub(in crate::classroom::grade) line: usize,
    /// As it is spelt there.
    pub(in crate::classroom::grade) array: String,
    pub(in crate::classroom::grade) is_write: bool,
    /// The lines of the tests that can keep the program from it, the nearest first.
    pub(in crate::classroom::grade) tests: Vec<usize>,
    /// Those of the loops round it, likewise.
    pub(in crate::classroom::grade) loops: Vec<usize>,
}

/// Its sites are added to `sites`. With `shows_locals`, Java fails to compile if a variable may have no value.
pub(in crate::classroom::grade) fn traced(source: &Source, sites: &mut Vec<Site>, shows_locals: bool) -> Source {
    let mut edits = if source.is_java() { line_probes(source, shows_locals) } else { Vec::new() };
    let (row, column) = if source.is_java() {
        ("lifeboard.Tracer.row(", "lifeboard.Tracer.column(")
    } else {
        ("__row__(", "__column__(")
    };
    for cell in source.root().map(|root| Cell::all_in(source, root)).unwrap_or_default() {
        edits.extend([before(cell.row, row), after(cell.row, ")"), before(cell.column, column)]);
        edits.push(after(cell.column, &format!(", {})", sites.len())));
        let around: Vec<Node<'_>> = ancestors(cell.whole).take_while(|outer| !is_function(*outer)).collect();
        let inner = [cell.whole].into_iter().chain(around.iter().copied());
        let loops =
            around.iter().flat_map(|&outer| if is_loop(outer) { vec![outer] } else { clauses(outer, "for_in_clause") });
        sites.push(Site {
            file: source.name().to_owned(),
            line: line_of(cell.whole),
            array: source.of(cell.array).trim_start_matches("this.").to_owned(),
            is_write: cell.is_written(),
            tests: inner.zip(&around).flat_map(|(inner, &outer)| tests(inner, outer)).map(line_of).collect(),
            loops: loops.map(line_of).collect(),
        });
    }
    source.with_text(edited(&source.text, edits))
}

fn before(node: Node<'_>, text: &str) -> (Range<usize>, String) {
    (node.start_byte()..node.start_byte(), text.to_owned())
}

fn after(node: Node<'_>, text: &str) -> (Range<usize>, String) {
    (node.end_byte()..node.end_byte(), text.to_owned())
}

fn clauses<'a>(node: Node<'a>, kind: &str) -> Vec<Node<'a>> {
    children(node).into_iter().rev().filter(|part| part.kind() == kind).collect()
}

/// Those in `outer` on which it depends whether its child `inner` runs.
fn tests<'a>(inner: Node<'a>, outer: Node<'a>) -> Vec<Node<'a>> {
    let jumps = |test: &Node<'_>| {
        descendants(*test)
            .iter()
            .any(|node| ["continue_statement", "break_statement", "return_statement"].contains(&node.kind()))
    };
    match outer.kind() {
        "if_statement"
            if outer.child_by_field_name("condition") == Some(inner)
                && inner.named_child(0).is_none_or(|test| test.kind() != "binary_expression")
                && inner.kind() != "boolean_operator" =>
        {
            Vec::new()
        }
        "if_statement" | "elif_clause" | "try_statement" | "ternary_expression" | "conditional_expression" => {
            vec![outer]
        }
        _ if is_block(outer) => clauses(outer, "if_statement")
            .into_iter()
            .filter(|test| test.end_byte() <= inner.start_byte())
            .filter(jumps)
            .collect(),
        _ => clauses(outer, "if_clause"),
    }
}

/// A loop's own line is shown at the beginning of each turn.
fn line_probes(source: &Source, shows_locals: bool) -> Vec<(Range<usize>, String)> {
    let probe = |line: usize, at: Node<'_>| {
        let names = if shows_locals { locals(source, at) } else { Vec::new() };
        let place = serde_json::Value::from(format!("{}:{line}", source.name()));
        format!(
            "if (lifeboard.Tracer.line({place})) lifeboard.Tracer.show({place}, \"{}\", new Object[] {{{}}}); ",
            names.join(" "),
            names.join(", ")
        )
    };
    let (mut openings, mut closings) = (Vec::new(), Vec::new());
    for node in source.nodes() {
        let Some(parent) = node.parent() else { continue };
        let mut probes = String::new();
        if is_loop(parent) && parent.child_by_field_name("body") == Some(node) {
            probes += &probe(line_of(parent), node);
        }
        if is_statement(node) && !["labeled_statement", "switch_rule"].contains(&parent.kind()) {
            probes += &probe(line_of(node), node);
        }
        if is_block(parent) {
            openings.push(before(node, &probes));
        } else if !probes.is_empty() {
            openings.push(before(node, &format!("{{ {probes}")));
            closings.push(after(node, " }"));
        }
    }
    // Where one statement ends just as the next begins, it must be closed first.
    [closings, openings].concat()
}
