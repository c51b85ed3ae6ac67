//! Finding the smallest change that makes a program right, by trying many, or else the lines that matter.
//!
//! A *case* is one question with its right answer. An edit that does better on the cases is a step, from which further
//! edits are tried. What passes them all is a fix only once it has been marked from scratch, on other boards.

mod bench;
mod case;
mod effort;
mod mender;
mod patch;
mod ranking;
mod search;
mod suite;
mod syntax;

pub(super) use mender::Mender;
