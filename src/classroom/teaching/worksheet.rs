//! Printable sheets of boards to work out, and their answer keys.

use std::io::Write;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::puzzle::puzzle;
use crate::format::{Caption, Drawing, Figure, Ink, Overlays, Problem, write_pdf};
use crate::model::{Edges, World};

pub(crate) const MAX_COPIES: u64 = 500;

/// A4, in points. All that is printed also lies on US Letter.
const PAGE: [f32; 2] = [595.0, 842.0];
const MARGIN: f32 = 50.0;
const FIRST_TASK: f32 = 178.0;
const TASK_HEIGHT: f32 = 150.0;
const BOARD_SIDE: f32 = 108.0;

/// The levels of a sheet's puzzles.
const LEVELS: [u32; 4] = [0, 3, 5, 8];

const INSTRUCTIONS: [&str; 3] = [
    "A live cell with two or three live neighbours lives on. With fewer or more, it dies.",
    "A dead cell with exactly three live neighbours is born. All cells change at once.",
    "Write the count of live neighbours for each cell. Then shade the live cells of the next two generations.",
];

/// Each copy is another sheet, made from the seed after that of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Worksheets {
    pub(crate) seed: u64,
    pub(crate) copies: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Sheet,
    Key,
}

impl Worksheets {
    /// All the sheets come first, so that they can be printed without the keys.
    pub(crate) fn write(self, out: &mut dyn Write) -> Result<(), Problem> {
        let seeds = (0..self.copies).map(|copy| self.seed.wrapping_add(copy));
        let pages =
            [Page::Sheet, Page::Key].into_iter().flat_map(|page| seeds.clone().map(move |seed| draw(page, seed)));
        Ok(write_pdf(&Vec::from_iter(pages), out)?)
    }
}

fn draw(page: Page, seed: u64) -> Drawing {
    let mut drawing = Drawing::new(PAGE);
    let title = if page == Page::Key { "Answer key" } else { "The Game of Life" };
    drawing.write(title, [MARGIN, 70.0], Caption { is_bold: true, ..Caption::plain(20.0) });
    drawing.write(format!("Sheet {seed}"), [MARGIN, 88.0], Caption::plain(10.5));
    if page == Page::Sheet {
        drawing.write("Name", [320.0, 70.0], Caption::plain(10.5));
        drawing.line([[354.0, 72.0], [PAGE[0] - MARGIN, 72.0]], 0.5, Ink::Black);
    }
    for (index, line) in INSTRUCTIONS.into_iter().enumerate() {
        drawing.write(line, [MARGIN, 115.0 + 15.0 * index as f32], Caption::plain(10.5));
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    for (index, level) in LEVELS.into_iter().enumerate() {
        let start = puzzle(level, &mut random);
        let top = FIRST_TASK + TASK_HEIGHT * index as f32;
        let task = match start.topology().edges() {
            Some(Edges::Wrap) => "The edges wrap: the top touches the bottom, and the left side the right.",
            _ => "All cells beyond the edges are dead.",
        };
        drawing.write(
            format!("{}. {task}", index + 1),
            [MARGIN, top],
            Caption { is_bold: true, ..Caption::plain(10.5) },
        );
        draw_boards(&mut drawing, page, &start, top + 22.0);
    }
    drawing
}

fn draw_boards(drawing: &mut Drawing, page: Page, start: &World, top: f32) {
    let after = |steps: u64| {
        let mut board = start.board().cloned().unwrap_or_default();
        board.evolution(steps);
        World::from(board)
    };
    let boards =
        [("Generation 0", 0, false), ("Counts", 0, true), ("Generation 1", 1, false), ("Generation 2", 2, false)];
    let pitch = (PAGE[0] - 2.0 * MARGIN - BOARD_SIDE) / 3.0;
    for (index, (caption, steps, counts)) in boards.into_iter().enumerate() {
        let is_given = index == 0 || page == Page::Key;
        let world = if is_given { after(steps) } else { start.emptied() };
        let (region, left) = (world.limits(), MARGIN + pitch * index as f32);
        let (cell, marks) = (BOARD_SIDE / region.rows() as f32, Overlays { counts, ..Overlays::default() });
        drawing.write(caption, [left, top - 5.0], Caption::plain(9.0));
        Figure { world: &world, region, corner: [left, top], cell, has_grid: true, marks }.draw(drawing);
    }
}
