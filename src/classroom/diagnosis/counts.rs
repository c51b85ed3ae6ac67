//! Naming mistakes from the counts of neighbours themselves, which say far more than a step does.

use super::catalogue::catalogue;
use super::search::combinations;
use super::{Array, Game, Program, SearchResult};

/// No one, two or three mistakes are tried that are rarer than this.
const MAX_RARITY: [u32; 3] = [u32::MAX, 24, 16];

/// The likeliest of the fewest mistakes that give each board its counts, which are of its size.
pub(crate) fn diagnose_counts(game: Game, boards: &[(Array, &[Vec<i64>])]) -> SearchResult {
    let mut entries = catalogue(game);
    entries.retain(|(mistake, _)| mistake.is_in_counting());
    let fits = |program: Program| {
        boards.iter().rev().all(|(board, counts)| {
            let mut cells = (0..board.rows).flat_map(|row| (0..board.columns).map(move |column| (row, column)));
            let count = |cell| program.count(cell, board.size(), |(row, column)| board.get(row, column));
            cells.all(|(row, column)| i64::from(count((row, column))) == counts[row][column])
        })
    };
    let mut candidates = (1..).zip(MAX_RARITY).flat_map(|(count, limit)| combinations(&entries, count, limit));
    let found = candidates.find(|candidate| fits(Program::new(game, &candidate.mistakes)));
    found.map_or(SearchResult::NothingFits, |diagnosis| SearchResult::Named(vec![diagnosis]))
}
