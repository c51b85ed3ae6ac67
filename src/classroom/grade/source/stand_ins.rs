//! Makes Java compile without its windows and libraries, by putting the harness's `StandIn` wherever javac misses one.
//!
//! It goes in rounds: the imports, then the types, then their members, and then what those are converted to. A statement
//! that still fails is left out, and the harness says if a run comes to that place.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use tree_sitter::Node;

use super::java_probes::is_static;
use super::{Source, ancestors, children, edited};

const STAND_IN: &str = "lifeboard.StandIn";
const CALL: &str = "lifeboard.StandIn.call(";

/// Courses hand out libraries that need no import, such as `StdDraw`. But these are missed for want of one.
pub(super) const JAVA_UTIL: [&str; 12] = [
    "ArrayList",
    "Arrays",
    "Collections",
    "HashMap",
    "HashSet",
    "Iterator",
    "LinkedList",
    "List",
    "Map",
    "Random",
    "Scanner",
    "Set",
];

#[derive(Clone, Debug, Deserialize)]
pub(in crate::classroom::grade) struct CompileError {
    /// Its place among the sources.
    pub(in crate::classroom::grade) source: usize,
    pub(in crate::classroom::grade) line: usize,
    /// In UTF-16 units.
    start: usize,
    end: usize,
    pub(in crate::classroom::grade) code: String,
    pub(in crate::classroom::grade) message: String,
}

type Edit = (Range<usize>, String);

#[derive(Default)]
pub(in crate::classroom::grade) struct StandIns {
    /// The packages and classes that were missed.
    pub(in crate::classroom::grade) libraries: Vec<String>,
    /// A class was missed, and not just imported. Until then, any other error is the student's.
    is_needed: bool,
}

impl CompileError {
    fn is_unresolved(&self) -> bool {
        ["cant.resolve", "doesnt.exist", "cant.access", "import.static.not.found", "import.static.only"]
            .iter()
            .any(|code| self.code.contains(code))
    }

    /// Whether it is about a method that a class of the student's, which extends nothing, never had.
    fn misses_own_method(&self, sources: &[Source]) -> bool {
        let word_after =
            |label: &str| self.message.split_once(label)?.1.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        let (Some(method), Some(class)) = (word_after(" method "), word_after("location: class ")) else {
            return false;
        };
        let lacks_it = |source: &Source| {
            let is_it = |node: Node<'_>| {
                node.kind() == "class_declaration"
                    && source.field(node, "name") == class
                    && source.field(node, "superclass").is_empty()
            };
            !source.text.contains(method) && source.nodes().into_iter().any(is_it)
        };
        self.is_unresolved() && sources.iter().any(lacks_it)
    }

    /// The bytes of `text` that it is about.
    pub(in crate::classroom::grade) fn range(&self, text: &str) -> Range<usize> {
        let byte = |units: usize| {
            let mut seen = 0;
            let found = text.char_indices().find(|(_, c)| {
                seen += c.len_utf16();
                seen > units
            });
            found.map_or(text.len(), |(index, _)| index)
        };
        byte(self.start)..byte(self.end.max(self.start))
    }

    fn node<'a>(&self, source: &'a Source) -> Option<Node<'a>> {
        let range = self.range(&source.text);
        source.root()?.named_descendant_for_byte_range(range.start, range.end)
    }
}

impl StandIns {
    /// One round. Says whether it changed anything.
    pub(in crate::classroom::grade) fn mend(&mut self, sources: &mut [Source], errors: &[CompileError]) -> bool {
        let located: Vec<(&CompileError, Node<'_>)> =
            errors.iter().filter_map(|error| Some((error, error.node(sources.get(error.source)?)?))).collect();
        let mut edits: Vec<Vec<Edit>> = vec![Vec::new(); sources.len()];
        for &(error, node) in located.iter().filter(|(error, _)| error.is_unresolved()) {
            edits[error.source].extend(self.for_missing_class(&sources[error.source], node));
        }
        if self.is_needed && edits.iter().all(Vec::is_empty) {
            let mut done = FxHashSet::default();
            for &(error, node) in &located {
                let source = &sources[error.source];
                if done.insert(node.id())
                    && !error.misses_own_method(sources)
                    && source.root().is_some_and(|root| !root.has_error())
                {
                    let mended = for_use(source, node, error).filter(|edits| !edits.is_empty());
                    edits[error.source].extend(mended.unwrap_or_else(|| Vec::from_iter(left_out(node, error))));
                }
            }
        }
        let mut is_changed = false;
        for (source, mut edits) in sources.iter_mut().zip(edits).filter(|(_, edits)| !edits.is_empty()) {
            edits.dedup_by(|a, b| a == b && !a.0.is_empty());
            *source = source.with_text(edited(&source.text, edits));
            is_changed = true;
        }
        is_changed
    }

    pub(in crate::classroom::grade) fn is_needed(&self) -> bool {
        self.is_needed
    }

    fn note(&mut self, library: &str) {
        let library: Vec<&str> = library.split('.').take(2).collect();
        self.libraries.extend(Some(library.join(".")).filter(|library| !self.libraries.contains(library)));
    }

    fn for_missing_class(&mut self, source: &Source, node: Node<'_>) -> Option<Edit> {
        if let Some(import) = std::iter::once(node).chain(ancestors(node)).find(|at| at.kind() == "import_declaration")
        {
            self.note(source.of(import.named_child(0)?));
            return Some((import.byte_range(), String::new()));
        }
        let (text, parent) = (source.of(node), node.parent()?);
        let is_receiver = parent.child_by_field_name("object") == Some(node);
        let is_class = is_receiver && (text.starts_with(char::is_uppercase) || text.contains('.'));
        let is_type = node.kind().ends_with("type_identifier") || parent.kind().ends_with("annotation");
        let is_library = ["Std", "Timer"].iter().any(|start| text.starts_with(start))
            || text.contains('.') && !text.starts_with("this");
        if !(is_type || is_class) || JAVA_UTIL.contains(&text) || self.libraries.is_empty() && !is_library {
            return None;
        }
        if self.libraries.is_empty() {
            self.note(text);
        }
        self.is_needed = true;
        let is_part = |at: &Node<'_>| ["scoped_type_identifier", "generic_type"].contains(&at.kind());
        let whole = ancestors(node).take_while(is_part).last().unwrap_or(node);
        let around = whole.parent()?;
        match around.kind() {
            _ if !is_type => None,
            "annotation" | "marker_annotation" => Some((around.byte_range(), String::new())),
            "type_list" if around.named_child_count() == 1 => Some((around.parent()?.byte_range(), String::new())),
            "type_list" => {
                let comma = whole.next_sibling().or(whole.prev_sibling())?;
                Some((
                    whole.start_byte().min(comma.start_byte())..whole.end_byte().max(comma.end_byte()),
                    String::new(),
                ))
            }
            "catch_type" | "throws" => Some((whole.byte_range(), "IllegalMonitorStateException".into())),
            _ => Some((whole.byte_range(), STAND_IN.into())),
        }
    }
}

fn around(node: Node<'_>, before: &str, after: &str) -> Vec<Edit> {
    vec![(node.start_byte()..node.start_byte(), before.into()), (node.end_byte()..node.end_byte(), after.into())]
}

fn converted(node: Node<'_>, to: &str) -> Vec<Edit> {
    around(node, &format!("{STAND_IN}.{to}("), ")")
}

fn for_use(source: &Source, node: Node<'_>, error: &CompileError) -> Option<Vec<Edit>> {
    let is_stand_in = |node: &Node<'_>| source.of(*node).starts_with(CALL);
    let (code, message) = (error.code.as_str(), error.message.lines().next().unwrap_or_default());
    if node.kind() == "marker_annotation" {
        return Some(vec![(node.byte_range(), String::new())]);
    }
    if let Some((_, wanted)) = message.split_once("StandIn cannot be converted to ") {
        return Some(converted(node, conversion(wanted)));
    }
    if code.contains("operator.cant.be.applied") || code.contains("incomparable.types") {
        let to = if message.contains("boolean") || error.message.contains(": boolean") { "truth" } else { "number" };
        return Some(children(node).into_iter().filter(is_stand_in).flat_map(|side| converted(side, to)).collect());
    }
    // javac points at the method's name, or at all that comes before its arguments.
    let call = node.parent().filter(|parent| parent.child_by_field_name("name") == Some(node)).unwrap_or(node);
    if code.contains("cant.apply.symbol") {
        let arguments = children(call.child_by_field_name("arguments")?);
        let mended = |argument: Node<'_>| {
            if is_stand_in(&argument) { converted(argument, "number") } else { as_listener(source, argument) }
        };
        return Some(arguments.into_iter().flat_map(mended).collect());
    }
    if ["lambda_expression", "method_reference"].contains(&node.kind()) {
        return Some(as_listener(source, node));
    }
    let is_member = ["identifier", "method_invocation", "field_access"].contains(&call.kind());
    (error.is_unresolved() && is_member).then(|| as_calls(source, call)).flatten()
}

fn conversion(wanted: &str) -> &'static str {
    match wanted.trim_end_matches(')').trim_start_matches("java.lang.") {
        "int" | "long" | "float" | "double" => "number",
        "boolean" => "truth",
        "String" => "text",
        _ => "other",
    }
}

/// A lambda needs a type, which the library's method would have given it.
fn as_listener(source: &Source, argument: Node<'_>) -> Vec<Edit> {
    let count = match (argument.kind(), argument.child_by_field_name("parameters")) {
        ("lambda_expression", Some(list)) if list.kind() != "identifier" => list.named_child_count(),
        ("lambda_expression", _) => 1,
        ("method_reference", _) => usize::from(!source.of(argument).ends_with("new")),
        _ => return Vec::new(),
    };
    match count {
        0 | 1 | 3 => around(argument, &format!("({STAND_IN}.Listener{count}) "), ""),
        _ => vec![(argument.byte_range(), "null".into())],
    }
}

/// Rewrites `first`, and each member that is then taken of it, as `StandIn.call(target, "name", arguments)`.
fn as_calls(source: &Source, first: Node<'_>) -> Option<Vec<Edit>> {
    let takes_member =
        |node: &Node<'_>| node.parent().filter(|outer| outer.child_by_field_name("object") == Some(*node)).map(|_| ());
    let chain: Vec<Node<'_>> =
        std::iter::successors(Some(first), |node| takes_member(node).and(node.parent())).collect();
    let (last, start) = (*chain.last()?, first.start_byte());
    let parent = last.parent()?;
    if parent.child_by_field_name("left") == Some(last) && parent.kind() == "assignment_expression" {
        return None;
    }
    let mut edits = conversion_by_place(source, parent).map(|to| converted(last, to)).unwrap_or_default();
    let closing = edits.pop();
    for link in chain {
        let name = link.child_by_field_name("name").or(link.child_by_field_name("field")).unwrap_or(link);
        let arguments = link.child_by_field_name("arguments");
        let rest = match arguments {
            None => ")",
            Some(list) if list.named_child_count() == 0 => "",
            Some(_) => ", ",
        };
        let end = arguments.map_or(name.end_byte(), |list| list.start_byte() + 1);
        let target = link.child_by_field_name("object").filter(|object| link != first || is_value(source, *object));
        let (from, before) = match target {
            Some(object) => (object.end_byte(), ""),
            None => (start, if has_this(source, link) { "this" } else { "null" }),
        };
        edits.push((start..start, CALL.into()));
        edits.push((from..end, format!("{before}, \"{}\"{rest}", source.of(name))));
        edits.extend(arguments.into_iter().flat_map(children).flat_map(|argument| as_listener(source, argument)));
    }
    edits.extend(closing);
    Some(edits)
}

/// Whether it is an object, and not a class or a package.
fn is_value(source: &Source, object: Node<'_>) -> bool {
    let text = source.of(object);
    let is_name = ["identifier", "field_access"].contains(&object.kind());
    let is_class = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase) && !text.contains('.');
    let is_package =
        ["java", "javax", "javafx", "org", "com", "lifeboard"].contains(&text.split('.').next().unwrap_or(""));
    text != "super" && !(is_name && (is_class || is_package))
}

fn has_this(source: &Source, node: Node<'_>) -> bool {
    let is_method = |at: &Node<'_>| ["method_declaration", "constructor_declaration"].contains(&at.kind());
    node.kind() == "method_invocation"
        && !ancestors(node).any(|at| at.kind() == "explicit_constructor_invocation")
        && ancestors(node).find(is_method).is_some_and(|method| !is_static(source, method))
}

fn conversion_by_place(source: &Source, parent: Node<'_>) -> Option<&'static str> {
    match (parent.kind(), source.field(parent, "operator")) {
        ("binary_expression", "==" | "!=") => None,
        ("binary_expression" | "unary_expression", "&&" | "||" | "!") => Some("truth"),
        ("binary_expression" | "unary_expression", _) => Some("number"),
        ("cast_expression", _) => Some(conversion(source.field(parent, "type"))).filter(|to| *to != "other"),
        _ => None,
    }
}

/// Takes out the smallest statement or member round `node`.
fn left_out(node: Node<'_>, error: &CompileError) -> Option<Edit> {
    let throwing = format!("throw {STAND_IN}.leftOut();");
    if error.code.contains("missing.ret.stmt") {
        return Some((node.end_byte().checked_sub(1)?..node.end_byte(), format!("{throwing} }}")));
    }
    std::iter::once(node).chain(ancestors(node)).find_map(|at| {
        let replacement = match (at.kind(), at.parent()?.kind()) {
            ("return_statement" | "throw_statement", _) if !error.code.contains("unreachable") => throwing.clone(),
            (_, "variable_declarator") if at.prev_sibling()?.kind() == "=" && !error.message.contains("<null") => {
                format!("{STAND_IN}.other(null)")
            }
            (_, "block" | "constructor_body" | "switch_block_statement_group") if at.kind() != "switch_label" => {
                let is_idle = error.code.contains("unreachable") || at.kind() == "explicit_constructor_invocation";
                if is_idle { String::new() } else { format!("{STAND_IN}.leftOut();") }
            }
            (_, "class_body" | "interface_body" | "enum_body_declarations" | "program") => String::new(),
            _ => return None,
        };
        Some((at.byte_range(), replacement))
    })
}
