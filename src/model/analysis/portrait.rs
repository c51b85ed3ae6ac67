//! All that Identify has to say of a pattern.

use std::fmt;

use super::apgcode::apgcode_of;
use super::cut_off::{CutOff, cut_off};
use super::destiny::{Destiny, destiny};
use super::identify::{Identity, identify};
use super::names::name_of;
use crate::model::{Cancel, Simulation, World, WorldError};

pub(crate) struct Portrait {
    pub(crate) identity: Identity,
    /// Of what it repeats as, if that would do so on the plane too.
    pub(crate) apgcode: Option<String>,
    /// Only what does not repeat can have one.
    pub(crate) destiny: Option<Destiny>,
    pub(crate) cut_off: Option<CutOff>,
}

pub(crate) fn portrait(world: &World, limit: u64, budget: usize, cancel: &Cancel) -> Result<Portrait, WorldError> {
    let identity = identify(world, limit, budget, cancel)?;
    let last = match identity {
        Identity::Dies { at } => at,
        Identity::Repeats { starts_at, period, .. } => starts_at + period,
        Identity::Unknown { generations, .. } => world.generation() + generations,
    };
    let mut portrait =
        Portrait { identity, apgcode: None, destiny: None, cut_off: cut_off(world, last, budget, cancel)? };
    match portrait.identity {
        Identity::Repeats { starts_at, period, .. } => {
            let repeating = Simulation::new(world, budget, cancel)?.advance(starts_at - world.generation())?;
            portrait.apgcode = unless_over_limit(apgcode_of(&repeating, period, budget, cancel), cancel)?;
        }
        Identity::Unknown { generations, .. } if generations == limit => {
            portrait.destiny = unless_over_limit(destiny(world, limit, budget, cancel), cancel)?;
        }
        Identity::Dies { .. } | Identity::Unknown { .. } => {}
    }
    Ok(portrait)
}

/// Looking further may meet a limit, which takes nothing from what is known already.
fn unless_over_limit<T>(finding: Result<Option<T>, WorldError>, cancel: &Cancel) -> Result<Option<T>, WorldError> {
    cancel.check().map(|()| finding.ok().flatten())
}

impl fmt::Display for Portrait {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.destiny {
            Some(destiny) => destiny.fmt(out),
            None => self.identity.fmt(out),
        }
    }
}

impl Portrait {
    /// Its code, and its name if it has one.
    pub(crate) fn label(&self) -> Option<String> {
        let code = self.apgcode.as_deref()?;
        Some(name_of(code).map_or(format!("Its apgcode is {code}."), |name| format!("It is the {name}, {code}.")))
    }
}
