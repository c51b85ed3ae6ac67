//! A rule made ready for the kernel, in the quickest form that it allows.

use super::circuit::Circuit;
use super::logic::AnyRule;
use crate::model::Rule;

pub(super) enum StepProgram {
    Conway,
    Counts(AnyRule<u64>),
    Table(Circuit),
}

impl StepProgram {
    pub(super) fn new(rule: Rule) -> Self {
        if rule == Rule::LIFE {
            Self::Conway
        } else if rule.is_life_like() {
            Self::Counts(AnyRule::new(rule))
        } else {
            Self::Table(Circuit::new(rule))
        }
    }
}
