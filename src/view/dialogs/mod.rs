//! The dialogs that open over the window, one at a time.

mod check;
mod export;
mod help;
mod library;
mod settings;

use eframe::egui::{Context, Ui};

use super::command::Command;
use super::preferences::Preferences;
use super::queue::Queue;
use super::widgets::{choices, modal};
use crate::classroom::SuiteKind;
use crate::controller::{Action, Controller, Export};
use crate::format::usual_cell_size;

#[derive(Clone, Copy)]
pub(super) enum Dialog {
    Library,
    Check { steps: u64 },
    Export(Export),
    Settings,
    Help,
}

impl Dialog {
    /// The dialog that a command opens, filled in to suit what is on screen.
    pub(super) fn for_command(command: Command, controller: &Controller) -> Option<Self> {
        let world = controller.world();
        let steps = world.generation().saturating_sub(controller.document.start().generation());
        let cell_size = usual_cell_size(world.frame());
        Some(match command {
            Command::Library => Self::Library,
            Command::CheckProgram => Self::Check { steps: steps.max(1) },
            Command::ExportPng => Self::Export(Export::Png { cell_size }),
            Command::ExportGif => {
                // The run so far, if the start alone replays it and it is worth watching.
                let document = &controller.document;
                let unedited = document.last_edit().is_none() && document.earliest() == document.start().generation();
                let from_start = unedited && (10..=300).contains(&steps);
                Self::Export(Export::Gif { cell_size, generations: if from_start { steps } else { 30 }, from_start })
            }
            Command::WriteTests => Self::Export(Export::Suite { kind: SuiteKind::Junit, with_board: false }),
            Command::Settings => Self::Settings,
            Command::Help => Self::Help,
            _ => return None,
        })
    }
}

/// The open dialog, and what the others keep while they are closed.
#[derive(Default)]
pub(super) struct Dialogs {
    open: Option<Dialog>,
    library: library::Library,
    check: check::Check,
}

impl Dialogs {
    pub(super) fn open(&mut self, dialog: Option<Dialog>) {
        self.open = dialog;
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn show(
        &mut self,
        ctx: &Context,
        controller: &Controller,
        preferences: &mut Preferences,
        queue: &mut Queue,
    ) {
        let Some(dialog) = &mut self.open else { return };
        let (title, width) = match dialog {
            Dialog::Library => ("Patterns", 720.0),
            Dialog::Check { .. } => ("Check my program", 720.0),
            Dialog::Export(Export::Suite { .. }) => ("Write tests", 420.0),
            Dialog::Export(Export::Gif { .. }) => ("Export an animation", 380.0),
            Dialog::Export(_) => ("Export a picture", 380.0),
            Dialog::Settings => ("Settings", 400.0),
            Dialog::Help => ("Rules and keys", 720.0),
        };
        let mut done = false;
        let dismissed = modal(ctx, title, width, |ui| {
            done = match dialog {
                Dialog::Library => self.library.show(ui, queue),
                Dialog::Check { steps } => self.check.show(ui, steps, controller, queue),
                Dialog::Export(export) => export::show(ui, export, controller, queue),
                Dialog::Settings => settings::show(ui, controller, preferences, queue),
                Dialog::Help => help::show(ui),
            };
        });
        if done || dismissed {
            if matches!(self.open.take(), Some(Dialog::Check { .. })) {
                queue.push(Action::ForgetReport);
            }
            ctx.request_repaint();
        }
    }
}

/// The controller's question, if it has one. Esc gives the last answer, which is the way out.
pub(super) fn question(ctx: &Context, controller: &Controller, queue: &mut Queue) {
    let Some(question) = &controller.question else { return };
    let labels: Vec<&str> = question.choices.iter().map(|(label, _)| *label).collect();
    let mut choice = None;
    let dismissed = modal(ctx, question.title, 400.0, |ui| {
        ui.label(&question.text);
        choice = choices(ui, &labels, true);
    });
    if let Some(choice) = choice.or(dismissed.then_some(labels.len() - 1)) {
        queue.push(Action::Answer(choice));
    }
}

/// The height that a dialog's scrolling part may take, leaving `reserved` for the rest.
fn room(ui: &Ui, reserved: f32) -> f32 {
    (ui.ctx().content_rect().height() - reserved).clamp(120.0, 560.0)
}
