//! HashLife: stepping the plane by remembering the future of every square that it has met.

mod future;
mod store;
mod table;

use rustc_hash::FxHashMap;

use super::kernel::LeafKernel;
use crate::model::plane::ROOT_LEVEL;
use crate::model::{Cancel, LEAF_LEVEL, Pattern, Rule, WorldError};
use future::{Halt, Step, middle_of};
use store::{EMPTY, Full, Store};
use table::Id;

/// A node whose centre is that of the plane.
#[derive(Clone, Copy)]
struct Root {
    id: Id,
    level: u32,
}

/// What one leap did.
pub(super) struct Leap {
    pub(super) generations: u64,
    /// Futures that it had to work out.
    pub(super) computed: u64,
}

pub(super) struct HashLife {
    store: Store,
    kernel: LeafKernel,
    root: Root,
    budget: usize,
    /// Steps above 2^this would overflow the store.
    affordable: u32,
    /// Steps above 2^this would leave the plane.
    within_plane: u32,
    /// Bytes that the last step added to the store.
    growth: usize,
}

impl HashLife {
    /// The two rules take turns.
    pub(super) fn new(pattern: &Pattern, rules: [Rule; 2], budget: usize) -> Result<Self, WorldError> {
        let mut hashlife = Self {
            store: Store::new(store_share(budget)),
            kernel: LeafKernel::new(rules),
            root: Root { id: EMPTY, level: LEAF_LEVEL + 1 },
            budget,
            affordable: 63,
            within_plane: 63,
            growth: 0,
        };
        hashlife.load(pattern)?;
        Ok(hashlife)
    }

    /// Goes on from another pattern, keeping what has been learned if there is room.
    pub(super) fn load(&mut self, pattern: &Pattern) -> Result<(), WorldError> {
        self.import(pattern).or_else(|Full| self.start_over(pattern))
    }

    pub(super) fn pattern(&self) -> Result<Pattern, WorldError> {
        self.export(self.root)
    }

    /// Moves on by a power of two that is at most `most`. After an error nothing has moved.
    pub(super) fn leap(&mut self, most: u64, cancel: &Cancel) -> Result<Leap, WorldError> {
        let share = store_share(self.budget);
        let mut collected = self.store.bytes() + 2 * self.growth > share;
        if collected {
            self.collect_garbage()?;
        }
        loop {
            let exponent = most.ilog2().min(self.affordable).min(self.within_plane);
            let before = self.store.bytes();
            match self.step(exponent, cancel) {
                Ok((root, _)) if root.level >= ROOT_LEVEL - 1 && self.export(root).is_err() => {
                    self.within_plane = exponent.checked_sub(1).ok_or(WorldError::Coordinates)?;
                }
                Ok((root, computed)) => {
                    self.root = root;
                    self.growth = self.store.bytes() - before;
                    if self.growth > share / 3 {
                        self.affordable = exponent;
                    } else if self.growth < share / 6 && exponent == self.affordable {
                        self.affordable = (exponent + 1).min(63);
                    }
                    return Ok(Leap { generations: 1 << exponent, computed });
                }
                Err(Halt::Cancelled) => return Err(WorldError::Cancelled),
                Err(Halt::Full) if collected && exponent == 0 => return Err(WorldError::Memory(self.budget)),
                Err(Halt::Full) => {
                    self.affordable = exponent.saturating_sub(1);
                    self.collect_garbage()?;
                    collected = true;
                }
            }
        }
    }

    /// The root 2^`exponent` generations on, and how many futures that took.
    fn step(&mut self, exponent: u32, cancel: &Cancel) -> Result<(Root, u64), Halt> {
        // Only the middle half comes back, and the pattern may grow by a cell each generation.
        let mut root = self.root;
        while root.level < (self.root.level + 2).max(exponent + 3) {
            root = self.surround(root)?;
        }
        let mut step = Step { store: &mut self.store, kernel: &self.kernel, cancel, exponent, computed: 0 };
        let future = Root { id: step.future(root.id, root.level)?, level: root.level - 1 };
        let computed = step.computed;
        Ok((self.trim(future)?, computed))
    }

    fn surround(&mut self, root: Root) -> Result<Root, Full> {
        let [nw, ne, sw, se] = self.store.quarters(root.id);
        let quarters = self.store.join_all([
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ])?;
        Ok(Root { id: self.store.join(quarters)?, level: root.level + 1 })
    }

    /// Drops empty space from round the root.
    fn trim(&mut self, mut root: Root) -> Result<Root, Full> {
        while root.level > LEAF_LEVEL + 1 {
            let quarters = self.store.quarters(root.id);
            let middle = Root { id: middle_of(&mut self.store, quarters, root.level - 1)?, level: root.level - 1 };
            if self.surround(middle)?.id != root.id {
                break;
            }
            root = middle;
        }
        Ok(root)
    }

    /// A copying collector: the pattern leaves the store, and comes back to an empty one.
    fn collect_garbage(&mut self) -> Result<(), WorldError> {
        let pattern = self.pattern()?;
        self.growth = 0;
        self.start_over(&pattern)
    }

    fn start_over(&mut self, pattern: &Pattern) -> Result<(), WorldError> {
        // The pattern must come back whole even if that leaves no room to step it.
        self.store = Store::new(usize::MAX);
        let imported = self.import(pattern);
        self.store.set_budget(store_share(self.budget));
        imported.map_err(|Full| WorldError::Memory(self.budget))
    }

    fn import(&mut self, pattern: &Pattern) -> Result<(), Full> {
        let (node, level) = pattern.centred();
        self.root = Root { id: self.store.import(&node, level, &mut FxHashMap::default())?, level };
        Ok(())
    }

    fn export(&self, root: Root) -> Result<Pattern, WorldError> {
        if root.level > ROOT_LEVEL {
            return Err(WorldError::Coordinates);
        }
        Pattern::from_centred(self.store.export(root.id, root.level, &mut FxHashMap::default()), root.level)
    }
}

/// The rest of the budget is for the pattern's copy outside the store.
fn store_share(budget: usize) -> usize {
    budget / 4 * 3
}
