//! Undo and redo, as a list of states and a cursor.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::controller::jobs::discard;
use crate::model::{About, Contents, Settled, World};

/// The oldest states are forgotten when those of all documents together take more than this.
const BUDGET: usize = 512 << 20;

/// Everything that undo brings back. All its worlds have one topology and one rule.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) world: Arc<World>,
    /// What Reset returns to.
    pub(super) start: Arc<World>,
    /// The generations that do not follow from the one before, oldest first. Time begins at the first.
    pub(super) edits: Arc<[Arc<World>]>,
    pub(super) about: Arc<About>,
    /// What `world` has settled into, if it has.
    pub(super) settled: Option<Settled>,
}

impl State {
    /// A state with no past.
    pub(super) fn starting(world: Arc<World>, about: Arc<About>) -> Self {
        Self { start: world.clone(), edits: [world.clone()].into(), world, about, settled: None }
    }

    pub(super) fn contents(&self) -> Contents {
        let start = (!Arc::ptr_eq(&self.start, &self.world)).then(|| World::clone(&self.start));
        Contents { world: World::clone(&self.world), start, about: About::clone(&self.about) }
    }

    /// Whether stepping and Reset alone lead here from `earlier`.
    pub(super) fn follows_from(&self, earlier: &Self) -> bool {
        let known = || earlier.edits.iter().chain([&earlier.start, &earlier.world]);
        Arc::ptr_eq(&self.start, &earlier.start)
            && Arc::ptr_eq(&self.about, &earlier.about)
            && self.edits.iter().all(|edit| known().any(|world| Arc::ptr_eq(world, edit)))
    }

    /// What it holds beyond the state before it.
    fn bytes(&self) -> usize {
        self.world.bytes() + size_of_val(&*self.edits) + size_of::<Self>()
    }
}

/// Changes that run together into one step of undo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gesture {
    Stroke,
    Stepping,
    Scrubbing,
}

pub(super) struct History {
    states: VecDeque<State>,
    cursor: usize,
    bytes: usize,
    budget: usize,
    gesture: Option<Gesture>,
}

impl History {
    pub(super) fn new(state: State) -> Self {
        Self { bytes: state.bytes(), budget: BUDGET, states: [state].into(), cursor: 0, gesture: None }
    }

    pub(super) fn current(&self) -> &State {
        &self.states[self.cursor]
    }

    /// Makes `state` current, in place of the last one if both belong to the same gesture.
    pub(super) fn commit(&mut self, state: State, gesture: Option<Gesture>) {
        let replaces = gesture.is_some() && gesture == self.gesture;
        let forgotten = self.states.split_off(if replaces { self.cursor } else { self.cursor + 1 });
        self.bytes = self.bytes + state.bytes() - forgotten.iter().map(State::bytes).sum::<usize>();
        self.states.push_back(state);
        self.cursor = self.states.len() - 1;
        self.gesture = gesture;
        discard(forgotten);
        self.forget_oldest();
    }

    pub(super) fn share_memory_among(&mut self, documents: usize) {
        self.budget = BUDGET / documents;
        self.forget_oldest();
    }

    /// One step of undo is kept, however large.
    fn forget_oldest(&mut self) {
        while self.bytes > self.budget && self.cursor > 1 {
            self.bytes -= self.states[0].bytes();
            self.cursor -= 1;
            discard(self.states.pop_front());
        }
    }

    /// Ends `gesture`, if that is the one under way.
    pub(super) fn end(&mut self, gesture: Gesture) {
        if self.gesture == Some(gesture) {
            self.gesture = None;
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        self.cursor > 0
    }

    pub(super) fn can_redo(&self) -> bool {
        self.cursor + 1 < self.states.len()
    }

    pub(super) fn undo(&mut self) {
        if self.can_undo() {
            self.cursor -= 1;
        }
        self.gesture = None;
    }

    pub(super) fn redo(&mut self) {
        if self.can_redo() {
            self.cursor += 1;
        }
        self.gesture = None;
    }
}
