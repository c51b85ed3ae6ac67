//! Lessons and puzzles. They have boards of their own, and the user's board waits meanwhile.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use serde::{Deserialize, Serialize};

use super::Document;
use super::action::{Exercise, Learn};
use super::editor::Editor;
use super::jobs::discard;
use crate::classroom::{Lesson, lessons, puzzle};
use crate::model::World;

/// What is remembered between starts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// The ids of those that are done.
    lessons: BTreeSet<String>,
    puzzles: u32,
}

#[derive(Default)]
pub(crate) struct Study {
    progress: Progress,
    session: Option<Session>,
}

struct Session {
    exercise: Exercise,
    own: Editor,
    /// How the last Check went. Once the goal has been met, that stands.
    outcome: Option<Result<(), String>>,
    /// The board that it was about.
    judged: Weak<World>,
}

impl Study {
    pub(super) fn new(progress: Progress) -> Self {
        Self { progress, session: None }
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn is_done(&self, lesson: &Lesson) -> bool {
        self.progress.lessons.contains(&lesson.id)
    }

    pub(crate) fn exercise(&self) -> Option<Exercise> {
        Some(self.session.as_ref()?.exercise)
    }

    pub(crate) fn lesson(&self) -> Option<&'static Lesson> {
        if let Exercise::Lesson(index) = self.exercise()? { lessons().get(index) } else { None }
    }

    pub(crate) fn outcome(&self) -> Option<&Result<(), String>> {
        self.session.as_ref()?.outcome.as_ref()
    }

    /// Whether the exercise is to guess the next generation, and that is still to be done.
    pub(super) fn awaits_guess(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.outcome != Some(Ok(())))
            && self.lesson().is_none_or(Lesson::is_prediction)
    }

    /// The user's own document, while it waits.
    pub(super) fn own_document(&self) -> Option<&Document> {
        Some(self.session.as_ref()?.own.document())
    }

    /// `editor` is the one on screen.
    pub(super) fn apply(&mut self, learn: Learn, editor: &mut Editor) {
        match learn {
            Learn::Resume => {
                let first_open = lessons().iter().position(|lesson| !self.is_done(lesson));
                self.begin(Exercise::Lesson(first_open.unwrap_or(0)), editor);
            }
            Learn::Begin(exercise) => self.begin(exercise, editor),
            Learn::NextPuzzle => self.begin(Exercise::Puzzle(self.progress.puzzles), editor),
            Learn::Check => {
                if let Some(lesson) = self.lesson() {
                    // The student may have stepped on since drawing, and the verdict has to describe what is on screen.
                    editor.document_mut().reset();
                    self.record(lesson.judge(editor.document().world()), editor);
                }
            }
            Learn::Leave => {
                if let Some(session) = self.session.take() {
                    discard(std::mem::replace(editor, session.own));
                }
            }
        }
    }

    /// Drops a complaint about a board that has changed since, and takes note of a right prediction.
    pub(super) fn follow(&mut self, editor: &Editor) {
        if let Some(session) =
            self.session.as_mut().filter(|session| session.judged.as_ptr() != Arc::as_ptr(editor.document().world()))
        {
            session.outcome.take_if(|outcome| outcome.is_err());
        }
        let is_right =
            editor.prediction().and_then(|guess| guess.verdict.as_ref()).is_some_and(|verdict| verdict.is_right());
        if is_right && self.awaits_guess() {
            self.record(Ok(()), editor);
        }
    }

    fn begin(&mut self, exercise: Exercise, editor: &mut Editor) {
        let (world, is_prediction) = match exercise {
            Exercise::Puzzle(level) => (puzzle(level, &mut rand::rng()), true),
            Exercise::Lesson(index) => match lessons().get(index) {
                Some(lesson) => (lesson.start(), lesson.is_prediction()),
                None => return,
            },
        };
        let shown = std::mem::replace(editor, Editor::new(Document::for_exercise(world)));
        if is_prediction {
            editor.toggle_predicting();
        }
        let own = self.session.take().map_or(shown, |session| session.own);
        self.session = Some(Session { exercise, own, outcome: None, judged: Weak::new() });
    }

    fn record(&mut self, outcome: Result<(), String>, editor: &Editor) {
        let lesson = self.lesson();
        let Some(session) = self.session.as_mut().filter(|session| session.outcome != Some(Ok(()))) else { return };
        if outcome.is_ok() {
            self.progress.lessons.extend(lesson.map(|lesson| lesson.id.clone()));
            if let Exercise::Puzzle(level) = session.exercise {
                self.progress.puzzles = self.progress.puzzles.max(level.saturating_add(1));
            }
        }
        session.outcome = Some(outcome);
        session.judged = Arc::downgrade(editor.document().world());
    }
}
