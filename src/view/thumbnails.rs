//! Small pictures of patterns, each made once.

use std::collections::HashMap;
use std::hash::Hash;

use egui::{Rect, Response, Sense, TextureFilter, TextureHandle, TextureOptions, Ui, Vec2};

use super::theme::palette;
use super::widgets::{draw_texture, stencil};
use crate::model::Raster;

const MAX_KEPT: usize = 500;
const MAX_CELL: f32 = 10.0;

pub(super) struct Thumbnails<Key>(HashMap<Key, TextureHandle>);

impl<Key> Default for Thumbnails<Key> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<Key: Clone + Eq + Hash> Thumbnails<Key> {
    /// `picture` is asked for only when it is in sight, and until it gives one.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        key: &Key,
        side: f32,
        picture: impl FnOnce() -> Option<Raster>,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK);
        if !ui.is_rect_visible(rect) {
            return response;
        }
        if let Some(raster) = (!self.0.contains_key(key)).then(picture).flatten() {
            if self.0.len() >= MAX_KEPT {
                self.0.clear();
            }
            let options = TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
            self.0.insert(key.clone(), ui.ctx().load_texture("thumbnail", stencil(&raster), options));
        }
        ui.painter().rect_filled(rect, 8, palette(ui).backdrop);
        if let Some(texture) = self.0.get(key) {
            let scale = ((side - 8.0) / texture.resolution_vec2().max_elem()).min(MAX_CELL);
            let size = texture.resolution_vec2() * if scale >= 2.0 { scale.floor() } else { scale };
            draw_texture(
                ui.painter(),
                texture,
                Rect::from_center_size(rect.center(), size.max(Vec2::splat(1.0))),
                palette(ui).accent,
            );
        }
        response
    }
}
