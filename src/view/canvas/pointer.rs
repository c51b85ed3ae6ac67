//! The mouse on the grid: painting, selecting, carrying, panning and zooming.
//!
//! Every event of a frame is read in turn, so a quick stroke has no gaps and a quick click counts.

use eframe::egui::{CursorIcon, Event, Modifiers, PointerButton, Pos2, Response, Ui};

use super::{Canvas, Tool, editable};
use crate::controller::{Action, Controller};
use crate::model::{Area, Point};
use crate::view::queue::Queue;

/// The wheel doubles the zoom in this many points of scrolling.
const WHEEL_POINTS: f32 = 160.0;

/// A press that moves less than this is a click.
const CLICK_POINTS: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) enum Drag {
    /// A stroke gives every cell the state that its first one got.
    Paint {
        alive: bool,
        last: Point,
    },
    Select {
        from: Point,
    },
    /// `grip` is the cell of the selection, from its top left, that is under the pointer.
    Carry {
        grip: Point,
    },
    /// With `toggles`, letting go without having moved toggles the cell.
    Pan {
        last: Pos2,
        toggles: bool,
    },
}

impl Canvas {
    /// Returns the cell under the pointer.
    pub(super) fn read_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        controller: &Controller,
        queue: &mut Queue,
    ) -> Option<Point> {
        let ctx = ui.ctx();
        let covered = ctx.any_popup_open() || ctx.memory(|memory| memory.top_modal_layer().is_some());
        let reaches = |position: Pos2| {
            !covered
                && response.rect.contains(position)
                && ctx.layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if reaches(pos) && self.drag.is_none() =>
                {
                    response.surrender_focus();
                    self.press(pos, button, modifiers, controller, queue);
                }
                Event::PointerButton { pos, pressed: false, .. } => {
                    self.release(response.rect.clamp(pos), controller, queue)
                }
                Event::PointerMoved(position) if self.drag.is_some() => {
                    self.drag_to(position, response.rect.clamp(position), queue)
                }
                Event::PointerMoved(position) if controller.floating.is_some() && reaches(position) => {
                    self.cursor = self.camera.cell_at(position)
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.drag = None;
        }
        let position = ctx.pointer_hover_pos().filter(|&position| reaches(position))?;
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / WHEEL_POINTS).exp2());
        if factor != 1.0 {
            self.camera.zoom_about(position, factor.into());
        }
        let cell = self.camera.cell_at(position);
        ctx.set_cursor_icon(match (self.drag, self.tool) {
            (Some(Drag::Pan { .. } | Drag::Carry { .. }), _) => CursorIcon::Grabbing,
            (None, Tool::Pan) => CursorIcon::Grab,
            (None, _) if controller.selection.is_some_and(|area| area.contains(cell)) => CursorIcon::Move,
            (_, Tool::Select) => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        });
        Some(cell)
    }

    fn press(
        &mut self,
        position: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
        controller: &Controller,
        queue: &mut Queue,
    ) {
        let cell = self.camera.cell_at(position);
        self.cursor = cell;
        let pan = |toggles: bool| Some(Drag::Pan { last: position, toggles });
        let paint = |queue: &mut Queue| Some(Drag::Paint { alive: toggle(cell, controller, queue), last: cell });
        self.drag = match controller.selection {
            _ if button != PointerButton::Primary => pan(false),
            _ if controller.floating.is_some() => {
                self.place(controller, queue);
                None
            }
            _ if self.tool == Tool::Pan && !modifiers.shift => pan(false),
            _ if controller.prediction.is_some() => paint(queue),
            Some(area) if area.contains(cell) && !modifiers.shift => {
                queue.push(Action::Lift);
                Some(Drag::Carry { grip: cell.moved(-area.top, -area.left) })
            }
            _ if modifiers.shift || self.tool == Tool::Select => {
                queue.push(Action::Select(None));
                Some(Drag::Select { from: cell })
            }
            Some(_) => {
                queue.push(Action::Select(None));
                None
            }
            // Where a point is many cells, a stroke would be thinner than anything on screen.
            None if self.camera.zoom() < 0.5 => pan(true),
            None => paint(queue),
        };
    }

    /// `inside` is `position`, kept within the grid.
    fn drag_to(&mut self, position: Pos2, inside: Pos2, queue: &mut Queue) {
        let cell = self.camera.cell_at(inside);
        self.cursor = cell;
        match &mut self.drag {
            Some(Drag::Paint { alive, last }) if *last != cell && self.camera.zoom() >= 0.5 => {
                queue.push(Action::Paint { cells: line(*last, cell), alive: *alive, continues: true });
                *last = cell;
            }
            Some(Drag::Select { from }) => queue.push(Action::Select(Some(Area::spanning(*from, cell)))),
            Some(Drag::Pan { last, toggles }) if !*toggles || last.distance(position) > CLICK_POINTS => {
                self.camera.pan(position - *last);
                (*last, *toggles) = (position, false);
            }
            _ => {}
        }
    }

    fn release(&mut self, position: Pos2, controller: &Controller, queue: &mut Queue) {
        match self.drag.take() {
            Some(Drag::Carry { grip }) => {
                queue.push(Action::Place(self.camera.cell_at(position).moved(-grip.row, -grip.column)))
            }
            Some(Drag::Pan { last, toggles: true }) => drop(toggle(self.camera.cell_at(last), controller, queue)),
            _ => {}
        }
    }

    pub(super) fn place(&self, controller: &Controller, queue: &mut Queue) {
        if let Some(landing) = self.landing(controller) {
            queue.push(Action::Place(landing.top_left()));
        }
    }
}

/// Asks for a cell to be toggled, and says whether it will then be alive.
pub(super) fn toggle(cell: Point, controller: &Controller, queue: &mut Queue) -> bool {
    let world = editable(controller);
    let alive = !(world.limits().contains(cell) && world.is_alive(cell));
    queue.push(Action::Paint { cells: vec![cell], alive, continues: false });
    alive
}

/// The cells from `from` to `to`, each touching the one before.
fn line(from: Point, to: Point) -> Vec<Point> {
    let (rows, columns) = (to.row.saturating_sub(from.row), to.column.saturating_sub(from.column));
    // Only a jump of the camera in mid-stroke can make it longer than a screen.
    let steps = rows.saturating_abs().max(columns.saturating_abs());
    if steps > 1 << 16 {
        return vec![to];
    }
    let part = |whole: i64, step: i64| (2 * whole * step + steps).div_euclid(2 * steps);
    (1..=steps).map(|step| from.moved(part(rows, step), part(columns, step))).collect()
}
