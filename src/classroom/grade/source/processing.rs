//! A Processing sketch, which is the body of a Java class with a few spellings of its own.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::failures::built_in;

const SPELLINGS: [(&str, &str); 5] = [
    (r"(?m)^[ \t]*import .*;", ""),
    (r"\bcolor(\s*\[|\s+\w)", "int$1"),
    (r"#([0-9A-Fa-f]{6})\b", "0xFF$1"),
    (r"\b(int|float)\s*\(", "($1) ("),
    (r"\b(\d+\.\d+)\b", "${1}f"),
];

static PATTERNS: LazyLock<[Regex; 5]> = LazyLock::new(|| SPELLINGS.map(|(pattern, _)| built_in(Regex::new(pattern))));

/// Its lines keep their numbers.
pub(in crate::classroom::grade) fn sketch_as_java(sketch: &str) -> String {
    let respelt = PATTERNS.iter().zip(SPELLINGS).fold(sketch.to_owned(), |text, (pattern, (_, replacement))| {
        pattern.replace_all(&text, replacement).into_owned()
    });
    format!(
        "import processing.core.*; import java.util.*; import static java.lang.Math.*; \
         class Sketch extends PApplet {{ {respelt}\n}}"
    )
}
