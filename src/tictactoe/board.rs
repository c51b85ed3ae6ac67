//! The 3×3 board and its rules.

use std::fmt;

const SIDE: usize = 3;

/// The three rows, the three columns and the two diagonals.
const LINES: [[(usize, usize); SIDE]; 8] = [
    [(0, 0), (0, 1), (0, 2)],
    [(1, 0), (1, 1), (1, 2)],
    [(2, 0), (2, 1), (2, 2)],
    [(0, 0), (1, 0), (2, 0)],
    [(0, 1), (1, 1), (2, 1)],
    [(0, 2), (1, 2), (2, 2)],
    [(0, 0), (1, 1), (2, 2)],
    [(0, 2), (1, 1), (2, 0)],
];

/// A place on the board, or off it. Rows and columns count from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    row: usize,
    column: usize,
}

impl Location {
    /// The place in this row and column.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 0 at the top.
    #[doc(alias = "getRow")]
    pub fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    #[doc(alias = "getColumn")]
    pub fn column(self) -> usize {
        self.column
    }
}

/// A player's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Letter {
    /// Player 1, who moves first.
    X,
    /// Player 2.
    O,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameState {
    /// X has three in a line.
    Player1Won,
    /// O has three in a line.
    Player2Won,
    /// The board is full, and nobody has three in a line.
    Tie,
    /// The game goes on.
    Ongoing,
}

/// One game. Each board is its own value, so any number can be played at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    squares: [[Option<Letter>; SIDE]; SIDE],
}

impl Board {
    /// An empty board.
    pub fn new() -> Self {
        Self::default()
    }

    /// The letter in a square, if it is on the board and has one.
    pub fn letter(&self, location: Location) -> Option<Letter> {
        *self.squares.get(location.row)?.get(location.column)?
    }

    /// Whether a square is on the board and empty.
    #[doc(alias = "isValid")]
    pub fn is_valid(&self, location: Location) -> bool {
        location.row < SIDE && location.column < SIDE && self.letter(location).is_none()
    }

    /// Puts a letter in a square if that [is valid](Self::is_valid), and says whether it did.
    #[doc(alias = "placeLetter")]
    pub fn place_letter(&mut self, location: Location, letter: Letter) -> bool {
        let valid = self.is_valid(location);
        if valid {
            self.squares[location.row][location.column] = Some(letter);
        }
        valid
    }

    /// Whose turn it is, if the players have taken turns.
    pub fn turn(&self) -> Letter {
        if self.empty_squares().count() % 2 == 1 { Letter::X } else { Letter::O }
    }

    /// Whether somebody has won, the game is tied, or it goes on.
    #[doc(alias = "getGameState")]
    pub fn game_state(&self) -> GameState {
        match self.winning_line().and_then(|line| self.letter(line[0])) {
            Some(Letter::X) => GameState::Player1Won,
            Some(Letter::O) => GameState::Player2Won,
            None if self.empty_squares().next().is_none() => GameState::Tie,
            None => GameState::Ongoing,
        }
    }

    pub(crate) fn winning_line(&self) -> Option<[Location; SIDE]> {
        let mut lines = LINES.iter().map(|line| line.map(|(row, column)| Location::new(row, column)));
        lines.find(|line| {
            self.letter(line[0]).is_some() && line.iter().all(|&square| self.letter(square) == self.letter(line[0]))
        })
    }

    pub(crate) fn empty_squares(&self) -> impl Iterator<Item = Location> {
        (0..SIDE * SIDE).map(|index| Location::new(index / SIDE, index % SIDE)).filter(|&square| self.is_valid(square))
    }

    /// The board after the player whose turn it is has taken a square.
    pub(crate) fn after(mut self, location: Location) -> Self {
        self.place_letter(location, self.turn());
        self
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::X { "X" } else { "O" })
    }
}

impl fmt::Display for GameState {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Player1Won => "Player 1 wins!",
            Self::Player2Won => "Player 2 wins!",
            Self::Tie => "It's a tie!",
            Self::Ongoing => "The game goes on.",
        })
    }
}

/// The board with its row and column numbers.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "   0   1   2")?;
        for (row, squares) in self.squares.iter().enumerate() {
            if row > 0 {
                writeln!(out, "  ---+---+---")?;
            }
            let letters = squares.map(|square| square.map_or(" ".to_owned(), |letter| letter.to_string()));
            writeln!(out, "{row}  {}", letters.join(" | ").trim_end())?;
        }
        Ok(())
    }
}
