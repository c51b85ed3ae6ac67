//! A flag that asks long work to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::WorldError;

/// Clones share one flag, so another thread can raise it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        if self.0.load(Ordering::Relaxed) { Err(WorldError::Cancelled) } else { Ok(()) }
    }
}
