//! Conway's Game of Life, as a desktop application, a command line and this small library.
//!
//! ```
//! use lifeboard::{Board, Edges};
//!
//! let mut board = Board::square(10)?;
//! for (row, column) in [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)] {
//!     board.revive_cell(row, column)?; // a glider
//! }
//! board.set_edges(Edges::Wrap)?;
//! let start = board.clone();
//! board.evolution(40); // once round the torus
//! assert_eq!(board, start);
//! # Ok::<(), lifeboard::BoardError>(())
//! ```
//!
//! [`Board`] is the game, [`Rule`] and [`Edges`] vary it, and [`open_board`] and [`save_board`]
//! read and write its files. [`tictactoe`] is the course's second game.

// The lower layers also serve the window. The full build checks that all of them is in use.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod classroom;
mod cli;
#[cfg(feature = "gui")]
mod controller;
mod failures;
mod format;
mod model;
pub mod tictactoe;
#[cfg(feature = "gui")]
mod view;

pub use cli::run;
pub use format::{FileError, open_board, parse_board, save_board};
pub use model::{Board, BoardError, Edges, Rule, RuleError, Seam};
