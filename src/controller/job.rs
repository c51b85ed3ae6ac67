//! Work on another thread, with its own cancel flag and its own mailbox.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use crate::model::Cancel;

/// Tells the window that there is mail.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Anything that a job can fail with, as a message for the user.
pub(super) struct Failure(pub(super) String);

impl<E: ToString> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Dropping a job cancels it and throws away its mailbox, so a late result reaches nobody.
pub(super) struct Job<T> {
    mailbox: Receiver<Result<T, Failure>>,
    cancel: Cancel,
}

/// The worker's end of a job.
pub(super) struct Outbox<T> {
    sender: SyncSender<Result<T, Failure>>,
    waker: Waker,
    pub(super) cancel: Cancel,
}

impl<T> Outbox<T> {
    /// Waits if the window is behind, so that a run never gets far ahead of the screen.
    pub(super) fn send(&self, message: Result<T, Failure>) {
        if self.sender.send(message).is_ok() {
            (self.waker)();
        }
    }
}

impl<T: Send + 'static> Job<T> {
    /// What `work` returns is the job's last message. A panic becomes a failure.
    pub(super) fn spawn(waker: &Waker, work: impl FnOnce(&Outbox<T>) -> Result<T, Failure> + Send + 'static) -> Self {
        let (sender, mailbox) = sync_channel(1);
        let cancel = Cancel::default();
        let outbox = Outbox { sender: sender.clone(), waker: waker.clone(), cancel: cancel.clone() };
        let spawned = std::thread::Builder::new().name("worker".into()).spawn(move || {
            outbox.send(catch_unwind(AssertUnwindSafe(|| work(&outbox))).unwrap_or_else(|panic| {
                let cause =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                Err(format!(
                    "Lifeboard hit a fault of its own ({}). Your board is unharmed.",
                    cause.unwrap_or("unknown")
                )
                .into())
            }));
        });
        if let Err(error) = spawned {
            let _ = sender.try_send(Err(error.into()));
        }
        Self { mailbox, cancel }
    }

    pub(super) fn receive(&self, patience: Duration) -> Option<Result<T, Failure>> {
        self.mailbox.recv_timeout(patience).ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.raise();
    }
}

/// Frees a value on another thread, since a large world takes longer to free than a frame lasts.
pub(super) fn discard(value: impl Send + 'static) {
    rayon::spawn(move || drop(value));
}
