//! What each command does: most become an action, and the rest change only the view.

use eframe::egui::{Context, ViewportCommand};

use super::app::{App, Screen, Tab};
use super::canvas::{Canvas, Tool};
use super::command::Command;
use super::dialogs::Dialog;
use super::file_chooser::Purpose;
use crate::controller::{Action, Controller, Export, Notice, Settings, Speed};
use crate::format::Format;
use crate::model::Turn;
use crate::tictactoe::Move;

impl App {
    pub(super) fn run(&mut self, ctx: &Context, command: Command) {
        if self.screen.tab == Tab::TicTacToe {
            match command {
                Command::Undo => return self.game.apply(Move::Undo),
                Command::New => return self.game.apply(Move::NewGame),
                _ => {}
            }
        }
        if let Some(action) = self.action_for(command) {
            return self.controller.apply(action);
        }
        let Screen { canvas, dialogs, panels, tab, .. } = &mut self.screen;
        match command {
            Command::Open => self.choose_file(ctx, Purpose::Open),
            Command::SaveAs => self.choose_file(ctx, Purpose::Save),
            Command::ExportPopulations => self.choose_file(ctx, Purpose::Export(Export::Populations)),
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::DrawTool => canvas.tool = Tool::Draw,
            Command::SelectTool => canvas.tool = Tool::Select,
            Command::PanTool => canvas.tool = Tool::Pan,
            Command::ZoomIn => canvas.camera.glide(1.0),
            Command::ZoomOut => canvas.camera.glide(-1.0),
            Command::Fit => canvas.camera.fit(),
            Command::Follow => canvas.camera.toggle_follow(),
            Command::FocusGrid => ctx.memory_mut(|memory| memory.request_focus(Canvas::id())),
            Command::Timeline => panels.timeline_open ^= true,
            Command::ColourByAge => canvas.look.ages ^= true,
            Command::Trails => canvas.look.trails ^= true,
            Command::SwitchTab => *tab = if *tab == Tab::Life { Tab::TicTacToe } else { Tab::Life },
            _ => dialogs.open(Dialog::for_command(command, &self.controller)),
        }
    }

    fn action_for(&self, command: Command) -> Option<Action> {
        let (controller, settings) = (&self.controller, self.controller.settings);
        let at_notch = |notch: u8| Action::Configure(Settings { speed: Speed::at(notch), ..settings });
        Some(match command {
            Command::Next => Action::Next,
            Command::Evolve => {
                self.screen.panels.n().map_or_else(|cause| Action::Tell(Some(Notice::problem(cause))), Action::Evolve)
            }
            Command::Reset => Action::Reset,
            Command::RunOrPause => Action::RunOrPause,
            Command::Back => Action::Back,
            Command::Cancel => cancelling(controller)?,
            Command::Faster => at_notch(settings.speed.notch() + 1),
            Command::Slower => at_notch(settings.speed.notch().saturating_sub(1)),
            Command::PauseWhenSettled => {
                Action::Configure(Settings { pause_when_settled: !settings.pause_when_settled, ..settings })
            }
            Command::Identify => Action::Identify,
            Command::Clear => Action::Clear,
            Command::Random => Action::Random,
            Command::New => Action::New,
            Command::Save => Action::Save,
            Command::Quit => Action::Quit,
            Command::Undo => Action::Undo,
            Command::Redo => Action::Redo,
            Command::Cut => Action::Cut,
            Command::Copy => Action::Copy(Format::Rle),
            Command::SelectAll => Action::Select(Some(controller.world().frame())),
            Command::Lift => Action::Lift,
            Command::Delete => Action::Delete,
            Command::RandomFill => Action::RandomFill,
            Command::RotateRight => Action::Turn(Turn::Clockwise),
            Command::RotateLeft => Action::Turn(Turn::Anticlockwise),
            Command::FlipLeftRight => Action::Turn(Turn::FlipLeftRight),
            Command::FlipTopBottom => Action::Turn(Turn::FlipTopBottom),
            Command::Predict => Action::Predict(controller.prediction.is_none()),
            _ => return None,
        })
    }
}

/// The one thing that Esc would end, if there is any.
pub(super) fn cancelling(controller: &Controller) -> Option<Action> {
    if controller.floating.is_some() {
        Some(Action::DropFloating)
    } else if controller.is_stepping() || controller.busy_with().is_some() {
        Some(Action::Stop)
    } else if controller.selection.is_some() {
        Some(Action::Select(None))
    } else {
        controller.notice.as_ref().map(|_| Action::Tell(None))
    }
}

/// Whether a command that is a switch is on.
pub(super) fn is_on(command: Command, controller: &Controller, screen: &Screen) -> Option<bool> {
    Some(match command {
        Command::PauseWhenSettled => controller.settings.pause_when_settled,
        Command::Predict => controller.prediction.is_some(),
        Command::DrawTool => screen.canvas.tool == Tool::Draw,
        Command::SelectTool => screen.canvas.tool == Tool::Select,
        Command::PanTool => screen.canvas.tool == Tool::Pan,
        Command::Follow => screen.canvas.camera.is_following(),
        Command::Timeline => screen.panels.timeline_open,
        Command::ColourByAge => screen.canvas.look.ages,
        Command::Trails => screen.canvas.look.trails,
        _ => return None,
    })
}
