//! Writing every cell of a board, or of the live cells' bounds on the plane.

use std::io::{self, Write};

use crate::model::{Area, World};

/// Rows are drawn this many cells at a time, at least, to keep memory small.
const CHUNK: u64 = 1 << 20;

pub(in crate::format) struct Layout {
    /// Before and after the whole.
    whole: [&'static str; 2],
    /// Before and after each row.
    row: [&'static str; 2],
    between: &'static str,
    /// Dead and alive.
    cells: [u8; 2],
}

pub(in crate::format) const MATRIX: Layout = Layout { whole: ["", ""], row: ["", "\n"], between: " ", cells: *b"01" };
pub(in crate::format) const CSV: Layout = Layout { between: ",", ..MATRIX };
pub(in crate::format) const PICTURE: Layout = Layout { between: "", cells: *b".O", ..MATRIX };
pub(in crate::format) const JAVA: Layout =
    Layout { whole: ["int[][] board = {\n", "};\n"], row: ["    {", "},\n"], between: ", ", ..MATRIX };
pub(in crate::format) const PYTHON: Layout = Layout { whole: ["board = [\n", "]\n"], row: ["    [", "],\n"], ..JAVA };

pub(in crate::format) fn write_rows(world: &World, layout: &Layout, out: &mut dyn Write) -> io::Result<()> {
    let frame = world.frame();
    out.write_all(layout.whole[0].as_bytes())?;
    let band = (CHUNK / frame.columns()).max(1);
    let mut text = Vec::new();
    for top in (frame.top..=frame.bottom).step_by(band as usize) {
        let area = Area { top, bottom: frame.bottom.min(top + band as i64 - 1), ..frame };
        let Some(raster) = world.raster(area, 0) else { continue };
        for dots in raster.dots.chunks(raster.columns) {
            text.clear();
            text.extend(layout.row[0].bytes());
            for &dot in dots {
                text.push(layout.cells[usize::from(dot != 0)]);
                text.extend(layout.between.bytes());
            }
            text.truncate(text.len() - layout.between.len());
            text.extend(layout.row[1].bytes());
            out.write_all(&text)?;
        }
    }
    out.write_all(layout.whole[1].as_bytes())
}
