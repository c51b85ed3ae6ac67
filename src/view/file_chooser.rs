//! Asking for a path: by the system's dialog on another thread, or typed where there is none.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::Context;
use rfd::AsyncFileDialog;

use super::preferences::Preferences;
use super::queue::Queue;
use super::widgets::{choices, field, modal, submitted};
use crate::classroom::{MARKS_FILE, SuiteOptions};
use crate::controller::{
    Action, Browse, CheckRequest, Classroom, Document, Export, Grade, Leave, Notice, Origin, Output, StartChoice,
    Ticket, WriteStep,
};
use crate::format::Format;

/// A missing dialog answers just as Cancel does, only sooner than any person could.
const TOO_QUICK: Duration = Duration::from_millis(350);

#[derive(Clone)]
pub(super) enum Purpose {
    Open,
    ProgramOutput {
        steps: u64,
    },
    /// A program or a class, to be marked.
    Work {
        is_folder: bool,
    },
    Assignment,
    PatternFolder,
    Marks,
    Write(Ticket),
}

/// What kind of path a purpose needs.
#[derive(Clone, Copy)]
enum Wanted {
    ExistingFile,
    ExistingFolder,
    MarksFolder,
    /// For the document, in any format that is read back.
    BoardFile,
    NewFile(Format),
    SuiteFolder(SuiteOptions),
}

impl Purpose {
    fn wanted(&self) -> Wanted {
        let ticket = match self {
            Self::Write(ticket) => ticket,
            Self::Work { is_folder: true } | Self::PatternFolder => return Wanted::ExistingFolder,
            Self::Marks => return Wanted::MarksFolder,
            Self::Open | Self::ProgramOutput { .. } | Self::Work { .. } | Self::Assignment => {
                return Wanted::ExistingFile;
            }
        };
        match ticket.output {
            Output::Save(_) | Output::SaveAs => Wanted::BoardFile,
            Output::Export(Export::Text(format) | Export::Picture { format, .. }) => Wanted::NewFile(format),
            Output::Export(Export::Worksheets(_)) => Wanted::NewFile(Format::Pdf),
            Output::Export(Export::Gif { .. }) => Wanted::NewFile(Format::Gif),
            Output::Export(Export::Populations) => Wanted::NewFile(Format::Csv),
            Output::Export(Export::Suite { options, .. }) => Wanted::SuiteFolder(options),
        }
    }

    fn title(&self) -> &'static str {
        match (self, self.wanted()) {
            (Self::Open, _) => "Open a pattern",
            (Self::ProgramOutput { .. }, _) => "Open the program's output",
            (Self::Work { .. }, _) => "Choose what to mark",
            (Self::Assignment, _) => "Open an assignment",
            (Self::PatternFolder, _) => "Choose a folder of patterns",
            (Self::Marks, _) => "Choose a folder for the marks",
            (_, Wanted::BoardFile) => "Save the board",
            (_, Wanted::SuiteFolder(_)) => "Choose a folder for the tests",
            _ => "Export",
        }
    }

    fn action(self, path: PathBuf) -> Action {
        match self {
            Self::Open => Leave::Open(Origin::File(path)).into(),
            Self::ProgramOutput { steps } => Classroom::CheckProgram(CheckRequest {
                output: Origin::File(path),
                steps,
                start: StartChoice::Likelier,
            })
            .into(),
            Self::Work { .. } => Grade::ChooseWork(path).into(),
            Self::Assignment => Grade::ChooseAssignment(path).into(),
            Self::PatternFolder => Browse::Folder(path).into(),
            Self::Marks => Grade::SaveIn(path).into(),
            Self::Write(ticket) => WriteStep::To(ticket, path).into(),
        }
    }
}

impl Wanted {
    /// The usual extension of the file to be written, if one is.
    fn extension(self) -> Option<&'static str> {
        match self {
            Self::ExistingFile | Self::ExistingFolder | Self::MarksFolder | Self::SuiteFolder(_) => None,
            Self::BoardFile => Some(Format::Ron.extensions()[0]),
            Self::NewFile(format) => Some(format.extensions()[0]),
        }
    }

    /// `path`, with an extension added if it has none that suits.
    fn complete(self, mut path: PathBuf) -> PathBuf {
        let suits = match self {
            Self::BoardFile => Format::of_path(&path).is_some_and(|format| Format::TEXT.contains(&format)),
            _ => path.extension().is_some(),
        };
        if !suits && let Some(extension) = self.extension() {
            path.add_extension(extension);
        }
        path
    }

    fn replaces(self, path: &Path) -> bool {
        match self {
            Self::ExistingFile | Self::ExistingFolder => false,
            Self::MarksFolder => path.join(MARKS_FILE).exists(),
            Self::BoardFile | Self::NewFile(_) => path.exists(),
            Self::SuiteFolder(options) => options.replaces_in(path),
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

    /// Fails while the system's dialog is open. Typing a path is the way out of one that hangs.
    pub(super) fn start(
        &mut self,
        ctx: &Context,
        purpose: Purpose,
        document: &Document,
        preferences: &Preferences,
    ) -> Result<(), Notice> {
        if matches!(self.asking, Some((_, Stage::System(_)))) && !preferences.type_paths {
            return Err(Notice::news("Close the file dialog that is open first."));
        }
        // With a starting folder that is missing, some systems show no dialog at all.
        let files = document.path().into_iter().chain(preferences.recent.iter().map(PathBuf::as_path));
        let folder = files.filter_map(Path::parent).find(|folder| folder.is_dir()).map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let stem = document.path().and_then(Path::file_stem).map_or("board".into(), |stem| stem.to_string_lossy());
        let (title, wanted) = (purpose.title(), purpose.wanted());
        let is_worksheet =
            matches!(&purpose, Purpose::Write(Ticket { output: Output::Export(Export::Worksheets(_)), .. }));
        let stem = if is_worksheet { "worksheet".into() } else { stem };
        let name = wanted.extension().map_or(String::new(), |extension| format!("{stem}.{extension}"));
        self.typed = folder.join(&name).display().to_string();
        if preferences.type_paths {
            self.asking = Some((purpose, Stage::Typing));
            return Ok(());
        }
        let (sender, receiver) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let started = Instant::now();
            let path = pollster::block_on(ask_system(title, wanted, &folder, name));
            let _ = sender.send((path, started.elapsed()));
            ctx.request_repaint();
        });
        self.asking = Some((purpose, Stage::System(receiver)));
        Ok(())
    }

    pub(super) fn poll(&mut self, queue: &mut Queue) {
        let Some((purpose, Stage::System(receiver))) = &self.asking else { return };
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => {}
            Ok((Some(chosen), _)) => {
                // The system's dialog has asked about replacing the very file that was chosen in it.
                let path = purpose.wanted().complete(chosen.clone());
                if path == chosen && purpose.wanted().extension().is_some() {
                    self.finish(path, queue);
                } else {
                    self.accept(path, queue);
                }
            }
            Ok((None, took)) if took > TOO_QUICK => self.asking = None,
            _ => self.enter(Stage::Typing),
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
                if choice == Some(0) && !self.typed.trim().is_empty() {
                    self.accept(purpose.wanted().complete(typed_path(&self.typed)), queue);
                } else if closed || choice == Some(1) {
                    self.asking = None;
                }
            }
            Some((_, Stage::ConfirmingReplacement(path))) => {
                let closed = modal(ctx, "Replace the file?", 420.0, |ui| {
                    let state = if path.is_dir() { "already holds such files" } else { "already exists" };
                    ui.label(format!("{} {state}.", path.display()));
                    choice = choices(ui, &["Replace", "Cancel"], true);
                });
                if choice == Some(0) {
                    self.finish(path.clone(), queue);
                } else if closed || choice.is_some() {
                    self.asking = None;
                }
            }
        }
    }

    /// Takes `path`, but first asks if that would replace something.
    fn accept(&mut self, path: PathBuf, queue: &mut Queue) {
        if self.asking.as_ref().is_some_and(|(purpose, _)| purpose.wanted().replaces(&path)) {
            self.enter(Stage::ConfirmingReplacement(path));
        } else {
            self.finish(path, queue);
        }
    }

    fn enter(&mut self, next: Stage) {
        if let Some((_, stage)) = &mut self.asking {
            *stage = next;
        }
    }

    fn finish(&mut self, path: PathBuf, queue: &mut Queue) {
        if let Some((purpose, _)) = self.asking.take() {
            queue.push(purpose.action(path));
        }
    }
}

/// A path as people type or paste it: perhaps in quotes, perhaps from `~`.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    let from_home = path.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
    from_home.or_else(|| std::path::absolute(path).ok()).unwrap_or_else(|| path.to_owned())
}

async fn ask_system(title: &str, wanted: Wanted, folder: &Path, name: String) -> Option<PathBuf> {
    let dialog = AsyncFileDialog::new().set_title(title).set_directory(folder);
    let filtered = |dialog: AsyncFileDialog, format: Format| dialog.add_filter(format.title(), format.extensions());
    let handle = match wanted {
        Wanted::SuiteFolder(_) | Wanted::ExistingFolder | Wanted::MarksFolder => dialog.pick_folder().await,
        // Formats are known by their content, so any file may be a pattern.
        Wanted::ExistingFile => dialog.pick_file().await,
        // The dialog does not say which filter was chosen, so there is one. A typed extension still counts.
        Wanted::BoardFile => filtered(dialog, Format::Ron).set_file_name(name).save_file().await,
        Wanted::NewFile(format) => filtered(dialog, format).set_file_name(name).save_file().await,
    };
    handle.map(|handle| handle.path().to_owned())
}
