//! Marking one submission, or a class on all cores.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::hand_in::HandInError;
use super::judge::{Exam, crashed};
use super::runner::{Obstacle, Runner, Tools};
use super::sandbox::Sandbox;
use super::{Assignment, GradeError, Marks, Part, PartMark, PartOutcome, Submission};
use crate::model::Cancel;

pub(crate) struct Grader {
    assignment: Assignment,
    /// Runs a program in any language, in place of our harnesses.
    command: Option<String>,
    seed: u64,
    /// What no submission may read, even if it lies among the system's files.
    private: PathBuf,
    tools: Tools,
    cancel: Cancel,
}

impl Grader {
    /// `origin` is the file or folder in which the submissions lie.
    pub(crate) fn new(
        assignment: Assignment,
        command: Option<String>,
        seed: u64,
        origin: PathBuf,
        cancel: Cancel,
    ) -> Self {
        Self { assignment, command, seed, private: origin, tools: Tools::default(), cancel }
    }

    /// In the order given. `on_marked` is called after each.
    pub(crate) fn mark_all(
        &self,
        submissions: &[Submission],
        on_marked: impl Fn() + Sync,
    ) -> Result<Vec<Marks>, GradeError> {
        let next = AtomicUsize::new(0);
        let work = || -> Result<Vec<(usize, Marks)>, GradeError> {
            let mut marked = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(submission) = submissions.get(index) else { return Ok(marked) };
                // After an error, the other threads find nothing left to take.
                let marks = self.mark(submission).inspect_err(|_| next.store(submissions.len(), Ordering::Relaxed))?;
                marked.push((index, marks));
                on_marked();
            }
        };
        let mut marked = thread::scope(|scope| -> Result<_, GradeError> {
            let cores = thread::available_parallelism().map_or(1, usize::from).min(submissions.len());
            let others: Vec<_> =
                (1..cores).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let mut marked = work()?;
            for other in others {
                marked.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(marked)
        })?;
        marked.sort_by_key(|&(index, _)| index);
        Ok(marked.into_iter().map(|(_, marks)| marks).collect())
    }

    pub(crate) fn mark(&self, submission: &Submission) -> Result<Marks, GradeError> {
        let mut notes = submission.notes.clone();
        let mut parts = match submission.read(self.command.is_some(), &self.cancel) {
            Ok(files) => {
                let sandbox = Sandbox::new(&self.private, self.cancel.clone())?;
                let runner = Runner::prepare(files, self.command.as_deref(), &self.assignment, &self.tools, sandbox)?;
                notes.extend(runner.notes());
                self.mark_parts(&runner, &mut notes)?
            }
            Err(HandInError(cause)) => self.all_missing(&format!("The submission was not run: {cause}.")),
        };
        self.cancel.check()?;
        let weight = |mark: &PartMark| f64::from(self.assignment.weight(mark.part));
        let whole: f64 = parts.iter().map(weight).sum();
        for mark in &mut parts {
            mark.max_score = self.assignment.max_score * weight(mark) / whole;
        }
        let Submission { name, id, .. } = submission;
        Ok(Marks { name: name.clone(), id: id.clone(), max_score: self.assignment.max_score, notes, parts })
    }

    fn mark_parts(&self, runner: &Runner<'_>, notes: &mut Vec<String>) -> Result<Vec<PartMark>, GradeError> {
        let mut marks = Vec::new();
        for part in self.assignment.parts() {
            let mut mark = match runner.obstacle(part) {
                Some(Obstacle::NotOfThisKind(reason)) if !self.assignment.required.contains(&part) => {
                    let unless = if self.assignment.required.is_empty() { "" } else { ", unless they are required" };
                    let note = format!("{reason}, so those parts are left out of the marks{unless}");
                    notes.extend((!notes.contains(&note)).then_some(note));
                    continue;
                }
                Some(Obstacle::NotOfThisKind(reason) | Obstacle::Missing(reason)) => {
                    PartMark::new(part, PartOutcome::Missing, format!("Missing: {reason}."))
                }
                Some(Obstacle::Stopped(stop)) => crashed(part, &stop, self.assignment.time_limit()),
                None => {
                    let exam = Exam::new(part, &self.assignment, self.seed, runner.scope(part));
                    exam.judge(&runner.ask(part, exam.questions())?, &self.cancel)?
                }
            };
            mark.source_line = mark.place.as_ref().and_then(|(file, line)| runner.source_line(file, *line));
            marks.push(mark);
        }
        Ok(if marks.is_empty() {
            self.all_missing("The submission has none of the parts that are marked.")
        } else {
            marks
        })
    }

    fn all_missing(&self, headline: &str) -> Vec<PartMark> {
        let counts =
            |part: &Part| !self.assignment.is_in_second_class(*part) || self.assignment.required.contains(part);
        let parts = self.assignment.parts().into_iter().filter(counts);
        parts.map(|part| PartMark::new(part, PartOutcome::Missing, headline)).collect()
    }
}
