//! Reading what a program printed. docs/classroom.md says what is understood.
//!
//! The text is seen as a few sheets of symbols. Each way in which drawn marks or
//! one mark among spaces could make rows on a sheet is a layout. Its rows are cut into
//! boards, and the reader keeps the layout that the start bears out best.

mod crash;
mod cursor;
mod cutting;
mod drawn;
mod marks;
mod meaning;
mod reader;
mod row;
mod sheet;
mod source_code;
mod spaced;

pub(crate) use crash::Crash;
pub(super) use reader::{MAX_BYTES, Printed, PrintedBoards, Transcript};
pub(super) use source_code::is_source_code;
