//! The keyboard on the grid: a cell cursor while it has the focus, and panning while nothing has.

use egui::{Event, EventFilter, Key, Modifiers, vec2};

use super::pointer::Pointer;
use super::scene::Input;
use crate::controller::Edit;
use crate::model::{Area, Point};

const PAN_POINTS: f32 = 60.0;

/// With Ctrl, an arrow goes this many times as far.
const STRIDE: i64 = 10;

#[derive(Default)]
pub(super) struct Keyboard {
    /// Where a selection by keyboard began.
    anchor: Option<Point>,
    was_floating: bool,
}

impl Keyboard {
    /// `pointed` is the cell that the side panel tells of.
    pub(super) fn read(&mut self, input: &mut Input<'_>, pointer: &Pointer, pointed: Option<Point>) {
        let (ui, response, workspace) = (input.ui, input.response, input.workspace);
        let is_covered = ui.ctx().any_popup_open() || ui.memory(|memory| memory.top_modal_layer().is_some());
        if is_covered || workspace.question().is_some() {
            return;
        }
        let middle_of_screen = input.camera.cell_at(response.rect.center());
        let was_floating = std::mem::replace(&mut self.was_floating, workspace.floating().is_some());
        if let Some(floating) = workspace.floating()
            && !was_floating
            && !pointer.is_dragging()
        {
            // So that a paste can be steered and placed by keys, wherever it was asked for.
            let middle = workspace.selection().map_or(middle_of_screen, Area::centre);
            *input.cursor = if floating.source.is_some() { middle } else { pointed.unwrap_or(middle) };
            response.request_focus();
        }
        // A button beside the floating pattern takes the focus only for the click.
        if workspace.floating().is_some()
            && was_floating
            && ui.input(|input| input.pointer.any_click())
            && !response.hovered()
        {
            response.request_focus();
        }
        if response.gained_focus() && !input.camera.visible().contains(*input.cursor) {
            *input.cursor = middle_of_screen;
        }
        let focused = response.has_focus();
        if focused {
            *input.cursor = workspace.world().limits().nearest(*input.cursor);
            let escape = workspace.cancellation().is_some();
            let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, escape, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        } else if ui.memory(|memory| memory.focused().is_some()) {
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, modifiers, pressed: true, .. } = event else { continue };
            match (key, direction(key)) {
                (Key::Space | Key::Enter, _) if focused && workspace.floating().is_some() => input.place_at_cursor(),
                (Key::Space, _) if focused => input.queue.push(Edit::Toggle(*input.cursor)),
                (_, Some(way)) if focused => self.move_cursor(input, way, modifiers),
                (_, Some(way)) => input.camera.pan(vec2(way.column as f32, way.row as f32) * -PAN_POINTS),
                _ => {}
            }
        }
    }

    fn move_cursor(&mut self, input: &mut Input<'_>, way: Point, modifiers: Modifiers) {
        // Zoomed far out, a step of one cell could not be seen.
        let cells = (1.0 / input.camera.zoom()).max(1.0) as i64 * if modifiers.command { STRIDE } else { 1 };
        self.anchor = modifiers.shift.then(|| self.anchor.unwrap_or(*input.cursor));
        *input.cursor =
            input.workspace.world().limits().nearest(input.cursor.moved(way.row * cells, way.column * cells));
        input.camera.reveal(*input.cursor);
        if let Some(anchor) = self.anchor {
            input.queue.push(Edit::Select(Area::spanning(anchor, *input.cursor)));
        }
    }
}

fn direction(key: Key) -> Option<Point> {
    match key {
        Key::ArrowUp => Some(Point::new(-1, 0)),
        Key::ArrowDown => Some(Point::new(1, 0)),
        Key::ArrowLeft => Some(Point::new(0, -1)),
        Key::ArrowRight => Some(Point::new(0, 1)),
        _ => None,
    }
}
