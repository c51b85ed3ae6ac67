//! What is remembered between starts. The toolkit itself keeps the theme and the window's size.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::controller::Progress;
use crate::model::DEFAULT_BUDGET;

const RECENT_FILES: usize = 10;

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    /// The latest first.
    pub(super) recent: Vec<PathBuf>,
    pub(super) budget: usize,
    /// Never try the system's file dialog.
    pub(super) type_paths: bool,
    pub(super) plain_cells: bool,
    pub(super) progress: Progress,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            budget: DEFAULT_BUDGET,
            type_paths: false,
            plain_cells: false,
            progress: Progress::default(),
        }
    }
}

impl Preferences {
    /// With the usual value in place of one that the settings dialog could not have given.
    pub(super) fn mended(mut self) -> Self {
        if self.budget < 1 << 20 {
            self.budget = DEFAULT_BUDGET;
        }
        self.recent.truncate(RECENT_FILES);
        self
    }

    pub(super) fn remember(&mut self, path: PathBuf) {
        // Other paths cannot be stored, and would keep the rest from being stored too.
        if path.to_str().is_some() {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
            self.recent.truncate(RECENT_FILES);
        }
    }
}
