//! Other ways to call a step that did some work, but not Life's. The fault may be in how we called it.

use std::rc::Rc;

use super::hints::{rules_cost, step_cost};
use super::recipe::{BOARD, SPARE};
use super::scene::Site;
use super::search::{CLOSE, Candidate, Search, Task, Trial};
use super::surveys::MAX_EXTENSIONS;
use super::{Calls, Coding, Move, Others, RESULT, Reading, Recipe, Term};
use crate::classroom::grade::harness::Symbol;
use crate::classroom::grade::question::{Size, Stop};

/// No more changes are made to a recipe unless they bring it closer to Life.
const MAX_CHANGES: usize = 3;
const MAX_PHASES: usize = 3;
const MAX_SIZES: usize = 14;
const SIDES: std::ops::RangeInclusive<i64> = 4..=400;

type Variants = Vec<(Recipe, u32)>;

impl Search<'_> {
    pub(super) fn vary(&mut self, candidate: &Candidate, trial: &Trial, cost: u32) {
        let is_better = trial.likeness >= CLOSE && trial.likeness > candidate.likeness;
        let is_like_rules = rules_cost(&candidate.reach) <= 2 || self.wanted.step.is_some();
        let has_crashed = matches!(trial.stop, Some(Stop::Crash(_)));
        let has_run = trial.stop.is_none() && trial.has_worked;
        let changes = if is_better { &[][..] } else { &candidate.changes };
        if changes.len() == MAX_CHANGES {
            return;
        }
        let may = |kind: &str, applies: bool| applies && !changes.contains(&kind);
        if let (Some(Stop::Timeout(_) | Stop::Unclear(_)), [Move::Set(_, call)], None) =
            (&trial.stop, &candidate.recipe.step[..], candidate.recipe.set_up.paused_at())
        {
            // It plays the whole game, so one turn of its loop may be the step.
            self.push(
                cost,
                Task::Survey(
                    candidate.recipe.set_up.then([Move::Run(RESULT.into(), call.clone(), None)]),
                    None,
                    MAX_EXTENSIONS,
                ),
            );
        }
        let is_fruitful = has_run || has_crashed && is_like_rules;
        let mut kinds: Vec<(&'static str, Variants)> = Vec::new();
        let mut add = |kind: &'static str, applies: bool, variants: &mut dyn FnMut() -> Variants| {
            kinds.extend(may(kind, applies).then(|| (kind, variants())));
        };
        add("reading", trial.stop.is_none() && trial.likeness < 1.0, &mut || readings(candidate, trial));
        add("coding", is_fruitful, &mut || self.codings(candidate));
        add("third", trial.has_third_value, &mut || third_values(&candidate.recipe));
        add("size", is_fruitful, &mut || sizes(candidate, trial));
        add("numbers", is_fruitful, &mut || numbers(&candidate.recipe, trial));
        add("twins", has_run, &mut || twins(candidate));
        add("flags", is_like_rules && trial.stop.is_none() && (!is_better || trial.likeness < 1.0), &mut || {
            flags(candidate, &self.calls)
        });
        let is_first_phase = has_run && is_like_rules && candidate.recipe.step.len() < MAX_PHASES;
        let phase = ["", "second phase", "third phase", ""][candidate.recipe.step.len()];
        if may(phase, is_first_phase && self.wanted.step.is_none()) {
            kinds.push((phase, self.phases(candidate)));
        }
        let (base, likeness) =
            if is_better { (0, trial.likeness) } else { (cost + 2 * changes.len() as u32, candidate.likeness) };
        for (kind, variants) in kinds {
            for (recipe, extra) in variants {
                let fit = Some(trial.fit).filter(|_| recipe.set_up.only == candidate.recipe.set_up.only);
                let mut reach = candidate.reach.clone();
                if let Some(call) = recipe.step.last().and_then(Move::call).filter(|_| kind == phase) {
                    Rc::make_mut(&mut reach).add(&self.calls.reach(&call.name));
                }
                let varied = Candidate {
                    recipe,
                    fit,
                    reach,
                    changes: [changes, &[kind]].concat(),
                    likeness,
                    ..candidate.clone()
                };
                self.push(base + extra, Task::Try(Box::new(varied)));
            }
        }
    }

    fn codings(&self, Candidate { recipe, scene, reach, .. }: &Candidate) -> Variants {
        if recipe.place.has_dead_cells() {
            let words = Coding::candidates(
                &Vec::from_iter(reach.texts.first().cloned().map(Symbol::Text)),
                reach,
                scene,
                &self.calls,
            );
            return words.into_iter().take(4).map(|coding| (Recipe { coding, ..recipe.clone() }, 1)).collect();
        }
        let site = scene.sites.iter().find(|site| site.place == recipe.place && !site.place.is_sparse());
        let Some(site) = site else { return Vec::new() };
        let mut codings = Coding::candidates(&site.samples, reach, scene, &self.calls);
        // A list that we made could as well hold truths.
        if !self.calls.is_java && recipe.place.is_in(BOARD) && site.samples == [Symbol::Number(0)] {
            codings.insert(1.min(codings.len()), Coding::new(Symbol::Truth(false), Symbol::Truth(true)));
        }
        let doubt = if recipe.coding.is_usual() && !recipe.place.is_in(BOARD) { 4 } else { 1 };
        codings
            .into_iter()
            .zip(0..)
            .map(|(coding, index)| (Recipe { coding, ..recipe.clone() }, doubt + index / 2))
            .collect()
    }

    /// A second call, which may make the first one's result the board.
    fn phases(&self, Candidate { recipe, scene, .. }: &Candidate) -> Variants {
        if recipe.step.contains(&Move::Resume) {
            return Vec::new();
        }
        let mut variants = Vec::new();
        for (call, extra) in self.calls.all(scene, Some(&recipe.place)) {
            let next = Move::Set(vec![RESULT.into()], call);
            let Some(name) = next.call().map(|call| call.name.clone()).filter(|_| !recipe.step.contains(&next)) else {
                continue;
            };
            let cost = 2 + extra + step_cost(&name, &self.calls.reach(&name)) - rules_cost(&self.calls.reach(&name))
                + 3 * (recipe.step.len() as u32 - 1);
            let reading = Reading::Place(recipe.place.clone());
            variants.push((Recipe { step: [&recipe.step[..], &[next]].concat(), reading, ..recipe.clone() }, cost));
        }
        variants
    }
}

/// The result may be returned, be put into another array, or only be printed.
fn readings(Candidate { recipe, .. }: &Candidate, trial: &Trial) -> Variants {
    let cost = |site: &Site| match site.place.is_in(RESULT) {
        true => Some(site.cost.min(2)),
        false => (trial.has_worked
            && site.place.is_sparse() == recipe.place.is_sparse()
            && site.size.is_none_or(|size| size == trial.fit.1))
        .then_some(1 + site.cost),
    };
    let others = trial.after.sites.iter().filter(|site| site.place != recipe.place);
    let places = others.filter_map(|site| Some((Reading::Place(site.place.clone()), cost(site)?))).take(6);
    let printed = (trial.has_printed && trial.likeness == 0.0).then_some((Reading::Printed, 3));
    places.chain(printed).map(|(reading, cost)| (Recipe { reading, ..recipe.clone() }, cost)).collect()
}

fn third_values(recipe: &Recipe) -> Variants {
    let with = |others| (Recipe { coding: Coding { others, ..recipe.coding.clone() }, ..recipe.clone() }, 1);
    vec![with(Others::Alive), with(Others::Dead)]
}

/// The step may have a size of its own, in a constant or in the text.
fn sizes(Candidate { recipe, scene, reach, .. }: &Candidate, trial: &Trial) -> Variants {
    if !recipe.set_up.is_sized() && !recipe.place.is_sparse() {
        return Vec::new();
    }
    let named: Vec<i64> = scene.mentioned(reach).filter_map(|(_, symbol)| symbol.number()).collect();
    let quotients =
        named.iter().flat_map(|whole| named.iter().filter_map(|&part| whole.checked_div(part).filter(|_| part > 1)));
    let written = reach.numbers.iter().copied().filter(|&number| number > 4);
    let mut sides: Vec<usize> = Vec::new();
    for side in named.iter().copied().chain(quotients).chain(written).filter(|side| SIDES.contains(side)) {
        sides.extend((!sides.contains(&(side as usize))).then_some(side as usize));
    }
    let pairs = (0..sides.len()).flat_map(|first| (0..sides.len()).map(move |second| (first, second)));
    let mut pairs: Vec<(usize, usize)> = pairs.collect();
    pairs.sort_by_key(|&(first, second)| first.max(second));
    let pairs: Vec<Size> =
        pairs.into_iter().map(|(first, second)| (sides[first], sides[second])).take(MAX_SIZES).collect();
    let own = scene
        .sites
        .iter()
        .filter(|site| !site.place.is_in(BOARD) && !site.place.is_in(SPARE))
        .filter_map(|site| site.size);
    // The number may be that of the last row, or leave a ring out.
    let larger = [1, 2]
        .into_iter()
        .flat_map(|more| pairs.iter().take(4).map(move |(rows, columns)| (rows + more, columns + more)));
    let sizes = trial.result_size.into_iter().chain(own.take(2)).chain(pairs.iter().copied()).chain(larger);
    let with = |(size, index): (Size, u32)| {
        let mut recipe = recipe.clone();
        recipe.set_up.only = Some(size);
        (recipe, u32::from(trial.stop.is_none()) + index / 3)
    };
    sizes.filter(|&size| size != trial.fit.0).zip(0..).map(with).collect()
}

/// It may want the columns first, or the size without the padding.
fn numbers(recipe: &Recipe, trial: &Trial) -> Variants {
    let (rows, columns) = trial.fit.1;
    let inner = Recipe { is_inner: true, ..recipe.clone() };
    let swapped = (rows != columns).then(|| Recipe { is_swapped: !recipe.is_swapped, ..recipe.clone() });
    let has_lengths =
        recipe.step.iter().filter_map(Move::term).any(|term| term.has(&|part| matches!(part, Term::Length(_))));
    [inner].into_iter().chain(swapped).filter(|_| has_lengths).map(|recipe| (recipe, 1)).collect()
}

/// A step that writes only the changes needs its second array to begin as a copy, and one that writes only the live cells
/// needs it empty.
fn twins(Candidate { recipe, scene, .. }: &Candidate) -> Variants {
    let Some(own) = scene.sites.iter().find(|site| site.place == recipe.place) else { return Vec::new() };
    let kind = |site: &Site| {
        site.samples.first().map(|symbol| symbol.number().map_or(Err(std::mem::discriminant(symbol)), |_| Ok(())))
    };
    let is_twin = |site: &&Site| site.place.path != own.place.path && site.size == own.size && kind(site) == kind(own);
    let is_given = |site: &&Site| own.place.is_in(BOARD) == site.place.is_in(SPARE);
    let others: Vec<&Site> = scene.sites.iter().filter(is_twin).filter(is_given).take(3).collect();
    let groups = others.iter().map(|&site| vec![site]).chain((others.len() > 1).then(|| others.clone()));
    let with = |group: Vec<&Site>| {
        [true, false].map(|is_copy| {
            let twins = group.iter().map(|site| (site.place.clone(), is_copy)).collect();
            (Recipe { twins, ..recipe.clone() }, u32::from(!is_copy))
        })
    };
    groups.flat_map(with).collect()
}

/// A game may be paused until a key is pressed.
fn flags(Candidate { recipe, scene, reach, .. }: &Candidate, calls: &Calls<'_>) -> Variants {
    let flipped = scene.mentioned(reach).filter_map(|(path, symbol)| match symbol {
        Symbol::Truth(truth) => Some((path, Symbol::Truth(!truth))),
        Symbol::Constant(class, _) => {
            let is_meant = |other: &Symbol| matches!(other, Symbol::Constant(_, name) if reach.words.contains(name));
            Some((path, calls.constants(class).into_iter().find(|other| other != symbol && is_meant(other))?))
        }
        _ => None,
    });
    let flipped = flipped.map(|(path, symbol)| Move::Set(path.clone(), Term::Symbol(symbol)));
    flipped.take(6).map(|flip| (Recipe { set_up: recipe.set_up.then([flip]), ..recipe.clone() }, 2)).collect()
}
