//! Undo and redo, as a list of states and a cursor.

use std::collections::VecDeque;
use std::sync::Arc;

use super::job::discard;
use crate::format::About;
use crate::model::{Identity, World};

/// The oldest states are forgotten when all together take more than this.
const BUDGET: usize = 512 << 20;

/// Everything that undo brings back. All its worlds have one shape and one rule.
#[derive(Clone)]
pub(super) struct State {
    pub(super) world: Arc<World>,
    /// What Reset returns to.
    pub(super) start: Arc<World>,
    /// The generations that do not follow from the one before, oldest first. Time begins at the first.
    pub(super) edits: Arc<[Arc<World>]>,
    pub(super) about: Arc<About>,
    /// What `world` has settled into, if it has.
    pub(super) settled: Option<Identity>,
}

impl State {
    /// A state with no past.
    pub(super) fn starting(world: Arc<World>, about: Arc<About>) -> Self {
        Self { start: world.clone(), edits: [world.clone()].into(), world, about, settled: None }
    }

    /// What it holds beyond the state before it.
    fn bytes(&self) -> usize {
        self.world.bytes() + size_of_val(&*self.edits) + size_of::<Self>()
    }
}

/// Changes that run together into one step of undo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gesture {
    Stroke,
    Stepping,
    Scrubbing,
}

pub(super) struct History {
    states: VecDeque<State>,
    cursor: usize,
    bytes: usize,
    gesture: Option<Gesture>,
}

impl History {
    pub(super) fn new(state: State) -> Self {
        Self { bytes: state.bytes(), states: [state].into(), cursor: 0, gesture: None }
    }

    pub(super) fn current(&self) -> &State {
        &self.states[self.cursor]
    }

    /// Makes `state` current, in place of the last one if both belong to the same gesture.
    pub(super) fn commit(&mut self, state: State, gesture: Option<Gesture>) {
        let replaces = gesture.is_some() && gesture == self.gesture;
        let mut forgotten = self.states.split_off(self.cursor + usize::from(!replaces));
        self.bytes = self.bytes + state.bytes() - forgotten.iter().map(State::bytes).sum::<usize>();
        self.states.push_back(state);
        // One step of undo is kept, however large.
        while self.bytes > BUDGET && self.states.len() > 2 {
            self.bytes -= self.states[0].bytes();
            forgotten.extend(self.states.pop_front());
        }
        (self.cursor, self.gesture) = (self.states.len() - 1, gesture);
        discard(forgotten);
    }

    /// Ends `gesture`, if that is the one under way.
    pub(super) fn end(&mut self, gesture: Gesture) {
        self.gesture.take_if(|current| *current == gesture);
    }

    pub(super) fn can_undo(&self) -> bool {
        self.cursor > 0
    }

    pub(super) fn can_redo(&self) -> bool {
        self.cursor + 1 < self.states.len()
    }

    pub(super) fn undo(&mut self) {
        (self.cursor, self.gesture) = (self.cursor - usize::from(self.can_undo()), None);
    }

    pub(super) fn redo(&mut self) {
        (self.cursor, self.gesture) = (self.cursor + usize::from(self.can_redo()), None);
    }
}
