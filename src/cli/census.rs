//! `lifeboard census`

use std::path::PathBuf;

use serde::Serialize;

use super::input::PatternFlags;
use super::output::{Failure, after_answer, print, print_json};
use crate::format::{grouped, parse_count};
use crate::model::{Cancel, Census, ObjectKind, census};

/// An object up to this wide and high is drawn beside its name.
const SHOWN_SIDE: u64 = 16;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'b2o$2o$bo!' | lifeboard census -")]
pub(super) struct Arguments {
    /// The pattern, or - for standard input
    file: PathBuf,
    /// Give up if it has not settled within this many generations. A board must also have repeated by then
    #[arg(long, value_name = "N", default_value_t = Census::USUAL_LIMIT, value_parser = parse_count)]
    limit: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PatternFlags,
}

#[derive(Serialize)]
struct CensusJson<'a> {
    settles_at: Option<u64>,
    objects: Vec<KindJson<'a>>,
    cut_off_at: Option<u64>,
}

#[derive(Serialize)]
struct KindJson<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: usize,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let world = arguments.flags.read(&arguments.file)?.contents.world;
    let census = census(&world, arguments.limit, arguments.flags.budget(), &Cancel::default())?;
    if arguments.json {
        let kinds = census.iter().flat_map(|census| &census.kinds);
        let objects =
            kinds.map(|kind| KindJson { apgcode: kind.apgcode.as_deref(), name: kind.name, count: kind.objects.len() });
        return print_json(&CensusJson {
            settles_at: census.as_ref().map(|census| census.settles_at),
            objects: objects.collect(),
            cut_off_at: census.as_ref().and_then(|census| Some(census.cut_off?.generation)),
        });
    }
    let Some(census) = census else {
        return print(format_args!(
            "It has not settled within {} generations and 2^20 live cells.",
            grouped(arguments.limit)
        ));
    };
    let ending = if census.kinds.is_empty() { ", with nothing left." } else { "." };
    print(format_args!(
        "Settles at generation {}{ending}{}",
        grouped(census.settles_at),
        after_answer(census.cut_off)
    ))?;
    census.kinds.iter().try_for_each(|kind| print(describe(kind)))
}

fn describe(kind: &ObjectKind) -> String {
    let heading = format!(
        "\n{:>6}  {}  {}",
        grouped(kind.objects.len() as u64),
        kind.title(),
        kind.apgcode.as_deref().unwrap_or_default()
    );
    let picture = kind.picture();
    let raster = (picture.frame().rows().max(picture.frame().columns()) <= SHOWN_SIDE)
        .then(|| picture.raster(picture.frame(), 0));
    let rows = raster.iter().flatten().flat_map(|raster| raster.dots.chunks(raster.columns));
    let rows = rows.map(|dots| {
        format!("\n        {}", String::from_iter(dots.iter().map(|&dot| if dot == 0 { '.' } else { 'O' })))
    });
    heading.trim_end().to_owned() + &String::from_iter(rows)
}
