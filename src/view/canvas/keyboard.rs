//! The keyboard on the grid: a cell cursor while it has the focus, and panning while nothing has.

use eframe::egui::{Event, EventFilter, Key, Response, Ui, vec2};

use super::Canvas;
use super::pointer::toggle;
use crate::controller::{Action, Controller};
use crate::model::{Area, Point};
use crate::view::dispatch::cancelling;
use crate::view::queue::Queue;

const PAN_POINTS: f32 = 60.0;

/// With Ctrl, an arrow goes this many times as far.
const STRIDE: i64 = 10;

impl Canvas {
    pub(super) fn read_keys(&mut self, ui: &Ui, response: &Response, controller: &Controller, queue: &mut Queue) {
        let (floating, limits) = (controller.floating.is_some(), controller.world().limits());
        if ui.ctx().any_popup_open()
            || ui.memory(|memory| memory.top_modal_layer().is_some())
            || controller.question.is_some()
        {
            return;
        }
        if std::mem::replace(&mut self.was_floating, floating) != floating && floating && self.drag.is_none() {
            // So that a paste can be steered and placed by keys, wherever it was asked for.
            let middle = controller.selection.map_or_else(|| self.camera.cell_at(response.rect.center()), Area::centre);
            let is_lifted = controller.floating.as_ref().is_some_and(|floating| floating.source.is_some());
            self.cursor = self.pointed.filter(|_| !is_lifted).unwrap_or(middle);
            response.request_focus();
        }
        if response.gained_focus() && !self.camera.visible().contains(self.cursor) {
            self.cursor = self.camera.cell_at(response.rect.center());
        }
        let focused = response.has_focus();
        if focused {
            self.cursor = limits.nearest(self.cursor);
            let escape = cancelling(controller).is_some();
            let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, escape, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        } else if ui.memory(|memory| memory.focused().is_some()) {
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, modifiers, pressed: true, .. } = event else { continue };
            match (key, direction(key)) {
                (Key::Space | Key::Enter, _) if focused && floating => self.place(controller, queue),
                (Key::Space, _) if focused => drop(toggle(self.cursor, controller, queue)),
                (_, Some(way)) if focused => {
                    // Zoomed far out, a step of one cell could not be seen.
                    let cells = (1.0 / self.camera.zoom()).max(1.0) as i64 * if modifiers.command { STRIDE } else { 1 };
                    self.anchor = modifiers.shift.then(|| self.anchor.unwrap_or(self.cursor));
                    self.cursor = limits.nearest(self.cursor.moved(way.row * cells, way.column * cells));
                    self.camera.reveal(self.cursor);
                    if let Some(anchor) = self.anchor {
                        queue.push(Action::Select(Some(Area::spanning(anchor, self.cursor))));
                    }
                }
                (_, Some(way)) => self.camera.pan(vec2(way.column as f32, way.row as f32) * -PAN_POINTS),
                _ => {}
            }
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
