//! The strip beside the grid: what a drag does, and the zoom.

use egui::{Button, Frame, Id, Margin, Panel, Ui};

use crate::view::canvas::Tool;
use crate::view::command::Command;
use crate::view::icons::Icon;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::bind;

const SIDE: f32 = 30.0;

const TOOLS: [(Tool, Command, Icon); 3] = [
    (Tool::Draw, Command::DrawTool, Icon::Draw),
    (Tool::Select, Command::SelectTool, Icon::Select),
    (Tool::Pan, Command::PanTool, Icon::Pan),
];
const ZOOMS: [(Command, Icon); 3] =
    [(Command::ZoomIn, Icon::ZoomIn), (Command::ZoomOut, Icon::ZoomOut), (Command::Fit, Icon::Fit)];

pub(super) fn show(ui: &mut Ui, current: Tool, queue: &mut Queue) {
    let frame = Frame::NONE.fill(palette(ui).backdrop).inner_margin(Margin { left: 4, right: 8, top: 12, bottom: 0 });
    let panel = Panel::right(Id::unique("tools")).resizable(false).show_separator_line(false);
    panel.exact_size(SIDE + 12.0).frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        for (tool, command, icon) in TOOLS {
            button(ui, Button::new(icon.atom(16.0, None)).selected(tool == current), command, queue);
        }
        ui.add_space(12.0);
        for (command, icon) in ZOOMS {
            button(ui, Button::new(icon.atom(16.0, None)), command, queue);
        }
    });
}

fn button(ui: &mut Ui, button: Button<'_>, command: Command, queue: &mut Queue) {
    bind(ui.add_sized([SIDE, SIDE], button).accessible_name(command.label()), command, queue);
}
