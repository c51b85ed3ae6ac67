//! Test my code, and Mark a class: what to run, and then how it went.

use std::path::Path;
use std::time::Duration;

use egui::{CollapsingHeader, DragValue, ProgressBar, RichText, Ui};

use super::class_table::ClassTable;
use super::feedback::Feedback;
use crate::classroom::{Convention, unguarded};
use crate::controller::{Grade, GradeRequest, Graded, Grading};
use crate::view::command::Command;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::{choices, command_button, field, number};

#[derive(Default)]
pub(super) struct GradeDialog {
    table: ClassTable,
    feedback: Feedback,
    /// The submission of a class whose feedback is open.
    opened: Option<usize>,
}

impl GradeDialog {
    /// Says whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, grading: &Grading, queue: &mut Queue) -> bool {
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            queue.push(Grade::ChooseWork(path));
        }
        match grading.graded() {
            Some(graded) if grading.request().is_class => self.show_class(ui, graded, grading, queue),
            Some(graded) => self.show_program(ui, graded, grading, queue),
            None => {
                *self = Self::default();
                show_form(ui, grading, queue)
            }
        }
    }

    fn show_program(&mut self, ui: &mut Ui, graded: &Graded, grading: &Grading, queue: &mut Queue) -> bool {
        for marks in &graded.marks {
            self.feedback.show(ui, marks, queue);
        }
        ui.weak(match (grading.progress(), grading.is_watching()) {
            (Some(_), _) => "Testing it again…",
            (None, true) => "It is tested again whenever you save it, while this stays open.",
            (None, false) => "These are the results of the last test.",
        });
        let choice = choices(ui, &["Test again", "Choose another", "Close"], true);
        match choice {
            Some(0) => queue.push(Grade::Start),
            Some(1) => queue.push(Grade::Describe(grading.request().clone())),
            _ => {}
        }
        choice == Some(2)
    }

    fn show_class(&mut self, ui: &mut Ui, graded: &Graded, grading: &Grading, queue: &mut Queue) -> bool {
        if let Some(marks) = self.opened.and_then(|index| graded.marks.get(index)) {
            self.feedback.show(ui, marks, queue);
            let choice = choices(ui, &["Back to the class", "Close"], true);
            if choice.is_some() {
                (self.opened, self.feedback) = (None, Feedback::default());
            }
            return choice == Some(1);
        }
        self.opened = self.table.show(ui, graded);
        show_message(ui, grading);
        let choice = choices(ui, &["Save marks and feedback…", "Choose another", "Close"], false);
        match choice {
            Some(0) => queue.command(Command::SaveMarks),
            Some(1) => queue.push(Grade::Describe(grading.request().clone())),
            _ => {}
        }
        choice == Some(2)
    }
}

fn show_form(ui: &mut Ui, grading: &Grading, queue: &mut Queue) -> bool {
    let request = grading.request();
    ui.label(if request.is_class {
        "Choose or drop a folder or zip file of submissions, as Canvas, Moodle, Blackboard or Brightspace deliver them."
    } else {
        "Choose or drop your .java or .py file, or its folder. Lifeboard finds its step, and tries it on many boards."
    });
    ui.add_enabled_ui(grading.progress().is_none(), |ui| {
        ui.horizontal(|ui| {
            command_button(ui, Command::ChooseWorkFile, queue);
            command_button(ui, Command::ChooseWorkFolder, queue);
            show_path(ui, request.path.as_deref(), "Nothing is chosen yet.");
        });
        CollapsingHeader::new("Options").show(ui, |ui| show_options(ui, request, queue));
    });
    if let Some(warning) = unguarded().filter(|_| request.is_class) {
        ui.colored_label(palette(ui).wrong, warning);
    }
    show_message(ui, grading);
    let Some((marked, total)) = grading.progress() else {
        let choice = choices(ui, &[if request.is_class { "Run and mark" } else { "Run and test" }, "Close"], false);
        if choice == Some(0) {
            queue.push(Grade::Start);
        }
        return choice == Some(1);
    };
    if total > 1 {
        ui.add(ProgressBar::new(marked as f32 / total as f32));
    }
    ui.label(if total > 1 { format!("Marked {marked} of {total}…") } else { "Running…".into() });
    ui.ctx().request_repaint_after(Duration::from_millis(250));
    if choices(ui, &["Stop"], false).is_some() {
        queue.push(Grade::Stop);
    }
    false
}

fn show_options(ui: &mut Ui, request: &GradeRequest, queue: &mut Queue) {
    let mut edited = request.clone();
    ui.horizontal(|ui| {
        command_button(ui, Command::ChooseAssignment, queue);
        if edited.assignment.is_some() && ui.button("Use none").clicked() {
            edited.assignment = None;
        }
        show_path(ui, request.assignment.as_deref(), "The course's lab, unless you choose a file.");
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Edges:");
        ui.selectable_value(
            &mut edited.edges,
            None,
            if request.assignment.is_some() { "As assigned" } else { "Its own" },
        );
        for (edges, label) in Convention::ALL.into_iter().zip(["Dead", "Wrapped", "Padded", "None"]) {
            ui.selectable_value(&mut edited.edges, Some(edges), label);
        }
    });
    ui.label("For another language, a command that reads a board and prints the next, or the one after {n} steps:");
    field(ui, &mut edited.command, "Command", f32::INFINITY);
    number(ui, "Seed for the boards:", DragValue::new(&mut edited.seed));
    if edited != *request {
        queue.push(Grade::Describe(edited));
    }
}

fn show_path(ui: &mut Ui, path: Option<&Path>, otherwise: &str) {
    let text = path.map_or(RichText::new(otherwise).weak(), |path| RichText::new(path.display().to_string()));
    ui.add(egui::Label::new(text).truncate());
}

fn show_message(ui: &mut Ui, grading: &Grading) {
    match grading.message() {
        Some(Ok(news)) => ui.label(format!("{news}.")),
        Some(Err(cause)) => ui.colored_label(palette(ui).wrong, format!("{cause}.")),
        None => return,
    };
}
