//! Whether a failure is surely the program's, and cannot come from the way we called it.

use super::recipe::BOARD;
use super::search::Candidate;
use super::sitting::Script;
use super::{Others, Reading, Term};
use crate::classroom::Fault;
use crate::classroom::grade::question::Stop;
use crate::classroom::grade::{Evidence, PartMark, PartOutcome};
use crate::model::Point;

use super::verdict::Suspect;

/// A step with faults that have no name must be this much like Life. Several right steps in a row are less so.
const PLAIN: f32 = 0.3;

/// A call of ours that is too early, too late or one too many looks just like these.
const OURS: [&str; 6] = ["stale-previous", "never-changes", "wiped", "extra-step", "missing-step", "transposed"];

pub(super) fn is_about_edges(id: &&str) -> bool {
    ["edge-guard", "half-wrap", "flat-index", "wraps", "does-not-wrap"].contains(id) || id.ends_with("border")
}

fn is_near_edges(fault: &Fault) -> bool {
    let area = fault.expected.limits();
    let is_near =
        |cell: &Point| cell.row.min(cell.column).min(area.bottom - cell.row).min(area.right - cell.column) < 2;
    !fault.wrong_cells.is_empty() && fault.wrong_cells.iter().all(is_near)
}

/// The program made its one array itself, and the step has the rules and takes nothing. So nothing was left to guess.
fn is_plain(Candidate { recipe, scene, reach, .. }: &Candidate) -> bool {
    let takes_nothing =
        recipe.step[0].call().is_some_and(|call| call.with.iter().all(|one| matches!(one, Term::At(_))));
    let is_alone = scene.sites.iter().all(|site| site.place.path == recipe.place.path);
    let has_own_rule = reach.has_rules() && !reach.has_while && !reach.is_random();
    let is_given = recipe.terms().any(|term| matches!(term, Term::Rows(..)));
    takes_nothing && !is_given && is_alone && has_own_rule && recipe.coding.is_usual() && recipe.is_read_where_written()
}

pub(super) fn is_sure(Suspect { candidate, likeness, .. }: &Suspect, mark: &PartMark, script: &Script) -> bool {
    let Candidate { recipe, reach, .. } = candidate;
    let Some(step) = script.first_failure else { return false };
    if recipe.step.len() > 1
        || *likeness < 1.0 && (recipe.coding.others != Others::Wrong || recipe.reading == Reading::Printed)
    {
        return false;
    }

    // The size of a set of places, or of a board that we made, is only our guess.
    let has_known_edges = !recipe.place.is_sparse() && (!recipe.place.is_in(BOARD) || *likeness == 1.0);
    match (&mark.evidence, &script.answers.stop) {
        // It took a right step on one board, so the call is right, and it is this board that it cannot take.
        (_, Some(Stop::Crash(_))) => {
            let is_empty = script.questions.last().is_some_and(|question| question.start.population() == 0);
            *likeness == 1.0
                && (has_known_edges || is_empty)
                && mark.outcome == PartOutcome::Crash
                && !script.is_guessed
        }
        // It went on from its own board. But a game may step only in some frames, or scatter cells.
        (Some(Evidence::Step(fault)), None) if mark.likely.is_empty() && step > 1 => {
            let has_moved = fault
                .before
                .as_ref()
                .is_some_and(|before| before.cells().differences(&fault.given.cells()).population() > 0);
            has_moved && recipe.step[0].call().is_some() && !reach.is_random() && has_known_edges
        }
        (Some(Evidence::Step(fault)), None) if mark.likely.is_empty() => {
            has_known_edges && (*likeness == 1.0 && is_near_edges(fault) || *likeness >= PLAIN && is_plain(candidate))
        }
        // It may be meant.
        (Some(Evidence::Step(fault)), None)
            if fault.diagnoses().iter().any(|one| matches!(one.mistakes[..], [only] if only.makes_a_cylinder())) =>
        {
            false
        }
        (Some(Evidence::Step(_)), None) => {
            !mark.likely.iter().any(|id| OURS.contains(id))
                && (reach.has_rules() || !mark.likely.contains(&"wrong-rule"))
                && (has_known_edges || !mark.likely.iter().any(is_about_edges))
        }
        _ => false,
    }
}
