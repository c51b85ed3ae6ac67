//! A program in any language, which reads a board and prints a later one.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Answers, Ask, Cells, Obstacle, Question, Stop, Tools};
use crate::classroom::grade::hand_in::HandedFile;
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::sandbox::{Ending, Sandbox};
use crate::classroom::grade::{Assignment, GradeError, Part};
use crate::classroom::transcript::Transcript;
use crate::model::Cancel;

const STEPS: &str = "{n}";

pub(super) struct Commanded<'a> {
    command: &'a str,
    assignment: &'a Assignment,
    sandbox: Sandbox,
    path: OsString,
}

impl<'a> Commanded<'a> {
    pub(super) fn prepare(
        files: &[HandedFile],
        command: &'a str,
        assignment: &'a Assignment,
        tools: &Tools,
        mut sandbox: Sandbox,
    ) -> Result<Self, GradeError> {
        for file in files {
            // A name that this system cannot have costs only its own file, which the command will then miss.
            let _ = sandbox.write(&file.name, &file.bytes);
        }
        // A launcher on the path would need files of the user's, so the real programs come first.
        let java = command.contains("java").then(|| tools.java().ok());
        let python = command.contains("python").then(|| tools.python().ok());
        let mut folders: Vec<PathBuf> = Vec::new();
        for tool in [java, python].into_iter().flatten().flatten() {
            folders.extend(tool.program.parent().map(Path::to_owned));
            sandbox.let_read(tool.homes.clone());
        }
        folders
            .extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(|folder| folder.is_absolute()));
        sandbox.let_read(
            folders.iter().flat_map(|bin| [bin.clone(), bin.with_file_name("lib"), bin.with_file_name("libexec")]),
        );
        let path = env::join_paths(folders).map_err(|error| GradeError::Setup(error.to_string()))?;
        Ok(Self { command, assignment, sandbox, path })
    }

    pub(super) fn obstacle(&self, part: Part) -> Option<Obstacle> {
        let reason = match part.skill {
            _ if self.assignment.is_in_second_class(part) => "a command shows no constructors, counts or torus",
            Skill::Constructors | Skill::Neighbors => "a command shows no constructors, counts or torus",
            Skill::Evolution if !self.command.contains(STEPS) => "the command has no {n} for a number of steps",
            Skill::OneStep | Skill::Evolution => return None,
        };
        Some(Obstacle::NotOfThisKind(reason.into()))
    }

    pub(super) fn ask(&self, questions: &[Question]) -> Result<Answers, GradeError> {
        let mut answers = Answers::default();
        for question in questions {
            let steps = if let Ask::Evolve(steps) = question.ask { steps } else { 1 };
            let mut command = in_shell(&self.command.replace(STEPS, &steps.to_string()));
            command.env("PATH", &self.path);
            let input = format!("{}\n", question.start.to_string().trim_end());
            let finished = self.sandbox.run(command, &input, self.assignment.time_limit())?;
            if !matches!(finished.ending, Ending::Exited(status) if status.success()) {
                answers.stop = Some(Stop::of(&finished));
                break;
            }
            answers.boards.push(last_board(&finished.out, question, steps));
        }
        Ok(answers)
    }
}

#[cfg(not(windows))]
fn in_shell(line: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", line]);
    shell
}

/// `cmd` does not understand the usual escapes. With /S it takes what is between the outermost quotes as it stands.
#[cfg(windows)]
fn in_shell(line: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{line}\""));
    shell
}

/// It is read as `check` reads it, in any marks and among any chatter.
fn last_board(printed: &str, question: &Question, steps: u64) -> Cells {
    let mut end = question.start.clone();
    end.evolution(steps);
    let (transcript, cancel) = (Transcript::new(printed).ok()?, Cancel::default());
    let known = [question.start.grid().clone(), end.grid().clone()];
    let of_size = |size| transcript.boards(size, &known, &cancel).into_iter().next();
    let boards = of_size(known[0].size()).or_else(|| of_size(transcript.likely_size(&cancel)?))?;
    let board = boards.printed.last().filter(|_| boards.unreadable_from.is_none())?.world.board().cloned()?;
    Some(board.board().into_iter().map(|row| row.into_iter().map(i64::from).collect()).collect())
}
