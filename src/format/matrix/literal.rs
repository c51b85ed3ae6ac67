//! Array literals of Java, C, Python, JSON, NumPy and MATLAB, with the code round them.

use super::blocks::to_grids;
use super::scanner::Scanner;
use crate::format::{Format, Problem};
use crate::model::Grid;

/// The boards in `text`, or `None` if it holds no array of cells.
pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Option<(Vec<Grid>, Format)>, Problem> {
    // Round brackets are an array only where no others are: elsewhere they are calls.
    let brackets = if text.contains(['[', '{']) {
        ("[{", "]}")
    } else if text.contains("),") {
        ("(", ")")
    } else {
        return Ok(None);
    };
    let mut found = Scanner::scan(text, brackets)?;
    // The brackets are then in a title, such as `Glider at [1, 1]`.
    if found.cells_outside > found.cells_inside {
        return Ok(None);
    }
    let has_board = found.blocks.iter().any(|block| block.len() > 1);
    if let Some(problem) = found.fault.or(found.doubt.take_if(|_| !has_board)) {
        return Err(problem);
    }
    // A lone `[1]` is a footnote or a label.
    let lone_cells = found.blocks.iter().all(|block| block.len() == 1 && block[0].width == 1);
    if found.blocks.is_empty() || lone_cells && !found.is_nested {
        return Ok(None);
    }
    if has_board && found.blocks.iter().any(|block| block.len() == 1) {
        found.blocks.retain(|block| block.len() > 1);
        notes.push("passed over arrays of a single row".into());
    }
    notes.extend(found.doubt.map(|problem| format!("passed over an array that is not a board ({problem})")));
    if found.lines_of_code > 1 {
        notes.push("passed over the text round the array".into());
    }
    let java = text.contains("},") || text.contains("};");
    Ok(Some((to_grids(&found.blocks)?, if java { Format::Java } else { Format::Python })))
}
