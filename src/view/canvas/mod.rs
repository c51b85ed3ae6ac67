//! The board on screen: toggle buttons when the cells are large enough, and a texture when not.

mod buttons;
mod camera;
mod keyboard;
mod layer;
mod overlay;
mod pointer;

use eframe::egui::{Id, Painter, Response, Role, Sense, Ui, WidgetInfo, accesskit};

use super::queue::Queue;
use super::theme::{Palette, palette};
use crate::controller::Controller;
use crate::model::{Area, Point, World};
pub(super) use camera::Camera;
use layer::Layer;
use pointer::Drag;

/// Beyond this many, buttons take too long to lay out, and below this size they are too small to see.
const MAX_BUTTONS: u128 = 4096;
const MIN_BUTTON_SIZE: f64 = 9.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Draw,
    Select,
    Pan,
}

/// What is drawn besides the cells themselves.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub(super) counts: bool,
    pub(super) preview: bool,
    pub(super) sentence: bool,
    pub(super) numbers: bool,
    pub(super) padding: bool,
    pub(super) ages: bool,
    pub(super) trails: bool,
}

#[derive(Default)]
pub(super) struct Canvas {
    pub(super) camera: Camera,
    pub(super) tool: Tool,
    pub(super) look: Look,
    /// The cell that the keyboard is at. A floating pattern has its middle here.
    cursor: Point,
    /// The cell under the pointer, or else under the cursor while the grid has the focus.
    pointed: Option<Point>,
    drag: Option<Drag>,
    /// Where a selection by keyboard began.
    anchor: Option<Point>,
    was_floating: bool,
    has_buttons: bool,
    cells: Layer,
    /// A floating pattern, or a prediction that is too small for buttons.
    ghost: Layer,
}

/// What all the parts of one drawing share.
struct Scene<'a> {
    ui: &'a Ui,
    painter: Painter,
    colours: &'static Palette,
    camera: &'a Camera,
    controller: &'a Controller,
    world: &'a World,
    look: Look,
}

impl Canvas {
    /// The grid is one widget for the keyboard, and so one Tab stop.
    pub(super) fn id() -> Id {
        Id::unique("grid")
    }

    pub(super) fn pointed(&self) -> Option<Point> {
        self.pointed
    }

    /// Whether the cells are large enough to be written on.
    pub(super) fn is_legible(&self) -> bool {
        self.has_buttons && self.camera.zoom() as f32 >= buttons::LEGIBLE + 1.0
    }

    pub(super) fn show(&mut self, ui: &mut Ui, controller: &Controller, queue: &mut Queue) {
        let (rect, world) = (ui.max_rect(), controller.world());
        let response = ui.interact(rect, Self::id(), Sense::click_and_drag());
        let room = (i64::from(self.look.padding), if self.look.numbers { 32.0 } else { 14.0 });
        if self.camera.update(rect, world, room, ui.input(|input| input.stable_dt).into()) {
            ui.ctx().request_repaint();
        }
        let hovered = self.read_pointer(ui, &response, controller, queue);
        self.read_keys(ui, &response, controller, queue);
        let cursor = response.has_focus().then_some(self.cursor);
        let pointed = hovered.filter(|&cell| cursor.is_none() && world.limits().contains(cell)).or(cursor);
        if std::mem::replace(&mut self.pointed, pointed) != pointed {
            // The status bar, which tells of this cell, has been drawn already.
            ui.ctx().request_repaint();
        }
        self.describe(&response, controller);
        self.paint(ui, controller, cursor, queue);
    }

    fn describe(&self, response: &Response, controller: &Controller) {
        let Point { row, column } = self.cursor;
        let state = if editable(controller).is_alive(self.cursor) { "alive" } else { "dead" };
        let label = if response.has_focus() {
            format!("Grid, at row {row}, column {column}: {state}")
        } else {
            "Grid".to_owned()
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Grid, true, &label));
        if response.has_focus() {
            response.ctx.accesskit_node_builder(response.id, |node| node.set_live(accesskit::Live::Polite));
        }
    }

    fn paint(&mut self, ui: &Ui, controller: &Controller, cursor: Option<Point>, queue: &mut Queue) {
        let (world, painter) = (controller.world(), ui.painter_at(ui.max_rect()));
        let scene =
            Scene { ui, painter, colours: palette(ui), camera: &self.camera, controller, world, look: self.look };
        scene.painter.rect_filled(ui.max_rect(), 0, scene.colours.backdrop);
        let visible = self.camera.visible().intersection(world.limits());
        if let Some(area) = visible {
            self.has_buttons = area.cells() <= MAX_BUTTONS && self.camera.zoom() >= MIN_BUTTON_SIZE;
            self.cells.update(&scene, world, area);
            if self.has_buttons {
                buttons::show(&scene, &self.cells, area, self.pointed, queue);
            } else {
                overlay::sheet(&scene, area);
                self.cells.paint_cells(&scene);
                overlay::grid_lines(&scene, area);
                if let Some(prediction) = &controller.prediction {
                    self.ghost.paint_ghost(&scene, &prediction.guess, Point::default());
                }
            }
            overlay::padding(&scene);
        }
        if let Some(floating) = &controller.floating {
            let landing = self.landing(controller).unwrap_or(floating.frame);
            overlay::frame(&scene, landing, scene.colours.highlight);
            self.ghost.paint_ghost(&scene, &floating.cells, landing.top_left());
        }
        overlay::marks(&scene, self.pointed, cursor);
        visible.into_iter().for_each(|area| overlay::numbers(&scene, area));
    }

    /// Where the floating pattern would be placed now.
    fn landing(&self, controller: &Controller) -> Option<Area> {
        let floating = controller.floating.as_ref()?;
        let grip = if let Some(Drag::Carry { grip }) = self.drag { grip } else { floating.frame.centre() };
        Some(floating.landing(self.cursor.moved(-grip.row, -grip.column), controller.world().limits()))
    }
}

/// The cells that a click changes: the student's guess, or else the world.
fn editable(controller: &Controller) -> &World {
    controller.prediction.as_ref().map_or(controller.world(), |prediction| &prediction.guess)
}
