//! One change to a source's text.

use std::ops::Range;

/// The bytes that go, and the text that takes their place.
pub(in crate::classroom::grade::source) type Splice = (Range<usize>, String);

#[derive(Clone)]
pub(in crate::classroom::grade) struct Edit {
    /// In the order of the text.
    pub(in crate::classroom::grade) splices: Vec<Splice>,
    /// The piece of code that it is about.
    pub(super) anchor: Range<usize>,
    pub(in crate::classroom::grade) line: usize,
    /// From 0 for the commonest slips to about 8 for rare ones.
    pub(in crate::classroom::grade) cost: u32,
    /// It changes which array is read, written or copied.
    pub(in crate::classroom::grade) is_about_arrays: bool,
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Edit {
    pub(in crate::classroom::grade) fn conflicts_with(&self, other: &Self) -> bool {
        self.splices.iter().any(|(own, _)| other.splices.iter().any(|(others, _)| overlap(own, others)))
    }

    /// They must not conflict.
    pub(in crate::classroom::grade) fn apply<'a>(edits: impl IntoIterator<Item = &'a Self>, text: &str) -> String {
        let mut splices: Vec<&Splice> = edits.into_iter().flat_map(|edit| &edit.splices).collect();
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut result, mut done) = (String::new(), 0);
        for (range, new) in splices {
            result.extend([text.get(done..range.start).unwrap_or_default(), new]);
            done = range.end.max(done);
        }
        result + &text[done..]
    }

    pub(in crate::classroom::grade::source) fn extent(&self) -> Range<usize> {
        let ranges = self.splices.iter().map(|(range, _)| range);
        ranges.fold(self.anchor.clone(), |all, one| all.start.min(one.start)..all.end.max(one.end))
    }

    /// The same change to Java, made so that every line keeps its number.
    pub(in crate::classroom::grade) fn flat(&self, text: &str) -> Self {
        let flatten = |(range, new): &Splice| {
            let code: Vec<&str> = new
                .split('\n')
                .map(|line| line.split("//").next().unwrap_or_default().trim_end_matches('\r'))
                .collect();
            (range.clone(), code.join(" ") + &"\n".repeat(text[range.clone()].matches('\n').count()))
        };
        Self { splices: self.splices.iter().map(flatten).collect(), ..self.clone() }
    }

    /// The same change, to the text that `earlier` have made.
    pub(in crate::classroom::grade) fn after(&self, earlier: &[Self]) -> Self {
        // What was put in just where a range begins lies before it, and just where it ends, after it.
        let moved = |byte: usize, is_start: bool| {
            let splices = earlier.iter().flat_map(|edit| &edit.splices);
            let before = splices.filter(|(range, _)| range.end <= byte && (is_start || range.start < byte));
            before.fold(byte, |byte, (range, new)| (byte + new.len()).saturating_sub(range.len()))
        };
        let range = |range: &Range<usize>| moved(range.start, true)..moved(range.end, range.is_empty());
        let splices = self.splices.iter().map(|(old, new)| (range(old), new.clone())).collect();
        Self { splices, anchor: range(&self.anchor), ..self.clone() }
    }

    /// The same change to another text, if the lines that it touches are the same in both.
    pub(in crate::classroom::grade) fn carried(&self, from: &str, to: &str) -> Option<Self> {
        let carry = |(range, new): &Splice| {
            let first = from[..range.start].rfind('\n').map_or(0, |end| end + 1);
            let last = from[range.end..].find('\n').map_or(from.len(), |length| range.end + length);
            let lines = from[..first].matches('\n').count();
            let start: usize = to.split_inclusive('\n').take(lines).map(str::len).sum();
            let moved = range.start - first + start..range.end - first + start;
            to[start..].starts_with(&from[first..last]).then(|| (moved, new.clone()))
        };
        let splices = if from == to { Some(self.splices.clone()) } else { self.splices.iter().map(carry).collect() };
        Some(Self { splices: splices?, ..self.clone() })
    }
}
