//! Jobs with one result, which is then applied to the controller.

use std::time::Duration;

use super::Controller;
use super::job::{Failure, Job};
use crate::model::Cancel;

/// Most changes take less than this, and so show in the very frame of their click.
const PATIENCE: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// It changes the document, so later actions and the playback wait for it.
    Change,
    /// A change that brings in a pattern. Reset, New and Open cancel it.
    Load,
    /// It writes the document. It is never cancelled.
    Save,
    /// It writes another file. Quit waits for it.
    Export,
    /// It only reads a snapshot.
    Errand,
}

type Finish = Box<dyn FnOnce(&mut Controller) + Send>;

pub(super) struct Task {
    kind: Kind,
    label: &'static str,
    job: Job<Finish>,
}

impl Controller {
    /// What is being worked on besides stepping, if anything.
    pub(crate) fn busy_with(&self) -> Option<&'static str> {
        self.tasks.last().map(|task| task.label)
    }

    /// Runs `work` on another thread, and then `finish` on this one.
    pub(super) fn start_task<T: Send + 'static>(
        &mut self,
        kind: Kind,
        label: &'static str,
        work: impl FnOnce(&Cancel) -> Result<T, Failure> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        if matches!(kind, Kind::Change | Kind::Load) {
            self.playback.suspend();
        }
        let job: Job<Finish> = Job::spawn(&self.waker, move |outbox| {
            let result = work(&outbox.cancel)?;
            Ok(Box::new(move |controller: &mut Self| finish(controller, result)) as Finish)
        });
        match job.receive(PATIENCE) {
            Some(outcome) => self.finish_task(kind, outcome),
            None => self.tasks.push(Task { kind, label, job }),
        }
    }

    pub(super) fn poll_tasks(&mut self) {
        let finished = |tasks: &[Task]| {
            tasks.iter().enumerate().find_map(|(index, task)| Some((index, task.job.receive(Duration::ZERO)?)))
        };
        while let Some((index, outcome)) = finished(&self.tasks) {
            let kind = self.tasks.remove(index).kind;
            self.finish_task(kind, outcome);
        }
    }

    fn finish_task(&mut self, kind: Kind, outcome: Result<Finish, Failure>) {
        match outcome {
            Ok(finish) => finish(self),
            Err(Failure(message)) => {
                self.after_save.take_if(|_| kind == Kind::Save);
                self.complain(message);
            }
        }
    }

    pub(super) fn has_task(&self, kind: Kind) -> bool {
        self.tasks.iter().any(|task| task.kind == kind)
    }

    pub(super) fn is_changing(&self) -> bool {
        self.has_task(Kind::Change) || self.has_task(Kind::Load)
    }

    /// The label of the latest task that may be cancelled.
    pub(super) fn stoppable_task(&self) -> Option<&'static str> {
        self.tasks.iter().rfind(|task| task.kind != Kind::Save).map(|task| task.label)
    }

    pub(super) fn drop_tasks(&mut self, kind: Kind) {
        self.tasks.retain(|task| task.kind != kind);
    }
}
