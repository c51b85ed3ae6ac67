//! A student's own program, line by line: to be watched, and to find the lines that matter.

mod blame;
mod moments;
mod subject;
mod tracer;

pub(crate) use moments::{Access, Moment, Trace, TracedCell, TracedValue};
pub(super) use tracer::{Coverage, Tracer};
