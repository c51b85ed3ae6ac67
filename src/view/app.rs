//! One frame: take in results, draw the panels, then carry out what was asked for.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{CentralPanel, Context, Frame, Ui, ViewportCommand};

use super::canvas::Canvas;
use super::dialogs::{self, Dialogs};
use super::file_chooser::{FileChooser, Purpose};
use super::panels::{Panels, menu};
use super::preferences::Preferences;
use super::queue::{Queue, Wish};
use super::{keys, theme, tictactoe_tab, widgets};
use crate::controller::{Action, Controller, Notice, Origin, Request, Settings};
use crate::tictactoe::Game;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Life,
    TicTacToe,
}

pub(super) struct App {
    pub(super) controller: Controller,
    pub(super) game: Game,
    pub(super) preferences: Preferences,
    pub(super) screen: Screen,
    pub(super) queue: Queue,
}

/// What the window keeps for itself: where it looks, what is open, what has been typed.
#[derive(Default)]
pub(super) struct Screen {
    pub(super) tab: Tab,
    pub(super) canvas: Canvas,
    pub(super) panels: Panels,
    pub(super) dialogs: Dialogs,
    pub(super) chooser: FileChooser,
    pub(super) title: String,
    may_close: bool,
}

impl App {
    /// `budget` takes the place of the remembered one for this start.
    pub(super) fn new(
        ctx: &Context,
        preferences: Preferences,
        budget: Option<usize>,
        recovery_folder: Option<PathBuf>,
    ) -> Self {
        theme::install(ctx);
        let settings = Settings { budget: budget.unwrap_or(preferences.budget), ..Settings::default() };
        let ctx = ctx.clone();
        let controller = Controller::new(settings, recovery_folder, Arc::new(move || ctx.request_repaint()));
        Self { controller, game: Game::default(), preferences, screen: Screen::default(), queue: Queue::default() }
    }

    /// The part of a frame that also runs while the window is minimised.
    pub(super) fn logic(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.screen.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.queue.push(Action::Quit);
            if self.controller.document.is_unsaved() {
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
        self.controller.poll();
        self.screen.chooser.poll(&mut self.queue);
        self.carry_out(ctx);
    }

    pub(super) fn ui(&mut self, ui: &mut Ui) {
        let Self { controller, game, preferences, screen, queue } = self;
        if controller.question.is_none() && !screen.dialogs.is_open() && !screen.chooser.is_open() {
            keys::read(ui.ctx(), controller, screen, queue);
            if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
                screen.tab = Tab::Life;
                queue.push(Action::Open(Origin::File(path)));
            }
        }
        menu::show(ui, controller, screen, preferences, queue);
        match screen.tab {
            Tab::TicTacToe => tictactoe_tab::show(ui, game, queue),
            Tab::Life => {
                screen.panels.show(ui, controller, &mut screen.canvas, queue);
                CentralPanel::default().frame(Frame::NONE).show(ui, |ui| screen.canvas.show(ui, controller, queue));
            }
        }
        screen.dialogs.show(ui.ctx(), controller, preferences, queue);
        screen.chooser.show(ui.ctx(), queue);
        dialogs::question(ui.ctx(), controller, queue);
        widgets::focus_ring(ui);
        self.carry_out(ui.ctx());
    }

    fn carry_out(&mut self, ctx: &Context) {
        let wishes = self.queue.take();
        let mut changed = !wishes.is_empty();
        for wish in wishes {
            match wish {
                Wish::Action(action) => self.controller.apply(action),
                Wish::Command(command) => self.run(ctx, command),
                Wish::ChooseFile(purpose) => self.choose_file(ctx, purpose),
                Wish::Move(step) => self.game.apply(step),
            }
        }
        for request in self.controller.take_requests() {
            changed = true;
            self.grant(ctx, request);
        }
        if changed {
            ctx.request_repaint();
        }
        self.update_title(ctx);
    }

    fn grant(&mut self, ctx: &Context, request: Request) {
        match request {
            Request::Fit => self.screen.canvas.camera.fit(),
            Request::MakeRoom(area) => self.screen.canvas.camera.make_room(area),
            Request::ChooseSavePath => self.choose_file(ctx, Purpose::Save),
            Request::CopyText(text) => ctx.copy_text(text),
            Request::Remember(path) => self.preferences.remember(path),
            Request::Quit => {
                self.screen.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn choose_file(&mut self, ctx: &Context, purpose: Purpose) {
        if self.screen.chooser.is_waiting() && !self.preferences.type_paths {
            self.controller.apply(Action::CancelSave);
            return self
                .controller
                .apply(Action::Tell(Some(Notice::news("Close the file dialog that is open first."))));
        }
        self.screen.chooser.start(ctx, purpose, &self.controller.document, &self.preferences);
    }

    fn update_title(&mut self, ctx: &Context) {
        let document = &self.controller.document;
        let title = match (document.name(), document.is_unsaved()) {
            (None, false) => "Lifeboard".to_owned(),
            (Some(name), false) => format!("{name} - Lifeboard"),
            (name, true) => format!("*{} - Lifeboard", name.as_deref().unwrap_or("Untitled")),
        };
        if title != self.screen.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.screen.title = title;
        }
    }
}
