//! One generation of Life, either on a [`Board`] or on the unbounded plane.

use std::sync::OnceLock;

use rand::Rng;

use super::grid::for_each_stretch;
use super::{Area, Board, Edges, Grid, Pattern, Point, Raster, Rule, Square, Symmetry, Topology, WorldError};

/// One generation of Life. Clones are cheap, and a change makes a new world.
#[derive(Clone, Debug)]
pub(crate) struct World {
    space: Space,
    /// Each of these takes a walk over all the cells, so it is worked out once.
    population: OnceLock<u128>,
    bounds: OnceLock<Option<Area>>,
    bytes: OnceLock<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Space {
    Board(Board),
    Plane { pattern: Pattern, rule: Rule, generation: u64 },
}

/// A world is one generation, so the board's previous one is let go.
impl From<Board> for World {
    fn from(board: Board) -> Self {
        Self::on_board(board.grid().clone(), board.edges(), board.rule(), board.generation())
    }
}

/// The cells on a board with dead edges, under Conway's rule and at generation 0.
impl From<Grid> for World {
    fn from(grid: Grid) -> Self {
        Self::on_board(grid, Edges::Dead, Rule::LIFE, 0)
    }
}

/// The pattern on the plane, under Conway's rule and at generation 0.
impl From<Pattern> for World {
    fn from(pattern: Pattern) -> Self {
        Self::on_plane(pattern, Rule::LIFE, 0)
    }
}

/// Reading a world.
impl World {
    fn new(space: Space) -> Self {
        Self { space, population: OnceLock::new(), bounds: OnceLock::new(), bytes: OnceLock::new() }
    }

    pub(super) fn on_board(grid: Grid, edges: Edges, rule: Rule, generation: u64) -> Self {
        Self::new(Space::Board(Board::resume(grid, rule, edges, generation)))
    }

    pub(super) fn on_plane(pattern: Pattern, rule: Rule, generation: u64) -> Self {
        Self::new(Space::Plane { pattern, rule, generation })
    }

    pub(super) fn space(&self) -> &Space {
        &self.space
    }

    /// `None` on the plane.
    pub(crate) fn board(&self) -> Option<&Board> {
        if let Space::Board(board) = &self.space { Some(board) } else { None }
    }

    pub(crate) fn topology(&self) -> Topology {
        let of_board =
            |board: &Board| Topology::Board { rows: board.rows(), columns: board.columns(), edges: board.edges() };
        self.board().map_or(Topology::Plane, of_board)
    }

    pub(crate) fn is_plane(&self) -> bool {
        self.topology().is_plane()
    }

    /// Where cells can be.
    pub(crate) fn limits(&self) -> Area {
        self.topology().limits()
    }

    /// What a picture of this world shows: the whole board, or on the plane the live cells' bounds.
    pub(crate) fn frame(&self) -> Area {
        match &self.space {
            Space::Board(board) => board.grid().area(),
            Space::Plane { pattern, .. } => pattern.bounds().unwrap_or(Area::of_board(1, 1)),
        }
    }

    pub(crate) fn rule(&self) -> Rule {
        match &self.space {
            Space::Board(board) => board.rule(),
            Space::Plane { rule, .. } => *rule,
        }
    }

    /// The rule that takes these cells to their next generation, which on the plane stands in for one with B0.
    pub(crate) fn rule_now(&self) -> Rule {
        if self.is_plane() { self.rule().on_plane(self.generation()) } else { self.rule() }
    }

    /// Whether its cells mean the same on the plane. Under B0 they do not, since a board holds the true ones.
    pub(crate) fn suits_plane(&self) -> bool {
        self.is_plane() || !self.rule().births_from_nothing()
    }

    /// Whether nothing lives, and nothing ever will.
    pub(crate) fn has_died(&self) -> bool {
        self.suits_plane() && self.population() == 0
    }

    /// The period of empty space: 2 where it flashes under B0, and otherwise 1. Every period is a multiple of it.
    pub(crate) fn background_period(&self) -> u64 {
        if self.is_plane() && self.rule().flashes() { 2 } else { 1 }
    }

    pub(crate) fn generation(&self) -> u64 {
        match &self.space {
            Space::Board(board) => board.generation(),
            Space::Plane { generation, .. } => *generation,
        }
    }

    pub(crate) fn population(&self) -> u128 {
        *self.population.get_or_init(|| match &self.space {
            Space::Board(board) => board.grid().population().into(),
            Space::Plane { pattern, .. } => pattern.population(),
        })
    }

    /// The smallest rectangle round the live cells.
    pub(crate) fn bounds(&self) -> Option<Area> {
        *self.bounds.get_or_init(|| match &self.space {
            Space::Board(board) => board.grid().bounds(),
            Space::Plane { pattern, .. } => pattern.bounds(),
        })
    }

    /// The memory that keeping this world takes, at most.
    pub(crate) fn bytes(&self) -> usize {
        let cells = self.bytes.get_or_init(|| match &self.space {
            Space::Board(board) => board.grid().bytes(),
            Space::Plane { pattern, .. } => pattern.bytes(),
        });
        cells + size_of::<Self>()
    }

    /// Works out now, on this thread, what would otherwise be worked out when first asked for.
    pub(crate) fn measured(self) -> Self {
        self.population();
        self.bounds();
        self.bytes();
        self
    }

    /// The cell that `point` stands for: itself, or in the ring round a board the one across the edge, if any.
    pub(crate) fn original(&self, point: Point) -> Option<Point> {
        let Some(board) = self.board() else { return Some(point) };
        board.cell_at(point).map(|(row, column)| Point::new(row as i64, column as i64))
    }

    /// Whether a cell is alive. In the ring round a board, this is what the padding would hold.
    pub(crate) fn is_alive(&self, point: Point) -> bool {
        match &self.space {
            Space::Board(board) => board.is_alive_at(point),
            Space::Plane { pattern, .. } => pattern.contains(point),
        }
    }

    pub(crate) fn square(&self, cell: Point) -> Square {
        Square::of(|place| self.is_alive(cell.moved(place.row, place.column)))
    }

    /// The places round `cell` that the rule looks at.
    pub(crate) fn neighbourhood(&self, cell: Point) -> impl Iterator<Item = Point> {
        let shape = self.rule().neighbourhood().shape();
        Square::places().filter(move |&place| shape.has(place)).map(move |place| cell.moved(place.row, place.column))
    }

    /// The live cells among those.
    pub(crate) fn neighbors(&self, cell: Point) -> u8 {
        self.rule().neighbourhood().count(self.square(cell))
    }

    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        match (&self.space, &other.space) {
            (Space::Board(own), Space::Board(others)) => own == others,
            (Space::Plane { pattern: own, .. }, Space::Plane { pattern: others, .. }) => own == others,
            _ => false,
        }
    }

    /// The live cells inside `area`, where they are.
    pub(crate) fn cells_in(&self, area: Area) -> Pattern {
        match &self.space {
            // A board lies well inside the plane, so this cannot fail.
            Space::Board(board) => Pattern::from_grid(board.grid(), area, Point::default()).unwrap_or_default(),
            Space::Plane { pattern, .. } => pattern.inside(area),
        }
    }

    pub(crate) fn cells(&self) -> Pattern {
        self.cells_in(self.limits())
    }

    /// Visits each horizontal run of live cells, `(first, length)`, in reading order.
    pub(crate) fn for_each_run(&self, mut visit: impl FnMut(Point, u64)) {
        // Both kinds of space cut a run where their words end, so pieces that touch are joined here.
        let mut open: Option<(Point, u64)> = None;
        let mut add_piece = |first: Point, length: u64| match &mut open {
            Some((start, so_far)) if start.moved(0, *so_far as i64) == first => *so_far += length,
            _ => {
                if let Some((start, so_far)) = open.replace((first, length)) {
                    visit(start, so_far);
                }
            }
        };
        match &self.space {
            Space::Plane { pattern, .. } => pattern.for_each_run(&mut add_piece),
            Space::Board(board) => {
                for row in 0..board.rows() {
                    for (column, word) in (0..).step_by(64).zip(board.grid().row(row)) {
                        for_each_stretch(word, |first, length| {
                            add_piece(Point::new(row as i64, column + i64::from(first)), length.into());
                        });
                    }
                }
            }
        }
        if let Some((start, length)) = open {
            visit(start, length);
        }
    }

    /// A picture of its frame, of about `dots` a side at most.
    pub(crate) fn thumbnail(&self, dots: u64) -> Option<Raster> {
        let frame = self.frame();
        self.raster(frame, frame.rows().max(frame.columns()).div_ceil(dots).next_power_of_two().ilog2())
    }

    /// A picture of `area` in which each dot stands for 2^`level` × 2^`level` cells.
    pub(crate) fn raster(&self, area: Area, level: u32) -> Option<Raster> {
        let area = area.intersection(self.limits())?;
        Some(match &self.space {
            Space::Board(board) => Raster::of_grid(board.grid(), area, level),
            Space::Plane { pattern, .. } => Raster::of_pattern(pattern, area, level),
        })
    }
}

/// Making one world from another.
impl World {
    pub(crate) fn with_rule(self, rule: Rule) -> Self {
        let generation = self.generation();
        self.under(rule, generation)
    }

    pub(crate) fn with_generation(self, generation: u64) -> Self {
        let rule = self.rule();
        self.under(rule, generation)
    }

    /// The same cells, so what was worked out about them is kept.
    fn under(self, rule: Rule, generation: u64) -> Self {
        let space = match self.space {
            Space::Board(board) => Space::Board(Board::resume(board.grid().clone(), rule, board.edges(), generation)),
            Space::Plane { pattern, .. } => Space::Plane { pattern, rule, generation },
        };
        Self { space, ..self }
    }

    /// The same state, as generation 0. Where empty space flashes, an odd generation becomes 1.
    pub(crate) fn at_the_start(self) -> Self {
        let generation = self.generation() % self.background_period();
        self.with_generation(generation)
    }

    fn with_grid(&self, grid: Grid, edges: Edges) -> Self {
        Self::on_board(grid, edges, self.rule(), self.generation())
    }

    fn with_pattern(&self, pattern: Pattern) -> Self {
        Self::on_plane(pattern, self.rule(), self.generation())
    }

    /// This world with the state `alive` in each of `cells`, which lie within its limits.
    pub(crate) fn with_cells(&self, cells: &[Point], alive: bool) -> Result<Self, WorldError> {
        let Some(mut board) = self.board().cloned() else {
            return Ok(self.painted(&Pattern::from_points(cells.iter().copied())?, alive));
        };
        for cell in cells {
            let (row, column) = (cell.row as usize, cell.column as usize);
            if alive {
                board.revive_cell(row, column)?;
            } else {
                board.kill_cell(row, column)?;
            }
        }
        Ok(board.into())
    }

    /// This world with the state `alive` wherever `brush` has a cell within its limits.
    pub(crate) fn painted(&self, brush: &Pattern, alive: bool) -> Self {
        match &self.space {
            Space::Board(board) => {
                let mut grid = board.grid().clone();
                brush.stamp(&mut grid, Point::default(), alive);
                self.with_grid(grid, board.edges())
            }
            Space::Plane { pattern, .. } => self.with_pattern(pattern.painted(brush, alive)),
        }
    }

    pub(crate) fn emptied(&self) -> Self {
        match self.board() {
            Some(board) => self.with_grid(board.grid().blank(), board.edges()),
            None => self.with_pattern(Pattern::default()),
        }
    }

    pub(crate) fn emptied_in(&self, area: Area) -> Self {
        self.painted(&self.cells_in(area), false)
    }

    /// This world with live and dead swapped inside `area`, which is on the board. The plane stays as it is.
    pub(crate) fn inverted_in(&self, area: Area) -> Self {
        let Some(board) = self.board() else { return self.clone() };
        let mut full = board.grid().clone();
        for row in area.top..=area.bottom {
            full.fill(row as usize, area.left as usize..area.right as usize + 1, true);
        }
        self.with_grid(full, board.edges()).painted(&self.cells_in(area), false)
    }

    /// The cells inside `area` by themselves on the plane, with this world's rule and generation.
    pub(crate) fn excerpt(&self, area: Area) -> Self {
        self.with_pattern(self.cells_in(area))
    }

    /// This world with `area` filled at random, `percent` of its cells being alive.
    pub(crate) fn randomised(
        &self,
        area: Area,
        percent: u8,
        symmetry: Symmetry,
        random: &mut impl Rng,
    ) -> Result<Self, WorldError> {
        let part = symmetry.part_of(area);
        Grid::check_size(part.rows(), part.columns())?;
        let soup =
            symmetry.applied_to(Grid::new(part.rows() as usize, part.columns() as usize)?.randomised(percent, random));
        Ok(match self.board() {
            Some(board) if part == self.limits() => self.with_grid(soup, board.edges()),
            _ => self.emptied_in(area).painted(&Pattern::from_grid(&soup, soup.area(), part.top_left())?, true),
        })
    }

    /// This world on another topology, without the cells that fall off it.
    ///
    /// A board's top left is the cell now at `origin`. On the plane, cells keep their places.
    pub(crate) fn reshaped(&self, topology: Topology, origin: Point) -> Result<Self, WorldError> {
        let Topology::Board { rows, columns, edges } = topology else { return Ok(self.excerpt(self.limits())) };
        edges.check(rows, columns)?;
        let grid = match self.board().map(Board::grid) {
            Some(grid) if grid.size() == (rows, columns) && origin == Point::default() => grid.clone(),
            _ => {
                let mut grid = Grid::new(rows, columns)?;
                self.cells().stamp(&mut grid, origin, true);
                grid
            }
        };
        Ok(self.with_grid(grid, edges))
    }

    /// Like [`Self::reshaped`], but an error where a cell would fall off.
    pub(crate) fn fitted(&self, topology: Topology, origin: Point) -> Result<Self, WorldError> {
        let kept = topology.limits().moved(origin.row, origin.column);
        match (topology.size(), self.bounds()) {
            (Some((rows, columns)), Some(bounds)) if !kept.encloses(bounds) => {
                Err(WorldError::DoesNotFit { rows, columns })
            }
            _ => self.reshaped(topology, origin),
        }
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.topology() == other.topology()
            && self.rule() == other.rule()
            && self.generation() == other.generation()
            && self.same_cells(other)
    }
}
