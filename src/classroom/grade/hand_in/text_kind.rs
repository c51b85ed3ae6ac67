//! What a text is that a student hands in without saying: a program, or what one printed.

use crate::classroom::transcript::{Crash, is_source_code};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TextKind {
    /// In Java or Python, with a name for its file.
    Program(String),
    OtherLanguage,
    Output,
}

/// So many lines are looked at.
const SAMPLE: usize = 5_000;

impl TextKind {
    pub(crate) fn of(text: &str) -> Self {
        let lines: Vec<String> = text.lines().take(SAMPLE).map(str::to_owned).collect();
        let has = |start: &str, end: char| {
            lines.iter().any(|line| line.trim().starts_with(start) && line.trim().ends_with(end))
        };
        let words: Vec<&str> =
            lines.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
        let class = words
            .windows(2)
            .find(|pair| pair[0] == "class" && pair[1].starts_with(char::is_uppercase))
            .map(|pair| pair[1]);
        let is_java = ["void", "int", "boolean"].iter().any(|word| words.contains(word))
            && !["#include", "using ", "fn "].iter().any(|sign| text.contains(sign));
        match class {
            // A report quotes the source that it is about.
            _ if Crash::find(&lines).is_some_and(|crash| crash.place.is_some()) => Self::Output,
            _ if has("def ", ':') || has("for ", ':') && is_source_code(&lines) => Self::Program("pasted.py".into()),
            Some(class) if is_java && text.contains('{') => {
                Self::Program(format!("{}.java", String::from_iter(class.chars().take(40))))
            }
            _ if is_source_code(&lines) => Self::OtherLanguage,
            _ => Self::Output,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_told_from_its_output_and_its_errors() {
        let program = |name: &str| TextKind::Program(name.into());
        for (text, kind) in [
            (include_str!("../../../../tests/fixtures/GameOfLife.java"), program("GameOfLife.java")),
            (include_str!("../../../../tests/fixtures/life.py"), program("pasted.py")),
            ("#include <stdio.h>\nint main() {\nint n = 0;\nreturn n;\n}", TextKind::OtherLanguage),
            ("for the class of 2027:\n010\n010\n010", TextKind::Output),
            (
                "  File \"life.py\", line 4\n    def step(:\n             ^\nSyntaxError: invalid syntax",
                TextKind::Output,
            ),
        ] {
            assert_eq!(TextKind::of(text), kind, "{text}");
        }
    }
}
