//! The pattern library: thumbnails, search, and a click to stamp or open.

use std::collections::HashMap;

use egui::{Align, Button, Layout, Rect, RichText, ScrollArea, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use crate::controller::{Action, Category, Edit, Entry, Leave, Origin, library};
use crate::model::Area;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::{choices, draw_texture, field, primary, room, stencil, submitted};

const THUMBNAIL: f32 = 68.0;

/// What a newcomer has heard of comes first.
const FAMOUS: [&str; 3] = ["Glider", "Blinker", "Gosper glider gun"];

#[derive(Default)]
pub(super) struct Library {
    search: String,
    category: Option<Category>,
    thumbnails: HashMap<&'static str, Option<TextureHandle>>,
}

impl Library {
    /// Says whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, limits: Area, queue: &mut Queue) -> bool {
        let search = ui.horizontal(|ui| {
            ui.label("Search");
            field(ui, &mut self.search, "Search the patterns", f32::INFINITY)
        });
        let entered = submitted(&search.inner);
        if !entered && ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
            search.inner.request_focus();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut self.category, None, "All");
            for category in library().chunk_by(|a, b| a.category == b.category).map(|entries| entries[0].category) {
                ui.selectable_value(&mut self.category, Some(category), category.title());
            }
        });
        ui.separator();
        let wanted = |entry: &&Entry| {
            self.category.is_none_or(|category| category == entry.category) && entry.matches(&self.search)
        };
        let mut entries: Vec<&'static Entry> = library().iter().filter(wanted).collect();
        entries.sort_by_key(|entry| FAMOUS.iter().position(|&name| name == entry.name).unwrap_or(FAMOUS.len()));
        entries.sort_by_key(|entry| !entry.name.to_lowercase().contains(self.search.trim().to_lowercase().as_str()));
        let mut action = entries.first().filter(|_| entered).map(|&entry| usual_action(entry, limits));
        let height = room(ui, 240.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            if entries.is_empty() {
                ui.weak("No pattern matches. Try another word, or All.");
            }
            for entry in entries {
                if let Some(clicked) = self.row(ui, entry, limits) {
                    action = Some(clicked);
                }
            }
        });
        let done = choices(ui, &["Close"], false).is_some() || action.is_some();
        if let Some(action) = action {
            queue.push(action);
        }
        done
    }

    fn row(&mut self, ui: &mut Ui, entry: &'static Entry, limits: Area) -> Option<Action> {
        let row = ui.horizontal(|ui| {
            let picture = self.thumbnail(ui, entry);
            ui.allocate_ui_with_layout(
                vec2(ui.available_width() - 150.0, THUMBNAIL),
                Layout::top_down(Align::Min),
                |ui| {
                    ui.set_min_width(ui.available_width());
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(RichText::new(&entry.name).size(16.0));
                    ui.label(RichText::new(&entry.sentence).size(13.0));
                    ui.label(RichText::new(format!("Discoverer: {}", entry.discoverer)).small().weak());
                },
            );
            let fits = entry.fits(limits);
            let stamp =
                if fits { primary(ui, "Stamp", Vec2::ZERO) } else { ui.add_enabled(false, Button::new("Stamp")) }
                    .accessible_name(format!("Stamp {}", entry.name))
                    .on_hover_text("Add it to the board")
                    .on_disabled_hover_text("It is larger than this board");
            let open = if fits { ui.button("Open") } else { primary(ui, "Open", Vec2::ZERO) }
                .accessible_name(format!("Open {}", entry.name))
                .on_hover_text("Open it by itself, on the unbounded plane");
            if stamp.gained_focus() || open.gained_focus() {
                ui.scroll_to_rect(ui.min_rect(), None);
            }
            if stamp.clicked() || picture {
                Some(usual_action(entry, limits))
            } else {
                open.clicked().then(|| Leave::Open(Origin::Library(entry)).into())
            }
        });
        row.inner
    }

    /// Draws the pattern, and says whether it was clicked.
    fn thumbnail(&mut self, ui: &mut Ui, entry: &'static Entry) -> bool {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::CLICK);
        if ui.is_rect_visible(rect) {
            ui.painter().rect_filled(rect, 8, palette(ui).backdrop);
            let texture = self.thumbnails.entry(&entry.name).or_insert_with(|| {
                let world = entry.read().ok()?.contents.world;
                let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
                Some(ui.ctx().load_texture(&entry.name, stencil(&world.raster(world.frame(), 0)?), options))
            });
            if let Some(texture) = texture {
                let scale = ((THUMBNAIL - 8.0) / texture.resolution_vec2().max_elem()).min(10.0);
                let size = texture.resolution_vec2() * if scale >= 2.0 { scale.floor() } else { scale };
                draw_texture(ui.painter(), texture, Rect::from_center_size(rect.center(), size), palette(ui).accent);
            }
        }
        response.accessible_name(format!("Picture of {}", entry.name)).clicked()
    }
}

/// A pattern is stamped if it fits within `limits`, and otherwise opened.
fn usual_action(entry: &'static Entry, limits: Area) -> Action {
    let origin = Origin::Library(entry);
    if entry.fits(limits) { Edit::Paste(origin).into() } else { Leave::Open(origin).into() }
}
