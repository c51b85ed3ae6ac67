//! Marking a program or a class. Nothing is run until the user asks, and after that a program is run on each save.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::Action;
use super::jobs::{Job, JobError, Workers};
use super::prompts::{Choice, Prompts, Question, Request};
use crate::classroom::{Assignment, Class, Convention, Grader, Marks, Part, Submission, save_marks};
use crate::model::Cancel;

/// How often a program's files are looked at for a save.
const WATCH_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GradeRequest {
    pub(crate) is_class: bool,
    pub(crate) path: Option<PathBuf>,
    pub(crate) assignment: Option<PathBuf>,
    /// In place of the assignment's, or the program's own.
    pub(crate) edges: Option<Convention>,
    /// Empty for Java and Python.
    pub(crate) command: String,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum Grade {
    /// Puts something else in the form, and forgets the marks.
    Describe(GradeRequest),
    ChooseWork(PathBuf),
    ChooseAssignment(PathBuf),
    Start,
    /// Ends the marking and the watching. The marks stay.
    Stop,
    /// Asks for a folder for the marks. `then` is what the user was about to do.
    Save {
        then: Option<Box<Action>>,
    },
    SaveIn {
        folder: PathBuf,
        then: Option<Box<Action>>,
    },
    DiscardAnd(Box<Action>),
}

impl Grade {
    pub(super) fn forgets_marks(&self) -> bool {
        matches!(self, Self::Describe(_) | Self::ChooseWork(_) | Self::ChooseAssignment(_) | Self::Start)
    }
}

pub(crate) struct Graded {
    pub(crate) marks: Vec<Marks>,
    pub(crate) parts: Vec<Part>,
    /// How a class's download was read.
    pub(crate) layout: Option<String>,
}

#[derive(Default)]
struct MarkingProgress {
    marked: AtomicUsize,
    total: AtomicUsize,
}

#[derive(Default)]
pub(crate) struct Grading {
    request: GradeRequest,
    marking: Option<(Job<Graded>, Arc<MarkingProgress>)>,
    /// Those that were called off, and are still ending the programs that they ran.
    ending: Vec<Job<Graded>>,
    watching: Option<Job<()>>,
    /// With what is to follow the save.
    saving: Option<(Job<PathBuf>, Option<Box<Action>>)>,
    is_saved: bool,
    graded: Option<Arc<Graded>>,
    /// How the last thing that was asked for went, if that needs telling.
    message: Option<Result<String, String>>,
}

impl Grading {
    pub(crate) fn request(&self) -> &GradeRequest {
        &self.request
    }

    pub(crate) fn graded(&self) -> Option<&Graded> {
        self.graded.as_deref()
    }

    pub(crate) fn message(&self) -> Option<&Result<String, String>> {
        self.message.as_ref()
    }

    /// How many submissions are marked, and of how many.
    pub(crate) fn progress(&self) -> Option<(usize, usize)> {
        let (_, progress) = self.marking.as_ref()?;
        Some((progress.marked.load(Ordering::Relaxed), progress.total.load(Ordering::Relaxed)))
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.watching.is_some()
    }

    /// Whether quitting now would leave a program running or a file unwritten.
    pub(super) fn is_busy(&self) -> bool {
        self.marking.is_some() || !self.ending.is_empty() || self.saving.is_some()
    }

    pub(crate) fn has_unsaved_marks(&self) -> bool {
        self.request.is_class && self.graded.is_some() && !self.is_saved && self.saving.is_none()
    }

    /// The question to ask before `action` throws a class's marks away.
    pub(super) fn ask_to_save(action: Action) -> Question {
        let action = Box::new(action);
        Question {
            title: "Save the marks?",
            text: "The class's marks and feedback are not saved.".into(),
            choices: vec![
                Choice::new("Save…", Grade::Save { then: Some(action.clone()) }),
                Choice::new("Don't save", Grade::DiscardAnd(action)),
                Choice::CANCEL,
            ],
        }
    }

    /// Gives what is to be done next.
    pub(super) fn apply(&mut self, grade: Grade, workers: &dyn Workers, prompts: &mut Prompts) -> Option<Action> {
        self.message = None;
        match grade {
            Grade::Describe(request) => self.describe(request),
            Grade::ChooseWork(path) => self.describe(GradeRequest { path: Some(path), ..self.request.clone() }),
            Grade::ChooseAssignment(path) => {
                self.describe(GradeRequest { assignment: Some(path), ..self.request.clone() });
            }
            Grade::Start => self.start(workers),
            Grade::Stop => self.stop(),
            Grade::Save { then } => prompts.request(Request::ChooseMarksFolder { then }),
            Grade::SaveIn { folder, then } => {
                let graded = self.graded.clone()?;
                let job = Job::once(workers, move |cancel| {
                    save_marks(&graded.marks, &graded.parts, &folder, cancel)?;
                    Ok(folder)
                });
                self.saving = Some((job, then));
            }
            Grade::DiscardAnd(action) => {
                self.graded = None;
                return Some(*action);
            }
        }
        None
    }

    fn describe(&mut self, request: GradeRequest) {
        self.stop();
        self.graded = None;
        self.request = request;
    }

    pub(super) fn stop(&mut self) {
        self.watching = None;
        if let Some((job, _)) = self.marking.take() {
            job.cancel();
            self.ending.push(job);
        }
    }

    fn start(&mut self, workers: &dyn Workers) {
        self.stop();
        let Some(path) = self.request.path.clone() else {
            self.message = Some(Err("Choose what to mark first".into()));
            return;
        };
        if !self.request.is_class {
            let (path, any_language) = (path.clone(), self.request.command().is_some());
            self.watching = Some(Job::once(workers, move |cancel| wait_for_save(&path, any_language, cancel)));
        }
        let (request, progress) = (self.request.clone(), Arc::<MarkingProgress>::default());
        let shared = progress.clone();
        self.marking = Some((Job::once(workers, move |cancel| mark(&request, &path, &shared, cancel)), progress));
    }

    /// Gives what was waiting for a save that is now done.
    pub(super) fn poll(&mut self, workers: &dyn Workers) -> Option<Action> {
        self.ending.retain(|job| job.receive().is_none());
        if let Some(result) = self.marking.as_ref().and_then(|(job, _)| job.receive()) {
            (self.marking, self.is_saved) = (None, false);
            (self.graded, self.message) = match result {
                Ok(graded) => (Some(Arc::new(graded)), None),
                Err(JobError(cause)) => (None, Some(Err(cause))),
            };
        }
        match self.watching.as_ref().and_then(Job::receive) {
            Some(Ok(())) => self.start(workers),
            Some(Err(_)) => self.watching = None,
            None => {}
        }
        let result = self.saving.as_ref()?.0.receive()?;
        self.is_saved = result.is_ok();
        let saved = |folder: PathBuf| format!("Wrote marks.csv and the feedback in {}", folder.display());
        self.message = Some(result.map(saved).map_err(|JobError(cause)| cause));
        self.saving.take()?.1.filter(|_| self.is_saved).map(|action| *action)
    }
}

impl GradeRequest {
    fn command(&self) -> Option<String> {
        Some(self.command.trim().to_owned()).filter(|command| !command.is_empty())
    }
}

fn mark(request: &GradeRequest, path: &Path, progress: &MarkingProgress, cancel: &Cancel) -> Result<Graded, JobError> {
    let mut assignment = Assignment::open(request.assignment.as_deref())?;
    assignment.edges = request.edges.or(assignment.edges);
    let parts = assignment.parts();
    let grader = Grader::new(assignment, request.command(), request.seed, path.to_owned(), cancel.clone());
    let class = if request.is_class { Class::open(path, cancel)? } else { Class::of_one(path)? };
    progress.total.store(class.submissions.len(), Ordering::Relaxed);
    let marks = grader.mark(&class, || {
        progress.marked.fetch_add(1, Ordering::Relaxed);
    })?;
    Ok(Graded { marks, parts, layout: class.layout })
}

/// An editor may take a file away and put a new one there, so the files must have come to rest.
fn wait_for_save(path: &Path, any_language: bool, cancel: &Cancel) -> Result<(), JobError> {
    let stamp = || Submission::open(path).map(|submission| submission.stamp(any_language)).ok();
    let first = stamp();
    let mut last = first.clone();
    loop {
        std::thread::sleep(WATCH_INTERVAL);
        cancel.check()?;
        let now = stamp();
        if now != first && now == last {
            return Ok(());
        }
        last = now;
    }
}
