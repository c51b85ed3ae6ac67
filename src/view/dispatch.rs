//! What each command does: most become an action, and the rest change only the screen.

use egui::{Context, ViewportCommand};

use super::canvas::{Canvas, Tool};
use super::command::Command;
use super::dialogs::Dialog;
use super::file_chooser::Purpose;
use super::preferences::Preferences;
use super::screen::{Screen, Tab};
use super::watch::WatchScreen;
use super::widgets::grid_id;
use crate::classroom::{Watch, require_life_like};
use crate::controller::{
    Action, Classroom, Edit, Export, File, Grade, GradeRequest, Learn, Leave, Notice, Origin, Play, Setting, Step,
    Workspace,
};
use crate::format::Format;
use crate::model::Turn;

/// An empty clipboard sends nothing, so it is waited for only so many seconds.
const CLIPBOARD_PATIENCE: f64 = 1.0;

/// Carries out the screen's part of a command, and gives the controller's.
pub(super) fn dispatch(
    command: Command,
    ctx: &Context,
    screen: &mut Screen,
    workspace: &Workspace,
    preferences: &Preferences,
) -> Option<Action> {
    let has_something_to_stop =
        matches!(workspace.cancellation(), Some(Action::Play(_) | Action::Edit(_) | Action::DismissNotice));
    if command == Command::Present
        || command == Command::Cancel && screen.presenting.is_some() && !has_something_to_stop
    {
        screen.toggle_presenting(ctx);
        return None;
    }
    let Screen { watch, tab, canvas, panels, dialogs, chooser, wants_menu, opens_paste_until, .. } = screen;
    let mut choose = |purpose: Purpose| chooser.start(ctx, purpose, workspace.document(), preferences);
    match command {
        Command::Evolve => {
            return Some(match panels.n() {
                Ok(n) => Step::Evolve(n).into(),
                Err(cause) => Notice::problem(cause).into(),
            });
        }
        Command::Open => choose(Purpose::Open),
        Command::OpenProgramOutput => choose(Purpose::ProgramOutput { steps: dialogs.steps_to_check() }),
        Command::ChooseWorkFile => choose(Purpose::Work { is_folder: false }),
        Command::ChooseWorkFolder => choose(Purpose::Work { is_folder: true }),
        Command::ChooseAssignment => choose(Purpose::Assignment),
        Command::SaveMarks => return Some(Grade::Save { then: None }.into()),
        Command::TestCode | Command::MarkClass => {
            dialogs.open(Dialog::Grade);
            let (request, is_class) = (workspace.grading().request(), command == Command::MarkClass);
            let other_kind = GradeRequest { is_class, path: None, ..request.clone() };
            return (request.is_class != is_class).then(|| Grade::Describe(other_kind).into());
        }
        Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
        Command::OpenClipboard => {
            *opens_paste_until = ctx.input(|input| input.time) + CLIPBOARD_PATIENCE;
            ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        Command::AddFolder => choose(Purpose::PatternFolder),
        Command::NextFile | Command::PreviousFile => {
            let (path, is_next) = (workspace.document().path()?.to_owned(), command == Command::NextFile);
            return Some(Leave::Open(Origin::Beside { path, is_next }).into());
        }
        Command::FocusGrid => ctx.memory_mut(|memory| memory.request_focus(grid_id())),
        Command::Timeline => panels.timeline_open = !panels.timeline_open,
        Command::Watch => {
            if let Err(error) = require_life_like(workspace.world(), "Watch a step") {
                return Some(Notice::problem(format!("{error}.")).into());
            }
            *watch = Some(WatchScreen::new(Watch::of(workspace.world())));
            return workspace.is_stepping().then_some(Play::Stop.into());
        }
        Command::Menus => *wants_menu = true,
        Command::SwitchTab => *tab = if *tab == Tab::Life { Tab::TicTacToe } else { Tab::Life },
        // With nothing to lift, it must not stop a run.
        Command::Lift if !command.is_enabled(workspace) => {}
        _ if steer(command, canvas, workspace) => {}
        _ => match Dialog::for_command(command, workspace, canvas.style(workspace)) {
            Some(dialog) => dialogs.open(dialog),
            None => return action_for(command),
        },
    }
    None
}

/// Says whether the command was one for the canvas.
fn steer(command: Command, canvas: &mut Canvas, workspace: &Workspace) -> bool {
    match command {
        Command::DrawTool => canvas.tool = Tool::Draw,
        Command::SelectTool => canvas.tool = Tool::Select,
        Command::PanTool => canvas.tool = Tool::Pan,
        Command::ZoomIn => canvas.camera.glide(1.0),
        Command::ZoomOut => canvas.camera.glide(-1.0),
        Command::Fit => canvas.camera.fit(),
        Command::Follow => canvas.camera.toggle_follow(),
        Command::ColourByAge => canvas.look.ages = !canvas.look.ages,
        Command::PlainCells => canvas.look.plain = !canvas.look.plain,
        Command::BoldLines => canvas.look.tens = !canvas.look.tens,
        Command::FitSelection => workspace.selection().into_iter().for_each(|area| canvas.camera.fit_to(area)),
        _ => return false,
    }
    true
}

fn action_for(command: Command) -> Option<Action> {
    Some(match command {
        Command::Next => Step::Next.into(),
        Command::Back => Step::Back.into(),
        Command::Reset => Edit::Reset.into(),
        Command::RunOrPause => Play::RunOrPause.into(),
        Command::Cancel => Action::Cancel,
        Command::Faster => Setting::Faster.into(),
        Command::Slower => Setting::Slower.into(),
        Command::PauseWhenSettled => Setting::TogglePauseWhenSettled.into(),
        Command::Identify => Play::Identify.into(),
        Command::Census => Play::Census.into(),
        Command::MakeStart => Edit::MakeStart.into(),
        Command::NewPlane => Leave::NewPlane.into(),
        Command::ClearOutside => Edit::ClearOutside.into(),
        Command::ShrinkSelection => Edit::ShrinkSelection.into(),
        Command::StepPart => Edit::StepPart.into(),
        Command::Clear => Edit::Clear.into(),
        Command::Random => Edit::Random.into(),
        Command::New => Leave::New.into(),
        Command::Save => File::Save.into(),
        Command::SaveAs => File::SaveAs.into(),
        Command::ExportPopulations => File::Export(Export::Populations).into(),
        Command::Quit => Leave::Quit.into(),
        Command::Undo => Edit::Undo.into(),
        Command::Redo => Edit::Redo.into(),
        Command::Cut => Edit::Cut.into(),
        Command::Copy => Edit::Copy(Format::Rle).into(),
        Command::SelectAll => Edit::SelectAll.into(),
        Command::Lift => Edit::Lift.into(),
        Command::Delete => Edit::Delete.into(),
        Command::RandomFill => Edit::RandomFill.into(),
        Command::RotateRight => Edit::Turn(Turn::Clockwise).into(),
        Command::RotateLeft => Edit::Turn(Turn::Anticlockwise).into(),
        Command::FlipLeftRight => Edit::Turn(Turn::FlipLeftRight).into(),
        Command::FlipTopBottom => Edit::Turn(Turn::FlipTopBottom).into(),
        Command::Learn => Learn::Resume.into(),
        Command::Predict => Classroom::TogglePredicting.into(),
        _ => return None,
    })
}
