//! Who carries out jobs. In the window they are threads; tests take the turns by hand.

use std::io;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

#[cfg(target_os = "linux")]
use crate::failures::OrLog;

/// The working side of a job. It runs in turns, and each ends in one message.
pub(crate) trait Worker: Send {
    /// Works out the next message, and says when it is due.
    fn prepare(&mut self) -> Instant;

    /// Posts that message, waiting for room if need be, and says whether there is another turn.
    fn deliver(&mut self) -> bool;
}

pub(crate) trait Workers {
    fn start(&self, worker: Box<dyn Worker>) -> io::Result<()>;

    /// How long the result of a job that has just started is worth waiting for.
    fn patience(&self) -> Duration;
}

/// A thread for each job.
pub(crate) struct Threads {
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Threads {
    /// `wake` is called from other threads, to tell the window that there is mail.
    pub(crate) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake) }
    }
}

impl Workers for Threads {
    fn start(&self, mut worker: Box<dyn Worker>) -> io::Result<()> {
        let wake = self.wake.clone();
        std::thread::Builder::new().name("worker".into()).spawn(move || {
            give_way_to_the_window();
            let mut goes_on = true;
            while goes_on {
                let due = worker.prepare();
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
                goes_on = worker.deliver();
                wake();
            }
        })?;
        Ok(())
    }

    /// Most edits take less than this, so they finish in the frame of their click.
    fn patience(&self) -> Duration {
        Duration::from_millis(4)
    }
}

/// Frees a value on another thread, since a large world takes longer to free than a frame lasts.
pub(crate) fn discard(value: impl Send + 'static) {
    static BIN: LazyLock<Sender<Box<dyn Send>>> = LazyLock::new(|| {
        let (bin, rubbish) = channel();
        let _ = std::thread::Builder::new().spawn(move || {
            give_way_to_the_window();
            rubbish.into_iter().for_each(drop);
        });
        bin
    });
    // If that thread could not be started, the value comes back and is freed here.
    let _ = BIN.send(Box::new(value));
}

/// Lowers the priority of this thread and those it starts, so that frames do not wait for a core. Only Linux needs
/// it: other systems favour the window in front.
fn give_way_to_the_window() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).or_log("lower a worker's priority");
}
