//! Puts a call of the harness's `Probe` into each loop of a Java source, and in place of what would wait or exit.
//!
//! Python's harness does the same by itself, since Python has a parser for it.

use tree_sitter::Node;

use super::{Source, ancestors, children, edited, is_loop, is_while};

/// With `shows_locals`, a paused loop gives its local variables. That fails to compile if one of them may have no value.
pub(in crate::classroom::grade) fn with_probes(source: &Source, shows_locals: bool) -> String {
    let mut edits = Vec::new();
    for node in source.nodes() {
        if let Some(body) = node.child_by_field_name("body").filter(|_| is_loop(node)) {
            let probe = probe(source, node, body, shows_locals);
            // It stands on the loop's own line, which is the one to name if the loop does not end.
            let head = std::iter::successors(body.prev_sibling(), Node::prev_sibling).find(|part| !part.is_extra());
            let start = head.map_or(body.start_byte(), |head| head.end_byte());
            edits.push((start..start, format!("{{ {probe} ")));
            edits.push((body.end_byte()..body.end_byte(), " }".into()));
        }
        let Some(arguments) = node.child_by_field_name("arguments") else { continue };
        let callee = node.start_byte()..arguments.start_byte();
        let replacement = match source.text[callee.clone()].trim_end() {
            "System.exit" => "lifeboard.Probe.exit",
            "Math.random" => "lifeboard.Probe.RANDOM.nextDouble",
            "new Random" | "new java.util.Random" if arguments.named_child_count() == 0 => {
                edits.push((arguments.byte_range(), "(lifeboard.Probe.RANDOM.nextLong())".into()));
                continue;
            }
            name if name.ends_with(".sleep") && (name.contains("Thread.") || name.contains("TimeUnit.")) => {
                "lifeboard.Probe.sleep"
            }
            "wait" | "this.wait" if arguments.named_child_count() == 1 => "lifeboard.Probe.sleep",
            "sleep" | "this.sleep" if !source.text.contains("void sleep") => "lifeboard.Probe.sleep",
            _ => continue,
        };
        edits.push((callee, replacement.into()));
    }
    edited(&source.text, edits)
}

fn probe(source: &Source, node: Node<'_>, body: Node<'_>, shows_locals: bool) -> String {
    let Some(place) = source.pausing_place(node) else { return "lifeboard.Probe.turn();".into() };
    let names = if shows_locals { locals(source, body) } else { Vec::new() };
    let (place, is_while) = (serde_json::Value::from(place), is_while(node));
    format!(
        "if (lifeboard.Probe.turn({place}, {is_while})) lifeboard.Probe.pause(\"{}\", new Object[] {{{}}});",
        names.join(" "),
        names.join(", ")
    )
}

/// The variables that have a value at `node`, within its method or lambda.
pub(super) fn locals<'a>(source: &'a Source, node: Node<'_>) -> Vec<&'a str> {
    let (mut names, mut assigned) = (Vec::new(), Vec::new());
    for (inner, outer) in std::iter::once(node).chain(ancestors(node)).zip(ancestors(node)) {
        if ["class_body", "lambda_expression", "enum_body"].contains(&outer.kind()) {
            break;
        }
        if outer.kind() == "enhanced_for_statement" && outer.child_by_field_name("body") == Some(inner) {
            names.push(source.field(outer, "name"));
        }
        for earlier in children(outer).into_iter().take_while(|child| *child != inner).collect::<Vec<_>>().iter().rev()
        {
            let parts = children(*earlier);
            let name = |part: &Node<'_>| source.field(*part, "name");
            match earlier.kind() {
                "expression_statement" => assigned.extend(parts.first().map(|part| source.field(*part, "left"))),
                "local_variable_declaration" => {
                    let has_value = |part: &&Node<'_>| {
                        part.child_by_field_name("value").is_some() || assigned.contains(&name(part))
                    };
                    names.extend(parts.iter().filter(has_value).map(name));
                }
                "formal_parameters" => {
                    names.extend(parts.iter().map(name));
                    names.extend((!is_static(source, outer)).then_some("this"));
                }
                _ => {}
            }
        }
    }
    names.retain(|name| !["", "_"].contains(name));
    names
}

pub(super) fn is_static(source: &Source, member: Node<'_>) -> bool {
    let modifiers = children(member).into_iter().find(|child| child.kind() == "modifiers");
    modifiers.is_some_and(|modifiers| source.of(modifiers).split_whitespace().any(|word| word == "static"))
}
