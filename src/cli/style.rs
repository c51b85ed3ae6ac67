//! The flags that say how a picture looks.

use clap::{Args, ValueEnum};

use crate::format::{MAX_CELL_SIZE, Marks, Style};

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct StyleFlags {
    /// Pixels or points for each cell [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_CELL_SIZE)))]
    cell_size: Option<u32>,
    /// What to draw on a PNG, SVG or PDF besides the cells
    #[arg(long, value_name = "MARKS", value_delimiter = ',')]
    marks: Vec<Mark>,
    /// Show all generations up to -n side by side, in a PNG, SVG or PDF
    #[arg(long)]
    pub(super) strip: bool,
    /// Leave out the lines between the cells
    #[arg(long)]
    no_grid: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mark {
    /// Each cell's live neighbours
    Counts,
    /// A ring on each birth and a cross on each death
    Fates,
    /// Row and column numbers
    Numbers,
    /// The ring round the array
    Padding,
}

impl StyleFlags {
    pub(super) fn style(&self) -> Style {
        let [counts, fates, numbers, padding] =
            [Mark::Counts, Mark::Fates, Mark::Numbers, Mark::Padding].map(|mark| self.marks.contains(&mark));
        Style {
            region: None,
            cell_size: self.cell_size,
            has_grid: !self.no_grid,
            marks: Marks { counts, fates, numbers, padding },
        }
    }
}
