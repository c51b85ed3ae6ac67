//! A generation as a PNG, and a run as an animated GIF.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{Problem, grouped};
use crate::model::{Area, Simulation, World};

pub(crate) const MAX_CELL_SIZE: u32 = 64;
const MAX_PNG_SIDE: u64 = 16_384;
const MAX_GIF_SIDE: u64 = 4_096;
pub(crate) const MAX_GIF_GENERATIONS: u64 = 10_000;
const MAX_GIF_PIXELS: u128 = 1 << 31;

/// Hundredths of a second for each frame.
const GIF_DELAY: u16 = 10;

/// Dead, alive, and the lines between cells.
const PALETTE: [u8; 9] = [255, 255, 255, 13, 128, 116, 226, 230, 234];

/// The pixels for each cell that make a picture of `frame` some hundreds of pixels wide.
pub(crate) fn usual_cell_size(frame: Area) -> u32 {
    (640 / frame.rows().max(frame.columns())).clamp(1, 16) as u32
}

/// The part of a world that is drawn, and how large.
struct Picture {
    frame: Area,
    cell: usize,
    width: usize,
    height: usize,
}

impl Picture {
    fn new(frame: Area, cell: Option<u32>, max_side: u64) -> Result<Self, Problem> {
        let cells = frame.rows().max(frame.columns());
        let cell = u64::from(cell.unwrap_or_else(|| usual_cell_size(frame)));
        if cells.saturating_mul(cell) > max_side {
            let advice =
                if cells <= max_side { "choose a smaller cell size" } else { "the pattern is too large for it" };
            let side = grouped(u128::from(cells) * u128::from(cell));
            return Err(Problem::over_limit(format!(
                "the picture would be {side} pixels across, over the limit of {}; {advice}",
                grouped(max_side)
            )));
        }
        Ok(Self {
            frame,
            cell: cell as usize,
            width: (frame.columns() * cell) as usize,
            height: (frame.rows() * cell) as usize,
        })
    }

    /// Writes a palette index for each pixel, row by row.
    fn draw(&self, world: &World, out: &mut dyn Write) -> io::Result<()> {
        let ruled = self.cell >= 4;
        let (mut line, rule) = (vec![0; self.width], vec![2; self.width]);
        for top in (self.frame.top..=self.frame.bottom).step_by(64) {
            let band = Area { top, bottom: self.frame.bottom.min(top + 63), ..self.frame };
            let Some(raster) = world.raster(band, 0) else { continue };
            for dots in raster.dots.chunks(raster.columns) {
                for (pixels, &dot) in line.chunks_mut(self.cell).zip(dots) {
                    pixels.fill(u8::from(dot != 0));
                    if ruled {
                        pixels[self.cell - 1] = 2;
                    }
                }
                for pixel_row in 1..=self.cell {
                    out.write_all(if ruled && pixel_row == self.cell { &rule } else { &line })?;
                }
            }
        }
        Ok(())
    }
}

pub(crate) fn check_png_size(world: &World, cell: Option<u32>) -> Result<(), Problem> {
    Picture::new(world.frame(), cell, MAX_PNG_SIDE).map(drop)
}

pub(crate) fn write_png(world: &World, cell: Option<u32>, out: &mut dyn Write) -> Result<(), Problem> {
    let picture = Picture::new(world.frame(), cell, MAX_PNG_SIDE)?;
    let failed = |error: png::EncodingError| match error {
        png::EncodingError::IoError(error) => Problem::from(error),
        other => Problem::new(other),
    };
    let mut encoder = png::Encoder::new(out, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&PALETTE[..]);
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut pixels = writer.stream_writer().map_err(failed)?;
    picture.draw(world, &mut pixels)?;
    pixels.finish().map_err(failed)?;
    writer.finish().map_err(failed)
}

/// Writes a frame for the generation that `simulation` is at, and one for each of the next `n`.
pub(crate) fn write_gif(
    mut simulation: Simulation,
    n: u64,
    cell: Option<u32>,
    out: &mut dyn Write,
) -> Result<(), Problem> {
    if n > MAX_GIF_GENERATIONS {
        return Err(Problem::over_limit(format!("a GIF has a limit of {} generations", grouped(MAX_GIF_GENERATIONS))));
    }
    // All frames have one size, so on the plane a rehearsal finds out how far the pattern goes.
    let first = simulation.world()?;
    let mut frame = first.frame();
    if first.is_plane() {
        let mut rehearsal = simulation.again_from(&first)?;
        for _ in 0..n {
            Picture::new(frame, cell, MAX_GIF_SIDE)?;
            frame = rehearsal.advance(1)?.bounds().map_or(frame, |bounds| bounds.union(frame));
        }
    }
    let picture = Picture::new(frame, cell, MAX_GIF_SIDE)?;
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
