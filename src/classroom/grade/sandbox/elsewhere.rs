//! Systems other than Linux. macOS confines a program with `sandbox-exec`, and the rest do not confine it.

use std::io;
use std::process::{Child, Command};

use super::confinement::{Confinement, Usage};

/// What a submission could do here, for whoever is about to run a class.
pub(crate) fn unguarded() -> Option<&'static str> {
    if cfg!(target_os = "macos") {
        return Some("On macOS a submission can stop your other programs and fill the memory.");
    }
    Some(
        "On this system a submission can read and change your files, use the network and fill the memory. Mark a class \
         on Linux, or in an account that holds nothing else.",
    )
}

/// Gradescope runs on Linux, so here its results are only a trial.
pub(in crate::classroom::grade) fn account_for_official_marks() -> Result<Option<u32>, &'static str> {
    Ok(None)
}

/// The paths are passed as parameters, so nothing in them is read as part of the profile. A later rule overrides.
pub(super) fn wrapped(command: Command, confinement: &Confinement) -> Command {
    if !cfg!(target_os = "macos") {
        return command;
    }
    let mut outer = Command::new("/usr/bin/sandbox-exec");
    let mut profile = "(version 1)(allow default)(deny network*)(deny file-write*)".to_owned();
    let hidden = confinement.private.iter().cloned().chain(dirs::home_dir()).map(|path| ("deny file-read-data", path));
    let readable = confinement.readable.iter().map(|path| ("allow file-read-data", path.clone()));
    let own = [confinement.writable.clone(), "/dev/null".into()].map(|path| ("allow file-read-data file-write*", path));
    for (number, (rule, path)) in hidden.chain(readable).chain(own).enumerate() {
        let mut parameter = std::ffi::OsString::from(format!("P{number}="));
        parameter.push(path.canonicalize().unwrap_or(path));
        outer.arg("-D").arg(parameter);
        profile += &format!("({rule} (subpath (param \"P{number}\")))");
    }
    outer.args(["-p", &profile]).arg(command.get_program()).args(command.get_args());
    outer.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    outer
}

/// There is no measure of what a program takes.
pub(super) fn run<T>(
    mut command: Command,
    _: &Confinement,
    watch: impl FnOnce(&mut Child, &dyn Fn() -> Option<Usage>) -> io::Result<T>,
) -> io::Result<T> {
    watch(&mut command.spawn()?, &|| None)
}
