//! Every mistake that is tried, with how rare it is.
//!
//! Rarity is in bits: a mistake that is one bit rarer is made about half as often. The figures are estimates, which
//! follow the counts in docs/classroom.md and share a kind's odds among its variants.

use super::mistake::{
    ALL_EIGHT, ArrayUse, Blocks, Border, BorderFate, CounterReset, EdgeGuard, MIDDLE, Mistake, NO_DIAGONALS,
    ONLY_DIAGONALS, OffBoardRead, Sides, StepCount, Swap, Weights,
};
use super::program::Game;
use crate::model::{Edges, Rule};

pub(super) type RankedMistake = (Mistake, u32);

/// A mistake that is no rarer than this is named whenever it fits.
pub(super) const COMMON: u32 = 4;

/// The commonest first.
pub(super) fn catalogue(game: Game) -> Vec<RankedMistake> {
    let mut entries = vec![
        (Mistake::ArrayUse(ArrayUse::InPlace), 2),
        (Mistake::ArrayUse(ArrayUse::Wiped), 1),
        (Mistake::ArrayUse(ArrayUse::Alias), 3),
        (Mistake::ArrayUse(ArrayUse::Stale), 3),
        (Mistake::ArrayUse(ArrayUse::NeverStored), 3),
        (Mistake::ArrayUse(ArrayUse::WipedAfterPrinting), 4),
        (Mistake::ArrayUse(ArrayUse::NotCleared), 4),
        (Mistake::ArrayUse(ArrayUse::NotClearedAndSwapped), 6),
        (Mistake::ArrayUse(ArrayUse::InPlaceByColumns), 5),
        (Mistake::CountsItself, 3),
        (Mistake::CounterReset(CounterReset::EachStep), 4),
        (Mistake::CounterReset(CounterReset::EachRow), 6),
        (Mistake::CounterReset(CounterReset::Never), 6),
        (Mistake::StepCount(StepCount::OneTooMany), 3),
        (Mistake::StepCount(StepCount::OneTooFew), 3),
        (Mistake::StepCount(StepCount::TwoEachTime), 4),
        (Mistake::Swap(Swap::InPrinting), 4),
        (Mistake::Swap(Swap::InEachStep), 4),
    ];
    entries.extend(neighbours().into_iter().map(|(weights, rarity)| (Mistake::Neighbours(weights), rarity)));
    entries.extend(guards().into_iter().map(|(guard, rarity)| (Mistake::EdgeGuard(guard), rarity)));
    entries.extend(beyond(game.edges).into_iter().map(|(beyond, rarity)| (Mistake::OffBoardRead(beyond), rarity)));
    entries.extend(borders().into_iter().map(|(border, rarity)| (Mistake::Border(border), rarity)));
    entries.extend(rules(game.rule).into_iter().map(|(rule, rarity)| (Mistake::Rule(rule), rarity)));
    entries.sort_by_key(|&(_, rarity)| rarity);
    let mut unique: Vec<RankedMistake> = Vec::new();
    for entry in entries {
        if unique.iter().all(|(known, _)| *known != entry.0) {
            unique.push(entry);
        }
    }
    unique
}

/// The mistakes that a good test must catch.
pub(crate) fn common_mistakes(game: Game) -> Vec<Mistake> {
    catalogue(game).into_iter().filter(|&(_, rarity)| rarity <= COMMON + 2).map(|(mistake, _)| mistake).collect()
}

/// Every rule that is wrong in one count.
pub(crate) fn single_count_rules(right: Rule) -> impl Iterator<Item = Rule> {
    [true, false].into_iter().flat_map(move |alive| (0..=8).map(move |count| right.flipped(alive, count)))
}

fn eight() -> impl Iterator<Item = usize> + Clone {
    (0..9).filter(|&place| place != MIDDLE)
}

fn with(mut weights: Weights, place: usize, weight: u8) -> Weights {
    weights[place] = weight;
    weights
}

/// The sides towards which the neighbour at `place` lies.
fn direction(place: usize) -> Sides {
    Sides::of([place < 3, place.is_multiple_of(3), place > 5, place % 3 == 2])
}

fn neighbours() -> Vec<(Weights, u32)> {
    let mut found = vec![
        (NO_DIAGONALS, 4),
        (ONLY_DIAGONALS, 4),
        // `down != across` and `down + across != 0` are taken to skip only the middle.
        ([0, 1, 1, 1, 0, 1, 1, 1, 0], 7),
        ([1, 1, 0, 1, 0, 1, 0, 1, 1], 8),
    ];
    // Loops that begin or end one place short.
    for sides in Sides::EACH.into_iter().chain([Sides::BOTTOM_AND_RIGHT, Sides::TOP_AND_LEFT]) {
        let weights = std::array::from_fn(|place| if direction(place).meets(sides) { 0 } else { ALL_EIGHT[place] });
        found.push((weights, if sides == Sides::BOTTOM_AND_RIGHT { 5 } else { 8 }));
    }
    for place in eight() {
        let missed = with(ALL_EIGHT, place, 0);
        found.extend([(missed, 7), (with(ALL_EIGHT, place, 2), 9)]);
        for other in eight().filter(|&other| other != place) {
            found.extend([(with(missed, other, 2), 10), (with(missed, other, 0), 12)]);
        }
    }
    found
}

fn guards() -> Vec<(EdgeGuard, u32)> {
    let mut found = vec![(EdgeGuard { guarded: ONLY_DIAGONALS, blocks: Blocks::CellsOn, sides: Sides::ALL }, 7)];
    for sides in (1..=Sides::ALL.0).map(Sides) {
        let rarity = match sides {
            Sides::TOP_AND_LEFT => 4,
            Sides::BOTTOM_AND_RIGHT | Sides::ALL => 6,
            _ if sides.0.count_ones() == 1 => 8,
            _ => 11,
        };
        found.push((EdgeGuard { guarded: ALL_EIGHT, blocks: Blocks::NeighboursOn, sides }, rarity));
        found.push((EdgeGuard { guarded: ALL_EIGHT, blocks: Blocks::LookingTowards, sides }, rarity + 1));
        for place in eight() {
            let guarded = with([0; 9], place, 1);
            if sides.within(direction(place)) {
                found.push((EdgeGuard { guarded, blocks: Blocks::LookingTowards, sides }, 11));
            }
            if sides.0.count_ones() == 1 {
                found.push((EdgeGuard { guarded, blocks: Blocks::CellsOn, sides }, 11));
            }
        }
    }
    found
}

fn beyond(edges: Edges) -> Vec<(OffBoardRead, u32)> {
    let mut found = vec![
        (OffBoardRead::Spills { sides: Sides::LEFT_AND_RIGHT, is_ring: false }, 4),
        (OffBoardRead::Spills { sides: Sides::LEFT_AND_RIGHT, is_ring: true }, 6),
        (OffBoardRead::Spills { sides: Sides::RIGHT, is_ring: false }, 7),
        (OffBoardRead::Spills { sides: Sides::LEFT, is_ring: false }, 8),
    ];
    for sides in (0..=Sides::ALL.0).map(Sides) {
        let rarity = match (sides, edges) {
            (Sides::NONE, Edges::Dead) | (Sides::ALL, Edges::Wrap) => continue,
            (Sides::NONE | Sides::ALL, _) => 3,
            (Sides::TOP_AND_LEFT, _) => 4,
            (Sides::BOTTOM_AND_RIGHT | Sides::TOP_AND_BOTTOM | Sides::LEFT_AND_RIGHT, _) => 7,
            _ => 9,
        };
        found.push((OffBoardRead::Wraps(sides), rarity));
    }
    found
}

fn borders() -> Vec<(Border, u32)> {
    let mut found = vec![(Border { sides: Sides::ALL, fate: BorderFate::DeadAtOnce }, 4)];
    let partial = [(Sides::ALL, 3), (Sides::BOTTOM_AND_RIGHT, 6), (Sides::TOP_AND_LEFT, 7)];
    for (sides, rarity) in partial.into_iter().chain(Sides::EACH.map(|side| (side, 9))) {
        found.extend([BorderFate::Frozen, BorderFate::Dead].map(|fate| (Border { sides, fate }, rarity)));
    }
    found
}

/// The rules that one wrong comparison makes of Conway's, and any that is wrong in one or two counts.
fn rules(right: Rule) -> Vec<(Rule, u32)> {
    const NEAR: [&str; 5] = ["B23/S23", "B3/S2", "B3/S3", "B3/S234", "B3/S123"];
    const FURTHER: [&str; 16] = [
        "B/S23",
        "B3/S",
        "B2/S23",
        "B4/S23",
        "B34/S23",
        "B345678/S23",
        "B345678/S2345678",
        "B0123/S0123",
        "B23/S3",
        "B3/S34",
        "B3/S0123",
        "B3/S2345678",
        "B3/S012345678",
        "B3/S0145678",
        "B2/S3",
        "B23/S",
    ];
    let mut found = Vec::new();
    if right == Rule::LIFE {
        let rated = NEAR.map(|text| (text, 6)).into_iter().chain(FURTHER.map(|text| (text, 7)));
        found.extend(rated.filter_map(|(text, rarity)| Some((text.parse().ok()?, rarity))));
    } else {
        found.push((Rule::LIFE, 3));
    }
    for rule in single_count_rules(right) {
        found.push((rule, 8));
        found.extend(single_count_rules(rule).filter(|&twice| twice != right).map(|twice| (twice, 14)));
    }
    found
}
