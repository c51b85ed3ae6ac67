//! What a harness is asked to record of a run, and what it gives back.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Path;

/// Which part of each list of rows is shown. Nothing is recorded while the program works outside that part.
#[derive(Clone, Debug, Serialize)]
pub(in crate::classroom::grade) struct TraceView {
    pub(in crate::classroom::grade) top: usize,
    pub(in crate::classroom::grade) left: usize,
    pub(in crate::classroom::grade) side: usize,
    /// From a cell that is an object to its state.
    pub(in crate::classroom::grade) state: Path,
    pub(in crate::classroom::grade) max_moments: usize,
}

#[derive(Debug, Default, Deserialize)]
pub(in crate::classroom::grade) struct Recording {
    /// Each line that ran, as in `life.py:9`.
    pub(in crate::classroom::grade) lines: Vec<String>,
    /// The last cell that was read or written.
    pub(in crate::classroom::grade) last: Option<RawAccess>,
    pub(in crate::classroom::grade) moments: Vec<RawMoment>,
    /// Each name with each value that it had. Moments point into this list.
    pub(in crate::classroom::grade) variables: Vec<(String, RawValue)>,
}

/// The number of its place in the source, the row and the column.
pub(in crate::classroom::grade) type RawAccess = (usize, i64, i64);

/// Just before a line runs: its place, the depth of calls, the function, the variables, and the cells that it goes on to use.
pub(in crate::classroom::grade) type RawMoment = (String, usize, String, Vec<usize>, Vec<RawAccess>);

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub(in crate::classroom::grade) enum RawValue {
    Text(String),
    /// Its rows and columns, and the cells that are in view.
    Rows(usize, usize, Vec<Vec<Value>>),
}
