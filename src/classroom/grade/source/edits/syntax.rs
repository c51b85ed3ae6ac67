//! Edits of one token that may make a file compile. They work on its text, since its tree may be broken.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;
use tree_sitter::Node;

use super::Edit;
use super::names::is_misspelling;
use super::variables::Variables;
use crate::classroom::grade::source::stand_ins::JAVA_UTIL;
use crate::classroom::grade::source::{CompileError, Source, children};
use crate::failures::built_in;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    built_in(Regex::new(r#""[^"\n]*"|'[^'\n]*'|//.*|#.*|\w+|[=!<>+-]=|=[<>!]|&&|\|\||\+\+|--|\(\)|\S"#))
});

const MAX_LINES_FOR_BRACES: usize = 1_000;

const PUNCTUATION: [&str; 9] = [";", ":", ")", "]", "}", "(", "{", ",", "["];

/// What is often typed, and what may have been meant in either language.
const CONFUSIONS: [(&str, &[&str]); 30] = [
    ("=", &["=="]),
    ("==", &["="]),
    ("=<", &["<="]),
    ("=>", &[">="]),
    ("=!", &["!="]),
    (",", &[";", "]["]),
    (";", &[",", ":"]),
    (":", &[";"]),
    (".", &[","]),
    ("(", &["[", "{"]),
    (")", &["]", "}"]),
    ("[", &["("]),
    ("]", &[")"]),
    ("{", &[":"]),
    ("&&", &["and"]),
    ("||", &["or"]),
    ("and", &["&&"]),
    ("or", &["||"]),
    ("!", &["not "]),
    ("not", &["!"]),
    ("++", &[" += 1"]),
    ("--", &[" -= 1"]),
    ("elif", &["else if", "if", "else"]),
    ("else", &["elif"]),
    ("length", &["length()", "size()"]),
    ("size", &["length", "size()"]),
    ("bool", &["boolean"]),
    ("void", &["int", "int[][]"]),
    ("private", &["protected"]),
    ("if", &["elif"]),
];

const WORDS: [&str; 14] = [
    "return", "int", "boolean", "true", "false", "while", "else", "length", "new", "public", "void", "static", "def",
    "for",
];

struct Mender<'a> {
    source: &'a Source,
    error: &'a CompileError,
    /// Without comments.
    tokens: Vec<Range<usize>>,
    edits: Vec<Edit>,
}

/// The likeliest first. `all` are the program's files.
pub(in crate::classroom::grade) fn mendings(source: &Source, all: &[Source], error: &CompileError) -> Vec<Edit> {
    let comment = if source.is_java() { "//" } else { "#" };
    let tokens =
        TOKEN.find_iter(&source.text).filter(|token| !token.as_str().starts_with(comment)).map(|token| token.range());
    let mut mender = Mender { source, error, tokens: tokens.collect(), edits: Vec::new() };
    let words: BTreeSet<&str> =
        all.iter().flat_map(|file| TOKEN.find_iter(&file.text)).map(|token| token.as_str()).chain(WORDS).collect();
    let lines: Vec<Vec<Range<usize>>> =
        mender.tokens.chunk_by(|a, b| !source.text[a.end..b.start].contains('\n')).map(<[_]>::to_vec).collect();
    let at = lines.iter().rposition(|line| mender.line_of(line[0].start) <= error.line).unwrap_or(0);
    for (index, line) in lines.iter().enumerate() {
        match at.checked_sub(index) {
            Some(distance @ 0..=1) => mender.mend_line(line, &words, 2 * distance as u32),
            _ if lines.len() > MAX_LINES_FOR_BRACES => {}
            _ => mender.mend_braces(line, lines.get(index + 1)),
        }
    }
    let mut edits = mender.edits;
    edits.sort_by_key(|edit| edit.cost);
    edits
}

pub(in crate::classroom::grade) fn syntax_errors(source: &Source) -> usize {
    let is_error =
        |node: &Node<'_>| node.is_error() || node.has_error() && children(*node).iter().any(Node::is_missing);
    source.nodes().into_iter().filter(is_error).count()
}

impl Mender<'_> {
    fn line_of(&self, byte: usize) -> usize {
        self.source.text[..byte].matches('\n').count() + 1
    }

    fn add(&mut self, cost: u32, range: Range<usize>, text: impl Into<String>) {
        let (line, anchor) = (self.line_of(range.start), range.clone());
        self.edits.push(Edit { splices: vec![(range, text.into())], anchor, line, cost, is_about_arrays: false });
    }

    fn mend_line(&mut self, line: &[Range<usize>], words: &BTreeSet<&str>, distance: u32) {
        let (source, blamed) = (self.source, self.error.range(&self.source.text));
        for (index, token) in line.iter().enumerate() {
            let text = &source.text[token.clone()];
            let is_blamed = token.start <= blamed.end && blamed.start <= token.end;
            let cost = distance + if is_blamed { 0 } else { 2 };
            let is_last = index + 1 == line.len();
            for (mark, extra) in PUNCTUATION.into_iter().zip([0, 0, 1, 1, 2, 2, 2, 2, 3]) {
                let is_named = self.error.message.contains(&format!("'{mark}'"));
                let cost = if is_last { distance } else { cost } + extra + if is_named { 0 } else { 2 };
                self.add(cost, token.end..token.end, if mark == "{" { " {" } else { mark });
            }
            let is_word = text.starts_with(char::is_alphabetic);
            self.add(cost + if is_word { 4 } else { 3 }, token.clone(), "");
            let confused = CONFUSIONS.iter().filter(|(typed, _)| *typed == text).flat_map(|(_, meant)| meant.iter());
            for other in confused.chain(words.iter().filter(|word| is_word && is_misspelling(text, word))) {
                self.add(cost + 1, token.clone(), *other);
            }
            if is_word && is_blamed && source.is_java() {
                self.declare(token);
            }
        }
        if !source.is_java() {
            self.reindent(line[0].start, distance);
        } else if self.error.code.contains("cant.resolve") || self.error.code.contains("access") {
            // The fault may lie where it is declared.
            let declared = self.tokens.iter().filter(|token| &source.text[(*token).clone()] == "private").cloned();
            declared.collect::<Vec<_>>().into_iter().for_each(|token| self.add(5, token, "protected"));
        }
    }

    /// A Java name may lack its type, its brackets, its value or its import, or be meant as another.
    fn declare(&mut self, token: &Range<usize>) {
        let name = &self.source.text[token.clone()];
        for kind in ["int ", "int[][] ", "boolean ", "new "] {
            self.add(2, token.start..token.start, kind);
        }
        self.add(2, token.end..token.end, "()");
        if JAVA_UTIL.contains(&name) {
            let at = self.source.text.find("import ").or_else(|| {
                self.source.text.starts_with("package").then(|| self.source.text.find('\n').map_or(0, |end| end + 1))
            });
            let at = at.unwrap_or(0);
            self.add(0, at..at, format!("import java.util.{name};{}", self.source.line_break()));
        }
        if let Some(at) = self.source.text[..token.start]
            .rfind(&format!("int {name};"))
            .filter(|_| self.error.code.contains("initialized"))
        {
            let end = at + "int ".len() + name.len();
            self.add(0, end..end, " = 0");
        }
        for variable in Variables::of(self.source, &[]).at(token.start) {
            self.add(4, token.clone(), &variable.name);
        }
    }

    /// As any line above it is, or one level further in than the line before.
    fn reindent(&mut self, first: usize, distance: u32) {
        let (source, start) = (self.source, self.source.line_start(first));
        let is_blamed = ["Indentation", "TabError", "outside"].iter().any(|word| self.error.message.contains(word));
        let near = self
            .tokens
            .iter()
            .filter(|token| token.start.abs_diff(start) < 600)
            .map(|token| source.indentation(token.start));
        let others: BTreeSet<String> = near.flat_map(|known| [known.to_owned(), format!("{known}    ")]).collect();
        for other in others.into_iter().filter(|other| other != source.indentation(first)) {
            let cost = distance + if is_blamed { 0 } else { 4 } + other.len().abs_diff(first - start) as u32 / 4;
            self.add(cost, start..first, other);
        }
    }

    /// A brace is missed far from where it is missing. The indentation shows where that may be.
    fn mend_braces(&mut self, line: &[Range<usize>], next: Option<&Vec<Range<usize>>>) {
        let (source, first, last) = (self.source, &line[0], &line[line.len() - 1]);
        let depth = |token: &Range<usize>| source.indentation(token.start).len();
        let (own, following) = (depth(first), next.map_or(0, |next| depth(&next[0])));
        let closes = next.is_some_and(|next| &source.text[next[0].clone()] == "}");
        if !source.is_java() {
            return;
        }
        if following < own || next.is_none() {
            let is_sudden = !closes || own - following > 4;
            let indentation = &source.indentation(first.start)[..own.saturating_sub(4).max(following).min(own)];
            self.add(
                if is_sudden { 3 } else { 7 },
                last.end..last.end,
                format!("{}{indentation}}}", source.line_break()),
            );
        }
        if following > own && &source.text[last.clone()] == ")" {
            self.add(4, last.end..last.end, " {");
        }
        if line.len() == 1 && &source.text[first.clone()] == "}" {
            self.add(if following == own { 3 } else { 7 }, first.clone(), "");
        }
    }
}
