//! The JDK and the Python that the user would run a program with.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs};

use super::java::{self, Classes};
use crate::classroom::grade::GradeError;
use crate::classroom::grade::sandbox::without_console;
use crate::format::decode;

const NO_JDK: &str = "Marking Java needs a JDK, and none is in JAVA_HOME or on the path. Install one: Temurin from \
                      adoptium.net, or on Debian and Ubuntu the package default-jdk";
const NO_PYTHON: &str = "Marking Python needs Python 3.9 or later, and none is on the path. Install it from python.org, \
                         or on Debian and Ubuntu the package python3";

/// The folder that it runs in comes first in its path, and is left out before anything could be imported from there.
const WHERE_IS_PYTHON: &str = "import sys; assert sys.version_info >= (3, 9); \
    print(sys.version_info[1], sys.executable, sys.prefix, sys.base_prefix, *filter(None, sys.path), sep='\\n')";

pub(super) struct Tool {
    pub(super) program: PathBuf,
    /// Java's, or Python's after the 3.
    pub(super) version: u32,
    /// The folders that it needs to read. For Python, those after the first two hold its packages.
    pub(super) homes: Vec<PathBuf>,
}

#[derive(Default)]
pub(in crate::classroom::grade) struct Tools {
    java: OnceLock<Result<(Tool, Classes), String>>,
    python: OnceLock<Option<Tool>>,
}

impl Tools {
    /// With the harness, compiled.
    pub(super) fn java(&self) -> Result<&(Tool, Classes), GradeError> {
        let prepare = || {
            let jdk = find_jdk().ok_or(NO_JDK)?;
            let classes = java::harness_classes(&jdk).map_err(|error| format!("the JDK could not be used: {error}"))?;
            Ok((jdk, classes))
        };
        self.java.get_or_init(prepare).as_ref().map_err(|cause| GradeError::Setup(cause.clone()))
    }

    pub(super) fn python(&self) -> Result<&Tool, GradeError> {
        self.python.get_or_init(find_python).as_ref().ok_or_else(|| GradeError::Setup(NO_PYTHON.into()))
    }

    /// The folder of each program that `command` may name, with those that it needs to read.
    pub(in crate::classroom::grade) fn named_in(&self, command: &str) -> Vec<(PathBuf, Vec<PathBuf>)> {
        let jdk = command.contains("java").then(find_jdk).flatten();
        let python = command.contains("python").then(|| self.python().ok()).flatten();
        jdk.iter()
            .chain(python)
            .filter_map(|tool| Some((tool.program.parent()?.to_owned(), tool.homes.clone())))
            .collect()
    }
}

fn printed_by(program: &Path, arguments: &[&str]) -> Option<String> {
    let output = without_console(&mut Command::new(program)).args(arguments).stdin(Stdio::null()).output().ok()?;
    let printed = if output.stdout.is_empty() { output.stderr } else { output.stdout };
    output.status.success().then(|| decode(&printed).into_owned())
}

/// In JAVA_HOME, on the path, behind a launcher on the path, or where IntelliJ puts the ones that it downloads.
fn find_jdk() -> Option<Tool> {
    let on_path = |folder: PathBuf| {
        let javac = folder.join("javac").with_extension(env::consts::EXE_EXTENSION).canonicalize().ok()?;
        Some(javac.parent()?.parent()?.to_owned())
    };
    let launched = || {
        let settings = printed_by(Path::new("javac"), &["-J-XshowSettings:properties", "-version"])?;
        let runtime = Path::new(settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?);
        // Java 8 keeps its runtime in a folder of the JDK.
        jdk_in(runtime).or_else(|| jdk_in(runtime.parent()?))
    };
    let downloaded = || {
        let homes = fs::read_dir(dirs::home_dir()?.join(".jdks")).ok()?.flatten();
        homes.filter_map(|home| jdk_in(&home.path())).max_by_key(|jdk| jdk.version)
    };
    let named = env::var_os("JAVA_HOME").and_then(|home| jdk_in(Path::new(&home)));
    let first = || jdk_in(&env::split_paths(&env::var_os("PATH")?).find_map(on_path)?);
    named.or_else(first).or_else(launched).or_else(downloaded)
}

fn jdk_in(home: &Path) -> Option<Tool> {
    let release = fs::read_to_string(home.join("release")).ok()?;
    let version = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=\""))?.trim_start_matches("1.");
    let version = version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    let program = home.join("bin").join("java");
    let has_javac = program.with_file_name("javac").with_extension(env::consts::EXE_EXTENSION).exists();
    has_javac.then(|| Tool { program, version, homes: vec![home.to_owned()] })
}

fn find_python() -> Option<Tool> {
    let places = ["python3", "python", "py"]
        .into_iter()
        .find_map(|name| printed_by(Path::new(name), &["-X", "utf8", "-c", WHERE_IS_PYTHON]))?;
    let mut lines = places.lines();
    let (version, program) = (lines.next()?.parse().ok()?, lines.next()?.into());
    Some(Tool { program, version, homes: lines.map(PathBuf::from).collect() })
}
