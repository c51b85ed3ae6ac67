//! A thread that watches a program's use of time, processes and disk, and ends it with all that it started.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::confinement::{Confinement, Usage};
use super::guard;
use crate::model::Cancel;

const MAX_THREADS: u64 = 256;
const MAX_DISK: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;

/// The clock allows so many times the processor time, and this much more. A busy machine must not cost marks.
const CLOCK_FACTOR: u32 = 8;
const CLOCK_GRACE: Duration = Duration::from_secs(10);

const GLANCE: Duration = Duration::from_millis(2);
const MEASURE_EVERY: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug)]
pub(in crate::classroom::grade) enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    /// The clock ran out before the processor time did, so it was waiting or the machine was too busy.
    Stalled,
    /// It completes "The program was stopped, since it…".
    OverLimit(&'static str),
    Dismissed,
}

#[derive(Default)]
struct Shared {
    is_dismissed: AtomicBool,
    processor_milliseconds: AtomicU64,
    /// In processor time and by the clock.
    deadlines: Mutex<Option<(Duration, Instant)>>,
}

pub(super) struct Keeper {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<io::Result<Ending>>>,
}

impl Keeper {
    pub(super) fn start(command: Command, confinement: Confinement, cancel: Cancel) -> io::Result<Self> {
        let shared = Arc::<Shared>::default();
        let watched = shared.clone();
        let thread = thread::Builder::new().spawn(move || {
            guard::run(command, &confinement, |child, measure| {
                let ending = watched.watch(child, measure, &confinement.writable, &cancel);
                end(child);
                ending
            })
        })?;
        Ok(Self { shared, thread: Some(thread) })
    }

    /// So much more processor time, or any amount.
    pub(super) fn allow(&self, time: Option<Duration>) {
        let deadlines =
            time.map(|time| (self.processor_time() + time, Instant::now() + time * CLOCK_FACTOR + CLOCK_GRACE));
        *self.shared.deadlines.lock().unwrap_or_else(PoisonError::into_inner) = deadlines;
    }

    pub(super) fn processor_time(&self) -> Duration {
        Duration::from_millis(self.shared.processor_milliseconds.load(Ordering::Relaxed))
    }

    pub(super) fn is_done(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub(super) fn dismiss(&self) {
        self.shared.is_dismissed.store(true, Ordering::Relaxed);
    }

    pub(super) fn wait(&mut self) -> io::Result<Ending> {
        let ended = self.thread.take().map(JoinHandle::join).transpose();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).unwrap_or(Ok(Ending::Dismissed))
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.dismiss();
        // Nobody is left to ask how it ended.
        let _ = self.wait();
    }
}

impl Shared {
    fn watch(
        &self,
        child: &mut Child,
        measure: &dyn Fn() -> Option<Usage>,
        folder: &Path,
        cancel: &Cancel,
    ) -> io::Result<Ending> {
        let (started, mut measured) = (Instant::now(), Instant::now());
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exited(status));
            }
            if self.is_dismissed.load(Ordering::Relaxed) || cancel.check().is_err() {
                return Ok(Ending::Dismissed);
            }
            thread::sleep(GLANCE);
            if measured.elapsed() < MEASURE_EVERY {
                continue;
            }
            let usage = measure();
            // Where processor time cannot be measured, half of the clock's is taken for it.
            let time = usage.as_ref().map_or(started.elapsed() / 2, |usage| usage.processor);
            self.processor_milliseconds.fetch_max(time.as_millis() as u64, Ordering::Relaxed);
            if usage.is_some_and(|usage| usage.threads > MAX_THREADS) {
                return Ok(Ending::OverLimit("started more than the limit of 256 processes and threads"));
            }
            if is_overfull(folder) {
                return Ok(Ending::OverLimit("wrote more than the limit of 256 MiB or 10,000 files"));
            }
            match *self.deadlines.lock().unwrap_or_else(PoisonError::into_inner) {
                Some((processor, _)) if time > processor => return Ok(Ending::OutOfTime),
                Some((_, clock)) if Instant::now() > clock => return Ok(Ending::Stalled),
                _ => measured = Instant::now(),
            }
        }
    }
}

fn is_overfull(folder: &Path) -> bool {
    let sizes = WalkDir::new(folder).into_iter().flatten().filter_map(|entry| Some(entry.metadata().ok()?.len()));
    let sizes: Vec<u64> = sizes.take(MAX_FILES + 1).collect();
    sizes.len() > MAX_FILES || sizes.iter().sum::<u64>() > MAX_DISK
}

/// On Windows, each program that our window starts would otherwise open a console of its own.
pub(in crate::classroom::grade) fn without_console(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    }
    command
}

/// Each of these fails if there is nothing left to end.
fn end(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    #[cfg(windows)]
    if matches!(child.try_wait(), Ok(None)) {
        let _ =
            without_console(&mut Command::new("taskkill")).args(["/F", "/T", "/PID", &child.id().to_string()]).output();
    }
    let _ = child.kill();
    let _ = child.wait();
}
