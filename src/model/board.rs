//! The board: a rectangle of cells, and the step from one generation to the next.

use std::fmt;

use super::engine::fast_forward;
use super::topology::DEFAULT_SIDE;
use super::{BoardError, Edges, Grid, Rule};

/// A board of up to this many cells is stepped one cell at a time, as in the lecture.
pub(super) const CLASSROOM_CELLS: usize = 64 * 64;

/// A Game of Life on a rectangle of cells. Rows and columns count from 0 at the top left.
///
/// ```
/// use lifeboard::Board;
///
/// let mut blinker = Board::from_array(&[[0, 0, 0], [1, 1, 1], [0, 0, 0]])?;
/// blinker.one_step();
/// assert_eq!(blinker.board(), [[0, 1, 0], [0, 1, 0], [0, 1, 0]]);
/// # Ok::<(), lifeboard::BoardError>(())
/// ```
///
/// Two boards are equal when they show the same cells, whatever their generation, rule and edges.
#[derive(Clone)]
#[doc(alias = "GameOfLife", alias = "printBoard")]
pub struct Board {
    rows: usize,
    columns: usize,
    /// The current generation, in an array of (rows + 2) × (columns + 2).
    board: Grid,
    /// The generation before it. A step reads this one while it writes the other.
    previous: Grid,
    generation: u64,
    rule: Rule,
    edges: Edges,
}

impl Board {
    /// An empty board. Each side runs from 1 to 32,768.
    ///
    /// ```
    /// # use lifeboard::Board;
    /// assert_eq!(Board::new(2, 3)?.board(), [[0, 0, 0], [0, 0, 0]]);
    /// assert!(Board::new(0, 3).is_err());
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Grid::new(rows, columns).map(Self::from_grid)
    }

    /// An empty square board.
    ///
    /// ```
    /// let board = lifeboard::Board::square(10)?;
    /// assert_eq!((board.rows(), board.columns()), (10, 10));
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    pub fn square(size: usize) -> Result<Self, BoardError> {
        Self::new(size, size)
    }

    /// A board that shows a 2D array of 0 (dead) and 1 (alive).
    ///
    /// ```
    /// # use lifeboard::Board;
    /// assert_eq!(Board::from_array(&[[0, 1], [1, 1]])?.population(), 3);
    /// assert!(Board::from_array(&[vec![0, 1], vec![1]]).is_err());
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    pub fn from_array(array: &[impl AsRef<[u8]>]) -> Result<Self, BoardError> {
        let columns = array.first().map_or(0, |first| first.as_ref().len());
        let mut grid = Grid::new(array.len(), columns)?;
        for (row, values) in array.iter().map(AsRef::as_ref).enumerate() {
            if values.len() != columns {
                return Err(BoardError::Ragged { row, found: values.len(), expected: columns });
            }
            for (column, &value) in values.iter().enumerate() {
                match value {
                    0 => {}
                    1 => grid.set(row, column, true),
                    _ => return Err(BoardError::NotZeroOrOne { row, column, value }),
                }
            }
        }
        Ok(Self::from_grid(grid))
    }

    /// Live cells among the eight around (`row`, `column`). A place off the board has none.
    ///
    /// ```
    /// let board = lifeboard::Board::from_array(&[[1, 1], [1, 0]])?;
    /// assert_eq!(board.neighbors(0, 0), 2);
    /// assert_eq!(board.neighbors(1, 1), 3);
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    pub fn neighbors(&self, row: usize, column: usize) -> u8 {
        if self.contains(row, column) { count_neighbors(&self.board, row, column) } else { 0 }
    }

    /// Moves on by one generation.
    ///
    /// ```
    /// let mut corner = lifeboard::Board::from_array(&[[1, 1], [1, 0]])?;
    /// corner.one_step();
    /// assert_eq!(corner.board(), [[1, 1], [1, 1]]);
    /// assert_eq!(corner.previous(), [[1, 1], [1, 0]]);
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    #[doc(alias = "oneStep")]
    pub fn one_step(&mut self) {
        if self.generation == u64::MAX {
            return;
        }
        if self.rows * self.columns <= CLASSROOM_CELLS && self.rule.is_life_like() {
            self.step_cell_by_cell();
        } else {
            self.jump(1);
        }
    }

    /// The Game of Life, spelled out. Every faster way is tested against this one.
    pub(super) fn step_cell_by_cell(&mut self) {
        std::mem::swap(&mut self.board, &mut self.previous);
        for row in 0..self.rows {
            for column in 0..self.columns {
                let alive = self.previous.get(row, column);
                let neighbors = count_neighbors(&self.previous, row, column);
                self.board.set(row, column, self.rule.lives(alive, neighbors));
            }
        }
        self.fill_padding();
        self.generation += 1;
    }

    /// Moves on by `n` generations, as `n` calls of [`one_step`](Self::one_step) would.
    ///
    /// A board that has begun to repeat itself jumps ahead, so `n` may be enormous. Time ends at
    /// generation 2⁶⁴ − 1, where the board stays.
    ///
    /// ```
    /// let mut blinker = lifeboard::Board::from_array(&[[0, 0, 0], [1, 1, 1], [0, 0, 0]])?;
    /// blinker.evolution(1_000_000_000_001);
    /// assert_eq!(blinker.board(), [[0, 1, 0], [0, 1, 0], [0, 1, 0]]);
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    pub fn evolution(&mut self, n: u64) {
        let n = n.min(u64::MAX - self.generation);
        if n > 1 {
            self.jump(n - 1);
        }
        if n > 0 {
            // The last step is a single one, so that `previous` is the generation just before.
            self.one_step();
        }
    }

    /// The current generation as rows of 0 and 1, without the padding.
    #[doc(alias = "getBoard")]
    pub fn board(&self) -> Vec<Vec<u8>> {
        to_array(&self.board)
    }

    /// The board as it was before the last step. Until the first step, it is the board as made.
    pub fn previous(&self) -> Vec<Vec<u8>> {
        to_array(&self.previous)
    }

    /// Whether a cell is alive. Nothing lives off the board.
    pub fn is_alive(&self, row: usize, column: usize) -> bool {
        self.contains(row, column) && self.board.get(row, column)
    }

    /// Makes a cell dead.
    ///
    /// ```
    /// let mut board = lifeboard::Board::from_array(&[[1, 1]])?;
    /// board.kill_cell(0, 1)?;
    /// assert_eq!(board.board(), [[1, 0]]);
    /// assert!(board.kill_cell(5, 5).is_err());
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    #[doc(alias = "killCell")]
    pub fn kill_cell(&mut self, row: usize, column: usize) -> Result<(), BoardError> {
        self.set_cell(row, column, false)
    }

    /// Makes a cell alive.
    ///
    /// ```
    /// let mut board = lifeboard::Board::default();
    /// board.revive_cell(3, 4)?;
    /// assert!(board.is_alive(3, 4));
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    #[doc(alias = "reviveCell")]
    pub fn revive_cell(&mut self, row: usize, column: usize) -> Result<(), BoardError> {
        self.set_cell(row, column, true)
    }

    /// Makes a live cell dead, and a dead cell alive.
    ///
    /// ```
    /// let mut board = lifeboard::Board::from_array(&[[1, 0]])?;
    /// board.toggle_cell(0, 0)?;
    /// board.toggle_cell(0, 1)?;
    /// assert_eq!(board.board(), [[0, 1]]);
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    pub fn toggle_cell(&mut self, row: usize, column: usize) -> Result<(), BoardError> {
        self.set_cell(row, column, !self.is_alive(row, column))
    }

    /// How many rows the board has.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many columns the board has.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// How many steps the board has taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        self.board.population()
    }

    /// The rule, which is Conway's until another is set.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Chooses the rule for the steps to come.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    /// What lies beyond the rim, which is dead cells until something else is set.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Chooses what lies beyond the rim. Dead and wrapped edges suit every board.
    ///
    /// ```
    /// # use lifeboard::{Board, Edges};
    /// let mut board = Board::from_array(&[[0, 0, 0], [0, 0, 0], [0, 0, 1]])?;
    /// assert_eq!(board.neighbors(0, 0), 0);
    /// board.set_edges(Edges::Wrap)?;
    /// assert_eq!(board.neighbors(0, 0), 1);
    /// # Ok::<(), lifeboard::BoardError>(())
    /// ```
    pub fn set_edges(&mut self, edges: Edges) -> Result<(), BoardError> {
        edges.check(self.rows, self.columns)?;
        self.edges = edges;
        self.fill_padding();
        Ok(())
    }

    fn contains(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns
    }

    fn set_cell(&mut self, row: usize, column: usize, alive: bool) -> Result<(), BoardError> {
        if !self.contains(row, column) {
            return Err(BoardError::OffBoard { row, column });
        }
        self.board.set(row, column, alive);
        if row == 0 || column == 0 || row == self.rows - 1 || column == self.columns - 1 {
            self.fill_padding();
        }
        Ok(())
    }

    /// Takes `n` steps in a faster way, which gives the same cells.
    fn jump(&mut self, n: u64) {
        let later = fast_forward(&self.board, self.rule, self.edges, n);
        self.previous = std::mem::replace(&mut self.board, later);
        self.fill_padding();
        self.generation += n;
    }

    /// Gives each place in the padding the cell that lies beyond that edge. With dead edges there is none.
    fn fill_padding(&mut self) {
        for place in self.board.area().ring() {
            let source = self.edges.source(place, self.rows, self.columns);
            let alive = source.is_some_and(|(row, column)| self.board.get(row, column));
            self.board.set_padded((place.row + 1) as usize, (place.column + 1) as usize, alive);
        }
    }
}

/// The 3×3 square round a cell is always inside the padded array, so there is no edge to test for.
fn count_neighbors(grid: &Grid, row: usize, column: usize) -> u8 {
    let centre = (row + 1, column + 1);
    let mut count = 0;
    for padded_row in row..=row + 2 {
        for padded_column in column..=column + 2 {
            if (padded_row, padded_column) != centre && grid.padded(padded_row, padded_column) {
                count += 1;
            }
        }
    }
    count
}

fn to_array(grid: &Grid) -> Vec<Vec<u8>> {
    let values = |row: usize| (0..grid.columns()).map(|column| u8::from(grid.get(row, column))).collect();
    (0..grid.rows()).map(values).collect()
}

/// How the rest of Lifeboard, which keeps bare grids, makes a board and reads it.
impl Board {
    /// A board at generation 0 with dead edges.
    pub(crate) fn from_grid(grid: Grid) -> Self {
        Self::resume(grid, Rule::LIFE, Edges::Dead, 0)
    }

    /// A board in the middle of a game. The edges must suit its size.
    pub(super) fn resume(grid: Grid, rule: Rule, edges: Edges, generation: u64) -> Self {
        let (rows, columns) = grid.size();
        let mut board = Self { rows, columns, previous: grid.clone(), board: grid, generation, rule, edges };
        board.fill_padding();
        board
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.board
    }
}

/// An empty board of 24 × 24.
impl Default for Board {
    fn default() -> Self {
        Self::from_grid(Grid::unchecked(DEFAULT_SIDE, DEFAULT_SIDE))
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Eq for Board {}

/// The course's `printBoard`: a line for each row, with spaces between the cells.
///
/// ```
/// let board = lifeboard::Board::from_array(&[[0, 1], [1, 1]])?;
/// assert_eq!(board.to_string(), "0 1\n1 1\n");
/// # Ok::<(), lifeboard::BoardError>(())
/// ```
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows {
            for column in 0..self.columns {
                let after = if column + 1 < self.columns { ' ' } else { '\n' };
                write!(out, "{}{after}", u8::from(self.is_alive(row, column)))?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "generation {} of {}, {} edges\n{self}", self.generation, self.rule, self.edges.name())
    }
}
