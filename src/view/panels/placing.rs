//! The side panel while a pattern floats.

use egui::{RichText, Ui};

use crate::controller::{Floating, PasteMode, Setting, Workspace};
use crate::model::Area;
use crate::view::command::Command;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::{bind, offer_to_remove_edges};

const MODES: [(PasteMode, &str, &str); 3] = [
    (PasteMode::Add, "Add", "Only its live cells are put down"),
    (PasteMode::Replace, "Replace", "Its dead cells are put down too"),
    (PasteMode::Toggle, "Toggle", "Each of its live cells changes the cell under it"),
];

const BUTTONS: [(&str, Command); 4] = [
    ("Rotate", Command::RotateRight),
    ("Flip", Command::FlipLeftRight),
    ("Step", Command::StepPart),
    ("Cancel", Command::Cancel),
];

/// What changes as the pointer moves comes last, so that the buttons stay where they are.
pub(super) fn show(ui: &mut Ui, workspace: &Workspace, floating: &Floating, queue: &mut Queue) {
    ui.separator();
    ui.label("Click to place it, or use the arrows and Enter.");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 5.0;
        ui.horizontal(|ui| {
            for (label, command) in BUTTONS {
                bind(ui.button(label), command, queue);
            }
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().icon_spacing = 3.0;
            for (mode, label, tip) in MODES {
                if ui.radio(workspace.settings().paste_mode == mode, label).on_hover_text(tip).clicked() {
                    queue.push(Setting::PasteMode(mode));
                }
            }
        });
    });
    if let Some(landing) = workspace.landing() {
        ui.label(describe_place(landing, floating.source));
    }
    let outcome = workspace.outcome();
    ui.label(RichText::new(outcome.map_or("…", |outcome| &outcome.text)).size(17.0).color(palette(ui).accent));
    if let Some(cut_off) = outcome.and_then(|outcome| outcome.cut_off) {
        ui.label(cut_off.to_string());
        offer_to_remove_edges(ui, None, queue);
    }
}

fn describe_place(landing: Area, source: Option<Area>) -> String {
    let way = |from: i64, to: i64, back: &str, on: &str| {
        format!("{} {}", to.abs_diff(from), if to < from { back } else { on })
    };
    let offset = source.map(|source| {
        format!(
            ", {} and {}",
            way(source.top, landing.top, "up", "down"),
            way(source.left, landing.left, "left", "right")
        )
    });
    format!("At row {}, column {}{}.", landing.top, landing.left, offset.unwrap_or_default())
}
