//! A run as an animated GIF.

use std::borrow::Cow;
use std::io::Write;

use super::pixels::{PALETTE, Pixels};
use super::style::Style;
use crate::format::{Problem, grouped};
use crate::model::Simulation;

const MAX_GIF_SIDE: u64 = 4_096;
pub(crate) const MAX_GIF_GENERATIONS: u64 = 10_000;
const MAX_GIF_PIXELS: u128 = 1 << 31;

/// Hundredths of a second for each frame.
const GIF_DELAY: u16 = 10;

/// Writes a frame for the generation that `simulation` is at, and one for each of the next `n`.
pub(crate) fn write_gif(mut simulation: Simulation, n: u64, style: Style, out: &mut dyn Write) -> Result<(), Problem> {
    if n > MAX_GIF_GENERATIONS {
        return Err(Problem::over_limit(format!("a GIF has a limit of {} generations", grouped(MAX_GIF_GENERATIONS))));
    }
    // All frames have one size, so on the plane a rehearsal finds out how far the pattern goes.
    let first = simulation.world()?;
    let mut frame = first.frame();
    if first.is_plane() {
        let mut rehearsal = simulation.again_from(&first)?;
        for _ in 0..n {
            Pixels::new(frame, style, MAX_GIF_SIDE)?;
            frame = rehearsal.advance(1)?.bounds().map_or(frame, |bounds| bounds.union(frame));
        }
    }
    let picture = Pixels::new(frame, style, MAX_GIF_SIDE)?;
    if (picture.width * picture.height) as u128 * u128::from(n + 1) > MAX_GIF_PIXELS {
        return Err(Problem::over_limit(
            "the GIF would be over the limit of 2^31 pixels; choose fewer generations or smaller cells",
        ));
    }
    let failed = |error: gif::EncodingError| match error {
        gif::EncodingError::Io(error) => Problem::from(error),
        other => Problem::new(other),
    };
    let (width, height) = (picture.width as u16, picture.height as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &PALETTE).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    for generation in 0..=n {
        let mut pixels = Vec::new();
        picture.draw(&simulation.advance(generation.min(1))?, &mut pixels)?;
        let frame = gif::Frame { width, height, delay: GIF_DELAY, buffer: Cow::Owned(pixels), ..gif::Frame::default() };
        encoder.write_frame(&frame).map_err(failed)?;
    }
    encoder.into_inner().map(drop).map_err(failed)
}
