//! The two values that stand for a dead cell and a live one.

use std::sync::Arc;

use super::hints::is_like_dead;
use super::scene::Site;
use super::{Calls, Scene, Term};
use crate::classroom::grade::harness::Symbol;
use crate::classroom::grade::source::Mentions;

const MAX_VALUES: usize = 7;
const MAX_CODINGS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) struct Coding {
    pub(super) dead: Symbol,
    pub(super) alive: Symbol,
    /// Makes a cell of the start.
    pub(in crate::classroom::grade) term: Term,
    pub(in crate::classroom::grade) others: Others,
}

/// How any third value is read. Some programs count a cell's age, and some mark where one has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::classroom::grade) enum Others {
    Alive,
    Dead,
    /// As the number that it is, which no right board has.
    Wrong,
}

impl Coding {
    pub(in crate::classroom::grade) fn new(dead: Symbol, alive: Symbol) -> Self {
        Self { term: Term::state(dead.clone(), alive.clone()), dead, alive, others: Others::Wrong }
    }

    pub(in crate::classroom::grade) fn read(&self, symbol: &Symbol) -> i64 {
        match self.others {
            _ if symbol.is(&self.dead) => 0,
            _ if symbol.is(&self.alive) => 1,
            Others::Alive => i64::from(symbol.number().is_none_or(|age| age > 0)),
            Others::Dead => 0,
            Others::Wrong => symbol.number().filter(|number| !(0..=1).contains(number)).unwrap_or(-1),
        }
    }

    /// Whether nobody would doubt it.
    pub(super) fn is_usual(&self) -> bool {
        self.dead.number() == Some(0) && self.alive.number() == Some(1) || matches!(self.dead, Symbol::Constant(..))
    }

    pub(super) fn first(site: &Site, reach: &Mentions, scene: &Scene, calls: &Calls<'_>) -> Option<Self> {
        if site.place.is_sparse() {
            return Some(Self::new(Symbol::Number(0), Symbol::Number(1)));
        }
        Self::candidates(&site.samples, reach, scene, calls).into_iter().next()
    }

    /// The likeliest first. `samples` were seen in the cells, and `reach` is what the step mentions.
    pub(super) fn candidates(samples: &[Symbol], reach: &Mentions, scene: &Scene, calls: &Calls<'_>) -> Vec<Self> {
        let values = values(samples, reach, scene, calls);
        let cost = |(dead, alive): (usize, usize)| {
            let sounds_dead = |symbol: &Symbol| match symbol {
                Symbol::Constant(_, name) | Symbol::Instance(name) | Symbol::Text(name) | Symbol::Letter(name) => {
                    is_like_dead(name)
                }
                _ => symbol.number().is_none_or(|number| number == 0),
            };
            let is_mixed = std::mem::discriminant(&values[dead]) != std::mem::discriminant(&values[alive]);
            dead + alive
                + 2 * usize::from(!sounds_dead(&values[dead]))
                + 4 * usize::from(sounds_dead(&values[alive]))
                + 3 * usize::from(is_mixed)
        };
        let pairs = (0..values.len()).flat_map(|dead| (0..values.len()).map(move |alive| (dead, alive)));
        let mut pairs: Vec<_> = pairs.filter(|&(dead, alive)| !values[dead].is(&values[alive])).collect();
        pairs.sort_by_key(|&pair| cost(pair));
        let made = |symbol: &Symbol| match symbol {
            Symbol::Instance(class) => calls.cell(class),
            _ => Some(Term::Symbol(symbol.clone())),
        };
        let coding = |(dead, alive): (usize, usize)| {
            let term = Term::State(Arc::new([made(&values[dead])?, made(&values[alive])?]));
            Some(Self { term, ..Self::new(values[dead].clone(), values[alive].clone()) })
        };
        pairs.into_iter().filter_map(coding).take(MAX_CODINGS).collect()
    }
}

/// Those that were seen, and then those of the same kind that the source has.
fn values(samples: &[Symbol], reach: &Mentions, scene: &Scene, calls: &Calls<'_>) -> Vec<Symbol> {
    let named = scene.mentioned(reach).map(|(_, symbol)| symbol.clone());
    let texts = || reach.texts.iter().chain(&calls.outline.whole.texts).cloned();
    let known: Vec<Symbol> = match samples.iter().find(|symbol| **symbol != Symbol::Nothing) {
        Some(Symbol::Truth(_)) => vec![Symbol::Truth(false), Symbol::Truth(true)],
        Some(Symbol::Number(_)) => {
            let named = named.filter(|symbol| matches!(symbol, Symbol::Number(-1..=255)));
            let written = reach.numbers.iter().filter(|&&number| number <= 255).map(|&number| Symbol::Number(number));
            [0, 1].map(Symbol::Number).into_iter().chain(named).chain(written).chain([Symbol::Number(-1)]).collect()
        }
        Some(Symbol::Letter(_)) => {
            let written = texts().filter(|text| text.chars().count() == 1).map(Symbol::Letter);
            named.filter(|symbol| matches!(symbol, Symbol::Letter(_))).chain(written).collect()
        }
        Some(Symbol::Text(_)) => {
            named.filter(|symbol| matches!(symbol, Symbol::Text(_))).chain(texts().map(Symbol::Text)).collect()
        }
        Some(Symbol::Constant(class, _)) if class == "library" => {
            let written = reach.members.iter().map(|name| Symbol::Constant(class.clone(), name.clone()));
            named.filter(|symbol| matches!(symbol, Symbol::Constant(..))).chain(written).collect()
        }
        Some(Symbol::Constant(class, _)) => calls.constants(class),
        Some(Symbol::Instance(class)) => calls.siblings(class).into_iter().map(Symbol::Instance).collect(),
        _ => vec![Symbol::Number(1), Symbol::Number(0)],
    };
    let mut values: Vec<Symbol> = Vec::new();
    for symbol in samples.iter().cloned().chain(known).filter(|symbol| *symbol != Symbol::Other) {
        values.extend((!values.contains(&symbol)).then_some(symbol));
    }
    values.truncate(MAX_VALUES);
    values
}
