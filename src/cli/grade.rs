//! `lifeboard grade`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::ProgressBar;

use super::marks::{failure_json, gradescope_failure, gradescope_json, marks_json, summary_of_class, to_text};
use super::output::{Failure, note, print, print_json};
use crate::classroom::{
    Assignment, Class, Convention, Grader, Hints, Marks, Verdict, check_nothing_is_lost, save_marks, unguarded,
};
use crate::format::OutputFolder;
use crate::model::Cancel;

const EXAMPLES: &str = "\
Examples:
  lifeboard grade GameOfLife.java
  lifeboard grade life.js --run 'node life.js'
  lifeboard grade --class submissions.zip -o marks";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A .java or .py file, or a folder or zip file with the program in it
    #[arg(required_unless_present = "class", conflicts_with = "class")]
    program: Option<PathBuf>,
    /// Mark all submissions in a folder or zip file, as Canvas, Moodle, Blackboard or Brightspace deliver them
    #[arg(long, value_name = "FOLDER_OR_ZIP", requires = "output")]
    class: Option<PathBuf>,
    /// The folder for marks.csv and the feedback pages, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace marks in that folder even if they have been edited, or are other students'
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// For any language: a command that reads rows of 0 and 1 and prints the next board. An n in curly brackets
    /// becomes a number of steps
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// A RON file with names, weights, the rule and the time limit, such as (max_score: 20, seconds: 2)
    #[arg(long, value_name = "FILE")]
    assignment: Option<PathBuf>,
    /// The edges that the program must have: dead, wrap, padded or none. Without it, its own count as right
    #[arg(long, value_name = "EDGES")]
    edges: Option<Convention>,
    /// How far to help with a fault: its name, its line, or a fix as well [default: line, or the assignment's]
    #[arg(long, value_name = "name|line|fix")]
    hints: Option<Hints>,
    /// Another seed gives other boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON
    #[arg(long, conflicts_with = "gradescope")]
    json: bool,
    /// Print Gradescope's results.json
    #[arg(long)]
    gradescope: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let class = match mark(arguments) {
        Ok(class) => class,
        Err(failure) => {
            // Without results, Gradescope tells the student only that the autograder failed.
            match &failure {
                Failure::Message(cause) if arguments.gradescope => print_json(&gradescope_failure(cause))?,
                Failure::Message(cause) if arguments.json && arguments.class.is_none() => {
                    print_json(&failure_json(cause))?;
                }
                _ => {}
            }
            return Err(failure);
        }
    };
    let printed = match (&arguments.class, &class[..]) {
        (None, [marks]) if arguments.json => print_json(&marks_json(marks)),
        (None, [marks]) if arguments.gradescope => print_json(&gradescope_json(marks)),
        (None, [marks]) => print(to_text(marks)),
        _ if arguments.json => print_json(&Vec::from_iter(class.iter().map(marks_json))),
        _ if arguments.gradescope => print_json(&Vec::from_iter(class.iter().map(gradescope_json))),
        _ => print(summary_of_class(&class)),
    };
    match printed {
        Ok(()) | Err(Failure::ClosedPipe) => {
            Ok(ExitCode::from(match (&arguments.class, class.first().map(Marks::verdict)) {
                (None, Some(Verdict::Wrong)) => 1,
                (None, Some(Verdict::NotTested)) => 2,
                _ => 0,
            }))
        }
        Err(failure) => Err(failure),
    }
}

/// Marks the program or the class, and writes the folder if one is named.
fn mark(arguments: &Arguments) -> Result<Vec<Marks>, Failure> {
    let mut assignment = Assignment::open(arguments.assignment.as_deref())?;
    assignment.edges = arguments.edges.or(assignment.edges);
    let (parts, hints) = (assignment.parts(), assignment.hints(arguments.hints));
    let cancel = Cancel::default();
    // Ctrl+C does not reach the programs that we run, so we must live to end them.
    let on_interrupt = cancel.clone();
    ctrlc::set_handler(move || on_interrupt.raise()).map_err(Failure::new)?;
    let origin = arguments.class.clone().or(arguments.program.clone()).unwrap_or_default();
    let mut grader = Grader::new(assignment, arguments.run.clone(), arguments.seed, origin.clone(), cancel.clone());
    if arguments.gradescope {
        grader = grader.official()?;
    }
    let class = if arguments.class.is_some() { Class::open(&origin, &cancel)? } else { Class::of_one(&origin)? };
    // The folder is tried before the marking, which may take minutes, and again after it.
    let check_folder = || match &arguments.output {
        Some(folder) if arguments.overwrite => OutputFolder::open(folder).map(drop),
        Some(folder) => {
            check_nothing_is_lost(&Vec::from_iter(class.submissions.iter().map(|one| &one.student)), folder)
        }
        None => Ok(()),
    };
    check_folder()?;
    let mut bar = ProgressBar::hidden();
    if let Some(layout) = &class.layout {
        note(layout);
        if let Some(warning) = unguarded() {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        bar = ProgressBar::new(class.submissions.len() as u64);
    }
    let marks = grader.mark(&class, || bar.inc(1)).and_then(|marks| {
        let is_sought = hints > Hints::Name && marks.iter().any(Marks::may_be_mended);
        if let (None, [only], true) = (&class.layout, &marks[..], is_sought && io::stderr().is_terminal()) {
            note(format_args!(
                "it is {}; now searching for the line, which Ctrl+C or --hints name leaves out",
                only.total()
            ));
        }
        bar.set_position(0);
        match grader.all_with_hints(&class, &marks, hints, || bar.inc(1)) {
            Err(_) if cancel.check().is_err() && arguments.output.is_none() => Ok(marks),
            hinted => hinted,
        }
    });
    bar.finish_and_clear();
    let marks = marks?;
    check_folder()?;
    if let Some(folder) = &arguments.output {
        save_marks(&marks, &parts, folder, &cancel)?;
        note(format_args!("wrote marks.csv and the feedback in {}", folder.display()));
    }
    Ok(marks)
}
