//! The window's side of Next, Evolve, Run and travel in time: what was ordered, and what has come.

use std::collections::VecDeque;
use std::time::Duration;

use super::Controller;
use super::history::Gesture;
use super::job::{Failure, Job};
use super::stepping::{Progress, Stepping};
use crate::format::grouped;
use crate::model::WorldError;

/// An order gets its goal only when its turn comes, so ten quick Nexts give ten generations.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Forward(u64),
    Back,
    GoTo(u64),
}

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Run,
    /// Step on from the screen.
    Evolve {
        from: u64,
        goal: u64,
    },
    /// Find a generation as the run had it, edits and all.
    Travel {
        goal: u64,
        gesture: Gesture,
    },
}

#[derive(Default)]
pub(super) struct Playback {
    plan: Option<Plan>,
    /// Without a job, the plan is waiting to go on from whatever is on screen by then.
    job: Option<Job<Progress>>,
    queue: VecDeque<Order>,
}

impl Playback {
    pub(super) fn stop(&mut self) {
        *self = Self::default();
    }

    pub(super) fn suspend(&mut self) {
        self.job = None;
    }
}

impl Controller {
    pub(crate) fn is_running(&self) -> bool {
        self.playback.plan == Some(Plan::Run)
    }

    pub(crate) fn is_stepping(&self) -> bool {
        self.playback.plan.is_some()
    }

    /// The generation being made for, and how much of the way is done if that is known.
    pub(crate) fn progress(&self) -> Option<(u64, Option<f32>)> {
        match self.playback.plan? {
            Plan::Run => None,
            Plan::Travel { goal, .. } => Some((goal, None)),
            Plan::Evolve { from, goal } => {
                Some((goal, Some((self.world().generation() - from) as f32 / (goal - from) as f32)))
            }
        }
    }

    pub(super) fn order(&mut self, order: Order) {
        if self.is_running() || matches!(order, Order::GoTo(_)) {
            self.playback.stop();
        }
        self.playback.queue.push_back(order);
    }

    pub(super) fn run_or_pause(&mut self) {
        let was_stepping = self.is_stepping();
        self.playback.stop();
        if !was_stepping {
            self.document.end(Gesture::Stepping);
            self.playback.plan = Some(Plan::Run);
        }
    }

    /// Starts a job for the plan, or for the next order, unless the document is about to change.
    pub(super) fn resume_playback(&mut self) {
        while self.playback.plan.is_none()
            && !self.is_changing()
            && let Some(order) = self.playback.queue.pop_front()
        {
            self.document.end(Gesture::Stepping);
            self.playback.plan = self.plan(order);
        }
        let Some(plan) = self.playback.plan.filter(|_| self.playback.job.is_none() && !self.is_changing()) else {
            return;
        };
        let (world, settled) = match plan {
            Plan::Travel { goal, .. } => (self.document.checkpoint_for(goal), None),
            _ => (self.world().clone(), self.document.settled()),
        };
        let settings = self.settings;
        self.playback.job = Some(Job::spawn(&self.waker, move |outbox| {
            let stepping = Stepping::new(&world, settled, settings, outbox)?;
            match plan {
                Plan::Run => stepping.run(),
                // The very same world, so that going back to what was saved is not unsaved.
                Plan::Travel { goal, .. } if goal == world.generation() => {
                    Ok(Progress { world, ..stepping.go_to(goal)? })
                }
                Plan::Evolve { goal, .. } | Plan::Travel { goal, .. } => stepping.go_to(goal),
            }
        }));
    }

    fn plan(&mut self, order: Order) -> Option<Plan> {
        let (now, earliest) = (self.world().generation(), self.document.earliest());
        let (goal, gesture) = match order {
            Order::Forward(n) => {
                let goal = now.checked_add(n);
                if goal.is_none() {
                    self.complain(format!("Not started: {}.", WorldError::Generation));
                }
                return goal.filter(|&goal| goal > now).map(|goal| Plan::Evolve { from: now, goal });
            }
            Order::Back => (now.checked_sub(1), Gesture::Stepping),
            Order::GoTo(goal) => (Some(goal), Gesture::Scrubbing),
        };
        if goal.is_none_or(|goal| goal < earliest) {
            self.tell(format!("This run begins at generation {}.", grouped(earliest)));
        }
        goal.map(|goal| goal.max(earliest)).filter(|&goal| goal != now).map(|goal| Plan::Travel { goal, gesture })
    }

    pub(super) fn poll_playback(&mut self) {
        let Some((plan, job)) = self.playback.plan.zip(self.playback.job.as_ref()) else { return };
        match job.receive(Duration::ZERO) {
            None => {}
            Some(Err(Failure(message))) => {
                self.playback.stop();
                self.complain(message);
            }
            Some(Ok(Progress { world, samples, settled, finished })) => {
                match plan {
                    // On the way back, the generations before the goal are not worth showing.
                    Plan::Travel { .. } if !finished && world.generation() < self.world().generation() => {}
                    Plan::Travel { gesture, .. } => self.document.arrive(world, settled, false, gesture),
                    _ => self.document.arrive(world, settled, true, Gesture::Stepping),
                }
                self.document.add_samples(samples);
                if finished {
                    (self.playback.plan, self.playback.job) = (None, None);
                }
            }
        }
    }
}
