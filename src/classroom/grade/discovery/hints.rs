//! What names suggest. They decide only the order of the trials.

use crate::classroom::grade::source::Mentions;

const STEP: [&str; 14] = [
    "next", "step", "tick", "evol", "updat", "gen", "advanc", "iterat", "life", "rule", "turn", "round", "cycle",
    "calc",
];
const SET_UP: [&str; 13] =
    ["init", "set", "creat", "make", "build", "new", "start", "rand", "fill", "populat", "load", "seed", "generate"];
const DISPLAY: [&str; 8] = ["print", "show", "draw", "display", "render", "paint", "save", "tostring"];
const BOARD: [&str; 15] = [
    "board", "grid", "cells", "world", "matri", "field", "state", "univers", "live", "cur", "gen", "map", "arr", "tab",
    "pop",
];
const SPARE: [&str; 9] = ["next", "new", "temp", "tmp", "copy", "buf", "futur", "prev", "old"];
const DEAD: [&str; 10] = ["dead", "empty", "off", "false", "none", "0", " ", ".", "-", "_"];

/// What a number is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::classroom::grade) enum Role {
    Rows,
    Columns,
    /// A number of steps, a scale or a delay, for each of which 1 will do.
    Unit,
    Unknown,
}

/// In lower case and with letters and digits only, so that `one_step` is `oneStep`.
pub(in crate::classroom::grade) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether two names differ by no more than a slip or a spelling does.
pub(in crate::classroom::grade) fn is_near(name: &str, wanted: &str) -> bool {
    !wanted.is_empty() && strsim::damerau_levenshtein(&plain(name), &plain(wanted)) <= (wanted.len() / 4).min(2)
}

fn has(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}

pub(in crate::classroom::grade) fn role(parameter: &str) -> Role {
    let name = plain(parameter).replace("color", "").replace("colour", "");
    let is_of_a_cell =
        has(&name, &["cell", "tile", "square", "block", "pixel"]) && has(&name, &["size", "width", "height"]);
    if is_of_a_cell
        || has(&name, &["gens", "generations", "steps", "iter", "time", "rounds", "delay", "scale", "speed"])
    {
        Role::Unit
    } else if has(&name, &["col", "width"]) || ["w", "c", "sizex", "xsize"].contains(&&*name) {
        Role::Columns
    } else if has(&name, &["row", "height", "size", "dim", "len", "side"]) || ["h", "r"].contains(&&*name) {
        Role::Rows
    } else {
        Role::Unknown
    }
}

pub(super) fn is_like_a_board(name: &str) -> bool {
    has(name, &BOARD) && role(name) == Role::Unknown
}

/// As a function for one cell has.
pub(super) fn is_like_an_index(name: &str) -> bool {
    ["i", "j", "x", "y", "row", "col", "column", "cell"].contains(&name)
}

pub(super) fn is_like_a_spare(name: &str) -> bool {
    has(name, &SPARE)
}

/// Life's counts, if it is named for those at which a cell survives or is born.
pub(super) fn counts(name: &str) -> Option<&'static [i64]> {
    let born = has(name, &["birth", "born", "reviv", "spawn"]).then_some(&[3][..]);
    has(name, &["surviv", "stay"]).then_some(&[2, 3][..]).or(born)
}

pub(super) fn is_like_dead(name: &str) -> bool {
    DEAD.contains(&name) || has(name, &DEAD[..5])
}

pub(super) fn is_like_set_up(name: &str) -> bool {
    has(name, &SET_UP) || has(name, &["neigh", "link"]) && !has(name, &["count", "get"])
}

/// Less for what is likelier to take a step.
pub(super) fn step_cost(name: &str, reach: &Mentions) -> u32 {
    let by_name = if has(name, &DISPLAY) { 3 } else { 2 * u32::from(!has(name, &STEP)) };
    // What mentions much is further from the rules than what it calls.
    by_name + rules_cost(reach) + (reach.words.len() as u32 / 100).min(2) + u32::from(has(name, &["neigh", "count"]))
}

/// Less for code that looks more like Life's rules.
pub(super) fn rules_cost(reach: &Mentions) -> u32 {
    match (reach.has_rules(), reach.speaks_of_neighbours()) {
        (true, true) => 0,
        (true, false) => 1,
        (false, true) => 2,
        (false, false) if reach.has_rule_numbers() => 5,
        (false, false) => 8,
    }
}
