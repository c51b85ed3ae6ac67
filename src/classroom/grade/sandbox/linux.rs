//! Confining a program with Landlock and resource limits.
//!
//! Landlock binds a thread and all that it starts, for good. So a keeper thread gives up only the right to signal
//! outsiders, and a second thread within it gives up the rest and starts the program. The program then cannot reach the
//! keeper, and the keeper reaches exactly the program's descendants, however they have detached themselves.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use rustix::process::{Pid, Resource, Rlimit, Signal, geteuid, getppid, kill_process, prlimit, test_kill_process};

use super::confinement::{Confinement, Usage};

const MAX_MEMORY: u64 = 1 << 30;
const MAX_FILE: u64 = 64 << 20;

/// Seconds of processor time, which end a program even if Lifeboard itself is killed.
const MAX_PROCESSOR: u64 = 6_000;

/// The unit of the times in /proc.
const TICK: Duration = Duration::from_millis(10);

const NEWEST: ABI = ABI::V10;
const SYSTEM: [&str; 11] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc",
    "/sys",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

/// The beginnings of the names in /etc that compilers and interpreters need.
const SETTINGS: [&str; 9] =
    ["ld.so", "java", "python", "alternatives", "localtime", "passwd", "fonts", "nsswitch", "ssl/openssl"];

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

fn guards_files() -> bool {
    strict().handle_access(AccessFs::from_all(ABI::V3)).is_ok()
}

/// The user as whom a submission must run so that it cannot write its own results. With Landlock, ours will do.
pub(in crate::classroom::grade) fn account_for_official_marks() -> Result<Option<u32>, &'static str> {
    const NOBODY: u32 = 65_534;
    match (guards_files(), geteuid().is_root()) {
        (true, _) => Ok(None),
        (false, true) => Ok(Some(NOBODY)),
        (false, false) => {
            Err("this Linux has no Landlock, so a submission could write its own results. Run Lifeboard as \
                               root, and it runs the submission as another user")
        }
    }
}

/// What a submission could do here, for whoever is about to run a class.
pub(crate) fn unguarded() -> Option<&'static str> {
    if !guards_files() {
        Some(
            "This Linux has no Landlock, or an old one, so a submission may be able to read and change your files and use \
             the network. Mark a class on Linux 6.12 or later, or in an account that holds nothing else.",
        )
    } else if strict().scope(Scope::Signal).is_err() {
        Some("Before Linux 6.12, a submission can stop your other programs, and before 6.7 it can open connections.")
    } else {
        None
    }
}

/// Landlock needs no other program.
pub(super) fn wrapped(command: Command, _: &Confinement) -> Command {
    command
}

/// Starts `command` within `confinement`, and has `watch` see it to its end with a measure of what it takes.
pub(super) fn run<T: Send>(
    mut command: Command,
    confinement: &Confinement,
    watch: impl FnOnce(&mut Child, &dyn Fn() -> Option<Usage>) -> io::Result<T> + Send,
) -> io::Result<T> {
    on_own_thread(|| {
        let is_keeper = become_keeper();
        let mut child = on_own_thread(|| {
            confine(confinement).map_err(io::Error::other)?;
            command.spawn()
        })?;
        limit(&child);
        let group = child.id();
        let outcome = watch(&mut child, &|| Some(usage(group, is_keeper)));
        if is_keeper {
            end_descendants();
        }
        outcome
    })
}

fn on_own_thread<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    thread::scope(|scope| {
        thread::Builder::new()
            .spawn_scoped(scope, work)?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Says whether this thread can now signal nothing but what it starts. That is put to the test, since much rests on it.
fn become_keeper() -> bool {
    // Every layer forbids moving a file to another folder, unless it allows that in so many words.
    let rules = strict().scope(Scope::Signal).and_then(|rules| rules.handle_access(AccessFs::Refer)?.create());
    let restricted =
        rules.and_then(|rules| rules.add_rules(path_beneath_rules(["/"], AccessFs::Refer))?.restrict_self());
    restricted.is_ok() && test_kill_process(getppid().unwrap_or(Pid::INIT)).is_err()
}

fn confine(confinement: &Confinement) -> Result<(), RulesetError> {
    let is_setting =
        |path: &PathBuf| SETTINGS.iter().any(|name| path.to_string_lossy().starts_with(&format!("/etc/{name}")));
    let settings = ["/etc", "/etc/ssl"].into_iter().flat_map(|folder| entries(Path::new(folder))).filter(is_setting);
    let roots = SYSTEM.into_iter().map(PathBuf::from).chain(settings).chain(confinement.readable.iter().cloned());
    let readable =
        roots.filter_map(|root| root.canonicalize().ok()).flat_map(|root| apart_from(root, &confinement.private));
    let own = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules([&confinement.writable, Path::new("/dev/null")], own))?
        .restrict_self()?;
    Ok(())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The largest parts of `root` that hold nothing `private`.
fn apart_from(root: PathBuf, private: &[PathBuf]) -> Vec<PathBuf> {
    if private.contains(&root) {
        Vec::new()
    } else if private.iter().any(|path| path.starts_with(&root)) {
        entries(&root).filter(|path| !path.is_symlink()).flat_map(|path| apart_from(path, private)).collect()
    } else {
        vec![root]
    }
}

/// An interpreter is still starting when these arrive. They fail only if it has ended, or has lower limits already.
fn limit(child: &Child) {
    for (resource, most) in
        [(Resource::Data, MAX_MEMORY), (Resource::Fsize, MAX_FILE), (Resource::Core, 0), (Resource::Cpu, MAX_PROCESSOR)]
    {
        let _ = prlimit(Some(Pid::from_child(child)), resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
}

/// Of the processes in `group`, and of those that have left it if this thread can tell them.
fn usage(group: u32, is_keeper: bool) -> Usage {
    let of = |folder: PathBuf| {
        let id: i32 = folder.file_name()?.to_str()?.parse().ok().filter(|&id| id != std::process::id() as i32)?;
        if is_keeper {
            test_kill_process(Pid::from_raw(id)?).ok()?;
        }
        // proc_pid_stat(5) numbers the fields. Those after the name begin with the third.
        let stat = fs::read_to_string(folder.join("stat")).ok()?;
        let fields: Vec<u64> = stat.rsplit_once(") ")?.1.split(' ').map(|field| field.parse().unwrap_or(0)).collect();
        let [_, _, its_group, _, _, _, _, _, _, _, _, a, b, c, d, _, _, threads, ..] = fields[..] else { return None };
        (is_keeper || its_group == u64::from(group)).then_some((a + b + c + d, threads))
    };
    entries(Path::new("/proc")).filter_map(of).fold(Usage::default(), |sum, (ticks, threads)| Usage {
        processor: sum.processor + TICK * u32::try_from(ticks).unwrap_or(u32::MAX),
        threads: sum.threads + threads,
    })
}

/// For a keeper only. It goes round again while there are any, since they may be starting others.
fn end_descendants() {
    let end = |folder: PathBuf| {
        let id: u32 = folder.file_name()?.to_str()?.parse().ok().filter(|&id| id != std::process::id())?;
        // Landlock sets this on all that it binds.
        let status = fs::read_to_string(folder.join("status")).ok().filter(|text| text.contains("NoNewPrivs:\t1"))?;
        kill_process(Pid::from_raw(id.try_into().ok()?)?, Signal::KILL).ok()?;
        // One that has ended and waits to be collected is no reason to go round again.
        (!status.contains("State:\tZ")).then_some(())
    };
    for _ in 0..1_000 {
        if entries(Path::new("/proc")).filter_map(end).count() == 0 {
            return;
        }
    }
}
