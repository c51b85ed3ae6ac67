//! The Explain fold, and the panel of Predict.

use egui::{Button, Checkbox, Ui, vec2};

use crate::classroom::explain_cell;
use crate::controller::{Classroom, Workspace};
use crate::format::plural;
use crate::view::canvas::Look;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::primary;

pub(super) fn switches(ui: &mut Ui, workspace: &Workspace, look: &mut Look) {
    ui.spacing_mut().item_spacing.y = 2.0;
    counts_switch(ui, look);
    ui.checkbox(&mut look.preview, "Births and deaths")
        .on_hover_text("A ring on each cell that will be born, and a cross on each that will die");
    ui.checkbox(&mut look.sentence, "Explain the cell I point at")
        .on_hover_text("Light its neighbours, and say what happens to it");
    ui.checkbox(&mut look.numbers, "Row and column numbers").on_hover_text("From 0, as an array counts them");
    ui.add_enabled(!workspace.world().is_plane(), Checkbox::new(&mut look.padding, "The padding"))
        .on_hover_text("The ring round the array: empty with dead edges, and a copy of the far side if they wrap")
        .on_disabled_hover_text("The plane has no edges to pad");
    if look.preview {
        ui.weak("A ring is born next. A cross dies.");
    }
}

fn counts_switch(ui: &mut Ui, look: &mut Look) {
    ui.checkbox(&mut look.counts, "Neighbour counts").on_hover_text("How many of the eight cells around are alive");
}

pub(super) fn prediction(ui: &mut Ui, workspace: &Workspace, look: &mut Look, queue: &mut Queue) {
    let Some(prediction) = workspace.prediction() else { return };
    ui.separator();
    ui.heading("Predict");
    ui.label("Click every cell that you think is alive in the next generation, then press Check.");
    counts_switch(ui, look);
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() / 2.0 - 4.0, 30.0);
        if primary(ui, "Check", size).on_hover_text("Mark the guess  (Enter)").clicked() {
            queue.push(Classroom::MarkPrediction);
        }
        if ui
            .add_sized(size, Button::new("Done"))
            .on_hover_text("Go back to the board, which is as it was  (Escape)")
            .clicked()
        {
            queue.push(Classroom::TogglePredicting);
        }
    });
    let Some(verdict) = &prediction.verdict else { return };
    if verdict.wrong_count == 0 {
        ui.colored_label(palette(ui).accent, "All right! Press Next to try the one after.");
        return;
    }
    ui.colored_label(palette(ui).wrong, format!("{} wrong:", plural(verdict.wrong_count, "cell")));
    ui.weak("Each has an exclamation mark.");
    for &cell in &verdict.wrong_cells {
        ui.label(explain_cell(workspace.world(), cell));
    }
}
