//! How fast Run goes.

use std::fmt;
use std::time::Duration;

use crate::format::grouped;

/// Generations a second, up to one for each frame.
const RATES: [u32; 7] = [1, 2, 5, 10, 20, 30, 60];

/// Beyond those, each frame is a step of 2, 4, 8… up to 2^this generations.
const MAX_EXPONENT: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed {
    /// Of the slider. The last one doubles the step with every frame.
    notch: u8,
    /// The user's own step, which the notches multiply.
    unit: u64,
}

impl Speed {
    pub(crate) const LAST_NOTCH: u8 = RATES.len() as u8 + MAX_EXPONENT;

    pub(super) fn at(self, notch: u8) -> Self {
        Self { notch: notch.min(Self::LAST_NOTCH), ..self }
    }

    /// The notch goes back to where it does not multiply.
    pub(super) fn with_step(self, step: u64) -> Self {
        Self { notch: self.notch.min(RATES.len() as u8 - 1), unit: step.max(1) }
    }

    pub(crate) fn notch(self) -> u8 {
        self.notch
    }

    pub(crate) fn unit(self) -> u64 {
        self.unit
    }

    pub(super) fn interval(self) -> Duration {
        // Doubling at the frame rate would reach the end of time in a second.
        let rate = if self.notch == Self::LAST_NOTCH { 4 } else { *RATES.get(usize::from(self.notch)).unwrap_or(&60) };
        Duration::from_secs(1) / rate
    }

    /// The generations in a step, when the one before had `last`, or 0 at the start.
    pub(super) fn step(self, last: u64) -> u64 {
        match self.notch {
            Self::LAST_NOTCH => last.saturating_mul(2).max(self.unit),
            notch => self.unit.saturating_mul(1 << (notch + 1).saturating_sub(RATES.len() as u8)),
        }
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self { notch: 3, unit: 1 }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match RATES.get(usize::from(self.notch)) {
            Some(rate) if self.unit == 1 => write!(out, "{rate} a second"),
            Some(rate) => write!(out, "{rate} × {} a second", grouped(self.unit)),
            None if self.notch == Self::LAST_NOTCH => out.write_str("steps that double"),
            None => write!(out, "steps of {}", grouped(self.step(0))),
        }
    }
}
