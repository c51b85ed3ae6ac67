//! What each function and loop mentions. That orders the trials, and suggests values to try.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use super::{Source, descendants};

const MAX_LITERAL: usize = 12;

#[derive(Clone, Default)]
pub(in crate::classroom::grade) struct Mentions {
    pub(in crate::classroom::grade) words: BTreeSet<String>,
    pub(in crate::classroom::grade) numbers: BTreeSet<i64>,
    /// Those of them that something is compared with.
    compared: BTreeSet<i64>,
    /// Short strings and characters, in the order of the text.
    pub(in crate::classroom::grade) texts: Vec<String>,
    /// Those of other classes, such as the `BLACK` of `Color.BLACK`.
    pub(in crate::classroom::grade) members: BTreeSet<String>,
    /// As a whole game has.
    pub(in crate::classroom::grade) has_while: bool,
    /// It asks for the length of a row, as `board[0].length` does.
    pub(in crate::classroom::grade) measures_rows: bool,
    /// By something other than a number, as on a torus.
    pub(in crate::classroom::grade) has_remainder: bool,
    pub(in crate::classroom::grade) has_loops_from_zero: bool,
    pub(in crate::classroom::grade) has_loops_from_one: bool,
    gives_value: bool,
}

#[derive(Default)]
pub(in crate::classroom::grade) struct Outline {
    /// By the name of a function, or of a loop at which a program can be paused. Namesakes are taken together.
    parts: BTreeMap<String, Mentions>,
    pub(in crate::classroom::grade) whole: Mentions,
}

impl Mentions {
    fn of(source: &Source, node: Node<'_>) -> Self {
        let mut found = Self::default();
        for node in descendants(node) {
            let text = source.of(node);
            match node.kind() {
                "identifier" | "type_identifier" => {
                    found.measures_rows |= text == "shape";
                    found.words.insert(text.to_owned());
                }
                "integer" | "decimal_integer_literal" => {
                    found.numbers.extend(text.parse::<i64>().ok());
                    found.compared.extend(text.parse::<i64>().ok().filter(|_| is_compared(source, node)));
                }
                "string_content" | "string_fragment" => found.add_text(text),
                "character_literal" => found.add_text(text.get(1..text.len() - 1).unwrap_or_default()),
                "field_access" if text.starts_with(char::is_uppercase) && !text.starts_with("System.") => {
                    found.members.insert(source.field(node, "field").to_owned());
                }
                "field_access" => found.measures_rows |= text.ends_with("].length"),
                "call" if text.starts_with("range(") => {
                    found.has_loops_from_one |= text.starts_with("range(1,");
                    found.has_loops_from_zero |= text.starts_with("range(0,") || !text.contains(',');
                }
                "call" => found.measures_rows |= text.starts_with("len(") && text.ends_with("])"),
                "for_statement" => {
                    let first = source.field(node, "init").rsplit([' ', '=']).next();
                    found.has_loops_from_zero |= first == Some("0;");
                    found.has_loops_from_one |= first == Some("1;");
                }
                "binary_expression" | "binary_operator" if source.field(node, "operator") == "%" => {
                    found.has_remainder |= source.field(node, "right").starts_with(char::is_alphabetic);
                }
                "return_statement" => found.gives_value |= node.named_child_count() > 0,
                _ => found.has_while |= super::is_while(node),
            }
        }
        found
    }

    fn add_text(&mut self, text: &str) {
        if text.len() <= MAX_LITERAL && !text.contains('\\') && !self.texts.iter().any(|known| known == text) {
            self.texts.push(text.to_owned());
        }
    }

    pub(in crate::classroom::grade) fn add(&mut self, other: &Self) {
        self.words.extend(other.words.iter().cloned());
        self.numbers.extend(&other.numbers);
        self.compared.extend(&other.compared);
        self.members.extend(other.members.iter().cloned());
        self.has_while |= other.has_while;
        self.measures_rows |= other.measures_rows;
        self.has_remainder |= other.has_remainder;
        self.has_loops_from_zero |= other.has_loops_from_zero;
        self.has_loops_from_one |= other.has_loops_from_one;
        self.gives_value |= other.gives_value;
        for text in &other.texts {
            self.add_text(text);
        }
    }

    /// Whether it has the numbers with which Life's rules are written.
    pub(in crate::classroom::grade) fn has_rule_numbers(&self) -> bool {
        [2, 3, 4].iter().filter(|number| self.numbers.contains(number)).count() >= 2
    }

    /// Whether it compares something with them.
    pub(in crate::classroom::grade) fn has_rules(&self) -> bool {
        [1, 2, 3, 4].iter().filter(|number| self.compared.contains(number)).count() >= 2 && self.numbers.contains(&3)
    }

    pub(in crate::classroom::grade) fn is_random(&self) -> bool {
        self.words.iter().any(|word| word.to_lowercase().contains("rand"))
    }

    pub(in crate::classroom::grade) fn speaks_of_neighbours(&self) -> bool {
        self.words.iter().any(|word| word.to_lowercase().contains("neigh"))
    }
}

fn is_compared(source: &Source, number: Node<'_>) -> bool {
    let outer =
        super::ancestors(number).find(|outer| !["tuple", "list", "set", "case_pattern"].contains(&outer.kind()));
    outer.is_some_and(|outer| match outer.kind() {
        "binary_expression" => ["==", "!=", "<", "<=", ">", ">="].contains(&source.field(outer, "operator")),
        kind => ["comparison_operator", "switch_label", "case_clause"].contains(&kind),
    })
}

impl Outline {
    pub(in crate::classroom::grade) fn new<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Self {
        let mut outline = Self::default();
        for source in sources {
            for node in source.nodes() {
                let name = match node.kind() {
                    "module" | "program" => Some(source.path.clone()),
                    "function_definition" | "method_declaration" | "constructor_declaration" => {
                        Some(source.field(node, "name").to_owned())
                    }
                    _ => source.pausing_place(node),
                };
                if let Some(name) = name {
                    outline.parts.entry(name).or_default().add(&Mentions::of(source, node));
                }
            }
            outline.whole.add(&outline.parts.get(&source.path).cloned().unwrap_or_default());
        }
        outline
    }

    pub(in crate::classroom::grade) fn gives_value(&self, function: &str) -> bool {
        self.parts.get(function).is_some_and(|part| part.gives_value)
    }

    /// What a function, a loop or a file mentions, with the functions that it may call.
    pub(in crate::classroom::grade) fn reach(&self, name: &str) -> Mentions {
        let (mut reach, mut waiting, mut seen) = (Mentions::default(), vec![name], BTreeSet::from([name]));
        while let Some(name) = waiting.pop() {
            if let Some(part) = self.parts.get(name) {
                reach.add(part);
                waiting.extend(part.words.iter().map(String::as_str).filter(|&word| seen.insert(word)));
            }
        }
        reach
    }
}
