//! A Java or Python submission, which our harness surveys and then calls.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::fitting::{Tried, try_out, with_ring, without_ring};
use super::member::is_near;
use super::plan::{Fit, Plan, is_torus};
use super::protocol::{Replies, beginning};
use super::{Answers, Obstacle, Question, Scope, Stop};
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::sandbox::Sandbox;
use crate::classroom::grade::{Assignment, GradeError, Part};
use crate::classroom::transcript::Crash;

/// A harness stops itself when the time is up, and says where. It has this much longer to start and to do that.
const GRACE: Duration = Duration::from_secs(5);

const MISCALLED: &str = "it was called with rows of 0 and 1; if it wants something else, the failure says nothing of its \
                         logic, so run it through a command or mark it by hand";

/// A submission that is ready to be run.
pub(super) struct Built {
    pub(super) program: PathBuf,
    pub(super) arguments: &'static [&'static str],
    /// The classes or files to survey.
    pub(super) units: Vec<String>,
    pub(super) notes: Vec<String>,
    /// Files that do not compile.
    pub(super) broken: Vec<Crash>,
    /// A class can have several constructors.
    pub(super) overloads: bool,
}

pub(super) struct Harnessed<'a> {
    built: Built,
    assignment: &'a Assignment,
    sandbox: Sandbox,
    /// For the first class and for the torus.
    plans: [Option<Plan>; 2],
    /// The survey itself went wrong.
    stop: Option<Stop>,
    has_torus: bool,
}

impl<'a> Harnessed<'a> {
    pub(super) fn survey(built: Built, assignment: &'a Assignment, sandbox: Sandbox) -> Result<Self, GradeError> {
        let mut this = Self { built, assignment, sandbox, plans: [None, None], stop: None, has_torus: false };
        if this.built.units.is_empty() {
            return Ok(this);
        }
        let orders: String = this.built.units.iter().map(|unit| format!("survey\t{unit}\n")).collect();
        let Replies { members, broken, answers } = this.run(&orders)?;
        let names = &assignment.names;
        for torus in [false, true] {
            this.plans[usize::from(torus)] = this.choose(Plan::candidates(&members, names, torus))?;
        }
        if assignment.parts().iter().all(|part| part.on_torus) && this.plans[1].is_some() {
            this.plans.swap(0, 1);
        }
        this.has_torus = members.iter().any(|member| is_torus(&member.owner_name(), names));
        this.built.broken.extend(broken);
        this.stop = answers.stop;
        Ok(this)
    }

    /// The first that gives a board, or else the first that crashes.
    fn choose(&self, candidates: Vec<Plan>) -> Result<Option<Plan>, GradeError> {
        let mut failing = None;
        for mut plan in candidates {
            if plan.is_as_assigned && !plan.has_own_size() {
                return Ok(Some(plan));
            }
            match try_out(&plan, |fit, questions| self.ask_by(&plan, fit, questions))? {
                Tried::Fits(fit) => {
                    plan.notes.extend(match fit {
                        Fit::AnySize => None,
                        Fit::Fixed(rows, columns) => {
                            Some(format!("it was given only boards of its own size, {rows} × {columns}"))
                        }
                        Fit::Padded => Some("it was given boards with a ring of padding".into()),
                    });
                    return Ok(Some(Plan { fit, ..plan }));
                }
                Tried::NoBoard => {}
                Tried::Fails => {
                    plan.notes.push(MISCALLED.into());
                    failing = failing.or(Some(plan));
                }
            }
        }
        Ok(failing)
    }

    fn run(&self, orders: &str) -> Result<Replies, GradeError> {
        let (token, time) = (format!("{:032x}", rand::random::<u128>()), self.assignment.time_limit());
        let mut command = Command::new(&self.built.program);
        // NumPy would otherwise set memory aside for every core.
        command.args(self.built.arguments).env("OPENBLAS_NUM_THREADS", "1");
        let finished = self.sandbox.run(command, &(beginning(&token, time) + orders), time + GRACE)?;
        Ok(Replies::read(&finished, &token))
    }

    fn plan(&self, part: Part) -> Option<&Plan> {
        self.plans[usize::from(self.assignment.is_in_second_class(part))].as_ref()
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = self.built.notes.clone();
        let broken = self.built.broken.iter().filter(|_| self.plans[0].is_some()).filter_map(Crash::location);
        let broken =
            broken.map(|place| format!("a file does not compile at {place}, so the rest was marked without it"));
        for note in self.plans.iter().flatten().flat_map(|plan| plan.notes.clone()).chain(broken) {
            notes.extend((!notes.contains(&note)).then_some(note));
        }
        notes
    }

    pub(super) fn obstacle(&self, part: Part) -> Option<Obstacle> {
        let (names, is_second) = (&self.assignment.names, self.assignment.is_in_second_class(part));
        let stem =
            |crash: &Crash| Some(Path::new(&crash.place.as_ref()?.0).file_stem()?.to_string_lossy().into_owned());
        let is_wanted = |stem: String| if is_second { is_torus(&stem, names) } else { is_near(&stem, &names.class) };
        let is_broken = self.built.broken.iter().any(|crash| stem(crash).is_some_and(is_wanted));
        let plan = self.plan(part).filter(|plan| plan.is_as_assigned || !is_broken);
        match plan {
            Some(plan) => self.lack(plan, part.skill),
            None if is_second && !is_broken && !self.has_torus => {
                Some(Obstacle::NotOfThisKind(format!("there is no {}", names.torus_class)))
            }
            None => {
                // A torus that does not compile may only be missing the class that it extends.
                let is_cause =
                    |crash: &&Crash| stem(crash).is_some_and(|stem| is_near(&stem, &names.class) || is_wanted(stem));
                let cause = self.built.broken.iter().find(is_cause).or(self.built.broken.first());
                let missing = format!(
                    "there is no {}, nor a function that takes a step on rows of numbers or booleans. A program of another \
                     kind must be run through a command, or marked by hand",
                    names.one_step
                );
                let stop = cause.cloned().map(Stop::Crash).or(self.stop.clone());
                Some(stop.map_or(Obstacle::Missing(missing), Obstacle::Stopped))
            }
        }
    }

    fn lack(&self, plan: &Plan, skill: Skill) -> Option<Obstacle> {
        let names = &self.assignment.names;
        let lacks = |role: &str| plan.role(role).is_none();
        let what = match skill {
            Skill::OneStep => return None,
            _ if !plan.is_as_assigned => {
                return Some(Obstacle::NotOfThisKind(format!(
                    "it is not written as a {} class with constructors, {} and {}",
                    names.class, names.neighbors, names.evolution
                )));
            }
            Skill::Neighbors if lacks("count") => format!("{}(row, column)", names.neighbors),
            Skill::Evolution if lacks("evolve") => format!("{}(n)", names.evolution),
            Skill::Constructors if !plan.role("make")?.letters.contains('g') => "constructor that takes a board".into(),
            Skill::Constructors if self.built.overloads && lacks("sized") => "constructor that takes a size".into(),
            Skill::Constructors if self.built.overloads && lacks("plain") => "constructor without parameters".into(),
            _ => return None,
        };
        Some(Obstacle::Missing(format!("{} has no {what}", plan.roles[0].member.owner_name())))
    }

    pub(super) fn scope(&self, part: Part) -> Scope {
        let fit = self.plan(part).map(|plan| plan.fit);
        let fixed_size = if let Some(Fit::Fixed(rows, columns)) = fit { Some((rows, columns)) } else { None };
        Scope { fixed_size, overloads: self.built.overloads, is_slow: false }
    }

    pub(super) fn ask(&self, part: Part, questions: &[Question]) -> Result<Answers, GradeError> {
        self.plan(part).map_or(Ok(Answers::default()), |plan| self.ask_by(plan, plan.fit, questions))
    }

    fn ask_by(&self, plan: &Plan, fit: Fit, questions: &[Question]) -> Result<Answers, GradeError> {
        let order =
            |question| if fit == Fit::Padded { Some(with_ring(question)?.order()) } else { Some(question.order()) };
        let mut answers =
            self.run(&(plan.orders(fit) + &questions.iter().filter_map(order).collect::<String>()))?.answers;
        if fit == Fit::Padded {
            answers.boards = answers.boards.into_iter().map(without_ring).collect();
        }
        Ok(answers)
    }
}
