//! A generation as pixels of a few colours, drawn a band at a time so that a large one takes little memory.

use std::io::{self, Write};

use super::style::Style;
use crate::format::{Problem, grouped};
use crate::model::{Area, World};

const MAX_PNG_SIDE: u64 = 16_384;

/// Dead, alive, and the lines between cells.
pub(super) const PALETTE: [u8; 9] = [255, 255, 255, 13, 128, 116, 226, 230, 234];

/// The part of a world that is drawn, and how large.
pub(super) struct Pixels {
    frame: Area,
    cell: usize,
    is_ruled: bool,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Pixels {
    pub(super) fn for_png(world: &World, style: Style) -> Result<Self, Problem> {
        Self::new(style.region_of(&[world]), style, MAX_PNG_SIDE)
    }

    pub(super) fn new(frame: Area, style: Style, max_side: u64) -> Result<Self, Problem> {
        let cells = frame.rows().max(frame.columns());
        let cell = u64::from(style.cell_size_in(frame));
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
            is_ruled: style.has_grid && cell >= 4,
            width: (frame.columns() * cell) as usize,
            height: (frame.rows() * cell) as usize,
        })
    }

    pub(super) fn write_png(&self, world: &World, out: &mut dyn Write) -> Result<(), Problem> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&PALETTE[..]);
        let mut writer = encoder.write_header().map_err(png_problem)?;
        let mut pixels = writer.stream_writer().map_err(png_problem)?;
        self.draw(world, &mut pixels)?;
        pixels.finish().map_err(png_problem)?;
        writer.finish().map_err(png_problem)
    }

    /// Writes a palette index for each pixel, row by row.
    pub(super) fn draw(&self, world: &World, out: &mut dyn Write) -> io::Result<()> {
        let ruled = self.is_ruled;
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

pub(super) fn png_problem(error: png::EncodingError) -> Problem {
    match error {
        png::EncodingError::IoError(error) => Problem::from(error),
        other => Problem::new(other),
    }
}
