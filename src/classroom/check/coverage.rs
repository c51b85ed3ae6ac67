//! What a right run did not put to the test.

use crate::format::{listed, plural};
use crate::model::{Board, World};

/// So many cells × steps are looked through.
const MAX_WORK: u64 = 1 << 22;

/// Clauses, such as "no live cell reached an edge".
pub(super) fn untested(start: &World, steps: u64) -> Vec<String> {
    let cells = start.limits().cells();
    let Some(mut board) = start.board().cloned().filter(|_| cells * u128::from(steps) <= MAX_WORK.into()) else {
        return Vec::new();
    };
    let mut reached_edge = false;
    let mut met = [[false; 9]; 2];
    for _ in 0..steps {
        for (row, column) in places(&board) {
            let alive = board.is_alive(row, column);
            met[usize::from(alive)][usize::from(board.neighbors(row, column))] = true;
            reached_edge |=
                alive && (row == 0 || column == 0 || row + 1 == board.rows() || column + 1 == board.columns());
        }
        board.one_step();
    }
    let mut clauses = Vec::new();
    if !reached_edge {
        clauses.push("no live cell reached an edge".to_owned());
    }
    if steps < 2 {
        clauses.push(format!("it has {}, and some mistakes show only from the second", plural(steps.into(), "step")));
    }
    // These are the counts on either side of Conway's limits.
    for (alive, state, counts) in [(true, "live", 1..=4), (false, "dead", 2..=4)] {
        let unmet: Vec<usize> = counts.filter(|&count| !met[usize::from(alive)][count]).collect();
        if !unmet.is_empty() {
            let plural = if unmet == [1] { "" } else { "s" };
            clauses.push(format!("no {state} cell had {} neighbour{plural}", listed(unmet, "or")));
        }
    }
    clauses
}

fn places(board: &Board) -> impl Iterator<Item = (usize, usize)> + use<> {
    let columns = board.columns();
    (0..board.rows()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
