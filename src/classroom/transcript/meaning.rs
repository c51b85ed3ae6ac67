//! What an error message means, in plain words. It says only what follows from the message, and guesses at no cause.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::failures::built_in;

/// As Java, NumPy and Rust give them.
static INDEX_AND_LENGTH: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"index:? (?<index>-?\d+)(,| is)? (out of bounds for (length|axis \d+ with size)|size:) (?<length>\d+)",
        r"the len is (?<length>\d+) but the index is (?<index>\d+)",
    ]
    .map(|pattern| built_in(Regex::new(pattern)))
});

/// By words in the message. javac's are there in English, German, Japanese and Chinese.
const MEANINGS: [(&[&str], &str); 14] = [
    (
        &["indexoutofbounds", "indexerror", "index out of", "out_of_range"],
        "An index lies outside its array. Compare the values that it takes with the size that the array was made with.",
    ),
    (&["subtract with overflow"], "A number that cannot be negative went below 0, as `row - 1` does in row 0."),
    (
        &["segmentation", "smashing", "sanitizer", "bus error", "double free"],
        "The program used memory outside its arrays. Compile with -g -fsanitize=address to be told the line.",
    ),
    (&["nullpointer", "of null"], "Something is used there that was never made. See where it should get its value."),
    (&["of undefined"], "Something is used there that does not exist, such as a row outside the array."),
    (&["nonetype"], "A value there is None. That is also what a function gives if it has no `return`."),
    (&["stackoverflow", "recursion", "call stack"], "A function calls itself too often, or without end."),
    (&["outofmemory", "memoryerror"], "The program ran out of memory. Something in it is too large, or keeps growing."),
    (&["by zero", "floating point"], "The number after a % or a / is 0 there. See where it should get its value."),
    (&["negativearraysize"], "An array is made with a size below 0."),
    (
        &[
            "cannot find",
            "nameerror",
            "referenceerror",
            "undeclared",
            "not declared",
            "undefined reference",
            "symbol nicht gefunden",
            "シンボルを見つけられません",
            "找不到符号",
        ],
        "A name is not known there. Check its spelling, and that it is declared or imported where that line can see it.",
    ),
    (
        &[
            "' expected",
            "expected '",
            "expected ‘",
            "expected `",
            "expected one of",
            "end of file",
            "was never closed",
            "unexpected token",
            "unmatched",
            "' erwartet",
            "'がありません",
            "需要'",
        ],
        "A bracket, a semicolon or a colon is missing or out of place, on that line or before it.",
    ),
    (&["indentation", "taberror"], "The lines of one block are not indented alike."),
    (&["filenotfound", "no such file", "enoent"], "A file was not found. Run the program in the folder that holds it."),
];

pub(super) fn of(message: &str) -> Option<String> {
    let message = message.to_lowercase();
    let by_words = || MEANINGS.iter().find(|(signs, _)| signs.iter().any(|sign| message.contains(sign)));
    of_index(&message).or_else(|| by_words().map(|&(_, meaning)| meaning.to_owned()))
}

fn of_index(message: &str) -> Option<String> {
    let parts = INDEX_AND_LENGTH.iter().find_map(|pattern| pattern.captures(message))?;
    let (index, length): (i64, i64) = (parts["index"].parse().ok()?, parts["length"].parse().ok()?);
    let range = format!("The index is {index}, but that array has only the indices 0 to {}.", length - 1);
    Some(match index {
        _ if length == 0 => "That array is empty, so it has no index at all. See which size it was made with.".into(),
        ..0 => format!("{range} Something must keep it from going below 0."),
        _ if index == length => format!("{range} Either the index goes one too far, or the array is too small."),
        _ => format!("{range} See which size it was made with, and whether the index is meant for this array."),
    })
}
