//! For students and teachers: teaching the algorithm, checking and marking programs, and writing test suites.

mod check;
mod diagnosis;
mod explain;
mod grade;
mod suite;
mod teaching;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use check::{CheckError, Checker, Fault, ProgramOutput, Report, StartChoice};
pub(crate) use diagnosis::Suspect;
pub(crate) use explain::{explain_cell, require_life_like};
pub(crate) use grade::{
    Assignment, Class, Convention, Evidence, GradeError, Grader, MARKS_FILE, Marks, Part, PartMark, Submission,
    Verdict, check_nothing_is_lost, commonest_mistakes, points, save_marks, unguarded,
};
pub(crate) use suite::{Suite, SuiteKind, SuiteOptions};
pub(crate) use teaching::{
    Aid, Element, Language, Lesson, ListedLine, MAX_COPIES, Watch, WatchedArray, Worksheets, lessons, puzzle,
};
