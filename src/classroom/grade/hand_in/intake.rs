//! What is taken in, whether from a folder or from a zip file.

use std::ffi::OsStr;
use std::fmt::Display;

use crate::classroom::grade::printable::printable;

/// For one submission.
pub(super) const MAX_BYTES: u64 = 50 << 20;

/// Why a submission cannot be run. It costs that submission its marks, and no other.
pub(in crate::classroom::grade) struct HandInError(pub(in crate::classroom::grade) String);

impl<E: Display> From<E> for HandInError {
    fn from(error: E) -> Self {
        Self(printable(&error.to_string()))
    }
}

/// What tools leave in a project, and is nobody's work.
pub(super) fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    // IntelliJ lets a beginner put sources in its own folder.
    name.starts_with('.') && ![".", ".idea"].contains(&&*name)
        || ["__MACOSX", "__pycache__", "node_modules", "venv", "site-packages"].contains(&&*name)
}
