//! A message at the foot of the window.

use crate::format::grouped;
use crate::model::CutOff;

#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_problem: bool,
    /// The answer that dead edges have changed, for which the view offers to remove them.
    pub(crate) changed_by_edges: Option<ChangedAnswer>,
}

/// What the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChangedAnswer {
    Run,
    Identify,
}

impl Notice {
    pub(crate) fn news(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_problem: false, changed_by_edges: None }
    }

    pub(crate) fn problem(text: impl Into<String>) -> Self {
        Self { is_problem: true, ..Self::news(text) }
    }

    pub(super) fn run_was_cut_off(CutOff { generation }: CutOff) -> Self {
        let text = format!("The board's dead edges have changed this run since generation {}.", grouped(generation));
        Self { changed_by_edges: Some(ChangedAnswer::Run), ..Self::news(text) }
    }
}
