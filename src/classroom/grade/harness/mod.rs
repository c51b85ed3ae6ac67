//! A submission, loaded in one of the two harnesses in assets/harness, which obey orders and know nothing of Life.

mod classes;
mod data;
mod java;
mod loading;
mod process;
mod protocol;
mod python;
mod recording;
mod tools;

pub(super) use classes::{Class, Kind, Member, MemberKind, Parameter, Type};
pub(super) use data::{Data, Symbol};
pub(super) use loading::{Broken, Loaded, Program};
pub(super) use process::Harness;
pub(super) use protocol::{Action, Key, Limits, Path, Reply, StopKind};
pub(super) use recording::{RawAccess, RawValue, Recording, TraceView};
pub(super) use tools::Tools;
