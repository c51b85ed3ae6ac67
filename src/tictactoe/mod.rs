//! Tic-Tac-Toe, the course's second board game.
//!
//! ```
//! use lifeboard::tictactoe::{Board, GameState, Letter, Location};
//!
//! let mut board = Board::new();
//! for column in 0..3 {
//!     assert!(board.place_letter(Location::new(0, column), Letter::X));
//! }
//! assert_eq!(board.game_state(), GameState::Player1Won);
//! ```

mod board;
mod computer;
mod game;

pub use board::{Board, GameState, Letter, Location};
pub(crate) use computer::{Computer, Outlook, outlook};
pub(crate) use game::{Game, Move};
