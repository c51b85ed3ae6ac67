//! The order in which edits are tried: by how common the slip is, where it lies, and what the bug was named.

use std::collections::{BTreeMap, BTreeSet};

use super::bench::Change;
use crate::classroom::grade::question::Line;
use crate::classroom::grade::source::{RuleLines, Source, functions_around, tables};
use crate::classroom::grade::trace::Coverage;
use crate::classroom::grade::{PartMark, Pointer};

const ABOUT_ARRAYS: [&str; 5] = ["in-place", "stale-previous", "never-changes", "wiped", "not-cleared"];

/// What is added to an edit's cost where nothing speaks for it.
const USUAL: u32 = 4;

/// What is known of the failure of one part.
pub(super) struct Clues {
    /// For each file, the lines with what an edit there costs more. One on any other line cannot help.
    lines: Vec<BTreeMap<usize, u32>>,
    /// Of its crash, or of the loop that does not end.
    stop: Option<(usize, usize)>,
    /// The files and lines that its trace points at.
    suspects: Vec<(usize, usize)>,
    likely: Vec<&'static str>,
    rules: Vec<BTreeSet<usize>>,
}

impl Clues {
    pub(super) fn new(sources: &[Source], coverage: &Coverage, mark: Option<&PartMark>, pointers: &[Pointer]) -> Self {
        let place = |file: &str, line: usize| Some((sources.iter().position(|source| source.name() == file)?, line));
        let stop = coverage.stop.as_ref().and_then(|(file, line)| place(file, *line));
        let mut lines = vec![BTreeMap::new(); sources.len()];
        let mut charge = |cost: u32, places: &BTreeSet<Line>| {
            for (costs, source) in lines.iter_mut().zip(sources) {
                costs.extend(places.iter().filter(|(file, _)| file == source.name()).map(|(_, line)| (*line, cost)));
            }
        };
        // A crash keeps a program from much that it would run, and a slip from a branch or a call.
        charge(
            if coverage.calls_constructors { 1 } else { 4 },
            &functions_around(sources, &coverage.all, coverage.has_stopped),
        );
        charge(2, &tables(sources));
        charge(if coverage.has_stopped { 0 } else { 3 }, &functions_around(sources, &coverage.stepping, true));
        charge(0, &functions_around(sources, &coverage.stepping, false));
        Self {
            lines,
            stop,
            suspects: pointers.iter().filter_map(|pointer| place(&pointer.file, pointer.line)).collect(),
            likely: mark.map(|mark| mark.likely.clone()).unwrap_or_default(),
            rules: sources.iter().map(|source| RuleLines::of(source).deciding).collect(),
        }
    }

    pub(super) fn covers(&self, file: usize, line: usize) -> bool {
        self.lines[file].contains_key(&line)
    }

    /// `is_first` says that no other edit has been made, so the failure is still the one that was seen.
    pub(super) fn cost(&self, Change { file, edit }: &Change, is_first: bool) -> Option<u32> {
        let place = self.lines[*file].get(&edit.line).copied().or((edit.cost == 0).then_some(0))?;
        let is_in_rules = self.rules[*file].contains(&edit.line);
        let fits_name = self.likely.iter().any(|id| match *id {
            "wrong-rule" => is_in_rules,
            "crash" => false,
            _ if ABOUT_ARRAYS.contains(id) => edit.is_about_arrays,
            _ => !is_in_rules && !edit.is_about_arrays,
        });
        let distance = self.stop.filter(|(own, _)| own == file && is_first).map(|(_, line)| line.abs_diff(edit.line));
        let suspicion = self.suspects.iter().position(|suspect| *suspect == (*file, edit.line)).filter(|_| is_first);
        let is_named = fits_name && (is_first || self.likely.len() > 1);
        let clue = match (distance, suspicion) {
            _ if is_named && edit.is_about_arrays => 0,
            (None, Some(0)) => 0,
            (Some(0..=3), _) | (_, Some(_)) => 2,
            (Some(4..=8), _) => 3,
            _ => USUAL - u32::from(is_named),
        };
        Some(edit.cost + place + clue)
    }
}
