//! The bar under the grid: messages, what the pointer is on, and the zoom.

use egui::{Align, Label, Layout, RichText, Sides, Ui, accesskit, vec2};

use crate::classroom::explain_cell;
use crate::controller::{Action, Workspace};
use crate::format::grouped;
use crate::view::canvas::Canvas;
use crate::view::command::Command;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::{bind, command_button};

/// Room for two lines, so that the grid does not jump as messages come and go.
const HEIGHT: f32 = 36.0;

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, canvas: &Canvas, queue: &mut Queue) {
    // Before Check, the sentence would give a prediction's answer away.
    if canvas.look.sentence && workspace.prediction().is_none_or(|prediction| prediction.verdict.is_some()) {
        let sentence = canvas.pointed().map(|cell| explain_cell(workspace.world(), cell));
        ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_height(HEIGHT + 2.0);
            ui.add(
                Label::new(
                    RichText::new(sentence.as_deref().unwrap_or("Point at a cell to see what happens to it."))
                        .size(15.0),
                )
                .wrap(),
            );
        });
    }
    Sides::new().shrink_left().wrap().height(HEIGHT).show(
        ui,
        |ui| message(ui, workspace, canvas),
        |ui| buttons(ui, workspace, queue),
    );
}

fn message(ui: &mut Ui, workspace: &Workspace, canvas: &Canvas) {
    let Some(notice) = workspace.notice() else {
        ui.add(Label::new(RichText::new(hint(workspace, canvas)).weak()).wrap());
        return;
    };
    let text = if notice.is_problem {
        RichText::new(format!("Problem: {}", notice.text)).color(palette(ui).wrong)
    } else {
        RichText::new(&notice.text)
    };
    let response = ui.add(Label::new(text).wrap());
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(accesskit::Live::Polite));
}

/// From right to left.
fn buttons(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if workspace.floating().is_some() {
        for (label, command) in
            [("Cancel", Command::Cancel), ("Flip", Command::FlipLeftRight), ("Rotate", Command::RotateRight)]
        {
            bind(ui.button(label), command, queue);
        }
    } else if workspace.notice().is_some() {
        if ui.button("Dismiss").on_hover_text("Put the message away  (Escape)").clicked() {
            queue.push(Action::DismissNotice);
        }
    } else {
        for command in [Command::Fit, Command::ZoomIn, Command::ZoomOut] {
            command_button(ui, command, queue);
        }
    }
}

fn hint(workspace: &Workspace, canvas: &Canvas) -> String {
    if workspace.floating().is_some() {
        return "Click to place it, or use the arrows and Enter. < and > rotate it; X and Y flip it.".to_owned();
    }
    let cells_a_point = 1.0 / canvas.camera.zoom();
    let unreadable = (canvas.look.counts || canvas.look.preview) && !canvas.is_legible();
    let parts = [
        unreadable.then(|| "Zoom in to see the counts and marks".to_owned()),
        workspace.selection().map(|area| format!("{} × {} selected", grouped(area.rows()), grouped(area.columns()))),
        canvas.pointed().map(|cell| format!("row {}, column {}", cell.row, cell.column)),
        (cells_a_point >= 1.5).then(|| format!("{} cells a pixel", grouped(cells_a_point.round() as u64))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}
