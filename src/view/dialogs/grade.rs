//! Mark a class: what to run, and then how it went.

use std::time::Duration;

use egui::{CollapsingHeader, ProgressBar, ScrollArea, Ui};

use super::class_table::ClassTable;
use crate::classroom::{Hints, unguarded};
use crate::controller::{Grade, GradeRequest, Graded, Grading};
use crate::view::command::Command;
use crate::view::feedback::{self, Feedback};
use crate::view::grade_options::{self, show_path};
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::{choices, command_button, room};

#[derive(Default)]
pub(super) struct GradeDialog {
    table: ClassTable,
    feedback: Feedback,
    /// The submission whose feedback is open.
    opened: Option<usize>,
}

impl GradeDialog {
    /// Says whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, grading: &Grading, queue: &mut Queue) -> bool {
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            queue.push(Grade::ChooseWork(path));
        }
        if grading.progress().is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(250));
        }
        let Some(graded) = grading.graded() else {
            *self = Self::default();
            return show_form(ui, grading, queue);
        };
        self.show_class(ui, graded, grading, queue)
    }

    fn show_class(&mut self, ui: &mut Ui, graded: &Graded, grading: &Grading, queue: &mut Queue) -> bool {
        if let Some(marks) = self.opened.and_then(|index| graded.marks.get(index)) {
            let height = room(ui, 150.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                self.feedback.show(ui, &marks.student.name, marks);
                feedback::hints(ui, marks, Hints::Fix);
            });
            let choice = choices(ui, &["Back to the class", "Close"], true);
            if choice.is_some() {
                (self.opened, self.feedback) = (None, Feedback::default());
            }
            return choice == Some(1);
        }
        self.opened = self.table.show(ui, graded);
        if let Some((done, total)) = grading.progress() {
            ui.horizontal(|ui| {
                ui.label(format!(
                    "Searching for the faulty lines: {done} of {total}. Feedback that is saved now has none."
                ));
                if ui.button("Stop").clicked() {
                    queue.push(Grade::Stop);
                }
            });
        }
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
    ui.label("Choose or drop a folder or zip file of submissions, as Canvas, Moodle, Blackboard or Brightspace deliver them.");
    ui.add_enabled_ui(grading.progress().is_none(), |ui| {
        ui.horizontal(|ui| {
            command_button(ui, Command::ChooseWorkFile, queue);
            command_button(ui, Command::ChooseWorkFolder, queue);
            show_path(ui, request.path.as_deref(), "Nothing is chosen yet.");
        });
        let options = CollapsingHeader::new("Options").show(ui, |ui| grade_options::show(ui, &request.options, queue));
        if let Some(options) = options.body_returned.flatten() {
            queue.push(Grade::Describe(GradeRequest { options, ..request.clone() }));
        }
    });
    if let Some(warning) = unguarded() {
        ui.colored_label(palette(ui).wrong, warning);
    }
    show_message(ui, grading);
    let Some((marked, total)) = grading.progress() else {
        let choice = choices(ui, &["Run and mark", "Close"], false);
        if choice == Some(0) {
            queue.push(Grade::Start);
        }
        return choice == Some(1);
    };
    ui.add(ProgressBar::new(marked as f32 / total.max(1) as f32));
    ui.label(format!("Marked {marked} of {total}…"));
    if choices(ui, &["Stop"], false).is_some() {
        queue.push(Grade::Stop);
    }
    false
}

fn show_message(ui: &mut Ui, grading: &Grading) {
    match grading.message() {
        Some(Ok(news)) => ui.label(format!("{news}.")),
        Some(Err(cause)) => ui.colored_label(palette(ui).wrong, format!("{cause}.")),
        None => return,
    };
}
