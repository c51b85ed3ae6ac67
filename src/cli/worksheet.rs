//! `lifeboard worksheet`

use std::path::PathBuf;

use super::output::Failure;
use super::target::Target;
use crate::classroom::{MAX_COPIES, Worksheets};
use crate::format::Format;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  lifeboard worksheet -o lab3.pdf --seed 7 --copies 30")]
pub(super) struct Arguments {
    /// The PDF to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The number of the first sheet. The same number always gives the same sheet
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write so many different sheets, and then their answer keys
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MAX_COPIES))]
    copies: u64,
}

pub(super) fn run(Arguments { output, seed, copies }: &Arguments) -> Result<(), Failure> {
    if Format::of_path(output).is_some_and(|format| format != Format::Pdf) {
        return Err(Failure::new(format!("{}: a worksheet is a PDF, so name the file .pdf", output.display())));
    }
    let target = Target::new(Some(output.as_path()).filter(|&path| path != "-"), Format::Pdf, None)?;
    target.deliver(|out| Worksheets { seed: *seed, copies: *copies }.write(out))
}
