//! One piece of work, with its own cancel flag and its own mailbox.

use std::any::Any;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::workers::{Worker, Workers};
use crate::model::Cancel;

/// Anything that a job can fail with, as a message for the user.
pub(crate) struct JobError(pub(crate) String);

impl<E: Display> From<E> for JobError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(crate) struct JobMessage<T> {
    pub(crate) message: T,
    /// When to deliver it, which is how a run keeps its pace.
    pub(crate) due: Instant,
    pub(crate) is_last: bool,
}

/// A handle to work on another thread. Dropping it cancels the work, and a late result reaches nobody.
pub(crate) struct Job<T> {
    mailbox: Receiver<Result<T, JobError>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Job<T> {
    /// Calls `turn` until it gives its last message or fails. A panic becomes a failure.
    pub(crate) fn in_turns(
        workers: &dyn Workers,
        turn: impl FnMut(&Cancel) -> Result<JobMessage<T>, JobError> + Send + 'static,
    ) -> Self {
        // With room for one message, a run never gets far ahead of the screen.
        let (sender, mailbox) = sync_channel(1);
        let cancel = Cancel::default();
        let sender_for_failure = sender.clone();
        if let Err(error) = workers.start(Box::new(Turns { turn, sender, cancel: cancel.clone(), prepared: None })) {
            let _ = sender_for_failure.try_send(Err(error.into()));
        }
        Self { mailbox, cancel }
    }

    pub(crate) fn once(
        workers: &dyn Workers,
        work: impl FnOnce(&Cancel) -> Result<T, JobError> + Send + 'static,
    ) -> Self {
        let mut work = Some(work);
        Self::in_turns(workers, move |cancel| {
            let work = work.take().ok_or("the work was done already")?;
            Ok(JobMessage { message: work(cancel)?, due: Instant::now(), is_last: true })
        })
    }
}

impl Job<()> {
    /// A job that does nothing but take this long.
    pub(crate) fn pause(workers: &dyn Workers, length: Duration) -> Self {
        Self::in_turns(workers, move |_| Ok(JobMessage { message: (), due: Instant::now() + length, is_last: true }))
    }
}

impl<T> Job<T> {
    pub(crate) fn receive(&self) -> Option<Result<T, JobError>> {
        self.mailbox.try_recv().ok()
    }

    pub(super) fn receive_within(&self, patience: Duration) -> Option<Result<T, JobError>> {
        self.mailbox.recv_timeout(patience).ok()
    }

    /// Asks the job to stop. Unlike a dropped one, it still reports when it has.
    pub(crate) fn cancel(&self) {
        self.cancel.raise();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

struct Turns<T, F> {
    turn: F,
    sender: SyncSender<Result<T, JobError>>,
    cancel: Cancel,
    prepared: Option<Result<JobMessage<T>, JobError>>,
}

impl<T: Send, F: FnMut(&Cancel) -> Result<JobMessage<T>, JobError> + Send> Worker for Turns<T, F> {
    fn prepare(&mut self) -> Instant {
        let outcome = catch_unwind(AssertUnwindSafe(|| (self.turn)(&self.cancel)));
        match self.prepared.insert(outcome.unwrap_or_else(|panic| Err(own_fault(&*panic)))) {
            Ok(posted) => posted.due,
            Err(_) => Instant::now(),
        }
    }

    fn deliver(&mut self) -> bool {
        let Some(outcome) = self.prepared.take() else { return false };
        let has_more = outcome.as_ref().is_ok_and(|posted| !posted.is_last);
        let arrived = self.sender.send(outcome.map(|posted| posted.message)).is_ok();
        has_more && arrived
    }
}

fn own_fault(panic: &(dyn Any + Send)) -> JobError {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    JobError(format!("Lifeboard hit a fault of its own ({}). Your board is unharmed.", cause.unwrap_or("unknown")))
}
