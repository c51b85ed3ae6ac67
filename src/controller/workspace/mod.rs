//! The controller's front: actions come in, go to whoever owns the matter, and outcomes come back.

mod reading;

use std::path::PathBuf;
use std::sync::Arc;

use super::agenda::Agenda;
use super::analysis::Counted;
use super::browser::Browser;
use super::edge_watch::EdgeWatch;
use super::editor::{Change, Editor};
use super::files::{self, Opened, Recovered, Recovery, Written};
use super::jobs::{JobError, Role, Task, Tasks, Work, Workers, discard};
use super::playback::Player;
use super::policy::{EffectOnRun, Waits};
use super::preview::{Placing, Preview};
use super::prompts::{Prompts, Request};
use super::{
    Action, Checked, Classroom, Edit, File, Grading, Learn, Notice, Origin, Play, Progress, Settings, Study, WriteStep,
    analysis, checking,
};
use super::{Document, Leave, Output, WriteRequest};
use crate::model::{Area, Pattern, World};

/// What a task comes back with.
enum Outcome {
    Changed(Change),
    Opened(Opened),
    Recovered(Box<Recovered>),
    Written(Written),
    Identified(Notice),
    Counted(Box<Counted>),
    Checked(Box<Result<Checked, String>>),
}

pub(crate) struct Workspace {
    editor: Editor,
    player: Player,
    settings: Settings,
    prompts: Prompts,
    agenda: Agenda,
    tasks: Tasks<Outcome>,
    workers: Box<dyn Workers>,
    recovery: Option<Recovery>,
    /// The last check of a student's program.
    report: Option<Result<Checked, String>>,
    grading: Grading,
    study: Study,
    browser: Browser,
    counted: Option<Box<Counted>>,
    /// Where the view last had the floating pattern.
    landing: Option<Area>,
    preview: Preview,
    edge_watch: EdgeWatch,
    /// The user has agreed to quit, and only jobs that must not be cut off are left.
    is_closing: bool,
}

impl Workspace {
    pub(crate) fn new(
        settings: Settings,
        progress: Progress,
        recovery_folder: Option<PathBuf>,
        workers: impl Workers + 'static,
    ) -> Self {
        let mut prompts = Prompts::default();
        let mut recovery = recovery_folder.map(Recovery::new);
        if let Some(recovery) = &mut recovery {
            recovery.offer(&mut prompts);
        }
        Self {
            editor: Editor::default(),
            player: Player::default(),
            settings,
            prompts,
            agenda: Agenda::default(),
            tasks: Tasks::new(),
            workers: Box::new(workers),
            recovery,
            report: None,
            grading: Grading::default(),
            study: Study::new(progress),
            browser: Browser::default(),
            counted: None,
            landing: None,
            preview: Preview::default(),
            edge_watch: EdgeWatch::default(),
            is_closing: false,
        }
    }

    pub(crate) fn apply(&mut self, action: impl Into<Action>) {
        let action = action.into();
        let policy = action.policy();
        if policy.stepping == EffectOnRun::IsInterrupted {
            self.interrupt();
        }
        if policy.waits == Waits::Never {
            self.perform(action);
        } else {
            self.agenda.add(action);
        }
        self.catch_up();
    }

    /// Takes in what jobs have finished.
    pub(crate) fn poll(&mut self) {
        self.player.receive(self.editor.document_mut(), &mut self.prompts);
        if let Some(action) = self.grading.poll(&*self.workers) {
            self.agenda.add(action);
        }
        self.browser.poll();
        while let Some(result) = self.tasks.take_finished() {
            self.finish(result);
        }
        self.catch_up();
    }

    /// What only the view can do.
    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        self.prompts.take_requests()
    }

    /// Performs the actions whose turn has come, and has everything that follows the document follow it.
    fn catch_up(&mut self) {
        self.editor.follow_world();
        while !self.is_closing
            && let Some(action) = self.agenda.take_ready(&self.tasks)
        {
            self.perform(action);
            self.editor.follow_world();
        }
        self.follow_editor();
        if self.tasks.roles().any(|role| matches!(role, Role::Change | Role::Load)) {
            self.player.wait();
        } else {
            self.player.go_on(self.editor.document_mut(), self.settings, &*self.workers, &mut self.prompts);
        }
        if let Some(recovery) = &mut self.recovery {
            let document = self.study.own_document().unwrap_or(self.editor.document());
            if document.is_unsaved() && !self.is_closing {
                recovery.keep(document, self.player.is_stepping(), &*self.workers, &mut self.prompts);
            } else {
                recovery.forget(&*self.workers, &mut self.prompts);
            }
        }
        if self.is_closing && !self.grading.is_busy() && !self.recovery.as_ref().is_some_and(Recovery::is_writing) {
            self.prompts.request(Request::Quit);
        }
    }

    /// Drops or renews what was worked out for cells that have changed since.
    fn follow_editor(&mut self) {
        self.study.follow(&self.editor);
        let (document, floating) = (self.editor.document(), self.editor.floating());
        self.counted.take_if(|counted| !Arc::ptr_eq(&counted.of, document.last_edited_world()));
        self.landing.take_if(|_| floating.is_none());
        let placing =
            floating.zip(self.landing).filter(|_| !self.player.is_stepping()).map(|(floating, landing)| Placing {
                world: document.world().clone(),
                floating: floating.clone(),
                landing,
                mode: self.settings.paste_mode,
            });
        self.preview.follow(placing, &*self.workers);
        if self.study.exercise().is_none()
            && let Some(cut_off) = self.edge_watch.follow(document, self.settings.budget, &*self.workers)
            && self.prompts.notice().is_none()
        {
            self.prompts.set_notice(Some(Notice::run_was_cut_off(cut_off)));
        }
    }

    fn interrupt(&mut self) {
        self.player.stop();
        self.agenda.interrupt(&mut self.tasks);
    }

    fn perform(&mut self, action: Action) {
        let policy = action.policy();
        if policy.needs_the_board && self.prediction().is_some() {
            return self.prompts.tell("The board stays as it is while you predict.");
        }
        let forgets_marks = matches!(&action, Action::Grade(grade) if grade.forgets_marks())
            || matches!(action, Action::File(File::Leave(Leave::Quit)));
        if forgets_marks && self.grading.has_unsaved_marks() {
            return self.prompts.ask(Grading::ask_to_save(action));
        }
        if policy.clears_notice {
            self.prompts.set_notice(None);
        }
        if policy.drops_lifted {
            self.editor.drop_lifted();
        }
        if policy.stepping != EffectOnRun::GoesOn {
            self.player.stop();
        }
        match action {
            Action::Play(play) => self.play(play),
            // The edges of a new window's board are nobody's choice, and a pattern from outside was not made for them.
            Action::Edit(Edit::Paste(origin))
                if self.document().is_untouched() && !matches!(origin, Origin::Library(_)) =>
            {
                self.leave(Leave::Open(origin));
            }
            Action::Edit(edit) => {
                if let Some(work) = self.editor.begin(edit, self.settings, &mut self.prompts) {
                    self.start(work.map(Outcome::Changed));
                }
            }
            Action::File(file) => self.file(file),
            Action::Classroom(classroom) => self.classroom(classroom),
            Action::Learn(learn) => self.learn(learn),
            Action::Grade(grade) => {
                if let Some(action) = self.grading.apply(grade, &*self.workers, &mut self.prompts) {
                    self.agenda.add_first(action);
                }
            }
            Action::Browse(browse) => self.browser.apply(browse, &*self.workers),
            Action::Aim(landing) => self.landing = Some(landing),
            Action::Set(setting) => self.settings.change(setting),
            Action::Cancel => {
                if let Some(action) = self.cancellation() {
                    self.apply(action);
                }
            }
            Action::Answer(choice) => {
                if let Some(action) = self.prompts.answer(choice) {
                    self.agenda.add_first(action);
                }
            }
            Action::Tell(notice) => self.prompts.set_notice(Some(notice)),
            Action::DismissNotice => self.prompts.set_notice(None),
        }
    }

    fn play(&mut self, play: Play) {
        match play {
            // A step would throw the guess away, and show the answer.
            Play::Step(_) if self.study.awaits_guess() => match self.editable().population() {
                0 => self.prompts.tell("Guess first: click the cells that will be alive, and then press Check."),
                _ => self.classroom(Classroom::MarkPrediction),
            },
            Play::Step(step) => self.player.step(step),
            Play::RunOrPause if self.prediction().is_some() => self.classroom(Classroom::MarkPrediction),
            Play::RunOrPause => self.player.run_or_pause(self.editor.document_mut()),
            Play::Stop => self.stop(),
            Play::Census => {
                self.start(analysis::take_census(self.document(), self.settings.budget).map(Outcome::Counted));
            }
            Play::CloseCensus => self.counted = None,
            Play::Identify => {
                let earlier = self.edge_watch.cut_off(self.document());
                let work =
                    analysis::identify_pattern(self.world().clone(), self.selection(), earlier, self.settings.budget);
                self.start(work.map(Outcome::Identified));
            }
        }
    }

    /// Ends the stepping if there is any, and otherwise whatever else is under way, apart from a save.
    fn stop(&mut self) {
        let can_stop = |task: Task| task.role() != Role::Save;
        let was_stepping = self.is_stepping();
        let latest = self.tasks.iter().rfind(|&task| can_stop(task));
        self.interrupt();
        if !was_stepping && let Some(task) = latest {
            self.tasks.cancel(can_stop);
            self.prompts.tell(format!("{} was stopped.", task.label()));
        }
    }

    fn learn(&mut self, learn: Learn) {
        self.study.apply(learn, &mut self.editor);
        if !matches!(learn, Learn::Check) {
            self.tasks.cancel(|task| task.role() == Role::ReadOnly);
            self.prompts.request(Request::Fit);
        }
    }

    fn file(&mut self, file: File) {
        // Apart from an export, these are about the user's own board.
        if !matches!(file, File::Export(_) | File::Write(_)) && self.study.exercise().is_some() {
            self.player.stop();
            self.learn(Learn::Leave);
        }
        match (file, &mut self.recovery) {
            (File::Leave(leave), _) if self.editor.document().is_unsaved() => {
                self.prompts.ask(files::ask_to_save(self.editor.document(), leave));
            }
            (File::Leave(leave) | File::DiscardAndLeave(leave), _) => self.leave(leave),
            (File::SaveAndLeave(leave), _) => self.save(Some(leave)),
            (File::Save, _) => self.save(None),
            (File::SaveAs, _) => self.choose_file(Output::SaveAs, None),
            (File::Export(export), _) => self.choose_file(Output::Export(export), None),
            (File::Write(step), _) => self.write(step),
            (File::Recover, Some(recovery)) => {
                if let Some(work) = recovery.accept_offer() {
                    self.start(work.map(Outcome::Recovered));
                }
            }
            (File::DiscardRecovery, Some(recovery)) => recovery.discard_offer(&mut self.prompts),
            (File::PostponeRecovery, Some(recovery)) => recovery.postpone_offer(),
            (File::Recover | File::DiscardRecovery | File::PostponeRecovery, None) => {}
        }
    }

    fn leave(&mut self, leave: Leave) {
        match leave {
            Leave::New => self.show(Document::default()),
            Leave::NewPlane => self.show(Document::new(World::from(Pattern::default()).into())),
            Leave::Open(origin) => self.start(files::open(origin).map(Outcome::Opened)),
            Leave::Quit => {
                self.grading.stop();
                self.is_closing = true;
            }
        }
    }

    /// Makes `document` the open one.
    fn show(&mut self, document: Document) {
        self.study.apply(Learn::Leave, &mut self.editor);
        self.tasks.cancel(|task| task.role() == Role::ReadOnly);
        self.report = None;
        discard(std::mem::replace(&mut self.editor, Editor::new(document)));
        self.prompts.request(Request::Fit);
    }

    fn save(&mut self, then: Option<Leave>) {
        match self.document().save_target() {
            Some((path, format)) => {
                self.write(WriteStep::To(WriteRequest::new(Output::Save(format), self.document(), then), path));
            }
            None => self.choose_file(Output::SaveAs, then),
        }
    }

    fn choose_file(&mut self, output: Output, then: Option<Leave>) {
        self.write(WriteStep::ChooseFile(WriteRequest::new(output, self.document(), then)));
    }

    fn write(&mut self, step: WriteStep) {
        match step {
            WriteStep::ChooseFile(request) => self.prompts.request(Request::ChooseFile(request)),
            WriteStep::To(request, path) => match files::ask_before_writing(&request, &path, self.document().file()) {
                Some(question) => self.prompts.ask(question),
                None => self.write(WriteStep::Anyway(request, path)),
            },
            WriteStep::Anyway(request, path) => {
                self.start(files::write(request, path, self.settings.budget).map(Outcome::Written));
            }
        }
    }

    fn classroom(&mut self, classroom: Classroom) {
        match classroom {
            Classroom::TogglePredicting if self.study.exercise().is_some() => self.learn(Learn::Leave),
            // An empty board leaves nothing to guess.
            Classroom::TogglePredicting if self.prediction().is_none() && self.world().population() == 0 => {
                self.learn(Learn::NextPuzzle);
            }
            Classroom::TogglePredicting => self.editor.toggle_predicting(),
            Classroom::MarkPrediction => {
                if let Some(work) = self.editor.mark_prediction(self.settings.budget) {
                    self.start(work.map(Outcome::Changed));
                }
            }
            Classroom::CheckProgram(request) => {
                self.forget_report();
                let start = World::clone(self.document().start());
                self.start(checking::check_program(start, request, self.settings.budget).map(Outcome::Checked));
            }
            Classroom::ForgetReport => self.forget_report(),
        }
    }

    /// Also the one that is still being worked out.
    fn forget_report(&mut self) {
        self.tasks.cancel(|task| task == Task::Checking);
        self.report = None;
    }

    fn start(&mut self, work: Work<Outcome>) {
        if let Some(result) = self.tasks.start(&*self.workers, work) {
            self.finish(result);
        }
    }

    fn finish(&mut self, result: Result<Outcome, JobError>) {
        match result {
            Err(JobError(message)) => self.prompts.complain(message),
            Ok(Outcome::Changed(change)) => self.editor.finish(change, &mut self.prompts),
            Ok(Outcome::Opened(Opened::Unclear(question))) => self.prompts.ask(question),
            Ok(Outcome::Opened(Opened::Document(document, notes))) => {
                if let Some(path) = document.path() {
                    self.prompts.request(Request::Remember(path.to_owned()));
                }
                self.prompts.show_notes(&notes);
                self.show(*document);
            }
            Ok(Outcome::Recovered(recovered)) => {
                let recovery = self.recovery.as_mut();
                if let Some(document) = recovery.and_then(|recovery| recovery.adopt(*recovered, &mut self.prompts)) {
                    self.show(document);
                }
            }
            Ok(Outcome::Written(written)) => {
                // Whatever was changed during the save is asked about again.
                if let Some(leave) = written.finish(self.editor.document_mut(), &mut self.prompts) {
                    self.agenda.add(leave.into());
                }
            }
            Ok(Outcome::Counted(counted)) => self.counted = Some(counted),
            Ok(Outcome::Identified(notice)) => self.prompts.set_notice(Some(notice)),
            Ok(Outcome::Checked(report)) => self.report = Some(*report),
        }
    }
}
