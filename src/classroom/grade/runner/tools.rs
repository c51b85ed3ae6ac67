//! The JDK and the Python on the path. Each is asked once where it really is, since the path may hold only a launcher.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::classroom::grade::GradeError;
use crate::classroom::grade::sandbox::without_console;
use crate::format::decode;

const NO_JDK: &str = "Marking Java needs a JDK, and none is on the path. Install one: Temurin from adoptium.net, or on \
                      Debian and Ubuntu the package default-jdk";
const NO_PYTHON: &str = "Marking Python needs Python 3.9 or later, and none is on the path. Install it from python.org, \
                         or on Debian and Ubuntu the package python3";

const WHERE_IS_PYTHON: &str =
    "import sys; assert sys.version_info >= (3, 9); print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";

pub(super) struct Tool {
    pub(super) program: PathBuf,
    /// The folders that it needs to read.
    pub(super) homes: Vec<PathBuf>,
}

#[derive(Default)]
pub(in crate::classroom::grade) struct Tools {
    java: OnceLock<Option<Tool>>,
    python: OnceLock<Option<Tool>>,
}

impl Tools {
    /// Its `javac` lies beside the program.
    pub(super) fn java(&self) -> Result<&Tool, GradeError> {
        self.java.get_or_init(find_java).as_ref().ok_or_else(|| GradeError::Setup(NO_JDK.into()))
    }

    pub(super) fn python(&self) -> Result<&Tool, GradeError> {
        self.python.get_or_init(find_python).as_ref().ok_or_else(|| GradeError::Setup(NO_PYTHON.into()))
    }
}

fn printed_by(program: &str, arguments: &[&str]) -> Option<String> {
    let output = without_console(&mut Command::new(program)).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| decode(&[output.stdout, output.stderr].concat()).into_owned())
}

fn find_java() -> Option<Tool> {
    let settings = printed_by("javac", &["-J-XshowSettings:properties", "-J-XX:TieredStopAtLevel=1", "-version"])?;
    let runtime = PathBuf::from(settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?);
    // Java 8 keeps its runtime in a folder of the JDK.
    let home = if runtime.ends_with("jre") { runtime.parent()?.to_owned() } else { runtime };
    Some(Tool { program: home.join("bin").join("java"), homes: vec![home] })
}

fn find_python() -> Option<Tool> {
    let places = ["python3", "python", "py"]
        .into_iter()
        .find_map(|name| printed_by(name, &["-I", "-X", "utf8", "-c", WHERE_IS_PYTHON]))?;
    let mut paths = places.lines().map(PathBuf::from);
    Some(Tool { program: paths.next()?, homes: paths.take(2).collect() })
}
