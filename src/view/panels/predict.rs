//! The side panel while the next generation is being guessed.

use egui::{Button, Ui, vec2};

use super::explain::counts_switch;
use crate::classroom::explain_cell;
use crate::controller::{Action, AfterClose, Classroom, Exercise, File, Learn, Workspace};
use crate::format::plural;
use crate::model::Edges;
use crate::view::canvas::Look;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::primary;

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, look: &mut Look, queue: &mut Queue) {
    let level = if let Some(Exercise::Puzzle(level)) = workspace.exercise() { Some(level) } else { None };
    let is_right =
        workspace.prediction().and_then(|guess| guess.verdict.as_ref()).is_some_and(|verdict| verdict.is_right());
    ui.separator();
    ui.heading(level.map_or("Predict".to_owned(), |level| format!("Puzzle {}", u64::from(level) + 1)));
    ui.label("Click every cell that you think is alive in the next generation, then press Check.");
    if workspace.world().topology().edges() == Some(Edges::Wrap) {
        ui.label("The edges of this board wrap.");
    }
    counts_switch(ui, look);
    let half = vec2(ui.available_width() / 2.0 - 4.0, 30.0);
    ui.horizontal(|ui| {
        if is_right && level.is_some() {
            if primary(ui, "Next puzzle", half).clicked() {
                queue.push(Learn::NextPuzzle);
            }
        } else if primary(ui, "Check", half).on_hover_text("Mark the guess  (Enter)").clicked() {
            queue.push(Classroom::MarkPrediction);
        }
        if ui
            .add_sized(half, Button::new("Done"))
            .on_hover_text("Go back to your board, which is as it was  (Escape)")
            .clicked()
        {
            queue.push(if level.is_some() {
                Action::from(File::Close(AfterClose::Stay))
            } else {
                Classroom::TogglePredicting.into()
            });
        }
    });
    match level {
        None if ui.link("Set me a puzzle").clicked() => queue.push(Learn::NextPuzzle),
        Some(level @ 1..) if ui.link("Set me an easier one").clicked() => {
            queue.push(Learn::Begin(Exercise::Puzzle(level - 1)));
        }
        _ => {}
    }
    if is_right && workspace.world().population() == 0 {
        ui.label("Nothing lives here, so there is nothing to work out.");
    } else if is_right {
        ui.colored_label(
            palette(ui).accent,
            if level.is_some() { "All right!" } else { "All right! Press Next to try the generation after." },
        );
    }
    wrong_cells(ui, workspace);
}

pub(super) fn wrong_cells(ui: &mut Ui, workspace: &Workspace) {
    let Some(verdict) = workspace.prediction().and_then(|guess| guess.verdict.as_ref()) else { return };
    if !verdict.is_right() {
        ui.colored_label(palette(ui).wrong, format!("{} wrong:", plural(verdict.wrong_count, "cell")));
    }
    for &cell in &verdict.wrong_cells {
        ui.label(explain_cell(workspace.world(), cell));
    }
}
