//! How fast Run goes.

use std::fmt;
use std::time::Duration;

use crate::format::grouped;

/// Generations a second, up to one for each frame.
const RATES: [u32; 7] = [1, 2, 5, 10, 20, 30, 60];

/// Beyond those, each frame is a step of 2, 4, 8… up to 2^this generations.
const MAX_EXPONENT: u8 = 16;

/// A notch of the slider. The last one doubles the step with every frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed(u8);

impl Speed {
    pub(crate) const LAST_NOTCH: u8 = RATES.len() as u8 + MAX_EXPONENT;

    pub(crate) fn at(notch: u8) -> Self {
        Self(notch.min(Self::LAST_NOTCH))
    }

    pub(crate) fn notch(self) -> u8 {
        self.0
    }

    pub(super) fn interval(self) -> Duration {
        // Doubling at the frame rate would reach the end of time in a second.
        let rate = if self.0 == Self::LAST_NOTCH { 4 } else { *RATES.get(usize::from(self.0)).unwrap_or(&60) };
        Duration::from_secs(1) / rate
    }

    /// The generations in a step, when the one before had `last`, or 0 at the start.
    pub(super) fn step(self, last: u64) -> u64 {
        match self.0 {
            Self::LAST_NOTCH => last.saturating_mul(2).max(1),
            notch => 1 << (notch + 1).saturating_sub(RATES.len() as u8),
        }
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(3)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match RATES.get(usize::from(self.0)) {
            Some(rate) => write!(out, "{rate} a second"),
            None if self.0 == Self::LAST_NOTCH => out.write_str("steps that double"),
            None => write!(out, "steps of {}", grouped(self.step(0))),
        }
    }
}
