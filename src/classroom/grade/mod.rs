//! Running a student's program on boards of our own choosing, and marking it part by part.

mod assignment;
mod convention;
mod discovery;
mod error;
mod feedback;
mod grader;
mod hand_in;
mod harness;
mod hints;
mod judge;
mod marks;
mod naming;
mod own_run;
mod part;
mod printable;
mod question;
mod repair;
mod runner;
mod sandbox;
mod source;
mod trace;

pub(crate) use assignment::Assignment;
pub(crate) use convention::Convention;
pub(crate) use error::GradeError;
pub(crate) use feedback::{MARKS_FILE, check_nothing_is_lost, save_marks};
pub(crate) use grader::Grader;
pub(crate) use hand_in::{Class, Student, Submission, TextKind};
pub(crate) use hints::{Hints, Pointer, Repair};
pub(crate) use marks::{Evidence, Marks, PartMark, PartOutcome, Verdict, commonest_mistakes, points};
pub(crate) use own_run::OwnRun;
pub(crate) use part::Part;
pub(crate) use sandbox::unguarded;
pub(crate) use source::{Colour, Source};
pub(crate) use trace::{Access, Moment, Trace, TracedCell, TracedValue};
