//! What the window keeps for itself: where it looks, what is open, what has been typed.

use super::canvas::Canvas;
use super::command::Command;
use super::dialogs::Dialogs;
use super::file_chooser::FileChooser;
use super::panels::Panels;
use crate::controller::Workspace;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Life,
    TicTacToe,
}

#[derive(Default)]
pub(super) struct Screen {
    pub(super) tab: Tab,
    pub(super) canvas: Canvas,
    pub(super) panels: Panels,
    pub(super) dialogs: Dialogs,
    pub(super) chooser: FileChooser,
    /// The first menu is to open in the next frame.
    pub(super) wants_menu: bool,
    /// Alt is down, and nothing else has been pressed since.
    pub(super) is_alt_alone: bool,
}

impl Screen {
    /// Whether a command that is a switch is on.
    pub(super) fn is_on(&self, command: Command, workspace: &Workspace) -> Option<bool> {
        Some(match command {
            Command::PauseWhenSettled => workspace.settings().pause_when_settled,
            Command::Predict => workspace.prediction().is_some(),
            Command::Follow => self.canvas.camera.is_following(),
            Command::Timeline => self.panels.timeline_open,
            Command::ColourByAge => self.canvas.look.ages,
            Command::Trails => self.canvas.look.trails,
            Command::PlainCells => self.canvas.look.plain,
            _ => return None,
        })
    }
}
