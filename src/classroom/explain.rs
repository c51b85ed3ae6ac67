//! A cell's fate in a sentence.

use crate::format::{listed, plural};
use crate::model::{Fate, Point, Rule, World};

/// A cell's count, its fate and the rule behind it.
pub(crate) fn explain_cell(world: &World, cell: Point) -> String {
    let (alive, count) = (world.is_alive(cell), world.neighbors(cell));
    let fate = describe_fate(world.rule(), alive, count);
    let state = if alive { "alive" } else { "dead" };
    let neighbors = plural(count.into(), "live neighbour");
    format!("Row {}, column {} is {state} and has {neighbors}, so it {fate}.", cell.row, cell.column)
}

/// It follows "the cell".
pub(super) fn describe_fate(rule: Rule, alive: bool, count: u8) -> String {
    let needed = listed(rule.counts(alive), "or");
    match rule.fate(alive, count) {
        Fate::UnderPopulation => format!("dies of under-population (it needs {needed})"),
        Fate::Overcrowding => format!("dies of overcrowding (it needs {needed})"),
        Fate::Survival => format!("lives on (survival with {needed})"),
        Fate::Reproduction => format!("is born (reproduction with {needed})"),
        Fate::Death if needed.is_empty() => "dies (under this rule every cell does)".to_owned(),
        Fate::Death => format!("dies (it needs {needed})"),
        Fate::StaysDead if needed.is_empty() => "stays dead (under this rule nothing is born)".to_owned(),
        Fate::StaysDead => format!("stays dead (a birth needs {needed})"),
    }
}
