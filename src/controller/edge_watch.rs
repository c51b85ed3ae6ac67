//! Noticing when a board's dead edges first change the run on screen.

use std::sync::Arc;

use super::Document;
use super::jobs::{Job, Workers};
use crate::model::{CutOff, Edges, World, cut_off};

/// It follows behind the run, in a job of its own, so the run never waits for it.
#[derive(Default)]
pub(super) struct EdgeWatch {
    /// The edit that the run follows from.
    edit: Option<Arc<World>>,
    /// The latest generation of the run that the edges are known not to have changed.
    unchanged: Option<Arc<World>>,
    /// It gives the generation that it looked up to, and what it found.
    job: Option<Job<(Arc<World>, Option<CutOff>)>>,
    found: Option<CutOff>,
    is_told: bool,
}

impl EdgeWatch {
    /// Where the edges changed the run, if that was before the generation on screen.
    pub(super) fn cut_off(&self, document: &Document) -> Option<CutOff> {
        self.found.filter(|found| found.generation <= document.world().generation())
    }

    /// Gives the cut-off once, when the run has just passed it.
    pub(super) fn follow(&mut self, document: &Document, budget: usize, workers: &dyn Workers) -> Option<CutOff> {
        let (edit, now) = (document.last_edited_world(), document.world());
        if now.topology().edges() != Some(Edges::Dead) {
            *self = Self::default();
            return None;
        }
        if !self.edit.as_ref().is_some_and(|known| Arc::ptr_eq(known, edit)) {
            // Drawing on a run that the edges have changed already is no news.
            let found =
                self.found.filter(|found| (document.earliest() + 1..=edit.generation()).contains(&found.generation));
            *self = Self {
                edit: Some(edit.clone()),
                unchanged: Some(edit.clone()),
                job: None,
                found,
                is_told: self.is_told,
            };
        }
        if let Some(result) = self.job.as_ref().and_then(Job::receive) {
            self.job = None;
            // A search that fails would only fail again.
            (self.unchanged, self.found) = result.map_or((None, None), |(seen, found)| (Some(seen), found));
        }
        let behind = self.unchanged.clone().filter(|unchanged| unchanged.generation() < now.generation());
        if let (Some(from), None, None) = (behind, &self.job, self.found) {
            let now = now.clone();
            self.job = Some(Job::once(workers, move |cancel| {
                let found = cut_off(&from, now.generation(), budget, cancel)?;
                Ok((now, found))
            }));
        }
        let passed = self.cut_off(document);
        let was_told = std::mem::replace(&mut self.is_told, passed.is_some());
        passed.filter(|_| !was_told)
    }
}
