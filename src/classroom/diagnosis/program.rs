//! A model of a student's program, which runs as theirs would: two loops, and a count for each cell.

use super::Array;
use super::mistake::{
    ALL_EIGHT, ArrayUse, Blocks, Border, BorderFate, CounterReset, EdgeGuard, MIDDLE, Mistake, OffBoardRead, Sides,
    StepCount, Swap, Weights,
};
use crate::model::{Edges, Point, Rule};

/// What a right program plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) rule: Rule,
    pub(crate) edges: Edges,
}

/// Where a choice is `None`, it is the right one.
#[derive(Clone, Copy)]
pub(crate) struct Program {
    rule: Rule,
    edges: Edges,
    weights: Weights,
    memory: Option<ArrayUse>,
    counter: Option<CounterReset>,
    guard: Option<EdgeGuard>,
    beyond: Option<OffBoardRead>,
    border: Option<Border>,
    pace: Option<StepCount>,
    swap: Option<Swap>,
}

type Cell = (usize, usize);
type Size = (usize, usize);

/// One step, cell by cell.
pub(crate) struct Walk {
    /// What the step reads.
    pub(crate) before: Array,
    pub(crate) is_in_place: bool,
    pub(crate) visits: Vec<Visit>,
    /// What the program then shows, which some mistakes keep from being what the step made.
    pub(crate) shown: Array,
}

pub(crate) struct Visit {
    pub(crate) cell: Cell,
    pub(crate) was_alive: bool,
    /// `None` if the loops leave the cell out.
    pub(crate) count: Option<u32>,
    /// The live cells in that count, each after the place for which it was read.
    pub(crate) counted: Vec<(Point, Cell)>,
    pub(crate) becomes: bool,
}

/// A program in the middle of a run.
#[derive(Clone)]
pub(crate) struct Execution<'a> {
    program: Program,
    start: &'a Array,
    board: Array,
    /// The board before, once there has been a step.
    earlier: Option<Array>,
    steps: u64,
    count: u32,
    /// Cells visited so far.
    pub(super) work: u64,
}

impl Program {
    pub(crate) fn new(Game { rule, edges }: Game, mistakes: &[Mistake]) -> Self {
        let mut program = Self {
            rule,
            edges,
            weights: ALL_EIGHT,
            memory: None,
            counter: None,
            guard: None,
            beyond: None,
            border: None,
            pace: None,
            swap: None,
        };
        for &mistake in mistakes {
            match mistake {
                Mistake::ArrayUse(memory) => program.memory = Some(memory),
                Mistake::CounterReset(counter) => program.counter = Some(counter),
                Mistake::CountsItself => {}
                Mistake::Neighbours(weights) => program.weights = weights,
                Mistake::EdgeGuard(guard) => program.guard = Some(guard),
                Mistake::OffBoardRead(beyond) => program.beyond = Some(beyond),
                Mistake::Border(border) => program.border = Some(border),
                Mistake::StepCount(pace) => program.pace = Some(pace),
                Mistake::Swap(swap) => program.swap = Some(swap),
                Mistake::Rule(rule) => program.rule = rule,
            }
        }
        program.weights[MIDDLE] = u8::from(mistakes.contains(&Mistake::CountsItself));
        program
    }

    pub(crate) fn run(self, start: &Array) -> Execution<'_> {
        let size = start.size();
        let board = match (self.memory, self.border) {
            (Some(ArrayUse::Wiped | ArrayUse::WipedAfterPrinting), _) => start.emptied(),
            (_, Some(Border { fate: BorderFate::DeadAtOnce, .. })) => Array::filled(size.0, size.1, |row, column| {
                start.get(row, column) && self.skips((row, column), size).is_none()
            }),
            _ => start.clone(),
        };
        Execution { program: self, start, board, earlier: None, steps: 0, count: 0, work: 0 }
    }

    /// What the step numbered `step`, from 0, makes of one cell, if the boards before and after it are enough to tell.
    pub(super) fn replay_cell(&self, step: u64, before: &Array, after: &Array, cell: Cell) -> Option<bool> {
        let is_dead_at_once = self.border.is_some_and(|border| border.fate == BorderFate::DeadAtOnce);
        if self.counter.is_some() || self.pace.is_some() || self.swap.is_some() || is_dead_at_once {
            return None;
        }
        let is_written = |(row, column): Cell| match self.memory {
            Some(ArrayUse::InPlaceByColumns) => (column, row) < (cell.1, cell.0),
            _ => self.is_in_place(step) && (row, column) < cell,
        };
        let seen = |other: Cell| if is_written(other) { after } else { before }.get(other.0, other.1);
        let alive = before.get(cell.0, cell.1);
        let next = self.skips(cell, before.size()).map_or_else(
            || self.lives(alive, self.count(cell, before.size(), seen)),
            |fate| alive && fate == BorderFate::Frozen,
        );
        matches!(self.memory, None | Some(ArrayUse::InPlace | ArrayUse::InPlaceByColumns | ArrayUse::Alias))
            .then_some(next)
    }

    fn is_in_place(&self, step: u64) -> bool {
        match self.memory {
            Some(ArrayUse::InPlace | ArrayUse::InPlaceByColumns) => true,
            Some(ArrayUse::Alias) => step > 0,
            _ => false,
        }
    }

    /// What becomes of a cell that the loops do not visit.
    fn skips(&self, cell: Cell, size: Size) -> Option<BorderFate> {
        self.border.filter(|border| border.sides.meets(sides_of(cell, size))).map(|border| border.fate)
    }

    /// A count can pass 8, where "more than 3" still holds.
    fn lives(&self, alive: bool, count: u32) -> bool {
        self.rule.lives(alive, count.min(8) as u8)
    }

    pub(super) fn count(&self, cell: Cell, size: Size, is_alive: impl Fn(Cell) -> bool) -> u32 {
        let (row, column) = cell;
        let reach = if self.guard.is_some() { 2 } else { 1 };
        let is_far_from_edges = row.min(column) >= reach && row + reach < size.0 && column + reach < size.1;
        let mut count = 0;
        for (place, &weight) in self.weights.iter().enumerate() {
            let neighbour = if is_far_from_edges {
                Some((row + place / 3 - 1, column + place % 3 - 1))
            } else {
                self.neighbour(cell, place, size)
            };
            count += u32::from(weight) * u32::from(neighbour.is_some_and(&is_alive));
        }
        count
    }

    /// The cell that is read for `place` of the 3 × 3 square round `cell`, if any is.
    fn neighbour(&self, cell: Cell, place: usize, size: Size) -> Option<Cell> {
        let neighbour = self.read_at(place_round(cell, place), size)?;
        let Some(guard) = self.guard else { return Some(neighbour) };
        let blocked = match guard.blocks {
            Blocks::NeighboursOn => sides_of(neighbour, size),
            Blocks::LookingTowards => sides_of(neighbour, size).without(sides_of(cell, size)),
            Blocks::CellsOn => sides_of(cell, size),
        };
        let is_guarded = if place == MIDDLE { guard.guarded == ALL_EIGHT } else { guard.guarded[place] != 0 };
        (!is_guarded || !blocked.meets(guard.sides)).then_some(neighbour)
    }

    fn read_at(&self, place: Point, size: Size) -> Option<Cell> {
        let (rows, columns) = (size.0 as i64, size.1 as i64);
        let crossed = Sides::of([place.row < 0, place.column < 0, place.row >= rows, place.column >= columns]);
        match self.beyond {
            _ if crossed == Sides::NONE => Some((place.row as usize, place.column as usize)),
            None if self.edges == Edges::Dead => None,
            None => self.edges.source(place, size.0, size.1),
            Some(OffBoardRead::Wraps(sides)) => {
                Edges::Wrap.source(place, size.0, size.1).filter(|_| crossed.within(sides))
            }
            Some(OffBoardRead::Spills { sides, is_ring }) => {
                let index = place.row * columns + place.column;
                let index = if is_ring { index.rem_euclid(rows * columns) } else { index };
                let is_read =
                    crossed.without(Sides::TOP_AND_BOTTOM).within(sides) && (0..rows * columns).contains(&index);
                is_read.then(|| ((index / columns) as usize, (index % columns) as usize))
            }
        }
    }
}

/// One of the nine places of the square round `cell`, in reading order.
fn place_round(cell: Cell, place: usize) -> Point {
    Point::new((cell.0 + place / 3) as i64 - 1, (cell.1 + place % 3) as i64 - 1)
}

fn sides_of((row, column): Cell, (rows, columns): Size) -> Sides {
    Sides::of([row == 0, column == 0, row + 1 == rows, column + 1 == columns])
}

impl Execution<'_> {
    /// What the program shows when asked for `steps` steps, which is no fewer than it was last asked for.
    pub(crate) fn shown_after(&mut self, steps: u64) -> Array {
        while self.steps < self.taken_for(steps) {
            self.step(None);
        }
        let shown =
            if self.steps == 0 && self.program.memory != Some(ArrayUse::Wiped) { self.start } else { &self.board };
        self.work += shown.area() as u64 / 8;
        if self.program.swap == Some(Swap::InPrinting) { shown.transposed() } else { shown.clone() }
    }

    /// The step that follows `steps` steps, which is no fewer than were last asked for.
    pub(crate) fn walk(&mut self, steps: u64) -> Walk {
        self.shown_after(steps);
        let (program, mut rehearsal) = (self.program, self.clone());
        if program.memory == Some(ArrayUse::Stale) {
            rehearsal.board = self.start.clone();
        }
        let (before, mut visits) = (rehearsal.board.clone(), Vec::new());
        rehearsal.next_board(None, |cell, seen, count, becomes| {
            let places = (0..9).filter(|&place| count.is_some() && program.weights[place] > 0);
            let read = places
                .filter_map(|place| Some((place_round(cell, place), program.neighbour(cell, place, seen.size())?)));
            let counted = read.filter(|(_, (row, column))| seen.get(*row, *column)).collect();
            visits.push(Visit { cell, was_alive: before.get(cell.0, cell.1), count, counted, becomes });
        });
        Walk { before, is_in_place: program.is_in_place(self.steps), visits, shown: self.shown_after(steps + 1) }
    }

    /// Whether that would be `board`. It gives up at the first cell that differs, and cannot go on after that.
    pub(super) fn shows(&mut self, steps: u64, board: &Array) -> bool {
        let taken = self.taken_for(steps);
        while self.steps < taken {
            let is_shown = self.steps + 1 == taken && self.program.swap.is_none() && board.size() == self.board.size();
            if !self.step(is_shown.then_some(board)) {
                return false;
            }
        }
        self.shown_after(steps) == *board
    }

    fn taken_for(&self, steps: u64) -> u64 {
        match self.program.pace {
            Some(StepCount::OneTooMany) if steps > 0 => steps + 1,
            Some(StepCount::TwoEachTime) => steps * 2,
            Some(StepCount::OneTooFew) => steps.saturating_sub(1),
            _ => steps,
        }
    }

    /// Says whether it went through, which it does unless a cell is not as `wanted`.
    fn step(&mut self, wanted: Option<&Array>) -> bool {
        let is_stuck = match self.program.memory {
            Some(ArrayUse::NeverStored) => true,
            Some(ArrayUse::Stale) => self.steps > 0,
            _ => false,
        };
        if !is_stuck {
            let Some(next) = self.next_board(wanted, |_, _, _, _| {}) else { return false };
            let next = if self.program.swap == Some(Swap::InEachStep) { next.transposed() } else { next };
            self.earlier = Some(std::mem::replace(&mut self.board, next));
        }
        self.steps += 1;
        true
    }

    /// `observe` is told of each cell: the array that it was counted in, its count, and what it becomes.
    fn next_board(
        &mut self,
        wanted: Option<&Array>,
        mut observe: impl FnMut(Cell, &Array, Option<u32>, bool),
    ) -> Option<Array> {
        let (program, before, size) = (self.program, &self.board, self.board.size());
        let leftover = match program.memory {
            Some(ArrayUse::NotCleared) if self.steps > 0 => Some(before),
            Some(ArrayUse::NotClearedAndSwapped) => self.earlier.as_ref().filter(|earlier| earlier.size() == size),
            _ => None,
        };
        let (in_place, by_columns) =
            (program.is_in_place(self.steps), program.memory == Some(ArrayUse::InPlaceByColumns));
        let (outer, inner) = if by_columns { (size.1, size.0) } else { size };
        let mut after = before.clone();
        if program.counter == Some(CounterReset::EachStep) {
            self.count = 0;
        }
        for line in 0..outer {
            if program.counter == Some(CounterReset::EachRow) {
                self.count = 0;
            }
            for along in 0..inner {
                let (row, column) = if by_columns { (along, line) } else { (line, along) };
                let alive = before.get(row, column);
                if let Some(fate) = program.skips((row, column), size) {
                    let becomes = alive && fate == BorderFate::Frozen;
                    observe((row, column), before, None, becomes);
                    after.set(row, column, becomes);
                    continue;
                }
                let seen = if in_place { &after } else { before };
                let carried = if program.counter.is_some() { self.count } else { 0 };
                self.count =
                    carried.saturating_add(program.count((row, column), size, |(row, column)| seen.get(row, column)));
                let is_left_over = leftover.is_some_and(|leftover| leftover.get(row, column));
                let becomes = program.lives(alive, self.count) || is_left_over;
                observe((row, column), seen, Some(self.count), becomes);
                after.set(row, column, becomes);
                self.work += 1;
                if wanted.is_some_and(|wanted| wanted.get(row, column) != after.get(row, column)) {
                    return None;
                }
            }
        }
        Some(after)
    }
}
