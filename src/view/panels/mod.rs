//! The menu bar and the panels round the grid.

mod board_settings;
mod explain;
pub(super) mod menu;
mod side;
mod status;
mod timeline;

use eframe::egui::{Frame, Id, Panel, Ui};

use super::canvas::Canvas;
use super::queue::Queue;
use crate::controller::Controller;
use crate::format::parse_count;

const SIDE_WIDTH: f32 = 256.0;

#[derive(Default)]
pub(super) struct Panels {
    pub(super) timeline_open: bool,
    side: side::SidePanel,
    timeline: timeline::Timeline,
}

impl Panels {
    /// The n of Evolve n.
    pub(super) fn n(&self) -> Result<u64, String> {
        parse_count(&self.side.n).map_err(|cause| format!("n: {cause}."))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, controller: &Controller, canvas: &mut Canvas, queue: &mut Queue) {
        side_frame(ui, "side").show(ui, |ui| self.side.show(ui, controller, canvas, queue));
        bar(ui, "status").show(ui, |ui| status::show(ui, controller, canvas, queue));
        if self.timeline_open {
            bar(ui, "timeline").show(ui, |ui| self.timeline.show(ui, controller, queue));
        }
    }
}

pub(super) fn side_frame(ui: &Ui, name: &str) -> Panel {
    Panel::left(Id::unique(name))
        .resizable(false)
        .exact_size(SIDE_WIDTH)
        .frame(Frame::side_top_panel(ui.style()).inner_margin(12))
}

fn bar(ui: &Ui, name: &str) -> Panel {
    Panel::bottom(Id::unique(name)).resizable(false).frame(Frame::side_top_panel(ui.style()).inner_margin(8))
}
