//! A bounded board or the unbounded plane, behind one face.

use std::sync::OnceLock;

use rand::Rng;

use super::board::CLASSROOM_CELLS;
use super::grid::for_each_stretch;
use super::{Area, Board, Edges, Grid, Pattern, Point, Raster, Rule, Square, Symmetry, Topology, WorldError};

/// One generation of Life. Clones are cheap, and a change makes a new world.
#[derive(Clone, Debug)]
pub(crate) struct World {
    space: Space,
    rule: Rule,
    generation: u64,
    /// Each of these takes a walk over all the cells, so it is worked out once.
    population: OnceLock<u128>,
    bounds: OnceLock<Option<Area>>,
    bytes: OnceLock<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Space {
    Board { grid: Grid, edges: Edges },
    Plane(Pattern),
}

impl From<Board> for World {
    fn from(board: Board) -> Self {
        Self::new(Space::Board { grid: board.grid().clone(), edges: board.edges() }, board.rule(), board.generation())
    }
}

/// The cells on a board with dead edges, under Conway's rule and at generation 0.
impl From<Grid> for World {
    fn from(grid: Grid) -> Self {
        Self::new(Space::Board { grid, edges: Edges::Dead }, Rule::LIFE, 0)
    }
}

/// The pattern on the plane, under Conway's rule and at generation 0.
impl From<Pattern> for World {
    fn from(pattern: Pattern) -> Self {
        Self::new(Space::Plane(pattern), Rule::LIFE, 0)
    }
}

/// Reading a world.
impl World {
    pub(super) fn new(space: Space, rule: Rule, generation: u64) -> Self {
        Self { space, rule, generation, population: OnceLock::new(), bounds: OnceLock::new(), bytes: OnceLock::new() }
    }

    pub(super) fn space(&self) -> &Space {
        &self.space
    }

    /// The lecture's board with these cells. The plane has none.
    pub(crate) fn to_board(&self) -> Option<Board> {
        match &self.space {
            Space::Board { grid, edges } => Some(Board::resume(grid.clone(), self.rule, *edges, self.generation)),
            Space::Plane(_) => None,
        }
    }

    /// The lecture's board, if this world is small enough for its plain methods to do the work.
    pub(crate) fn to_classroom_board(&self) -> Option<Board> {
        if self.limits().cells() <= CLASSROOM_CELLS as u128 { self.to_board() } else { None }
    }

    pub(crate) fn topology(&self) -> Topology {
        match &self.space {
            Space::Board { grid, edges } => {
                Topology::Board { rows: grid.rows(), columns: grid.columns(), edges: *edges }
            }
            Space::Plane(_) => Topology::Plane,
        }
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
            Space::Board { grid, .. } => grid.area(),
            Space::Plane(pattern) => pattern.bounds().unwrap_or(Area::of_board(1, 1)),
        }
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    /// The rule that takes these cells to their next generation, which on the plane stands in for one with B0.
    pub(crate) fn rule_now(&self) -> Rule {
        if self.is_plane() { self.rule.on_plane(self.generation) } else { self.rule }
    }

    /// Whether its cells mean the same on the plane. Under B0 they do not, since a board holds the true ones.
    pub(crate) fn suits_plane(&self) -> bool {
        self.is_plane() || !self.rule.births_from_nothing()
    }

    /// Whether nothing lives, and nothing ever will.
    pub(crate) fn has_died(&self) -> bool {
        self.suits_plane() && self.population() == 0
    }

    /// The same cells are the same state only after a multiple of so many generations.
    pub(crate) fn beat(&self) -> u64 {
        if self.is_plane() && self.rule.flashes() { 2 } else { 1 }
    }

    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }

    pub(crate) fn population(&self) -> u128 {
        *self.population.get_or_init(|| match &self.space {
            Space::Board { grid, .. } => grid.population().into(),
            Space::Plane(pattern) => pattern.population(),
        })
    }

    /// The smallest rectangle round the live cells.
    pub(crate) fn bounds(&self) -> Option<Area> {
        *self.bounds.get_or_init(|| match &self.space {
            Space::Board { grid, .. } => grid.bounds(),
            Space::Plane(pattern) => pattern.bounds(),
        })
    }

    /// The memory that keeping this world takes, at most.
    pub(crate) fn bytes(&self) -> usize {
        let cells = self.bytes.get_or_init(|| match &self.space {
            Space::Board { grid, .. } => grid.bytes(),
            Space::Plane(pattern) => pattern.bytes(),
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
        let Space::Board { grid, edges } = &self.space else { return Some(point) };
        if grid.area().contains(point) {
            return Some(point);
        }
        if !grid.area().grown(1).contains(point) {
            return None;
        }
        let (row, column) = edges.source(point, grid.rows(), grid.columns())?;
        Some(Point::new(row as i64, column as i64))
    }

    /// Whether a cell is alive. In the ring round a board, this is what the padding would hold.
    pub(crate) fn is_alive(&self, point: Point) -> bool {
        let Some(cell) = self.original(point) else { return false };
        match &self.space {
            Space::Board { grid, .. } => grid.get(cell.row as usize, cell.column as usize),
            Space::Plane(pattern) => pattern.contains(cell),
        }
    }

    pub(crate) fn square(&self, cell: Point) -> Square {
        Square::of(|place| self.is_alive(cell.moved(place.row, place.column)))
    }

    /// The places round `cell` that the rule looks at.
    pub(crate) fn neighbourhood(&self, cell: Point) -> impl Iterator<Item = Point> {
        let shape = self.rule.neighbourhood().shape();
        Square::places().filter(move |&place| shape.has(place)).map(move |place| cell.moved(place.row, place.column))
    }

    /// The live cells among those.
    pub(crate) fn neighbors(&self, cell: Point) -> u8 {
        self.rule.neighbourhood().count(self.square(cell))
    }

    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        match (&self.space, &other.space) {
            (Space::Board { grid: own, .. }, Space::Board { grid: others, .. }) => own == others,
            (Space::Plane(own), Space::Plane(others)) => own == others,
            _ => false,
        }
    }

    /// The live cells inside `area`, where they are.
    pub(crate) fn cells_in(&self, area: Area) -> Pattern {
        match &self.space {
            // A board lies well inside the plane, so this cannot fail.
            Space::Board { grid, .. } => Pattern::from_grid(grid, area, Point::default()).unwrap_or_default(),
            Space::Plane(pattern) => pattern.inside(area),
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
            Space::Plane(pattern) => pattern.for_each_run(&mut add_piece),
            Space::Board { grid, .. } => {
                for row in 0..grid.rows() {
                    for (column, word) in (0..).step_by(64).zip(grid.row(row)) {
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
            Space::Board { grid, .. } => Raster::of_grid(grid, area, level),
            Space::Plane(pattern) => Raster::of_pattern(pattern, area, level),
        })
    }
}

/// Making one world from another.
impl World {
    pub(crate) fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    pub(crate) fn with_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// The same state, as generation 0. Where empty space flashes, an odd generation becomes 1.
    pub(crate) fn at_the_start(self) -> Self {
        Self { generation: self.generation % self.beat(), ..self }
    }

    fn with_space(&self, space: Space) -> Self {
        Self::new(space, self.rule, self.generation)
    }

    /// This world with the state `alive` in each of `cells`, which lie within its limits.
    pub(crate) fn with_cells(&self, cells: &[Point], alive: bool) -> Result<Self, WorldError> {
        let Some(mut board) = self.to_classroom_board() else {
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
        let mut space = self.space.clone();
        match &mut space {
            Space::Board { grid, .. } => brush.stamp(grid, Point::default(), alive),
            Space::Plane(pattern) => *pattern = pattern.painted(brush, alive),
        }
        self.with_space(space)
    }

    pub(crate) fn emptied(&self) -> Self {
        self.with_space(match &self.space {
            Space::Board { grid, edges } => Space::Board { grid: grid.blank(), edges: *edges },
            Space::Plane(_) => Space::Plane(Pattern::default()),
        })
    }

    pub(crate) fn emptied_in(&self, area: Area) -> Self {
        self.painted(&self.cells_in(area), false)
    }

    /// This world with live and dead swapped inside `area`, which is on the board. The plane stays as it is.
    pub(crate) fn inverted_in(&self, area: Area) -> Self {
        let Space::Board { grid, edges } = &self.space else { return self.clone() };
        let mut full = grid.clone();
        for row in area.top..=area.bottom {
            full.fill(row as usize, area.left as usize..area.right as usize + 1, true);
        }
        self.with_space(Space::Board { grid: full, edges: *edges }).painted(&self.cells_in(area), false)
    }

    /// The cells inside `area` by themselves on the plane, with this world's rule and generation.
    pub(crate) fn excerpt(&self, area: Area) -> Self {
        self.with_space(Space::Plane(self.cells_in(area)))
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
        Ok(match self.space {
            Space::Board { edges, .. } if part == self.limits() => self.with_space(Space::Board { grid: soup, edges }),
            _ => self.emptied_in(area).painted(&Pattern::from_grid(&soup, soup.area(), part.top_left())?, true),
        })
    }

    /// This world on another topology, without the cells that fall off it.
    ///
    /// A board's top left is the cell now at `origin`. On the plane, cells keep their places.
    pub(crate) fn reshaped(&self, topology: Topology, origin: Point) -> Result<Self, WorldError> {
        let Topology::Board { rows, columns, edges } = topology else { return Ok(self.excerpt(self.limits())) };
        edges.check(rows, columns)?;
        let grid = match &self.space {
            Space::Board { grid, .. } if grid.size() == (rows, columns) && origin == Point::default() => grid.clone(),
            _ => {
                let mut grid = Grid::new(rows, columns)?;
                self.cells().stamp(&mut grid, origin, true);
                grid
            }
        };
        Ok(self.with_space(Space::Board { grid, edges }))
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
            && self.rule == other.rule
            && self.generation == other.generation
            && self.same_cells(other)
    }
}
