//! Where a source compares the count of neighbours with the numbers of the rules.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::{Edit, Source, ancestors, descendants, is_function, is_loop, is_statement, line_of, parts};

#[derive(Default)]
pub(in crate::classroom::grade) struct RuleLines {
    /// Those with such a comparison.
    pub(in crate::classroom::grade) comparing: BTreeSet<usize>,
    /// Those of the statements that hold one, with all their branches.
    pub(in crate::classroom::grade) deciding: BTreeSet<usize>,
    /// Whether the count is compared with 0 or 1, as it must be in a rule that lets a cell survive on one neighbour.
    pub(in crate::classroom::grade) has_low_number: bool,
}

pub(super) fn is_number(node: Node<'_>) -> bool {
    ["integer", "decimal_integer_literal"].contains(&node.kind())
}

pub(super) fn is_comparison(source: &Source, node: Node<'_>) -> bool {
    node.kind() == "comparison_operator"
        || node.kind() == "binary_expression"
            && ["==", "!=", "<", "<=", ">", ">="].contains(&source.field(node, "operator"))
}

/// Each comparison of a count, with that count. A count is whatever is compared with 2 or 3 somewhere.
pub(super) fn comparisons(source: &Source) -> Vec<(Node<'_>, &str)> {
    let is_test = |node: &Node<'_>| {
        is_comparison(source, *node) && !node.parent().is_some_and(is_loop) || node.kind() == "switch_expression"
    };
    let sides = |test| {
        let is_numbers =
            |side: &Node<'_>| is_number(*side) || ["tuple", "list", "set", "switch_block"].contains(&side.kind());
        let (numbers, others): (Vec<_>, Vec<_>) = parts(test).into_iter().partition(is_numbers);
        let numbers: Vec<&str> = numbers
            .into_iter()
            .flat_map(descendants)
            .filter(|node| is_number(*node))
            .map(|node| source.of(node))
            .collect();
        Some((test, source.of(*others.first()?).trim_matches(['(', ')']), numbers))
    };
    let all: Vec<_> = source
        .nodes()
        .into_iter()
        .filter(is_test)
        .filter_map(sides)
        .filter(|(.., numbers)| !numbers.is_empty())
        .collect();
    let is_count = |name: &str| {
        all.iter().any(|(_, other, numbers)| *other == name && numbers.iter().any(|number| ["2", "3"].contains(number)))
    };
    all.iter().filter(|(_, name, _)| is_count(name)).map(|&(test, name, _)| (test, name)).collect()
}

impl Edit {
    /// Whether all that it changes in `source` lies within comparisons of the count, or between two of them.
    pub(in crate::classroom::grade) fn is_in_comparisons(&self, source: &Source) -> bool {
        let all = comparisons(source);
        let joined = all
            .windows(2)
            .map(|pair| pair[0].0.end_byte()..pair[1].0.start_byte())
            .filter(|gap| (1..=6).contains(&gap.len()));
        let ranges: Vec<_> = all.iter().map(|(test, _)| test.byte_range()).chain(joined).collect();
        self.splices.iter().all(|(own, _)| ranges.iter().any(|range| range.start <= own.start && own.end <= range.end))
    }
}

impl RuleLines {
    pub(in crate::classroom::grade) fn of(source: &Source) -> Self {
        let mut lines = Self::default();
        for (test, _) in comparisons(source) {
            let around = ancestors(test).take_while(|outer| !is_loop(*outer) && !is_function(*outer));
            let whole = around.filter(|outer| is_statement(*outer)).last().unwrap_or(test);
            lines.has_low_number |=
                descendants(test).into_iter().any(|node| is_number(node) && ["0", "1"].contains(&source.of(node)));
            lines.comparing.extend(line_of(test)..=test.end_position().row + 1);
            lines.deciding.extend(line_of(whole)..=whole.end_position().row + 1);
        }
        lines
    }
}
