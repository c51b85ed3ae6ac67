//! A text as a tree of brackets. Cells that stand together on a line are packed into one row as they come.

use super::lexer::{Lexer, Token};
use crate::format::Problem;
use crate::format::matrix::alphabet::MarkSet;
use crate::format::matrix::cells::plain_cells;
use crate::format::matrix::recogniser::MatrixInput;
use crate::format::matrix::row::{CellRow, check_height};

/// Deeper brackets than this are no array.
const MAX_DEPTH: usize = 64;

pub(super) enum Item<'a> {
    Cells(CellRow),
    /// A string of cells, which is a row by itself.
    Drawn(CellRow),
    Word {
        text: &'a str,
        line: usize,
    },
    /// Commas after cells are left out.
    Comma,
    Semicolon,
    Bracket(Box<Bracket<'a>>),
}

#[derive(Default)]
pub(super) struct Bracket<'a> {
    pub(super) opener: char,
    /// The opener's byte in the text.
    pub(super) start: usize,
    pub(super) line: usize,
    /// `None` if it is never closed.
    pub(super) last_line: Option<usize>,
    pub(super) items: Vec<Item<'a>>,
    /// It touches a name, as in `board[1][0]` or `revive(1, 0)`.
    pub(super) is_applied: bool,
    /// There is a word before it on its line.
    pub(super) follows_word: bool,
    pub(super) is_multiplied: bool,
}

pub(super) struct Tree<'a> {
    /// The whole text, as if it were in one bracket.
    pub(super) root: Bracket<'a>,
    pub(super) cells_in_brackets: usize,
    pub(super) cells_in_bare_rows: usize,
    /// Each word that is not a cell, with its line.
    pub(super) words: Vec<(usize, &'a str)>,
    pub(super) has_comments: bool,
}

struct TreeBuilder<'a> {
    input: MatrixInput<'a>,
    tree: Tree<'a>,
    /// The brackets round the tree's root, which is the innermost open one for now.
    outer: Vec<Bracket<'a>>,
    items: usize,
}

pub(super) fn parse(input: MatrixInput<'_>) -> Result<Tree<'_>, Problem> {
    let root = Bracket::default();
    let tree = Tree { root, cells_in_brackets: 0, cells_in_bare_rows: 0, words: Vec::new(), has_comments: false };
    let mut builder = TreeBuilder { input, tree, outer: Vec::new(), items: 0 };
    let mut lexer = Lexer::new(input.text, input.alphabet);
    let mut after_name = false;
    while let Some(token) = lexer.next() {
        let line = lexer.line;
        let touches_name = std::mem::take(&mut after_name) && lexer.touches;
        match token {
            Token::Word(text) => {
                after_name = text.ends_with(|c: char| c.is_alphanumeric() || c == '_');
                builder.add_word(text, line)?;
            }
            Token::Comma if matches!(builder.tree.root.items.last(), Some(Item::Cells(_))) => {}
            Token::Comma => builder.add(Item::Comma, line)?,
            Token::Semicolon => builder.add(Item::Semicolon, line)?,
            Token::Quoted(text) => builder.add_string(text, line)?,
            Token::Open(opener) => {
                let start = input.text.len() - lexer.bytes_left() - opener.len_utf8();
                builder.open(opener, start, line, touches_name && opener != '{')?;
            }
            // Prose has round brackets that were never opened, as in `1)`.
            Token::Close(')') if builder.tree.root.opener != '(' => {}
            Token::Close(_) => {
                after_name = builder.tree.root.is_applied;
                builder.tree.root.is_multiplied = lexer.is_before('*');
                builder.close(Some(line));
            }
            Token::Comment => builder.tree.has_comments = true,
            Token::BareRow(cells) => builder.tree.cells_in_bare_rows += cells,
        }
    }
    while !builder.outer.is_empty() {
        builder.close(None);
    }
    Ok(builder.tree)
}

impl<'a> TreeBuilder<'a> {
    fn add(&mut self, item: Item<'a>, line: usize) -> Result<(), Problem> {
        self.count_item(line)?;
        self.tree.root.items.push(item);
        Ok(())
    }

    fn count_item(&mut self, line: usize) -> Result<(), Problem> {
        self.input.cancel.check()?;
        self.items += 1;
        // A row takes a bracket, its cells and a comma.
        check_height(0, self.items / 3, line)
    }

    #[inline]
    fn add_word(&mut self, text: &'a str, line: usize) -> Result<(), Problem> {
        match self.input.alphabet.value(text) {
            Some(mark) if !self.outer.is_empty() => self.add_cell(mark, line),
            _ => {
                self.tree.words.push((line, text));
                self.add(Item::Word { text, line }, line)
            }
        }
    }

    #[inline]
    fn add_cell(&mut self, mark: MarkSet, line: usize) -> Result<(), Problem> {
        self.tree.cells_in_brackets += 1;
        match self.tree.root.items.last_mut() {
            Some(Item::Cells(row)) if row.line == line => row.push(mark),
            _ => {
                let mut row = CellRow::new(line);
                row.push(mark)?;
                self.add(Item::Cells(row), line)
            }
        }
    }

    /// A string is one cell, a whole row of a picture, or just a word.
    fn add_string(&mut self, text: &'a str, line: usize) -> Result<(), Problem> {
        let alphabet = self.input.alphabet;
        let is_picture = text.chars().all(|c| alphabet.letter(c).is_some()) || plain_cells(text, alphabet) > 1;
        if text.is_empty() {
            return Ok(());
        }
        if !is_picture || alphabet.value(text).is_some() || self.outer.is_empty() {
            return self.add_word(text, line);
        }
        let mut row = CellRow::new(line);
        text.chars().filter_map(|c| alphabet.letter(c)).try_for_each(|mark| row.push(mark))?;
        self.tree.cells_in_brackets += row.width;
        self.add(Item::Drawn(row), line)
    }

    fn open(&mut self, opener: char, start: usize, line: usize, is_applied: bool) -> Result<(), Problem> {
        if self.outer.len() >= MAX_DEPTH {
            return Err(Problem::new("the brackets are nested too deeply for a board").at(line));
        }
        let follows_word = self.tree.words.last().is_some_and(|&(last, _)| last == line);
        let bracket = Bracket { opener, start, line, is_applied, follows_word, ..Bracket::default() };
        self.outer.push(std::mem::replace(&mut self.tree.root, bracket));
        self.count_item(line)
    }

    fn close(&mut self, last_line: Option<usize>) {
        if let Some(outer) = self.outer.pop() {
            let closed = Bracket { last_line, ..std::mem::replace(&mut self.tree.root, outer) };
            self.tree.root.items.push(Item::Bracket(Box::new(closed)));
        }
    }
}
