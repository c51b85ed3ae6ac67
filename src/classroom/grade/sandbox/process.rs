//! Starting a program, watching it, and ending it with all that it started.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempDir};

use super::confinement::Confinement;
use super::guard;
use crate::classroom::grade::GradeError;
use crate::format::decode;
use crate::model::Cancel;

const MAX_OUTPUT: u64 = 16 << 20;

pub(in crate::classroom::grade) struct Sandbox {
    folder: TempDir,
    /// Where the tools are that a program needs, besides the system's own folders.
    readable: Vec<PathBuf>,
    private: Vec<PathBuf>,
    /// The user as whom programs run, if it is not ours.
    #[cfg_attr(not(unix), allow(dead_code))]
    account: Option<u32>,
    cancel: Cancel,
}

pub(in crate::classroom::grade) enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

pub(in crate::classroom::grade) struct Finished {
    pub(in crate::classroom::grade) ending: Ending,
    pub(in crate::classroom::grade) out: String,
    pub(in crate::classroom::grade) errors: String,
}

impl Sandbox {
    pub(in crate::classroom::grade) fn new(private: &Path, account: Option<u32>, cancel: Cancel) -> io::Result<Self> {
        let temporary = std::env::temp_dir();
        let private = [private, &temporary].into_iter().filter_map(|path| path.canonicalize().ok()).collect();
        let folder = tempfile::Builder::new().prefix("lifeboard-run-").tempdir()?;
        let sandbox = Self { folder, readable: Vec::new(), private, account, cancel };
        sandbox.hand_over(sandbox.folder())?;
        Ok(sandbox)
    }

    /// Gives `path`, and the folders that lead to it, to the user who runs the programs.
    fn hand_over(&self, path: &Path) -> io::Result<()> {
        #[cfg(unix)]
        for owned in path.ancestors().take_while(|path| self.account.is_some() && path.starts_with(self.folder())) {
            std::os::unix::fs::lchown(owned, self.account, self.account)?;
        }
        Ok(())
    }

    pub(in crate::classroom::grade) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(in crate::classroom::grade) fn let_read(&mut self, folders: impl IntoIterator<Item = PathBuf>) {
        self.readable.extend(folders);
    }

    /// Only before any of the submission's code has run, since that could leave links in the folder.
    pub(in crate::classroom::grade) fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
        let path = self.folder().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder()))?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        options.write(true).create(true).truncate(true).open(&path)?.write_all(bytes)?;
        self.hand_over(&path)
    }

    /// Of our environment the program gets nothing. It has the variables that are set on `command`.
    pub(in crate::classroom::grade) fn run(
        &self,
        mut command: Command,
        input: &str,
        time: Duration,
    ) -> Result<Finished, GradeError> {
        let own: Vec<_> =
            command.get_envs().filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned()))).collect();
        command.env_clear().envs(own).env("LANG", "C.UTF-8").current_dir(self.folder());
        command.envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, self.folder())));
        // Windows programs cannot start without it.
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        #[cfg(unix)]
        {
            use std::os::unix::process::CommandExt;
            command.process_group(0);
            if let Some(account) = self.account {
                command.uid(account).gid(account);
            }
        }
        without_console(&mut command);

        // Files and not pipes, so that nothing waits for a child that keeps them open.
        let new_file = || NamedTempFile::new_in(self.folder());
        let (Ok(mut given), Ok(out), Ok(errors)) = (new_file(), new_file(), new_file()) else {
            let errors = "the program removed or locked its own folder".to_owned();
            return Ok(Finished { ending: Ending::Exited(ExitStatus::default()), out: String::new(), errors });
        };
        given.write_all(input.as_bytes())?;
        command.stdin(given.reopen()?).stdout(out.reopen()?).stderr(errors.reopen()?);
        let confinement =
            Confinement { writable: self.folder(), readable: &self.readable, private: &self.private, time };
        let ending = guard::run(command, &confinement, |child| {
            let ending = self.watch(child, time, [out.as_file(), errors.as_file()]);
            end(child);
            ending
        })?;
        self.cancel.check()?;
        Ok(Finished { ending, out: text_of(out.as_file())?, errors: text_of(errors.as_file())? })
    }

    fn watch(&self, child: &mut Child, time: Duration, outputs: [&File; 2]) -> io::Result<Ending> {
        let started = Instant::now();
        loop {
            let status = child.try_wait()?;
            if outputs[0].metadata()?.len() + outputs[1].metadata()?.len() > MAX_OUTPUT {
                return Ok(Ending::TooMuchOutput);
            }
            if let Some(status) = status {
                return Ok(Ending::Exited(status));
            }
            if started.elapsed() > time || self.cancel.check().is_err() {
                return Ok(Ending::OutOfTime);
            }
            std::thread::sleep(Duration::from_millis(3));
        }
    }
}

/// On Windows, each program that our window starts would otherwise open a console of its own.
pub(in crate::classroom::grade) fn without_console(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    }
    command
}

/// Each of these fails if there is nothing left to end.
fn end(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    #[cfg(windows)]
    if matches!(child.try_wait(), Ok(None)) {
        let _ =
            without_console(&mut Command::new("taskkill")).args(["/F", "/T", "/PID", &child.id().to_string()]).output();
    }
    let _ = child.kill();
    let _ = child.wait();
}

fn text_of(mut file: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(decode(&bytes).into_owned())
}
