//! Writing every cell of a board, or of the live cells' bounds on the plane.

use std::io::{self, Write};

use crate::model::{Area, World};

/// Cells are drawn this many at a time, to keep memory small.
const CHUNK: u64 = 1 << 20;

pub(in crate::format) struct RowSyntax {
    /// Before and after the whole.
    whole: [&'static str; 2],
    /// Before and after each row.
    row: [&'static str; 2],
    between: &'static str,
    /// Dead and alive.
    cells: [u8; 2],
}

pub(in crate::format) const MATRIX: RowSyntax =
    RowSyntax { whole: ["", ""], row: ["", "\n"], between: " ", cells: *b"01" };
pub(in crate::format) const CSV: RowSyntax = RowSyntax { between: ",", ..MATRIX };
pub(in crate::format) const PICTURE: RowSyntax = RowSyntax { between: "", cells: *b".O", ..MATRIX };
pub(in crate::format) const JAVA: RowSyntax =
    RowSyntax { whole: ["int[][] board = {\n", "};\n"], row: ["    {", "},\n"], between: ", ", ..MATRIX };
pub(in crate::format) const PYTHON: RowSyntax =
    RowSyntax { whole: ["board = [\n", "]\n"], row: ["    [", "],\n"], ..JAVA };

impl RowSyntax {
    fn spell(&self, dots: &[u8], before: &str, after: &str) -> Vec<u8> {
        let mut text = Vec::with_capacity(dots.len() * (1 + self.between.len()) + before.len() + after.len());
        text.extend(before.bytes());
        for &dot in dots {
            text.push(self.cells[usize::from(dot != 0)]);
            text.extend(self.between.bytes());
        }
        text.truncate(text.len() - self.between.len());
        text.extend(after.bytes());
        text
    }
}

pub(in crate::format) fn write_rows(world: &World, layout: &RowSyntax, out: &mut dyn Write) -> io::Result<()> {
    let frame = world.frame();
    out.write_all(layout.whole[0].as_bytes())?;
    // A row that is longer than a chunk is a band by itself, and is drawn in pieces.
    let band = (CHUNK / frame.columns()).max(1);
    for top in (frame.top..=frame.bottom).step_by(band as usize) {
        for left in (frame.left..=frame.right).step_by(CHUNK as usize) {
            let bottom = frame.bottom.min(top.saturating_add(band as i64 - 1));
            let right = frame.right.min(left.saturating_add(CHUNK as i64 - 1));
            let Some(raster) = world.raster(Area { top, left, bottom, right }, 0) else { continue };
            let before = if left == frame.left { layout.row[0] } else { layout.between };
            let after = if right == frame.right { layout.row[1] } else { "" };
            for dots in raster.dots.chunks(raster.columns) {
                out.write_all(&layout.spell(dots, before, after))?;
            }
        }
    }
    out.write_all(layout.whole[1].as_bytes())
}
