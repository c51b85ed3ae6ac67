//! Marking a class. Nothing is run until the user asks. The marks come first, and then the hints for the feedback.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::jobs::{Job, JobError, Workers};
use super::prompts::{Choice, Prompts, Question, Request};
use super::{Action, GradeOptions};
use crate::classroom::{Class, Hints, Marks, Part, save_marks};
use crate::model::Cancel;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GradeRequest {
    pub(crate) path: Option<PathBuf>,
    pub(crate) options: GradeOptions,
}

#[derive(Clone, Debug)]
pub(crate) enum Grade {
    /// Puts something else in the form, and forgets the marks.
    Describe(GradeRequest),
    ChooseWork(PathBuf),
    ChooseAssignment(PathBuf),
    Start,
    /// Ends the marking, or the search for hints. The marks stay.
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
    pub(crate) class: Arc<Class>,
    /// The faulty lines are still to be sought.
    wants_hints: bool,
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

    /// Whether quitting now would leave a program running or a file unwritten.
    pub(super) fn is_busy(&self) -> bool {
        self.marking.is_some() || !self.ending.is_empty() || self.saving.is_some()
    }

    pub(crate) fn has_unsaved_marks(&self) -> bool {
        self.graded.is_some() && !self.is_saved && self.saving.is_none()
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
            // The save may yet fail, and then the marks must still be there.
            _ if grade.forgets_marks() && self.saving.is_some() => {
                self.saving.as_mut()?.1 = Some(Box::new(grade.into()));
            }
            Grade::Describe(request) => self.describe(request),
            Grade::ChooseWork(path) => self.describe(GradeRequest { path: Some(path), ..self.request.clone() }),
            Grade::ChooseAssignment(path) => {
                let options = GradeOptions { assignment: Some(path), ..self.request.options.clone() };
                self.describe(GradeRequest { options, ..self.request.clone() });
            }
            Grade::Start => self.start(workers),
            Grade::Stop => self.stop(),
            Grade::Save { then } => prompts.request(Request::ChooseMarksFolder { then }),
            Grade::SaveIn { folder, then } => {
                self.stop();
                let graded = self.graded.clone()?;
                let job = Job::once(workers, move |cancel| {
                    save_marks(&graded.marks, &graded.parts, &folder, cancel)?;
                    Ok(folder)
                });
                self.saving = Some((job, then));
            }
            Grade::DiscardAnd(action) => {
                self.stop();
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
        if let Some((job, _)) = self.marking.take() {
            job.cancel();
            self.ending.push(job);
        }
    }

    fn start(&mut self, workers: &dyn Workers) {
        self.stop();
        self.graded = None;
        if self.request.path.is_none() {
            self.message = Some(Err("Choose what to mark first".into()));
            return;
        }
        self.work(workers);
    }

    /// The marks, or if there are some, their hints.
    fn work(&mut self, workers: &dyn Workers) {
        let (request, graded, progress) =
            (self.request.clone(), self.graded.clone(), Arc::<MarkingProgress>::default());
        let shared = progress.clone();
        self.marking =
            Some((Job::once(workers, move |cancel| mark(&request, graded.as_deref(), &shared, cancel)), progress));
    }

    /// Gives what was waiting for a save that is now done.
    pub(super) fn poll(&mut self, workers: &dyn Workers) -> Option<Action> {
        self.ending.retain(|job| job.receive().is_none());
        if let Some(result) = self.marking.as_ref().and_then(|(job, _)| job.receive()) {
            self.marking = None;
            match result {
                Ok(graded) => {
                    let wants_hints = graded.wants_hints;
                    (self.graded, self.message, self.is_saved) = (Some(Arc::new(graded)), None, false);
                    if wants_hints {
                        self.work(workers);
                    }
                }
                Err(JobError(cause)) => self.message = Some(Err(cause)),
            }
        }
        let result = self.saving.as_ref()?.0.receive()?;
        self.is_saved = result.is_ok();
        let saved = |folder: PathBuf| format!("Wrote marks.csv and the feedback in {}", folder.display());
        self.message = Some(result.map(saved).map_err(|JobError(cause)| cause));
        self.saving.take()?.1.filter(|_| self.is_saved).map(|action| *action)
    }
}

fn mark(
    request: &GradeRequest,
    marked: Option<&Graded>,
    progress: &MarkingProgress,
    cancel: &Cancel,
) -> Result<Graded, JobError> {
    let path = request.path.clone().unwrap_or_default();
    let grader = request.options.grader(&path, cancel)?;
    let class = marked.map_or_else(|| Class::open(&path, cancel).map(Arc::new), |marked| Ok(marked.class.clone()))?;
    progress.total.store(class.submissions.len(), Ordering::Relaxed);
    let on_done = || _ = progress.marked.fetch_add(1, Ordering::Relaxed);
    let (parts, wanted) = (grader.assignment().parts(), grader.assignment().hints(None));
    let marks = match marked {
        Some(marked) => grader.all_with_hints(&class, &marked.marks, wanted, on_done)?,
        None => grader.mark(&class, on_done)?,
    };
    let wants_hints = marked.is_none() && wanted > Hints::Name && marks.iter().any(Marks::may_be_mended);
    Ok(Graded { marks, parts, class, wants_hints })
}
