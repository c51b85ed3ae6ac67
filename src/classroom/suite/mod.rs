//! A test suite for the homework.

mod cases;
mod files;
mod junit;

pub(super) use cases::{BoardShape, cases, on_board};
pub(crate) use files::{Suite, SuiteKind, SuiteOptions};
