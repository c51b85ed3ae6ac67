//! Boards as text for a terminal.

use crate::classroom::Fault;
use crate::model::{Area, Point, World};

/// Boards wider or taller than this are not printed.
const SHOWN_SIDE: u64 = 60;

/// The expected board and the given one, with brackets round its wrong cells.
pub(super) fn side_by_side(fault: &Fault) -> Option<String> {
    let frames = fault.frames();
    if [frames.0, frames.1].iter().any(|frame| frame.rows().max(frame.columns()) > SHOWN_SIDE) {
        return None;
    }
    let titled = |title: &str, rows: Vec<String>| [vec![format!(" {title}")], rows].concat();
    let expected = titled("expected", rows_of(&fault.expected, frames.0, &[]));
    let given = titled("given", rows_of(&fault.given, frames.1, &fault.wrong_cells));
    let width = expected.iter().map(String::len).max().unwrap_or(0);
    let line = |index: usize| {
        let (left, right) =
            (expected.get(index).map_or("", String::as_str), given.get(index).map_or("", String::as_str));
        format!("{left:width$}    {right}").trim_end().to_owned()
    };
    Some((0..expected.len().max(given.len())).map(line).collect::<Vec<_>>().join("\n"))
}

pub(super) fn picture_of(world: &World) -> String {
    marked_picture(world, &[])
}

pub(super) fn marked_picture(world: &World, marked: &[Point]) -> String {
    rows_of(world, world.frame(), marked).join("\n")
}

fn rows_of(world: &World, frame: Area, marked: &[Point]) -> Vec<String> {
    let cell = |point: Point| {
        let digit = u8::from(world.limits().contains(point) && world.is_alive(point));
        if marked.contains(&point) { format!("[{digit}]") } else { format!(" {digit} ") }
    };
    (frame.top..=frame.bottom).map(|row| Area { top: row, bottom: row, ..frame }.points().map(cell).collect()).collect()
}
