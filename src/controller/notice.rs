//! A message at the foot of the window.

#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_problem: bool,
}

impl Notice {
    pub(crate) fn news(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_problem: false }
    }

    pub(crate) fn problem(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_problem: true }
    }
}
