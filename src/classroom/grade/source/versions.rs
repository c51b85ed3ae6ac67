//! Which version of its language a source is written in, as far as its syntax tells.

use super::{Language, Source};

const JAVA: [(&str, u32); 7] = [
    ("switch_rule", 14),
    ("yield_statement", 14),
    ("multiline_string_fragment", 15),
    ("record_declaration", 16),
    ("permits", 17),
    ("record_pattern", 21),
    ("type_pattern", 21),
];
const PYTHON: [(&str, u32); 2] = [("match_statement", 10), ("type_alias_statement", 12)];

/// Java's version, or Python's after the 3.
pub(in crate::classroom::grade) fn version_needed(source: &Source) -> u32 {
    let known = if source.language == Language::Java { &JAVA[..] } else { &PYTHON };
    let needs = |node: tree_sitter::Node<'_>| match node.kind() {
        "type_identifier" if source.of(node) == "var" => 10,
        "instanceof_expression" if node.child_by_field_name("name").is_some() => 16,
        "method_declaration" if node.parent() == source.root() => 25,
        "function_definition" | "class_definition" if node.child_by_field_name("type_parameters").is_some() => 12,
        // Quotes of the string's own kind within its braces.
        "interpolation" => {
            let quote = node.parent().and_then(|string| source.of(string.child(0)?).rsplit(['f', 'F', 'r']).next());
            if quote.is_some_and(|quote| source.of(node).contains(quote)) { 12 } else { 0 }
        }
        kind => known.iter().find(|(name, _)| *name == kind).map_or(0, |&(_, version)| version),
    };
    // A stray brace makes a method look as if it stood outside its class.
    if source.root().is_some_and(|root| root.has_error()) {
        return 0;
    }
    source.nodes().into_iter().map(needs).max().unwrap_or(0)
}

pub(in crate::classroom::grade) fn is_python_2(source: &Source) -> bool {
    source.language == Language::Python
        && source.root().is_some_and(|root| !root.has_error())
        && source.nodes().into_iter().any(|node| match node.kind() {
            "print_statement" | "exec_statement" => true,
            "tuple_pattern" => node.parent().is_some_and(|parent| parent.kind().ends_with("parameters")),
            "comparison_operator" => super::children(node).iter().any(|child| child.kind() == "<>"),
            "integer" => source.of(node).ends_with('L'),
            "string_start" => ["`", "ur"].iter().any(|start| source.of(node).starts_with(start)),
            "call" => {
                ["xrange", "raw_input", "reduce"].contains(&source.field(node, "function"))
                    && !source.text.contains("functools")
            }
            "except_clause" => super::children(node).iter().any(|child| child.kind() == ","),
            _ => false,
        })
}
