//! One pattern with its past, and the file that it belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::history::{Gesture, History, State};
use super::timeline::{CHECKPOINT_BUDGET, Timeline};
use crate::format::{About, Contents, Format};
use crate::model::{Board, Identity, World};

pub(crate) struct Document {
    history: History,
    timeline: Timeline,
    path: Option<PathBuf>,
    /// The format in which Save may overwrite `path` without asking for a name.
    format: Option<Format>,
    /// The state that can be had again from a file or the library.
    saved: Option<State>,
}

impl Default for Document {
    fn default() -> Self {
        Self::new(World::from(Board::default()).into(), false)
    }
}

impl Document {
    /// Time begins at the start if that leads `unbroken` to the world, and otherwise at the world.
    pub(super) fn new(Contents { world, start, about }: Contents, unbroken: bool) -> Self {
        let mut state = State::starting(Arc::new(world), Arc::new(about));
        if let Some(start) = start.map(Arc::new) {
            if unbroken {
                state.edits = [start.clone()].into();
            }
            state.start = start;
        }
        let mut timeline = Timeline::default();
        state.edits.iter().chain([&state.world]).for_each(|world| timeline.add_checkpoint(world));
        Self { history: History::new(state.clone()), timeline, path: None, format: None, saved: Some(state) }
    }

    pub(crate) fn world(&self) -> &Arc<World> {
        &self.state().world
    }

    pub(crate) fn start(&self) -> &Arc<World> {
        &self.state().start
    }

    pub(crate) fn about(&self) -> &About {
        &self.state().about
    }

    pub(crate) fn settled(&self) -> Option<Identity> {
        self.state().settled
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The file's name, or else the pattern's.
    pub(crate) fn name(&self) -> Option<String> {
        let file = self.path().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        file.or_else(|| Some(self.about().name.replace(char::is_control, " ")).filter(|name| !name.is_empty()))
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        let state = self.state();
        let blank = self.path.is_none() && state.world.population() == 0 && state.start.population() == 0;
        !blank
            && !self
                .saved
                .as_ref()
                .is_some_and(|saved| Arc::ptr_eq(&saved.world, &state.world) && Arc::ptr_eq(&saved.start, &state.start))
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// The first generation that can be gone back to.
    pub(crate) fn earliest(&self) -> u64 {
        self.state().edits[0].generation()
    }

    /// The last generation at which the run was edited after it had begun.
    pub(crate) fn last_edit(&self) -> Option<u64> {
        self.state().edits[1..].last().map(|edit| edit.generation())
    }

    /// The furthest generation that this run has reached.
    pub(crate) fn latest(&self) -> u64 {
        self.populations().last_key_value().map_or(0, |(&generation, _)| generation).max(self.world().generation())
    }

    /// Populations by generation, as far as they were counted.
    pub(crate) fn populations(&self) -> &BTreeMap<u64, u128> {
        self.timeline.populations()
    }

    pub(super) fn state(&self) -> &State {
        self.history.current()
    }

    pub(super) fn contents(&self) -> Contents {
        let start = (!Arc::ptr_eq(self.start(), self.world())).then(|| World::clone(self.start()));
        Contents { world: World::clone(self.world()), start, about: self.about().clone() }
    }

    /// Where and how Save writes, if it need not ask.
    pub(super) fn save_target(&self) -> Option<(PathBuf, Format)> {
        self.path.clone().zip(self.format)
    }

    pub(super) fn set_file(&mut self, path: PathBuf, format: Option<Format>) {
        (self.path, self.format) = (Some(path), format);
    }

    pub(super) fn set_saved(&mut self, state: Option<State>) {
        self.saved = state;
    }

    /// The best place from which to reach `generation` as the run had it.
    pub(super) fn checkpoint_for(&self, generation: u64) -> Arc<World> {
        let known = self.timeline.before(generation).into_iter().chain([self.world()]).chain(&*self.state().edits);
        let best = known.filter(|world| world.generation() <= generation).max_by_key(|world| world.generation());
        best.unwrap_or(self.world()).clone()
    }

    /// Shows a generation that stepping has reached. Running `forward` leaves any later edits behind.
    pub(super) fn arrive(&mut self, world: Arc<World>, settled: Option<Identity>, forward: bool, gesture: Gesture) {
        let mut state = State { world, settled, ..self.state().clone() };
        let now = self.world().generation();
        if forward && state.edits.iter().any(|edit| edit.generation() > now) {
            state.edits = state.edits.iter().filter(|edit| edit.generation() <= now).cloned().collect();
        }
        self.commit(state, Some(gesture));
    }

    pub(super) fn add_samples(&mut self, samples: Vec<(u64, u128)>) {
        self.timeline.add_samples(samples);
    }

    /// Takes changed cells for the generation on screen, which starts a new future.
    pub(super) fn edit(&mut self, world: World, gesture: Option<Gesture>) {
        let (world, old) = (Arc::new(world), self.state());
        let earlier = old.edits.iter().rev().filter(|edit| edit.generation() < world.generation());
        // The oldest edits go when there are too many to keep, and time then begins later.
        let mut bytes = 0;
        let affordable = earlier.take_while(|edit| {
            bytes += edit.bytes();
            bytes <= CHECKPOINT_BUDGET
        });
        let mut edits: Vec<Arc<World>> = [&world].into_iter().chain(affordable).cloned().collect();
        edits.reverse();
        let start = if world.generation() <= old.start.generation() { &world } else { &old.start }.clone();
        self.commit(State { world, start, edits: edits.into(), about: old.about.clone(), settled: None }, gesture);
    }

    /// Takes a new rule or shape, for the start too. What went before does not follow from them.
    pub(super) fn transform(&mut self, world: World, start: Option<World>) {
        let mut state = State::starting(Arc::new(world), self.state().about.clone());
        state.start = start.map_or(state.start, Arc::new);
        self.commit(state, None);
    }

    /// Takes a pattern that has nothing to do with the one before.
    pub(super) fn start_over(&mut self, world: World) {
        self.commit(State::starting(Arc::new(world), Arc::default()), None);
    }

    pub(super) fn reset(&mut self) {
        if !Arc::ptr_eq(self.world(), self.start()) {
            self.commit(State::starting(self.start().clone(), self.state().about.clone()), None);
        }
    }

    pub(super) fn undo(&mut self) {
        self.change(History::undo);
    }

    pub(super) fn redo(&mut self) {
        self.change(History::redo);
    }

    pub(super) fn end(&mut self, gesture: Gesture) {
        self.history.end(gesture);
    }

    fn commit(&mut self, state: State, gesture: Option<Gesture>) {
        self.change(|history| history.commit(state, gesture));
    }

    /// Moves in the history, and forgets what the timeline holds from where the two states part ways.
    fn change(&mut self, change: impl FnOnce(&mut History)) {
        let before = self.state().edits.clone();
        change(&mut self.history);
        let State { edits, world, .. } = self.history.current();
        let shared = before.iter().zip(&**edits).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        if let Some(parting) =
            before.get(shared).into_iter().chain(edits.get(shared)).map(|edit| edit.generation()).min()
        {
            self.timeline.forget_from(parting);
        }
        edits[shared..].iter().chain([world]).for_each(|world| self.timeline.add_checkpoint(world));
    }
}
