//! A scratch folder, and talking to a program that runs in it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::confinement::Confinement;
use super::guard;
use super::keeper::{Ending, Keeper, without_console};
use crate::classroom::grade::GradeError;
use crate::classroom::grade::question::TOO_MUCH_OUTPUT;
use crate::format::decode;
use crate::model::Cancel;

const MAX_OUTPUT: usize = 16 << 20;
const MAX_LINE: u64 = 64 << 20;

pub(in crate::classroom::grade) struct Sandbox {
    folder: TempDir,
    confinement: Confinement,
    /// The user as whom programs run, if it is not ours.
    #[cfg_attr(not(unix), allow(dead_code))]
    account: Option<u32>,
    cancel: Cancel,
}

/// It is ended when this is dropped.
pub(in crate::classroom::grade) struct Running {
    keeper: Keeper,
    input: Option<PipeWriter>,
    /// Each with whether it came on standard error.
    lines: Receiver<(bool, Vec<u8>)>,
    cancel: Cancel,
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
        let confinement = Confinement { writable: folder.path().to_owned(), readable: Vec::new(), private };
        let sandbox = Self { folder, confinement, account, cancel };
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
        self.confinement.readable.extend(folders);
    }

    /// Only before any of the submission's code has run, since that could leave links in the folder. A name that this
    /// system cannot have costs only its own file, but a full disk is our error.
    pub(in crate::classroom::grade) fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
        use io::ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
        let path = self.folder().join(name);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        let made = fs::create_dir_all(path.parent().unwrap_or(self.folder()))
            .and_then(|()| options.write(true).create(true).truncate(true).open(&path));
        match made {
            Err(error)
                if [AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory]
                    .contains(&error.kind()) =>
            {
                Ok(())
            }
            made => made?.write_all(bytes).and_then(|()| self.hand_over(&path)),
        }
    }

    /// Runs `command` in the folder `within`. Of our environment it gets nothing: it has the variables that are set on it.
    pub(in crate::classroom::grade) fn start(&self, command: Command, within: &str) -> Result<Running, GradeError> {
        let mut command = guard::wrapped(command, &self.confinement);
        let own: Vec<_> =
            command.get_envs().filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned()))).collect();
        command.env_clear().envs(own).env("LANG", "C.UTF-8").current_dir(self.folder().join(within));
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
        let ((given, input), (out, printed), (errors, complaints)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        without_console(&mut command).stdin(given).stdout(printed).stderr(complaints);
        // Threads read the pipes, so that nothing waits for a child that keeps them open.
        let (sender, lines) = mpsc::sync_channel(64);
        for (is_error, pipe) in [(false, out), (true, errors)] {
            let (sender, mut pipe) = (sender.clone(), BufReader::new(pipe));
            thread::Builder::new().spawn(move || {
                let mut line = Vec::new();
                while pipe.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                    && sender.send((is_error, std::mem::take(&mut line))).is_ok()
                {}
            })?;
        }
        let keeper = Keeper::start(command, self.confinement.clone(), self.cancel.clone())?;
        Ok(Running { keeper, input: Some(input), lines, cancel: self.cancel.clone() })
    }

    /// `time` is processor time.
    pub(in crate::classroom::grade) fn run(
        &self,
        command: Command,
        input: &str,
        time: Duration,
    ) -> Result<Finished, GradeError> {
        let mut running = self.start(command, "")?;
        running.tell(input, time);
        running.input = None;
        Ok(running.listen(None)?.err().unwrap_or(Finished {
            ending: Ending::Dismissed,
            out: String::new(),
            errors: String::new(),
        }))
    }
}

impl Running {
    /// Gives it so much more processor time. If it has ended, listening will say how.
    pub(in crate::classroom::grade) fn tell(&mut self, text: &str, time: Duration) {
        self.keeper.allow(Some(time));
        if let Some(input) = &mut self.input {
            let _ = input.write_all(text.as_bytes());
        }
    }

    pub(in crate::classroom::grade) fn processor_time(&self) -> Duration {
        self.keeper.processor_time()
    }

    /// The rest of the next line that begins with `token`, or else how the program ended.
    pub(in crate::classroom::grade) fn listen(
        &mut self,
        token: Option<&str>,
    ) -> Result<Result<Vec<u8>, Finished>, GradeError> {
        let mut printed = [Vec::new(), Vec::new()];
        let mut was_done = false;
        while printed[0].len() + printed[1].len() <= MAX_OUTPUT {
            match self.lines.recv_timeout(Duration::from_millis(200)) {
                Ok((is_error, line)) => match token.and_then(|token| line.strip_prefix(token.as_bytes())) {
                    Some(reply) => {
                        self.keeper.allow(None);
                        return Ok(Ok(reply.to_vec()));
                    }
                    None => printed[usize::from(is_error)].extend(line),
                },
                Err(RecvTimeoutError::Timeout) if !was_done => was_done = self.keeper.is_done(),
                Err(_) => break,
            }
        }
        let is_flooded = printed[0].len() + printed[1].len() > MAX_OUTPUT;
        if is_flooded {
            self.keeper.dismiss();
        }
        let ending = self.keeper.wait()?;
        self.cancel.check()?;
        let [out, errors] = printed.map(|bytes| decode(&bytes).into_owned());
        Ok(Err(Finished { ending: if is_flooded { Ending::OverLimit(TOO_MUCH_OUTPUT) } else { ending }, out, errors }))
    }
}
