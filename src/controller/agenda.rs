//! Actions that wait their turn, so that all take effect in the order given.

use std::collections::VecDeque;

use super::DocumentAction;
use super::jobs::{Role, Tasks};
use super::policy::{Dropped, Waits};

#[derive(Default)]
pub(super) struct Agenda {
    waiting: VecDeque<DocumentAction>,
}

impl Agenda {
    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn add(&mut self, action: DocumentAction) {
        self.waiting.push_back(action);
    }

    pub(super) fn add_first(&mut self, action: DocumentAction) {
        self.waiting.push_front(action);
    }

    /// The first action, unless it has to wait for one of `tasks`.
    pub(super) fn take_ready<T>(&mut self, tasks: &Tasks<T>) -> Option<DocumentAction> {
        self.waiting.pop_front_if(|action| {
            let waits = action.policy().waits;
            !tasks.roles().any(|role| match role {
                Role::Change | Role::Load => waits >= Waits::ForChanges,
                Role::Save => waits >= Waits::ForSaves,
                Role::Export => waits >= Waits::ForExports,
                Role::ReadOnly => false,
            })
        })
    }

    /// Cancels any load among `tasks`, and drops the actions that an interruption makes pointless.
    pub(super) fn interrupt<T>(&mut self, tasks: &mut Tasks<T>) {
        let was_loading = tasks.roles().any(|role| role == Role::Load);
        tasks.cancel(|task| task.role() == Role::Load);
        self.waiting.retain(|action| match action.policy().dropped {
            Dropped::Always => false,
            Dropped::WithALoad => !was_loading,
            Dropped::Never => true,
        });
    }
}
