//! A harness that stays running, and is started again if a program takes it down.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Action, Limits, Reply};
use crate::classroom::grade::GradeError;
use crate::classroom::grade::question::Stop;
use crate::classroom::grade::sandbox::{Running, Sandbox};

/// A harness stops a program itself when the time is up, and says where. It has this much longer to do that.
const GRACE: Duration = Duration::from_secs(5);

const COMPILING: Limits<'_> = Limits { time: Duration::from_secs(60), ..Limits::USUAL };

#[derive(Serialize)]
struct Order<'a> {
    actions: &'a [Action],
    #[serde(flatten)]
    settings: Value,
}

/// How to start a harness.
pub(super) struct Launch {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// The sandbox's folder in which it runs.
    pub(super) within: String,
    /// Where Java finds resources, and Python packages.
    pub(super) folders: Vec<String>,
}

pub(in crate::classroom::grade) struct Harness {
    // It must end before its folder goes.
    running: Option<Running>,
    sandbox: Sandbox,
    launch: Launch,
    token: String,
    /// What a new process must be told first.
    compiled: Option<Action>,
    /// The processor time of the processes before this one.
    spent: Duration,
    /// The libraries that are stood in for because they are not there.
    pub(in crate::classroom::grade) absent: Vec<String>,
    /// Of the edits that were compiled into a Java program together, the one that is switched on. They count from 1.
    pub(in crate::classroom::grade) edit: usize,
}

impl Harness {
    pub(super) fn new(sandbox: Sandbox, launch: Launch) -> Self {
        let token = format!("{:032x}", rand::random::<u128>());
        Self {
            running: None,
            sandbox,
            launch,
            token,
            compiled: None,
            spent: Duration::ZERO,
            absent: Vec::new(),
            edit: 0,
        }
    }

    pub(in crate::classroom::grade) fn processor_time(&self) -> Duration {
        self.spent + self.running.as_ref().map_or(Duration::ZERO, Running::processor_time)
    }

    /// Gives the errors. No code of the student's runs, so any other failure is ours.
    pub(super) fn compile<T: serde::de::DeserializeOwned>(
        &mut self,
        sources: Vec<(String, Option<String>)>,
    ) -> Result<Result<T, Stop>, GradeError> {
        self.compiled = None;
        let action = Action::Compile { sources };
        let mut reply = self.obey(std::slice::from_ref(&action), COMPILING)?;
        self.compiled = Some(action);
        let errors = reply.values.pop().and_then(|errors| serde_json::from_value(errors).ok());
        Ok(errors.ok_or_else(|| reply.stop().unwrap_or_else(Stop::waiting)))
    }

    pub(in crate::classroom::grade) fn obey(
        &mut self,
        actions: &[Action],
        limits: Limits<'_>,
    ) -> Result<Reply, GradeError> {
        let mut running = match self.running.take() {
            Some(running) => running,
            None => self.start()?,
        };
        let reply = self.exchange(&mut running, actions, limits)?;
        if reply.death.is_some() || reply.is_last {
            self.spent += running.processor_time();
        } else {
            self.running = Some(running);
        }
        let new: Vec<String> = reply.absent.iter().filter(|name| !self.absent.contains(name)).cloned().collect();
        self.absent.extend(new);
        Ok(reply)
    }

    fn start(&self) -> Result<Running, GradeError> {
        let mut command = Command::new(&self.launch.program);
        // NumPy would otherwise set memory aside for every core, and Python's sets come in another order each time.
        command.args(&self.launch.arguments).env("OPENBLAS_NUM_THREADS", "1").env("PYTHONHASHSEED", "0");
        let mut running = self.sandbox.start(command, &self.launch.within)?;
        running.tell(&format!("{}\n", json!({ "token": self.token, "folders": self.launch.folders })), GRACE);
        if let Some(compile) = &self.compiled {
            self.exchange(&mut running, std::slice::from_ref(compile), COMPILING)?;
        }
        Ok(running)
    }

    fn exchange(&self, running: &mut Running, actions: &[Action], limits: Limits<'_>) -> Result<Reply, GradeError> {
        let Limits { time, turns, linger, input, guess } = limits;
        // The actions are long, and go straight to text.
        let settings = json!({
            "seconds": time.as_secs_f64(), "turns": turns, "linger": linger, "input": input, "guess": guess, "edit": self.edit,
        });
        let order = serde_json::to_string(&Order { actions, settings }).map_err(std::io::Error::other)?;
        running.tell(&format!("{order}\n"), time * 2 + GRACE);
        let dead = |stop| Reply { death: Some(stop), ..Reply::default() };
        Ok(match running.listen(Some(&self.token))? {
            Ok(line) => serde_json::from_slice(&line)
                .unwrap_or_else(|error| dead(Stop::Unclear(format!("its data could not be read ({error})")))),
            Err(finished) => dead(Stop::of(&finished)),
        })
    }
}
