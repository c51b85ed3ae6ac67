//! The mark for a program that stopped before it had answered.

use std::time::Duration;

use crate::classroom::grade::question::Stop;
use crate::classroom::grade::{Part, PartMark, PartOutcome};

const ENDLESS: &str = "Look for a loop whose condition never becomes false, such as one whose counter is not changed, \
                       and for pauses.";

pub(in crate::classroom::grade) fn crashed(part: Part, stop: &Stop, time: Duration) -> PartMark {
    match stop {
        Stop::Crash(crash) => {
            let outcome = if crash.while_compiling { PartOutcome::DoesNotCompile } else { PartOutcome::Crash };
            PartMark {
                place: crash.place.clone(),
                likely: vec![crash.id()],
                advice: Vec::from_iter(crash.meaning()),
                ..PartMark::new(part, outcome, crash.headline())
            }
        }
        Stop::Timeout(place) => {
            let headline = match place {
                Some((file, line)) => format!("The program does not get out of the loop at line {line} of {file}."),
                None => format!("The program was still running after {} s of processor time.", time.as_secs_f64()),
            };
            PartMark {
                place: place.clone(),
                advice: vec![ENDLESS.into()],
                ..PartMark::new(part, PartOutcome::Timeout, headline)
            }
        }
        Stop::Unclear(cause) => PartMark::new(part, PartOutcome::NotTested, cause.clone()),
        Stop::OverLimit(limit) => {
            let headline = format!("The program was stopped, since it {limit}.");
            PartMark { advice: vec![ENDLESS.into()], ..PartMark::new(part, PartOutcome::Timeout, headline) }
        }
    }
}
