//! Which parts of a source are keywords, literals and comments.

use std::ops::Range;

use super::{Source, children};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Keyword,
    Literal,
    Comment,
}

impl Source {
    /// Ranges of bytes, in order. What lies between them is plain.
    pub(crate) fn colours(&self) -> Vec<(Range<usize>, Colour)> {
        let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(self.root()));
        while let Some(node) = waiting.pop() {
            let kind = node.kind();
            let is_word = !node.is_named() && kind.starts_with(char::is_alphabetic);
            if kind.ends_with("comment") {
                found.push((node.byte_range(), Colour::Comment));
            } else if kind.ends_with("_literal")
                || ["string", "integer", "float", "true", "false", "none"].contains(&kind)
            {
                found.push((node.byte_range(), Colour::Literal));
            } else if is_word || ["void_type", "boolean_type", "this", "super"].contains(&kind) {
                found.push((node.byte_range(), Colour::Keyword));
            } else {
                waiting.extend(children(node).into_iter().rev());
            }
        }
        found
    }
}
