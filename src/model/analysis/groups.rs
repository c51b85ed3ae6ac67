//! Sorting live cells into groups that do not affect each other.
//!
//! Cells that touch begin as one group. Two groups join when some cell's fate is not what each would give it alone. So
//! a block that lies beside another stays a group of its own, and the halves of a pulsar do not.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Area, Cancel, Point, Rule, Square, World, WorldError};

/// Each live cell with its group. `world` gives only the rule and the edges.
pub(super) struct Groups<'a> {
    world: &'a World,
    /// For the next generation and the one after.
    rules: [Rule; 2],
    cells: FxHashMap<Point, usize>,
    /// For each group, one that it has joined, or else itself.
    joined: Vec<usize>,
}

/// The groups of `world` as they are after `steps` generations, each in reading order.
pub(super) fn groups_after(world: &World, steps: u64, cancel: &Cancel) -> Result<Vec<Vec<Point>>, WorldError> {
    let cells = world.cells().first_cells(usize::MAX);
    let mut groups = Groups {
        world,
        rules: rules_of(world),
        cells: cells.iter().copied().zip(0..).collect(),
        joined: (0..cells.len()).collect(),
    };
    for cell in cells {
        groups.join(groups.square(cell));
    }
    for _ in 0..steps {
        cancel.check()?;
        groups.step();
    }
    Ok(groups.lists())
}

fn rules_of(world: &World) -> [Rule; 2] {
    [world.rule_now(), world.clone().with_generation(world.generation() ^ 1).rule_now()]
}

impl<'a> Groups<'a> {
    pub(super) fn of_one(world: &'a World, cells: &[Point]) -> Self {
        Self { world, rules: rules_of(world), cells: cells.iter().map(|&cell| (cell, 0)).collect(), joined: vec![0] }
    }

    /// In reading order.
    pub(super) fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::from_iter(self.cells.keys().copied());
        cells.sort_unstable();
        cells
    }

    pub(super) fn step(&mut self) {
        let near = self.cells.keys().flat_map(|&cell| Area::spanning(cell, cell).grown(1).points());
        let near: FxHashSet<Point> = near.filter_map(|place| self.world.original(place)).collect();
        self.cells = near.into_iter().filter_map(|cell| Some((cell, self.next_group(cell)?))).collect();
        self.rules.reverse();
    }

    /// The group in which `cell` is alive next, if it is.
    fn next_group(&mut self, cell: Point) -> Option<usize> {
        let square = self.square(cell).map(|group| group.map(|group| self.leader(group)));
        let lives_among = |counts: &dyn Fn(usize) -> bool| {
            let bits = square.iter().fold(0, |bits, group| bits << 1 | u16::from(group.is_some_and(counts)));
            self.rules[0].lives_in(Square(bits))
        };
        let (lives, first) = (lives_among(&|_| true), square.into_iter().flatten().next()?);
        if square.into_iter().flatten().all(|group| group == first) {
            return lives.then_some(first);
        }
        let mut alone = square.into_iter().flatten().filter(|&group| lives_among(&|other| other == group));
        let maker = alone.next();
        if maker.is_some() == lives && alone.all(|group| Some(group) == maker) {
            return maker;
        }
        self.join(square);
        lives.then_some(first)
    }

    /// The groups in the square round `cell`, in reading order.
    fn square(&self, cell: Point) -> [Option<usize>; 9] {
        std::array::from_fn(|place| {
            let other = self.world.original(cell.moved(place as i64 / 3 - 1, place as i64 % 3 - 1))?;
            self.cells.get(&other).copied()
        })
    }

    fn join(&mut self, groups: [Option<usize>; 9]) {
        let leaders = groups.map(|group| group.map(|group| self.leader(group)));
        let first = leaders.into_iter().flatten().min().unwrap_or_default();
        for leader in leaders.into_iter().flatten() {
            self.joined[leader] = first;
        }
    }

    /// The group that stands for all that `group` has joined.
    fn leader(&mut self, mut group: usize) -> usize {
        while self.joined[group] != group {
            self.joined[group] = self.joined[self.joined[group]];
            group = self.joined[group];
        }
        group
    }

    fn lists(mut self) -> Vec<Vec<Point>> {
        let mut lists: FxHashMap<usize, Vec<Point>> = FxHashMap::default();
        for cell in self.cells() {
            lists.entry(self.leader(self.cells[&cell])).or_default().push(cell);
        }
        let mut lists = Vec::from_iter(lists.into_values());
        lists.sort_unstable();
        lists
    }
}
