//! The differences between a student's files and the same with edits.

use similar::{DiffTag, TextDiff};

use crate::classroom::grade::hand_in::HandedFiles;
use crate::classroom::grade::hints::Pointer;
use crate::classroom::grade::source::{Source, UNKNOWN_LETTER};

/// No more than `patch` can do without, where a line was read in another encoding than it has.
const CONTEXT: usize = 2;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Each file that differs, before and after.
pub(super) struct Patch<'a>(Vec<(&'a Source, &'a Source)>);

impl<'a> Patch<'a> {
    pub(super) fn between(before: &'a [Source], after: &'a [Source]) -> Self {
        let pairs = before.iter().filter_map(|old| Some((old, after.iter().find(|new| new.path == old.path)?)));
        Self(pairs.filter(|(old, new)| old.text != new.text).collect())
    }

    fn diffs(&self) -> impl Iterator<Item = (&'a Source, TextDiff<'a, 'a, str>)> {
        self.0.iter().map(|&(old, new)| (old, TextDiff::from_lines(old.text.as_str(), new.text.as_str())))
    }

    /// The lines that go and those that come, together.
    pub(super) fn size(&self) -> usize {
        let size = |(_, diff): (_, TextDiff<'_, '_, str>)| {
            diff.ops()
                .iter()
                .filter(|op| op.tag() != DiffTag::Equal)
                .map(|op| op.old_range().len() + op.new_range().len())
                .sum::<usize>()
        };
        self.diffs().map(size).sum()
    }

    /// For `patch -p1`, with whether that can apply it: not if it takes out a line that is not in UTF-8.
    pub(super) fn text(&self, handed: &HandedFiles) -> (String, bool) {
        let (mut patch, mut applies) = (String::new(), true);
        for (old, new) in &self.0 {
            let bytes = handed.files.iter().find(|file| file.path() == old.path).map_or(&[][..], |file| &file.bytes);
            let mark = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
            let [before, after] = [old, new].map(|source| format!("{mark}{}", source.text));
            // A tab ends a name that has spaces.
            let [a, b] =
                ["a", "b"].map(|side| format!("{side}/{}{}", old.path, if old.path.contains(' ') { "\t" } else { "" }));
            let own =
                TextDiff::from_lines(&before, &after).unified_diff().context_radius(CONTEXT).header(&a, &b).to_string();
            applies &=
                !bytes.contains(&0) && !own.lines().any(|line| line.starts_with('-') && line.contains(UNKNOWN_LETTER));
            patch += &own;
        }
        (patch, applies)
    }

    /// The lines that change, and then those after which something is added.
    pub(super) fn pointers(&self, reason: &str) -> Vec<Pointer> {
        let mut lines = Vec::new();
        for (old, diff) in self.diffs() {
            for op in diff.ops().iter().filter(|op| op.tag() != DiffTag::Equal) {
                let (range, is_added) = (op.old_range(), op.tag() == DiffTag::Insert);
                let last_code =
                    || (1..=range.start).rev().find(|&line| old.line(line).is_some_and(|text| !text.trim().is_empty()));
                let own =
                    if is_added { vec![last_code().unwrap_or(1)] } else { Vec::from_iter(range.start + 1..=range.end) };
                let missing = if last_code().is_some() {
                    "Something is missing after this line."
                } else {
                    "Something is missing before this line."
                };
                let reason = if is_added && reason.is_empty() { missing } else { reason };
                lines.extend(
                    own.into_iter()
                        .enumerate()
                        .map(|(index, line)| ((is_added, index > 0), Pointer::new(old.name(), line, reason))),
                );
            }
        }
        lines.sort_by_key(|(order, _)| *order);
        lines.into_iter().map(|(_, pointer)| pointer).collect()
    }

    /// From a line of the edited file to the same in the student's.
    pub(super) fn carry_back(&self, pointer: &mut Pointer) {
        let index = pointer.line.saturating_sub(1);
        for (_, diff) in self.diffs().filter(|(old, _)| old.name() == pointer.file).collect::<Vec<_>>() {
            if let Some(op) = diff.ops().iter().find(|op| op.new_range().contains(&index)) {
                pointer.line = (op.old_range().start + index - op.new_range().start + 1).min(op.old_range().end).max(1);
            }
        }
    }
}
