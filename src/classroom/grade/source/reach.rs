//! From some lines of a program to the others that belong with them.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::{Source, ancestors, descendants, is_function, is_statement, line_of, rules};
use crate::classroom::grade::question::Line;

fn lines_of<'a>(source: &'a Source, node: Node<'_>) -> impl Iterator<Item = Line> + use<'a> {
    (line_of(node)..=node.end_position().row + 1).map(|line| (source.name().to_owned(), line))
}

/// The functions, and the statements outside any, that have one of `lines`. With `follows_calls`, also the functions that those name.
pub(in crate::classroom::grade) fn functions_around(
    sources: &[Source],
    lines: &BTreeSet<Line>,
    follows_calls: bool,
) -> BTreeSet<Line> {
    let is_whole = |node: &Node<'_>| {
        is_function(*node)
            || is_statement(*node) && !ancestors(*node).any(|outer| is_function(outer) || is_statement(outer))
    };
    let all =
        sources.iter().flat_map(|source| source.nodes().into_iter().filter(is_whole).map(move |node| (source, node)));
    // Python runs the line of a `def` just to define it.
    let has_run = |&(source, node): &(&Source, Node<'_>)| {
        lines_of(source, node.child_by_field_name("body").filter(|_| is_function(node)).unwrap_or(node))
            .any(|line| lines.contains(&line))
    };
    let (mut found, mut others): (Vec<_>, Vec<_>) = all.partition(has_run);
    let mut next = 0;
    while let Some(&(source, node)) = found.get(next).filter(|_| follows_calls) {
        let names: BTreeSet<&str> = descendants(node)
            .into_iter()
            .filter(|name| name.kind() == "identifier")
            .map(|name| source.of(name))
            .collect();
        found.extend(
            others
                .extract_if(.., |(source, other)| is_function(*other) && names.contains(source.field(*other, "name"))),
        );
        next += 1;
    }
    found.into_iter().flat_map(|(source, node)| lines_of(source, node)).collect()
}

/// The fields and globals that are given a few small numbers, as a table of the neighbours' offsets is.
pub(in crate::classroom::grade) fn tables(sources: &[Source]) -> BTreeSet<Line> {
    let is_table = |source: &Source, node: Node<'_>| {
        let numbers: Vec<&str> = descendants(node)
            .into_iter()
            .filter(|part| rules::is_number(*part))
            .map(|number| source.of(number))
            .collect();
        (1..=18).contains(&numbers.len())
            && numbers.iter().all(|number| number.len() == 1)
            && !ancestors(node).any(is_function)
    };
    let declared = sources.iter().flat_map(|source| source.nodes().into_iter().map(move |node| (source, node)));
    let tables = declared
        .filter(|&(source, node)| ["field_declaration", "assignment"].contains(&node.kind()) && is_table(source, node));
    tables.flat_map(|(source, node)| lines_of(source, node)).collect()
}
