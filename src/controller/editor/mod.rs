//! One document, and the ways of changing it.

mod changes;
mod clipboard;
mod document;
mod editing;
mod floating;
mod history;
mod prediction;
mod reshaping;
mod timeline;

pub(super) use changes::Change;
pub(crate) use document::Document;
pub(super) use document::Snapshot;
pub(super) use editing::Editor;
pub(crate) use floating::{Floating, PasteMode};
pub(super) use history::Gesture;
pub(crate) use prediction::Prediction;
