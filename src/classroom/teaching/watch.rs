//! One step in slow motion: the copy, and then for each cell the count, the rule and the write.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::listing::{Language, ListedLine, Statement, listing};
use super::watched_array::{Element, WatchedArray};
use crate::classroom::diagnosis::{Array, ArrayUse, Game, Mistake, Program, Suspect, Visit, Walk};
use crate::classroom::explain::describe_fate;
use crate::format::plural;
use crate::model::{Area, Edges, Grid, Point, Topology, World};

/// Larger arrays could not be read from the back of a room.
const MAX_SIDE: u64 = 12;
/// A report shows so many rows and columns, and it matters more that the board is the same.
const MAX_REPORTED_SIDE: u64 = 20;
const EXAMPLE_SIDE: usize = 5;
const GLIDER: [(usize, usize); 5] = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

/// A mistake is looked for in so many steps, on so many random boards.
const TRIED_STEPS: u64 = 3;
const TRIED_BOARDS: usize = 200;

const ONE_ARRAY: Mistake = Mistake::ArrayUse(ArrayUse::InPlace);
const FOR_EACH_CELL: [Statement; 3] = [Statement::Count, Statement::Decide, Statement::Write];

pub(crate) struct Watch {
    game: Game,
    start: Array,
    mistakes: Vec<Mistake>,
    /// The mistakes are a student's, and not just the switch for one array.
    is_diagnosis: bool,
    /// What was done to the board that was asked for, if it could not be watched as it was.
    remark: Option<&'static str>,
    /// That of the start.
    generation: u64,
    /// The steps since then.
    steps: u64,
    walk: Walk,
    right: Walk,
    /// 0 is the copy, three follow for each cell, and the last is the finished board.
    position: usize,
}

/// Making one.
impl Watch {
    pub(crate) fn of(world: &World) -> Self {
        let (game, start, remark) = match watchable(world, MAX_SIDE) {
            Some((game, start, is_whole)) => {
                (game, start, (!is_whole).then_some("This is the part of your board round the live cells."))
            }
            None => {
                let glider = example(EXAMPLE_SIDE, |row, column| GLIDER.contains(&(row, column)));
                let remark = "This is a glider. To watch a pattern of your own, draw one of up to 10 × 10 cells.";
                (Game { rule: world.rule(), edges: Edges::Dead }, glider, Some(remark))
            }
        };
        Self { remark, generation: world.generation(), ..Self::new(game, start, Vec::new(), 0) }
    }

    /// Replays the suspect's run up to the first step that goes wrong. An example stands in for a run that is too large.
    pub(crate) fn of_suspect(Suspect { mistakes, start, steps }: &Suspect) -> Self {
        let game = Game { rule: start.rule(), edges: start.topology().edges().unwrap_or_default() };
        let right_steps = |start: &Array, most: u64| {
            let [mut wrong, mut right] = [&mistakes[..], &[]].map(|mistakes| Program::new(game, mistakes).run(start));
            (0..most).find(|&steps| wrong.shown_after(steps + 1) != right.shown_after(steps + 1))
        };
        let watch = |start: Array, steps: u64, remark: Option<&'static str>| Self {
            is_diagnosis: true,
            remark,
            ..Self::new(game, start, mistakes.clone(), steps)
        };
        if let Some((_, board, true)) = watchable(start, MAX_REPORTED_SIDE) {
            // A wrong count need not make a wrong cell, and the report's board still shows it.
            let right = right_steps(&board, *steps).unwrap_or(0);
            let remark =
                (right + 1 < *steps).then_some("The run in the report already goes wrong in this earlier step.");
            return Self { generation: start.generation(), ..watch(board, right, remark) };
        }
        let part = watchable(start, MAX_SIDE).filter(|(own, ..)| *own == game).map(|(_, part, _)| part);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let blank = Grid::new(EXAMPLE_SIDE + 1, EXAMPLE_SIDE + 1).into_iter().cycle().take(TRIED_BOARDS);
        let others = blank.map(|blank| Array::from(&blank.randomised(40, &mut random)));
        let found = part.into_iter().chain(others).find_map(|board| Some((right_steps(&board, TRIED_STEPS)?, board)));
        let (right, board) = found.unwrap_or_else(|| (0, example(EXAMPLE_SIDE, |row, _| row == 0)));
        watch(board, right, Some("The report's board is too large to watch. This small one shows the same mistake."))
    }

    fn new(game: Game, start: Array, mistakes: Vec<Mistake>, steps: u64) -> Self {
        let [walk, right] = [&mistakes[..], &[]].map(|mistakes| Program::new(game, mistakes).run(&start).walk(steps));
        Self {
            game,
            start,
            mistakes,
            is_diagnosis: false,
            remark: None,
            generation: 0,
            steps,
            walk,
            right,
            position: 0,
        }
    }

    fn restart(&mut self, mistakes: Vec<Mistake>, steps: u64) {
        let Self { is_diagnosis, remark, generation, position, .. } = *self;
        *self = Self {
            is_diagnosis,
            remark,
            generation,
            position,
            ..Self::new(self.game, self.start.clone(), mistakes, steps)
        };
        self.go_to(position);
    }
}

/// Moving through it.
impl Watch {
    pub(crate) fn position(&self) -> usize {
        self.position
    }

    pub(crate) fn last_position(&self) -> usize {
        self.walk.visits.len() * FOR_EACH_CELL.len() + 1
    }

    pub(crate) fn go_to(&mut self, position: usize) {
        self.position = position.min(self.last_position());
    }

    /// After the finished board comes the next step.
    pub(crate) fn forward(&mut self) {
        if self.position < self.last_position() {
            self.position += 1;
        } else {
            self.position = 0;
            self.restart(self.mistakes.clone(), self.steps + 1);
        }
    }

    pub(crate) fn back(&mut self) {
        if self.position > 0 {
            self.position -= 1;
        } else if self.steps > 0 {
            self.position = usize::MAX;
            self.restart(self.mistakes.clone(), self.steps - 1);
        }
    }

    pub(crate) fn can_go_back(&self) -> bool {
        self.position > 0 || self.steps > 0
    }

    /// Where the first wrong cell is counted.
    pub(crate) fn first_wrong_position(&self) -> Option<usize> {
        let index = self.walk.visits.iter().position(|visit| self.is_wrong(visit.cell, visit.becomes))?;
        Some(1 + index * FOR_EACH_CELL.len())
    }

    /// Whether this is a dead cell with nothing round it, which Play may hurry over.
    pub(crate) fn is_dull(&self) -> bool {
        self.current().is_some_and(|(visit, _)| !visit.was_alive && !visit.becomes && visit.counted.is_empty())
    }

    /// There is no such switch for a student's mistakes.
    pub(crate) fn uses_one_array(&self) -> Option<bool> {
        (!self.is_diagnosis).then_some(!self.mistakes.is_empty())
    }

    pub(crate) fn use_one_array(&mut self, one: bool) {
        self.restart(Vec::from_iter(one.then_some(ONE_ARRAY)), self.steps);
    }

    fn current(&self) -> Option<(&Visit, Statement)> {
        let index = self.position.checked_sub(1)?;
        Some((self.walk.visits.get(index / FOR_EACH_CELL.len())?, FOR_EACH_CELL[index % FOR_EACH_CELL.len()]))
    }

    /// The generation that this step makes.
    fn goal(&self) -> u128 {
        u128::from(self.generation) + u128::from(self.steps) + 1
    }

    fn is_finished(&self) -> bool {
        self.position == self.last_position()
    }

    fn is_wrong(&self, (row, column): (usize, usize), alive: bool) -> bool {
        let (rows, columns) = self.right.shown.size();
        row < rows && column < columns && self.right.shown.get(row, column) != alive
    }
}

/// Showing it.
impl Watch {
    pub(crate) fn title(&self) -> String {
        format!("From generation {} to {}", self.goal() - 1, self.goal())
    }

    /// What is being watched, if that needs saying.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let mistakes =
            self.mistakes.iter().filter(|_| self.is_diagnosis).map(|mistake| mistake.describe(self.game.rule));
        mistakes.chain(self.remark.map(str::to_owned)).collect()
    }

    pub(crate) fn listing(&self, language: Language) -> Vec<ListedLine> {
        let current =
            self.current().map(|(_, statement)| statement).or((self.position == 0).then_some(Statement::Copy));
        listing(language, self.game.rule, self.walk.is_in_place, current, &self.mistakes)
    }

    /// The array that is read, the one that is written, and the right one if that may differ.
    pub(crate) fn arrays(&self) -> Vec<WatchedArray> {
        let written = &self.walk.visits[..(self.position / FOR_EACH_CELL.len()).min(self.walk.visits.len())];
        let mut board = self.half_written("board", &self.walk, written);
        if !self.mistakes.is_empty() {
            for (cell, element) in board.cells().filter(|(_, element)| !element.is_old) {
                element.is_wrong = self.is_wrong(cell, element.is_alive);
            }
        }
        let mut arrays = vec![board];
        if self.walk.is_in_place {
            arrays[0].fill_padding(self.game.edges);
        } else {
            arrays.insert(0, WatchedArray::new("previous", &self.walk.before));
            arrays[0].fill_padding(self.game.edges);
        }
        if !self.mistakes.is_empty() {
            arrays.push(self.half_written("correct board", &self.right, written));
        }
        if let Some((visit, statement)) = self.current() {
            for array in &mut arrays {
                array.point_at(visit.cell);
            }
            if statement != Statement::Write {
                arrays[0].light(visit, self.game.edges);
            }
        }
        arrays
    }

    /// What `walk` has made of the cells that have been `written`, among the old values of the others.
    fn half_written(&self, name: &'static str, walk: &Walk, written: &[Visit]) -> WatchedArray {
        if self.is_finished() {
            return WatchedArray::new(name, &walk.shown);
        }
        let mut array = WatchedArray::new(name, &walk.before);
        for (cell, element) in array.cells() {
            let new =
                walk.visits.iter().find(|visit| visit.cell == cell && written.iter().any(|done| done.cell == cell));
            *element = Element {
                is_alive: new.map_or(element.is_alive, |visit| visit.becomes),
                is_old: new.is_none(),
                ..*element
            };
        }
        array
    }

    pub(crate) fn sentence(&self) -> String {
        let Some((visit, statement)) = self.current() else {
            return if self.is_finished() { self.outcome() } else { self.opening() };
        };
        let index = format!("[{}][{}]", visit.cell.0 + 1, visit.cell.1 + 1);
        let state = if visit.was_alive { "alive" } else { "dead" };
        match (statement, visit.count) {
            (Statement::Write, _) if self.is_wrong(visit.cell, visit.becomes) => {
                format!(
                    "board{index} becomes {}, but it should be {}.",
                    u8::from(visit.becomes),
                    u8::from(!visit.becomes)
                )
            }
            (Statement::Write, _) => format!("board{index} becomes {}.", u8::from(visit.becomes)),
            (_, None) => format!("The loops never come to {index}."),
            (Statement::Count, Some(count)) => self.counting(&index, visit, count),
            (_, Some(count)) if self.game.rule.lives(visit.was_alive, count.min(8) as u8) != visit.becomes => {
                let made = if visit.becomes { "alive" } else { "dead" };
                format!("The cell is {state} and n is {count}, and yet the program leaves it {made}.")
            }
            (_, Some(count)) => {
                let fate = describe_fate(self.game.rule, visit.was_alive, count.min(8) as u8);
                format!("The cell is {state} and n is {count}, so it {fate}.")
            }
        }
    }

    fn counting(&self, index: &str, visit: &Visit, count: u32) -> String {
        let array = if self.walk.is_in_place { "board" } else { "previous" };
        let right = self.right.visits.iter().find(|right| right.cell == visit.cell).and_then(|right| right.count);
        match right.filter(|&right| right != count && self.walk.before == self.right.before) {
            None => format!("{array}{index} has {}, so n is {count}.", plural(count.into(), "live neighbour")),
            Some(right) if self.mistakes == [ONE_ARRAY] => format!(
                "At {array}{index}, n is {count}. It should be {right}, but some neighbours have been overwritten already."
            ),
            Some(right) => format!("At {array}{index}, n is {count}. It should be {right}."),
        }
    }

    fn opening(&self) -> String {
        match (self.walk.is_in_place, self.game.edges) {
            (true, _) => "There is no copy, so each cell is counted in the very array that is being changed.",
            (false, Edges::Dead) => {
                "First, board is copied to previous. A ring of zeros gives the cells at the edge eight neighbours too, so the cells begin at index 1."
            }
            (false, _) => "First, board is copied to previous. The ring round it gets the cells from across the edges, so the board's own begin at index 1.",
        }
        .to_owned()
    }

    fn outcome(&self) -> String {
        let (shown, right, generation) = (&self.walk.shown, &self.right.shown, self.goal());
        if self.mistakes.is_empty() {
            format!("That is generation {generation}. All the counts came from previous, which never changed.")
        } else if shown == right {
            format!("Generation {generation} happens to be right. Go on to the next.")
        } else if shown.size() == right.size() {
            let wrong = plural(shown.differences(right).count() as u128, "cell");
            format!("This is what the program shows for generation {generation}. It is wrong in {wrong}.")
        } else {
            format!("This is what the program shows for generation {generation}. Even its size is wrong.")
        }
    }
}

fn example(side: usize, alive: impl Fn(usize, usize) -> bool) -> Array {
    Array::filled(side, side, alive)
}

/// A small board, or else a small pattern with a margin round it. Says whether it is the whole of `world`.
fn watchable(world: &World, max_side: u64) -> Option<(Game, Array, bool)> {
    let is_small = |area: &Area| area.rows().max(area.columns()) <= max_side;
    let bounds = world.bounds()?;
    let (area, edges) = match world.topology() {
        Topology::Board { edges, .. } if is_small(&world.limits()) => (world.limits(), edges),
        _ => (bounds.grown(1).intersection(world.limits()).filter(is_small)?, Edges::Dead),
    };
    let is_alive =
        |row: usize, column: usize| world.is_alive(Point::new(area.top + row as i64, area.left + column as i64));
    let start = Array::filled(area.rows() as usize, area.columns() as usize, is_alive);
    Some((Game { rule: world.rule(), edges }, start, area == world.limits()))
}
