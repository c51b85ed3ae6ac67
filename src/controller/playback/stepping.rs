//! The worker's side of Next, Evolve and Run: stepping, and handing snapshots to the window.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::controller::Settings;
use crate::controller::jobs::{JobError, JobMessage};
use crate::format::grouped;
use crate::model::{Cancel, Settled, Simulation, Topology, World, WorldError, settled_now};

/// A long leap shows where it has got to about this often.
const SNAPSHOT_INTERVAL: Duration = Duration::from_millis(40);

/// For this long a small world goes a generation at a time, so that the graph has every one.
const DETAILED_TIME: Duration = Duration::from_millis(60);
const DETAILED_SAMPLES: u64 = 4096;
const SMALL_BYTES: usize = 256 << 10;

/// A large world is probed for a settled state at most this often, and a probe steps about this many bytes.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);
const PROBE_BYTES: usize = 4 << 20;

/// Snapshots, and looking for a settled state, may each take one part in this many of the time.
const OVERHEAD_SHARE: u32 = 10;

pub(super) struct StepReport {
    pub(super) world: Arc<World>,
    pub(super) samples: Vec<(u64, u128)>,
    pub(super) settled: Option<Settled>,
    pub(super) finished: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Reach(u64),
    /// Go on at the set speed, until cancelled or settled.
    KeepRunning,
}

/// The simulation that each job inherits from the last. A job is cancelled before the next starts, and then leaves
/// it alone.
#[derive(Clone, Default)]
pub(super) struct SharedSimulation(Arc<Mutex<Option<Stepping>>>);

pub(super) struct StepPlan {
    pub(super) first: Arc<World>,
    pub(super) settled: Option<Settled>,
    pub(super) target: Target,
    pub(super) settings: Settings,
}

impl SharedSimulation {
    /// Steps to the next snapshot. Only a job's first turn has a `plan`.
    pub(super) fn turn(&self, plan: Option<StepPlan>, cancel: &Cancel) -> Result<JobMessage<StepReport>, JobError> {
        // The stepping is taken out while it is worked on, so a panic leaves nothing half done behind.
        let mut place = self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        cancel.check()?;
        let mut stepping = match (plan, place.take()) {
            (Some(plan), earlier) => Stepping::new(plan, earlier.map(|earlier| earlier.simulation), cancel)?,
            (None, stepping) => stepping.ok_or(WorldError::Cancelled)?,
        };
        let posted = stepping.turn();
        // Once a run ends, only HashLife's memory is worth keeping.
        let goes_on = posted.as_ref().is_ok_and(|posted| !posted.is_last);
        *place = Some(stepping).filter(|stepping| goes_on || stepping.first.topology() == Topology::Plane);
        posted
    }
}

struct Stepping {
    simulation: Simulation,
    /// The world that the simulation began from.
    first: Arc<World>,
    target: Target,
    settings: Settings,
    cancel: Cancel,
    pace: Pace,
    samples: Vec<(u64, u128)>,
    settled: Option<Settled>,
    /// The error that ended the simulation. It is reported one turn after the last snapshot.
    pending_error: Option<JobError>,
    next_snapshot: Instant,
    next_probe: Instant,
}

/// The progress and timing of Run's current step.
struct Pace {
    /// The generations in the current step, and the one at which it ends.
    stride: u64,
    goal: u64,
    /// When the last step was shown.
    shown: Instant,
}

impl Stepping {
    fn new(plan: StepPlan, earlier: Option<Simulation>, cancel: &Cancel) -> Result<Self, JobError> {
        let StepPlan { mut first, settled, target, settings } = plan;
        let is_next = matches!(target, Target::Reach(goal) if goal - first.generation() == 1);
        if is_next && let Some(mut board) = first.board().filter(|board| board.is_small()).cloned() {
            board.one_step();
            first = Arc::new(World::from(board).measured());
        }
        let now = Instant::now();
        let is_small = first.bytes() <= SMALL_BYTES;
        let mut stepping = Self {
            simulation: Simulation::after(earlier, &first, settings.budget, cancel)?,
            pace: Pace { stride: 0, goal: first.generation(), shown: now },
            first,
            target,
            settings,
            cancel: cancel.clone(),
            samples: Vec::new(),
            settled,
            pending_error: None,
            next_snapshot: now + SNAPSHOT_INTERVAL,
            next_probe: if is_small { now } else { now + PROBE_INTERVAL },
        };
        match target {
            Target::Reach(goal) if is_small => stepping.sample_each_generation(goal),
            Target::Reach(_) => {}
            Target::KeepRunning => {
                // What is settled already would otherwise pause at once.
                let is_settled = stepping.snapshot()?.settled.is_some();
                stepping.settings.pause_when_settled &= !is_settled;
            }
        }
        Ok(stepping)
    }

    /// Steps until there is something to show.
    fn turn(&mut self) -> Result<JobMessage<StepReport>, JobError> {
        if let Some(limit) = self.pending_error.take() {
            return Err(limit);
        }
        let goal = match self.target {
            Target::Reach(goal) => goal,
            Target::KeepRunning => self.goal_of_run()?,
        };
        self.leap_until_snapshot(goal)?;
        let arrived = self.simulation.generation() == goal;
        let mut progress = self.snapshot()?;
        let mut due = Instant::now();
        if arrived && self.target == Target::KeepRunning {
            due = due.max(self.pace.shown + self.settings.speed.interval());
            self.pace.shown = due;
            self.next_snapshot = self.next_snapshot.max(due + SNAPSHOT_INTERVAL);
            progress.finished = self.settings.pause_when_settled && progress.settled.is_some();
        } else {
            progress.finished = arrived;
        }
        Ok(JobMessage { is_last: progress.finished, message: progress, due })
    }

    /// The end of the run's current step, or of a new one if that has been reached.
    fn goal_of_run(&mut self) -> Result<u64, WorldError> {
        let now = self.simulation.generation();
        if now == u64::MAX {
            return Err(WorldError::Generation);
        }
        if now == self.pace.goal {
            self.pace.stride = self.settings.speed.step(self.pace.stride);
            self.pace.goal = now.saturating_add(self.pace.stride);
        }
        Ok(self.pace.goal)
    }

    fn sample_each_generation(&mut self, goal: u64) {
        let started = Instant::now();
        let last = goal.min(self.simulation.generation().saturating_add(DETAILED_SAMPLES));
        while self.simulation.generation() < last && started.elapsed() < DETAILED_TIME {
            // An error here recurs in the first turn, which reports it.
            let Ok(world) = self.simulation.advance(1) else { break };
            self.samples.push((world.generation(), world.population()));
            if world.population() > SMALL_BYTES as u128 {
                break;
            }
        }
    }

    fn leap_until_snapshot(&mut self, goal: u64) -> Result<(), JobError> {
        while self.simulation.generation() < goal {
            let outcome = self.simulation.leap_towards(goal);
            self.cancel.check()?;
            if let Err(error) = outcome {
                let generation = grouped(self.simulation.generation());
                self.pending_error = Some(JobError(format!("Stopped at generation {generation}: {error}.")));
                break;
            }
            if Instant::now() >= self.next_snapshot {
                break;
            }
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Result<StepReport, WorldError> {
        let started = Instant::now();
        let world = if self.simulation.generation() == self.first.generation() {
            // The very same world, so that going back to what was saved is not unsaved.
            self.first.clone()
        } else {
            Arc::new(self.simulation.world()?.measured())
        };
        let cost = started.elapsed();
        if self.settled.is_none() && started >= self.next_probe {
            // Looking ahead, not back, finds the very first generation of a cycle.
            let limit = (PROBE_BYTES / world.bytes()).clamp(2, 200) as u64;
            self.settled = settled_now(&world, limit, self.settings.budget / 4, &self.cancel);
            if world.bytes() > SMALL_BYTES {
                self.next_probe = Instant::now() + (started.elapsed() * OVERHEAD_SHARE).max(PROBE_INTERVAL);
            }
        }
        self.next_snapshot = Instant::now() + (cost * OVERHEAD_SHARE).max(SNAPSHOT_INTERVAL);
        Ok(StepReport { world, samples: std::mem::take(&mut self.samples), settled: self.settled, finished: false })
    }
}
