//! Finding a program's board and its step by trial, whatever they are called.
//!
//! A *scene* is what exists after some calls. In its data we look for *places* that could hold a board. We write a board
//! into one, call something, and read again. A *recipe* says how that was done.

mod blame;
mod blanks;
mod calls;
mod coding;
mod examination;
mod guess;
mod hints;
mod place;
mod recipe;
mod scene;
mod search;
mod sitting;
mod surveys;
mod term;
mod variants;
mod verdict;

pub(super) use calls::Calls;
pub(super) use coding::{Coding, Others};
pub(super) use hints::{Role, is_near, plain, role};
pub(super) use place::{Layout, Place};
pub(super) use recipe::{RESULT, Reading, Recipe};
pub(super) use scene::Scene;
pub(super) use search::{DUMP, Search, Wanted, lopsided};
pub(super) use sitting::{Framing, Procedure, Script, Sitting, linger};
pub(super) use term::{Axis, Call, Measures, Move, Term};
pub(super) use verdict::{Found, Verdict};
