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
pub(crate) use diagnosis::{Suspect, title_of};
pub(crate) use explain::{explain_cell, require_life_like};
pub(crate) use grade::{
    Access, Assignment, Class, Colour, Convention, Evidence, GradeError, Grader, Hints, MARKS_FILE, Marks, Moment,
    OwnRun, Part, PartMark, Pointer, Source, Submission, TextKind, Trace, TracedCell, TracedValue, Verdict,
    check_nothing_is_lost, commonest_mistakes, points, save_marks, unguarded,
};
pub(crate) use suite::{Suite, SuiteKind, SuiteOptions};
pub(crate) use teaching::{
    Aid, Element, Language, Lesson, ListedLine, MAX_COPIES, Watch, WatchedArray, Worksheets, lessons, puzzle,
};
