//! The padded arrays of a watched step, with their names and indices.

use egui::{Align2, FontId, Painter, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::classroom::{Element, WatchedArray};
use crate::view::cell::Face;
use crate::view::theme::{Palette, palette};

const MAX_CELL: f32 = 96.0;

/// In cells: the room for the indices, and between two arrays.
const GUTTER: f32 = 0.6;
const GAP: f32 = 0.4;

/// They stand side by side, or in two rows if that makes them larger. `unit` is the size of their names.
pub(super) fn show(ui: &Ui, arrays: &[WatchedArray], unit: f32) {
    let room = ui.max_rect();
    let size = |array: &WatchedArray| vec2(array.elements[0].len() as f32, array.elements.len() as f32);
    let cells = arrays.iter().map(size).fold(Vec2::ZERO, Vec2::max) + Vec2::splat(GUTTER + GAP);
    let title = unit * 1.6;
    let slots = |across: usize| vec2(across as f32, arrays.len().div_ceil(across) as f32);
    let side = |across: usize| {
        ((room.size() / slots(across) - vec2(0.0, title)) / cells).min_elem().clamp(4.0, MAX_CELL).floor()
    };
    let across = (2..=arrays.len()).max_by(|&a, &b| side(a).total_cmp(&side(b))).unwrap_or(1);
    let slot = cells * side(across) + vec2(0.0, title);
    let corner = room.center() - slots(across) * slot / 2.0;
    for (index, array) in arrays.iter().enumerate() {
        let place = corner + vec2((index % across) as f32, (index / across) as f32) * slot;
        let origin = place + vec2(0.0, title) + Vec2::splat(GUTTER * side(across));
        let name_at = origin + vec2(size(array).x / 2.0, -GUTTER) * side(across);
        ui.painter().text(name_at, Align2::CENTER_BOTTOM, array.name, FontId::proportional(unit), palette(ui).ink);
        paint(ui.painter(), palette(ui), array, origin, side(across));
        let response = ui.interact(Rect::from_min_size(place, slot), ui.scope_id().with(array.name), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, spoken(array)));
    }
}

fn spoken(array: &WatchedArray) -> String {
    let digits =
        |row: &Vec<Element>| -> String { row.iter().map(|cell| if cell.is_alive { '1' } else { '0' }).collect() };
    format!("{}: {}", array.name, Vec::from_iter(array.elements.iter().map(digits)).join(" "))
}

fn paint(painter: &Painter, colours: &Palette, array: &WatchedArray, origin: Pos2, side: f32) {
    let square = |row: f32, column: f32| Rect::from_min_size(origin + vec2(column, row) * side, Vec2::splat(side));
    let font = FontId::proportional((side * 0.4).round().max(10.0));
    let index = |number: usize, place: Rect| {
        painter.text(place.center(), Align2::CENTER_CENTER, number, font.clone(), colours.faint_ink)
    };
    let mut faces = Vec::new();
    for (row, elements) in array.elements.iter().enumerate() {
        index(row, square(row as f32, -0.85));
        faces.extend(
            elements
                .iter()
                .enumerate()
                .map(|(column, element)| (Face::new(painter, colours, square(row as f32, column as f32)), element)),
        );
    }
    for column in 0..array.elements[0].len() {
        index(column, square(-0.85, column as f32));
    }
    for &(face, element) in &faces {
        paint_value(face, element, colours);
    }
    // Marks reach beyond their cells, so they go on top of all of them.
    for (face, element) in faces {
        if element.is_counted {
            face.mark_as_neighbour();
        }
        if element.is_subject {
            face.mark_as_subject();
        }
        if element.is_wrong {
            face.mark_wrong();
        }
    }
}

fn paint_value(face: Face<'_>, &Element { is_alive, is_padding, is_old, .. }: &Element, colours: &Palette) {
    let ink = if is_padding {
        face.paint_as_padding(is_alive);
        if is_alive { colours.ink } else { colours.faint_ink }
    } else if is_old {
        face.fill_as(false, colours.backdrop.lerp_to_gamma(colours.accent, if is_alive { 0.35 } else { 0.0 }));
        if is_alive { colours.ink } else { colours.faint_ink }
    } else {
        face.paint(is_alive);
        if is_alive { colours.on_accent } else { colours.ink }
    };
    face.write(u8::from(is_alive), ink);
}
