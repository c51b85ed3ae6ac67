//! How long the search may go on.
//!
//! Work is counted and not timed, so that a busy machine finds the same fix as an idle one. A unit is about a millisecond.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// It ends here unless it is getting somewhere, and at the second in any case.
const FIRST_LIMIT: u64 = 4_000;
const LAST_LIMIT: u64 = 15_000;

/// For a machine that is much slower than the units take it to be.
const MAX_TIME: Duration = Duration::from_secs(22);

pub(super) struct Effort<'a> {
    spent: Cell<u64>,
    limit: Cell<u64>,
    started: Instant,
    /// It is told the share of the whole that is spent.
    on_progress: &'a dyn Fn(f32),
}

impl<'a> Effort<'a> {
    pub(super) fn new(on_progress: &'a dyn Fn(f32)) -> Self {
        Self { spent: Cell::new(0), limit: Cell::new(FIRST_LIMIT), started: Instant::now(), on_progress }
    }

    pub(super) fn spend(&self, units: u64) {
        self.spent.set(self.spent.get() + units);
        (self.on_progress)((self.spent.get() as f32 / LAST_LIMIT as f32).min(1.0));
    }

    pub(super) fn extend(&self) {
        self.limit.set(LAST_LIMIT);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.spent.get() >= self.limit.get() || self.started.elapsed() > MAX_TIME
    }
}
