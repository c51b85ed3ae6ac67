//! The options of a test, for one program or for a class.

use std::path::Path;

use egui::{DragValue, Label, RichText, Ui};

use super::command::Command;
use super::queue::Queue;
use super::widgets::{command_button, field, number};
use crate::classroom::Convention;
use crate::controller::GradeOptions;

/// Gives them if they were changed.
pub(super) fn show(ui: &mut Ui, options: &GradeOptions, queue: &mut Queue) -> Option<GradeOptions> {
    let mut edited = options.clone();
    ui.horizontal(|ui| {
        command_button(ui, Command::ChooseAssignment, queue);
        if edited.assignment.is_some() && ui.button("Use none").clicked() {
            edited.assignment = None;
        }
        show_path(ui, options.assignment.as_deref(), "The course's lab, unless you choose a file.");
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Edges:");
        ui.selectable_value(
            &mut edited.edges,
            None,
            if options.assignment.is_some() { "As assigned" } else { "Its own" },
        );
        for (edges, label) in Convention::ALL.into_iter().zip(["Dead", "Wrapped", "Padded", "None"]) {
            ui.selectable_value(&mut edited.edges, Some(edges), label);
        }
    });
    ui.label("For another language, a command that reads a board and prints the next, or the one after {n} steps:");
    field(ui, &mut edited.command, "Command", f32::INFINITY);
    number(ui, "Seed for the boards:", DragValue::new(&mut edited.seed));
    (edited != *options).then_some(edited)
}

pub(super) fn show_path(ui: &mut Ui, path: Option<&Path>, otherwise: &str) {
    let text = path.map_or(RichText::new(otherwise).weak(), |path| RichText::new(path.display().to_string()));
    ui.add(Label::new(text).truncate());
}
