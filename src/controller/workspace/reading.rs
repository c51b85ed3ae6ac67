//! What the view reads.

use std::sync::Arc;

use super::Workspace;
use crate::controller::Document;
use crate::controller::editor::{Floating, Prediction};
use crate::controller::jobs::Task;
use crate::controller::preview::Forecast;
use crate::controller::prompts::Question;
use crate::controller::{Action, Browser, Checked, Classroom, Edit, Grading, Learn, Notice, Play, Settings, Study};
use crate::model::{Area, Census, World};

impl Workspace {
    pub(crate) fn document(&self) -> &Document {
        self.editor.document()
    }

    /// The generation on screen.
    pub(crate) fn world(&self) -> &Arc<World> {
        self.document().world()
    }

    /// The cells that a click changes: the student's guess, or else the world.
    pub(crate) fn editable(&self) -> &World {
        self.editor.editable()
    }

    pub(crate) fn selection(&self) -> Option<Area> {
        self.editor.selection()
    }

    pub(crate) fn floating(&self) -> Option<&Floating> {
        self.editor.floating()
    }

    pub(crate) fn prediction(&self) -> Option<&Prediction> {
        self.editor.prediction()
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    pub(crate) fn report(&self) -> Option<&Result<Checked, String>> {
        self.report.as_ref()
    }

    pub(crate) fn grading(&self) -> &Grading {
        &self.grading
    }

    pub(crate) fn study(&self) -> &Study {
        &self.study
    }

    /// The document that is the user's work, even while a lesson is on screen.
    pub(crate) fn own_document(&self) -> &Document {
        self.study.own_document().unwrap_or(self.document())
    }

    pub(crate) fn browser(&self) -> &Browser {
        &self.browser
    }

    pub(crate) fn census(&self) -> Option<&Census> {
        Some(&self.counted.as_ref()?.census)
    }

    pub(crate) fn landing(&self) -> Option<Area> {
        self.landing
    }

    /// What would come of placing the floating pattern, once that is known.
    pub(crate) fn outcome(&self) -> Option<&Forecast> {
        self.preview.outcome()
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.prompts.notice()
    }

    pub(crate) fn question(&self) -> Option<&Question> {
        self.prompts.question()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.player.is_running()
    }

    pub(crate) fn is_stepping(&self) -> bool {
        self.player.is_stepping()
    }

    /// The generation being made for, and how much of the way is done if that is known.
    pub(crate) fn progress(&self) -> Option<(u64, Option<f32>)> {
        self.player.progress(self.world().generation())
    }

    /// What is being worked on besides stepping, if anything.
    pub(crate) fn busy_with(&self) -> Option<&'static str> {
        self.tasks.iter().next_back().map(Task::label)
    }

    /// The one thing that Esc would do, if there is any.
    pub(crate) fn cancellation(&self) -> Option<Action> {
        if self.floating().is_some() {
            Some(Edit::DropFloating.into())
        } else if self.is_stepping() || self.busy_with().is_some() {
            Some(Play::Stop.into())
        } else if self.selection().is_some() {
            Some(Edit::Deselect.into())
        } else if self.notice().is_some() {
            Some(Action::DismissNotice)
        } else if self.census().is_some() {
            Some(Play::CloseCensus.into())
        } else if self.study.exercise().is_some() {
            Some(Learn::Leave.into())
        } else if self.prediction().is_some() {
            Some(Classroom::TogglePredicting.into())
        } else {
            None
        }
    }
}
