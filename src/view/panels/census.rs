//! The census, beside the board. A click on a kind of object finds one, and the next click the next.

use std::collections::HashMap;

use egui::{Button, Frame, Id, Label, Panel, RichText, ScrollArea, Sides, Ui};

use crate::controller::{Edit, Play, Step, Workspace};
use crate::format::{counted_objects, grouped};
use crate::model::{Census, ObjectKind};
use crate::view::canvas::Camera;
use crate::view::queue::Queue;
use crate::view::thumbnails::Thumbnails;
use crate::view::widgets::offer_to_remove_edges;

const ROW_HEIGHT: f32 = 44.0;

/// A larger object is drawn with several cells to a dot.
const PICTURE_DOTS: u64 = 128;

#[derive(Default)]
pub(super) struct CensusPanel {
    thumbnails: Thumbnails<Option<String>>,
    /// How often each kind has been clicked.
    clicks: HashMap<Option<String>, usize>,
}

impl CensusPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace, camera: &mut Camera, queue: &mut Queue) {
        let Some(census) = workspace.census() else { return *self = Self::default() };
        let frame = Frame::side_top_panel(ui.style()).inner_margin(12);
        let width = (ui.available_width() * 0.45).min(250.0);
        Panel::right(Id::unique("census")).resizable(false).exact_size(width).frame(frame).show(ui, |ui| {
            if Sides::new().show(ui, |ui| ui.heading("Census"), |ui| ui.button("Close")).1.clicked() {
                queue.push(Play::CloseCensus);
            }
            ui.label(format!("Settles at generation {}.", grouped(census.settles_at)));
            if let Some(cut_off) = census.cut_off {
                ui.label(cut_off.to_string());
                offer_to_remove_edges(ui, Some(Play::Census), queue);
            }
            ui.weak(if census.kinds.is_empty() {
                "Nothing is left."
            } else {
                "Click an object to go there and find it."
            });
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, census.kinds.len(), |ui, rows| {
                for kind in &census.kinds[rows] {
                    if self.row(ui, kind) {
                        self.find(census, kind, camera, queue);
                    }
                }
            });
        });
    }

    /// Says whether it was clicked.
    fn row(&mut self, ui: &mut Ui, kind: &ObjectKind) -> bool {
        let row = ui.horizontal(|ui| {
            let picture =
                self.thumbnails.show(ui, &kind.apgcode, ROW_HEIGHT, || kind.picture().thumbnail(PICTURE_DOTS));
            let name = ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().button_padding.x = 0.0;
                let name = ui.add(Button::new(counted_objects(kind)).frame_when_inactive(false).truncate());
                let code = kind.apgcode.as_deref().unwrap_or_default();
                ui.add(Label::new(RichText::new(code).small().weak()).truncate().selectable(true));
                name
            });
            picture.accessible_name(format!("Picture of the {}", kind.title())).clicked() || name.inner.clicked()
        });
        row.inner
    }

    fn find(&mut self, census: &Census, kind: &ObjectKind, camera: &mut Camera, queue: &mut Queue) {
        let clicks = self.clicks.entry(kind.apgcode.clone()).or_default();
        let place = kind.place_of(*clicks);
        *clicks += 1;
        queue.push(Step::GoTo(census.settles_at));
        queue.push(Edit::Select(place));
        camera.find(place);
    }
}
