//! The tokens that Java, C, Python, JSON and MATLAB have in common.

use crate::format::matrix::alphabet::Alphabet;
use crate::format::matrix::cells::plain_cells;

pub(super) enum Token<'a> {
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    Word(&'a str),
    /// What is between two quotes on one line.
    Quoted(&'a str),
    Comment,
    /// A line of so many cells outside all square and curly brackets.
    BareRow(usize),
}

pub(super) struct Lexer<'a> {
    rest: &'a str,
    alphabet: Alphabet<'a>,
    /// The square and curly brackets that are open.
    depth: usize,
    is_at_line_start: bool,
    pub(super) line: usize,
    /// Whether the last token came straight after the one before.
    pub(super) touches: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, alphabet: Alphabet<'a>) -> Self {
        Self { rest: text, alphabet, depth: 0, is_at_line_start: true, line: 1, touches: false }
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    pub(super) fn is_before(&self, wanted: char) -> bool {
        self.rest.trim_start_matches(' ').starts_with(wanted)
    }

    #[inline]
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    /// Outside brackets, `#1` numbers a board.
    fn is_at_comment(&self) -> bool {
        let is_number = |text: &str| self.depth == 0 && text.starts_with(|c: char| c.is_ascii_digit());
        self.rest.starts_with("//") || self.rest.strip_prefix('#').is_some_and(|text| !is_number(text))
    }

    #[inline]
    fn token(&mut self, first: char) -> Token<'a> {
        let (token, length) = match first {
            ',' => (Token::Comma, 1),
            ';' => (Token::Semicolon, 1),
            '[' | '{' | '(' => {
                self.depth += usize::from(first != '(');
                (Token::Open(first), 1)
            }
            ']' | '}' | ')' => {
                self.depth = self.depth.saturating_sub(usize::from(first != ')'));
                (Token::Close(first), 1)
            }
            '/' | '#' if self.is_at_comment() => (Token::Comment, self.rest_of_line().len()),
            '/' if self.rest.starts_with("/*") => {
                let length = self.rest[2..].find("*/").map_or(self.rest.len(), |at| at + 4);
                self.line += self.rest[..length].matches('\n').count();
                (Token::Comment, length)
            }
            _ => self.word_or_string(first),
        };
        self.take(length);
        token
    }

    #[inline]
    fn word_or_string(&self, first: char) -> (Token<'a>, usize) {
        let after = &self.rest[first.len_utf8()..];
        if matches!(first, '"' | '\'')
            && let Some(end) = after.find([first, '\n']).filter(|&end| after[end..].starts_with(first))
        {
            return (Token::Quoted(&after[..end]), end + 2);
        }
        let ends_word = |c: char| {
            matches!(c, ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'' | '/' | '#') || c.is_whitespace()
        };
        let length = first.len_utf8() + after.find(ends_word).unwrap_or(after.len());
        (Token::Word(&self.rest[..length]), length)
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        self.touches = true;
        loop {
            if std::mem::take(&mut self.is_at_line_start) && self.depth == 0 {
                let line = self.rest_of_line();
                if let cells @ 1.. = plain_cells(line, self.alphabet) {
                    self.take(line.len());
                    return Some(Token::BareRow(cells));
                }
            }
            let first = self.rest.chars().next()?;
            if !first.is_whitespace() {
                return Some(self.token(first));
            }
            self.take(first.len_utf8());
            self.touches = false;
            if first == '\n' {
                self.line += 1;
                self.is_at_line_start = true;
            }
        }
    }
}
