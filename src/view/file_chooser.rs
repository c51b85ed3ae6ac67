//! Asking for a path: by the system's dialog on another thread, or typed where there is none.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use rfd::AsyncFileDialog;

use super::preferences::Preferences;
use super::queue::Queue;
use super::widgets::{choices, field, modal, submitted};
use crate::controller::{Action, Document, Export, Origin};
use crate::format::Format;

/// A missing dialog answers just as Cancel does, only sooner than any person could.
const TOO_QUICK: Duration = Duration::from_millis(350);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Open,
    ProgramOutput { steps: u64 },
    Save,
    Export(Export),
}

impl Purpose {
    fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::ProgramOutput { .. } => "Open the program's output",
            Self::Save => "Save the board",
            Self::Export(Export::Suite { .. }) => "Choose a folder for the tests",
            Self::Export(_) => "Export",
        }
    }

    /// The format of the file to be written, unless it is read or is a folder.
    fn format(self) -> Option<Format> {
        match self {
            Self::Open | Self::ProgramOutput { .. } | Self::Export(Export::Suite { .. }) => None,
            Self::Save => Some(Format::Ron),
            Self::Export(Export::Text(format)) => Some(format),
            Self::Export(Export::Png { .. }) => Some(Format::Png),
            Self::Export(Export::Gif { .. }) => Some(Format::Gif),
            Self::Export(Export::Populations) => Some(Format::Csv),
        }
    }

    /// `path`, with an extension added if it has none that suits.
    fn complete(self, mut path: PathBuf) -> PathBuf {
        let suits = match self {
            Self::Save => Format::of_path(&path).is_some_and(|format| Format::TEXT.contains(&format)),
            _ => path.extension().is_some(),
        };
        if let Some(format) = self.format().filter(|_| !suits) {
            path.add_extension(format.extensions()[0]);
        }
        path
    }

    fn action(self, path: PathBuf) -> Action {
        match self {
            Self::Open => Action::Open(Origin::File(path)),
            Self::ProgramOutput { steps } => Action::CheckProgram { output: Origin::File(path), steps },
            Self::Save => Action::SaveAs(path.clone(), Format::of_path(&path).unwrap_or(Format::Ron)),
            Self::Export(export) => Action::Export(path, export),
        }
    }
}

enum Stage {
    /// The answer, and how long it took.
    System(Receiver<(Option<PathBuf>, Duration)>),
    Typing,
    ConfirmingReplacement(PathBuf),
}

#[derive(Default)]
pub(super) struct FileChooser {
    asking: Option<(Purpose, Stage)>,
    typed: String,
}

impl FileChooser {
    /// Whether it has a dialog inside the window.
    pub(super) fn is_open(&self) -> bool {
        matches!(self.asking, Some((_, Stage::Typing | Stage::ConfirmingReplacement(_))))
    }

    /// Whether the system's dialog is open.
    pub(super) fn is_waiting(&self) -> bool {
        matches!(self.asking, Some((_, Stage::System(_))))
    }

    pub(super) fn start(&mut self, ctx: &Context, purpose: Purpose, document: &Document, preferences: &Preferences) {
        // With a starting folder that is missing, some systems show no dialog at all.
        let files = document.path().into_iter().chain(preferences.recent.iter().map(PathBuf::as_path));
        let folder = files.filter_map(Path::parent).find(|folder| folder.is_dir()).map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let stem = document.path().and_then(Path::file_stem).map_or("board".into(), |stem| stem.to_string_lossy());
        let name = purpose.format().map_or(String::new(), |format| format!("{stem}.{}", format.extensions()[0]));
        self.typed = folder.join(&name).display().to_string();
        if preferences.type_paths {
            self.asking = Some((purpose, Stage::Typing));
            return;
        }
        let (sender, receiver) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let started = Instant::now();
            let path = pollster::block_on(ask_system(purpose, &folder, name));
            let _ = sender.send((path, started.elapsed()));
            ctx.request_repaint();
        });
        self.asking = Some((purpose, Stage::System(receiver)));
    }

    pub(super) fn poll(&mut self, queue: &mut Queue) {
        let Some((purpose, Stage::System(receiver))) = &self.asking else { return };
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => {}
            Ok((Some(path), _)) => self.accept(*purpose, path, true, queue),
            Ok((None, took)) if took > TOO_QUICK => self.cancel(queue),
            _ => self.asking = Some((*purpose, Stage::Typing)),
        }
    }

    pub(super) fn show(&mut self, ctx: &Context, queue: &mut Queue) {
        let mut choice = None;
        match &self.asking {
            None | Some((_, Stage::System(_))) => {}
            Some((purpose, Stage::Typing)) => {
                let closed = modal(ctx, purpose.title(), 520.0, |ui| {
                    ui.label("Type the path:");
                    let path = field(ui, &mut self.typed, "Path", f32::INFINITY);
                    choice = submitted(&path).then_some(0);
                    if choice.is_none() && ui.memory(|memory| memory.focused().is_none()) {
                        path.request_focus();
                    }
                    choice = choice.or(choices(ui, &["OK", "Cancel"], false));
                });
                match choice {
                    Some(0) if !self.typed.trim().is_empty() => {
                        self.accept(*purpose, typed_path(&self.typed), false, queue)
                    }
                    _ if closed || choice == Some(1) => self.cancel(queue),
                    _ => {}
                }
            }
            Some((purpose, Stage::ConfirmingReplacement(path))) => {
                let closed = modal(ctx, "Replace the file?", 420.0, |ui| {
                    let state = if path.is_dir() { "already holds such files" } else { "already exists" };
                    ui.label(format!("{} {state}.", path.display()));
                    choice = choices(ui, &["Replace", "Cancel"], true);
                });
                if choice == Some(0) {
                    queue.push(purpose.action(path.clone()));
                    self.asking = None;
                } else if closed || choice.is_some() {
                    self.cancel(queue);
                }
            }
        }
    }

    /// With `asked`, the system's dialog has already asked about replacing `chosen` itself.
    fn accept(&mut self, purpose: Purpose, chosen: PathBuf, asked: bool, queue: &mut Queue) {
        let path = purpose.complete(chosen.clone());
        let replaced = match purpose {
            Purpose::Export(Export::Suite { kind, .. }) => kind.replaces_in(&path),
            _ => purpose.format().is_some() && path.exists() && !(asked && path == chosen),
        };
        self.asking = replaced.then(|| (purpose, Stage::ConfirmingReplacement(path.clone())));
        if !replaced {
            queue.push(purpose.action(path));
        }
    }

    fn cancel(&mut self, queue: &mut Queue) {
        self.asking = None;
        queue.push(Action::CancelSave);
    }
}

/// A path as people type or paste it: perhaps in quotes, perhaps from `~`.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    let from_home = path.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    from_home.or_else(|| std::path::absolute(path).ok()).unwrap_or_else(|| path.to_owned())
}

async fn ask_system(purpose: Purpose, folder: &Path, name: String) -> Option<PathBuf> {
    let dialog = AsyncFileDialog::new().set_title(purpose.title()).set_directory(folder);
    let filtered = |dialog: AsyncFileDialog, format: Format| dialog.add_filter(format.title(), format.extensions());
    let handle = match (purpose, purpose.format()) {
        (Purpose::Export(Export::Suite { .. }), _) => dialog.pick_folder().await,
        // Formats are known by their content, so any file may be a pattern.
        (_, None) => dialog.pick_file().await,
        (Purpose::Save, _) => Format::TEXT.into_iter().fold(dialog, filtered).set_file_name(name).save_file().await,
        (_, Some(format)) => filtered(dialog, format).set_file_name(name).save_file().await,
    };
    handle.map(|handle| handle.path().to_owned())
}
