//! A pattern's name, credits and comments, as the lines of a file.

use crate::model::About;

impl About {
    /// Keeps the text of a `#N`, `#O`, `#C` or `#D` line, given without its `#`.
    pub(super) fn add_tagged(&mut self, line: &str) {
        let mut rest = line.chars();
        let tag = rest.next().map(|tag| tag.to_ascii_uppercase());
        let text = rest.as_str().strip_prefix(' ').unwrap_or(rest.as_str()).trim_end().to_owned();
        match tag {
            Some('N') if self.name.is_empty() => self.name = text,
            Some('O') => self.credits.push(text),
            Some('N' | 'C' | 'D') => self.comments.push(text),
            _ => self.comments.push(line.trim().to_owned()),
        }
    }

    /// Lines for a file, each behind the prefix for a name, a credit or a comment.
    ///
    /// Every line of the text gets its prefix, so no text can pass for a header or for cells.
    pub(super) fn prefixed(&self, [name, credit, comment]: [&str; 3]) -> String {
        let texts = (!self.name.is_empty()).then_some((name, &self.name)).into_iter();
        let texts = texts.chain(self.credits.iter().map(|text| (credit, text)));
        let mut lines = String::new();
        for (prefix, text) in texts.chain(self.comments.iter().map(|text| (comment, text))) {
            for line in text.split(|c: char| c.is_control() && c != '\t') {
                lines += format!("{prefix}{line}").trim_end();
                lines.push('\n');
            }
        }
        lines
    }
}
