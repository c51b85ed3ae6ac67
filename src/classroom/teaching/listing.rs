//! The step as a few lines of code, in the languages that courses use.

use crate::classroom::diagnosis::{ArrayUse, Mistake};
use crate::model::Rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    Java,
    Python,
    Rust,
}

/// What a line of the step does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Statement {
    Copy,
    Loop,
    Count,
    Decide,
    Write,
    End,
}

pub(crate) struct ListedLine {
    pub(crate) text: String,
    pub(crate) is_current: bool,
    /// A mistake that is being watched would be in this line.
    pub(crate) is_suspect: bool,
}

impl Language {
    pub(crate) const ALL: [Self; 3] = [Self::Java, Self::Python, Self::Rust];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Java => "Java",
            Self::Python => "Python",
            Self::Rust => "Rust",
        }
    }

    /// `RULE` stands for the condition, and `OLD` for the array that is read.
    fn lines(self) -> &'static [(Statement, &'static str)] {
        use Statement::{Copy, Count, Decide, End, Loop, Write};
        match self {
            Self::Java => &[
                (Copy, "copy(board, previous);"),
                (Loop, "for (int r = 1; r <= rows; r++) {"),
                (Loop, "  for (int c = 1; c <= cols; c++) {"),
                (Count, "    int n = neighbors(OLD, r, c);"),
                (Decide, "    boolean alive = OLD[r][c] == 1;"),
                (Decide, "    alive = RULE;"),
                (Write, "    board[r][c] = alive ? 1 : 0;"),
                (End, "  }"),
                (End, "}"),
            ],
            Self::Python => &[
                (Copy, "previous = padded_copy(board)"),
                (Loop, "for r in range(1, rows + 1):"),
                (Loop, "  for c in range(1, cols + 1):"),
                (Count, "    n = neighbors(OLD, r, c)"),
                (Decide, "    alive = OLD[r][c] == 1"),
                (Decide, "    alive = RULE"),
                (Write, "    board[r][c] = int(alive)"),
            ],
            Self::Rust => &[
                (Copy, "let previous = padded_copy(&board);"),
                (Loop, "for r in 1..=rows {"),
                (Loop, "  for c in 1..=cols {"),
                (Count, "    let n = neighbors(&OLD, r, c);"),
                (Decide, "    let mut alive = OLD[r][c] == 1;"),
                (Decide, "    alive = RULE;"),
                (Write, "    board[r][c] = u8::from(alive);"),
                (End, "  }"),
                (End, "}"),
            ],
        }
    }
}

pub(super) fn listing(
    language: Language,
    rule: Rule,
    is_in_place: bool,
    current: Option<Statement>,
    mistakes: &[Mistake],
) -> Vec<ListedLine> {
    let (comment, conway) = match language {
        Language::Python => ("#", "n == 3 or alive and n == 2"),
        Language::Java | Language::Rust => ("//", "n == 3 || alive && n == 2"),
    };
    let condition = if rule == Rule::LIFE { conway } else { "lives(alive, n)" };
    let spell = |statement: Statement, text: &str| match (statement, is_in_place) {
        (Statement::Copy, true) => format!("{comment} no copy is made"),
        _ => text.replace("OLD", if is_in_place { "board" } else { "previous" }).replace("RULE", condition),
    };
    let line = |&(statement, text): &(Statement, &str)| ListedLine {
        text: spell(statement, text),
        is_current: current == Some(statement),
        is_suspect: mistakes.iter().any(|&mistake| place_of(mistake) == Some(statement)),
    };
    language.lines().iter().map(line).collect()
}

/// Some mistakes are outside the step.
fn place_of(mistake: Mistake) -> Option<Statement> {
    Some(match mistake {
        Mistake::ArrayUse(ArrayUse::NotCleared | ArrayUse::NotClearedAndSwapped | ArrayUse::NeverStored) => {
            Statement::Write
        }
        Mistake::ArrayUse(_) => Statement::Copy,
        Mistake::CounterReset(_)
        | Mistake::CountsItself
        | Mistake::Neighbours(_)
        | Mistake::EdgeGuard(_)
        | Mistake::OffBoardRead(_) => Statement::Count,
        Mistake::Border(_) => Statement::Loop,
        Mistake::Rule(_) => Statement::Decide,
        Mistake::StepCount(_) | Mistake::Swap(_) => return None,
    })
}
