//! A game as the window plays it: with an opponent, undo and hints.

use super::{Board, Computer, GameState, Letter, Location, Outlook, outlook};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Move {
    Take(Location),
    Undo,
    NewGame,
    /// The computer that plays O, or none for two people.
    SetOpponent(Option<Computer>),
    ShowHints(bool),
}

pub(crate) struct Game {
    pub(crate) board: Board,
    pub(crate) opponent: Option<Computer>,
    /// What each empty square leads to for the player to move, while hints are shown.
    pub(crate) hints: Option<Vec<(Location, Outlook)>>,
    /// The board before each move that a person made.
    earlier: Vec<Board>,
    /// The last board of each game against this opponent, apart from the one on screen.
    played: Vec<Board>,
}

impl Default for Game {
    fn default() -> Self {
        Self {
            board: Board::new(),
            opponent: Some(Computer::Random),
            hints: None,
            earlier: Vec::new(),
            played: Vec::new(),
        }
    }
}

impl Game {
    pub(crate) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// How many games against this opponent have ended so.
    pub(crate) fn score(&self, outcome: GameState) -> usize {
        self.played.iter().chain([&self.board]).filter(|board| board.game_state() == outcome).count()
    }

    pub(crate) fn apply(&mut self, step: Move) {
        match step {
            Move::Take(square) if self.is_on() && self.board.is_valid(square) => {
                self.earlier.push(self.board);
                self.board = self.board.after(square);
            }
            Move::Take(_) => {}
            Move::Undo => {
                // Back to a turn of X, or the computer would only move again.
                while let Some(board) = self.earlier.pop() {
                    self.board = board;
                    if self.opponent.is_none() || board.turn() == Letter::X {
                        break;
                    }
                }
            }
            Move::NewGame => {
                self.played.push(std::mem::replace(&mut self.board, Board::new()));
                self.earlier.clear();
            }
            Move::SetOpponent(opponent) if opponent == self.opponent => {}
            Move::SetOpponent(opponent) => {
                if !self.is_on() {
                    self.apply(Move::NewGame);
                }
                self.opponent = opponent;
                self.played.clear();
            }
            Move::ShowHints(on) => self.hints = on.then(Vec::new),
        }
        let computer = self.opponent.filter(|_| self.is_on() && self.board.turn() == Letter::O);
        if let Some(square) = computer.and_then(|computer| computer.choose(&self.board, &mut rand::rng())) {
            self.board = self.board.after(square);
        }
        if self.hints.is_some() {
            let squares = self.board.empty_squares().filter(|_| self.is_on());
            self.hints = Some(squares.map(|square| (square, outlook(&self.board, square))).collect());
        }
    }

    fn is_on(&self) -> bool {
        self.board.game_state() == GameState::Ongoing
    }
}
