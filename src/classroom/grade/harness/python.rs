//! Starting the Python harness, and compiling a submission in it.

use std::path::PathBuf;

use super::loading::Compiled;
use super::process::{Harness, Launch};
use super::tools::Tool;
use crate::classroom::grade::GradeError;
use crate::classroom::grade::question::Stop;
use crate::classroom::grade::sandbox::Sandbox;
use crate::classroom::grade::source::{CompileError, Source};

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../../assets/harness/python/", $name)))),*] };
}

const HARNESS: [(&str, &str); 7] =
    sources!["data.py", "harness.py", "loader.py", "members.py", "probe.py", "stand_in.py", "tracer.py"];

/// `environments` are the project's own virtual ones. Their packages are used, and their programs are not.
pub(super) fn start(
    python: &Tool,
    environments: &[PathBuf],
    within: String,
    mut sandbox: Sandbox,
) -> Result<Harness, GradeError> {
    let layouts = [format!("lib/python3.{}/site-packages", python.version), "Lib/site-packages".into()];
    let own = environments.iter().flat_map(|root| layouts.iter().map(move |layout| root.join(layout)));
    // A link could lead to anybody's files.
    let own: Vec<PathBuf> = own.filter(|folder| folder.canonicalize().is_ok_and(|real| real == *folder)).collect();
    sandbox.let_read(python.homes.iter().chain(&own).cloned());
    for (name, text) in HARNESS {
        sandbox.write(format!("harness/{name}"), text.as_bytes())?;
    }
    let folders = own.iter().chain(python.homes.iter().skip(2)).map(|folder| folder.display().to_string()).collect();
    let arguments = ["-S", "-B", "-X", "utf8"]
        .map(Into::into)
        .into_iter()
        .chain([sandbox.folder().join("harness/harness.py").into()])
        .collect();
    Ok(Harness::new(sandbox, Launch { program: python.program.clone().into(), arguments, within, folders }))
}

pub(super) fn compile(harness: &mut Harness, given: &[Source]) -> Result<Result<Compiled, Stop>, GradeError> {
    let errors =
        harness.compile::<Vec<CompileError>>(given.iter().map(|source| (source.path.clone(), None)).collect())?;
    Ok(errors.map(|errors| {
        let mut compiled = Compiled { sources: Vec::new(), broken: Vec::new(), shows_locals: true };
        for (index, source) in given.iter().enumerate() {
            match errors.iter().find(|error| error.source == index) {
                Some(error) => compiled.broken.push((source.path.clone(), error.clone(), false)),
                None => compiled.sources.push(source.clone()),
            }
        }
        compiled
    }))
}
