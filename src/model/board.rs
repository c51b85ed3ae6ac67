//! The board: a rectangle of cells, and the step from one generation to the next.

use std::fmt;

use super::engine::fast_forward;
use super::topology::DEFAULT_SIDE;
use super::{BoardError, Edges, Fate, Grid, Point, Rule, Square};

/// A board of up to this many cells is stepped one cell at a time, as in the lecture.
const SMALL_BOARD: usize = 64 * 64;

/// Conway's four rules.
fn conway(alive: bool, neighbors: u8) -> Fate {
    match (alive, neighbors) {
        // 1. A live cell with fewer than two live neighbours dies.
        (true, 0 | 1) => Fate::UnderPopulation,
        // 2. A live cell with two or three lives on.
        (true, 2 | 3) => Fate::Survival,
        // 3. A live cell with more than three dies.
        (true, 4..) => Fate::Overcrowding,
        // 4. A dead cell with exactly three comes alive.
        (false, 3) => Fate::Reproduction,
        (false, _) => Fate::StaysDead,
    }
}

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
        if !self.contains(row, column) {
            return 0;
        }
        let cell = Point::new(row as i64, column as i64);
        let around = Square::places().map(|place| cell.moved(place.row, place.column));
        around.filter(|&place| place != cell && self.is_alive_at(place)).count() as u8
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
        if self.is_small() && self.rule.is_life_like() {
            self.step_cell_by_cell();
        } else {
            self.jump(1);
        }
    }

    /// The Game of Life, spelled out. Every faster way is tested against this one.
    pub(super) fn step_cell_by_cell(&mut self) {
        // Neighbours are counted in a copy, so that a cell that has changed already cannot spoil a count.
        self.previous = self.padded_copy();
        let is_conway = self.rule == Rule::LIFE;
        for row in 0..self.rows {
            for column in 0..self.columns {
                let alive = self.previous.get(row, column);
                let neighbors = count_neighbors(&self.previous, row, column);
                let fate = if is_conway { conway(alive, neighbors) } else { self.rule.fate(alive, neighbors) };
                match fate {
                    Fate::UnderPopulation | Fate::Overcrowding | Fate::Death => self.kill(row, column),
                    Fate::Reproduction => self.revive(row, column),
                    Fate::Survival | Fate::StaysDead => {}
                }
            }
        }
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
        self.check_place(row, column)?;
        self.kill(row, column);
        Ok(())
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
        self.check_place(row, column)?;
        self.revive(row, column);
        Ok(())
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
        if self.is_alive(row, column) { self.kill_cell(row, column) } else { self.revive_cell(row, column) }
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
        Ok(())
    }

    fn contains(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns
    }

    fn check_place(&self, row: usize, column: usize) -> Result<(), BoardError> {
        if self.contains(row, column) { Ok(()) } else { Err(BoardError::OffBoard { row, column }) }
    }

    fn kill(&mut self, row: usize, column: usize) {
        self.board.set(row, column, false);
    }

    fn revive(&mut self, row: usize, column: usize) {
        self.board.set(row, column, true);
    }

    /// Takes `n` steps in a faster way, which gives the same cells.
    fn jump(&mut self, n: u64) {
        let later = fast_forward(&self.board, self.rule, self.edges, n);
        self.previous = std::mem::replace(&mut self.board, later);
        self.generation += n;
    }

    /// The cells, inside a ring of padding that holds what lies beyond each edge. With dead edges the ring is empty.
    fn padded_copy(&self) -> Grid {
        let mut copy = self.board.clone();
        for place in copy.area().ring() {
            copy.set_padded((place.row + 1) as usize, (place.column + 1) as usize, self.is_alive_at(place));
        }
        copy
    }
}

/// Counts a cell's live neighbours. All eight are inside the padded array, so there is no edge to test for.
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

/// What the rest of Lifeboard needs of a board.
impl Board {
    /// A board at generation 0 with dead edges.
    pub(crate) fn from_grid(grid: Grid) -> Self {
        Self::resume(grid, Rule::LIFE, Edges::Dead, 0)
    }

    /// A board in the middle of a game. The edges must suit its size.
    pub(super) fn resume(grid: Grid, rule: Rule, edges: Edges, generation: u64) -> Self {
        let (rows, columns) = grid.size();
        // The two arrays share their memory until one is changed.
        Self { rows, columns, previous: grid.clone(), board: grid, generation, rule, edges }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.board
    }

    /// Whether [`Self::one_step`] goes cell by cell, given a Life-like rule.
    pub(crate) fn is_small(&self) -> bool {
        self.rows * self.columns <= SMALL_BOARD
    }

    /// The cell that `place` stands for: itself, or in the ring of padding the one across the edge, if any.
    pub(super) fn cell_at(&self, place: Point) -> Option<(usize, usize)> {
        let area = self.board.area();
        if area.contains(place) {
            Some((place.row as usize, place.column as usize))
        } else if area.grown(1).contains(place) {
            self.edges.source(place, self.rows, self.columns)
        } else {
            None
        }
    }

    /// Like [`Self::is_alive`], but also for a place in the padding.
    pub(crate) fn is_alive_at(&self, place: Point) -> bool {
        self.cell_at(place).is_some_and(|(row, column)| self.board.get(row, column))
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
