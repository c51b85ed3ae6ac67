//! Many edits in one Java source, of which the harness switches one on at a time. So they are compiled together.
//!
//! The statements round an edit are copied, and an `if` chooses between the copies and the original. Each copy stands on
//! one line, so the lines keep their numbers.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::{Edit, Source, ancestors, edited, is_block, is_statement, parts};

const SWITCH: &str = "lifeboard.Probe.edit";

/// Before each copy stands this, and its number. The original has the number 0.
const LABEL: &str = "/*edit ";

pub(in crate::classroom::grade) struct Switched {
    pub(in crate::classroom::grade) source: Source,
    /// For each edit, the number that switches it on. One that lies in no statement has none.
    pub(in crate::classroom::grade) numbers: Vec<Option<usize>>,
}

impl Switched {
    /// The numbers begin at `first`.
    pub(in crate::classroom::grade) fn new(source: &Source, edits: &[Edit], mut first: usize) -> Self {
        let mut by_host: BTreeMap<(usize, Reverse<usize>), Vec<usize>> = BTreeMap::new();
        for (index, edit) in edits.iter().enumerate() {
            if let Some(host) = host(source, &edit.extent()) {
                by_host.entry((host.start, Reverse(host.end))).or_default().push(index);
            }
        }
        let (mut numbers, mut openings, mut closings) = (vec![None; edits.len()], Vec::new(), Vec::new());
        let bare = source.without_comments();
        for ((start, Reverse(end)), hosted) in by_host {
            let copy = |&index: &usize| {
                let splices = edits[index]
                    .splices
                    .iter()
                    .map(|(range, text)| (range.start - start..range.end - start, text.clone()));
                edited(&bare[start..end], splices.collect()).replace(['\r', '\n'], " ")
            };
            let (copies, last) = (Vec::from_iter(hosted.iter().map(copy)), first + hosted.len());
            let choice = format!(
                "{{ if ({SWITCH} >= {first} && {SWITCH} < {last}) {} else {{ {LABEL}0*/ ",
                choice(&copies, first)
            );
            openings.push((start..start, choice));
            closings.push((end..end, " } }".to_owned()));
            hosted.into_iter().zip(first..).for_each(|(index, number)| numbers[index] = Some(number));
            first = last;
        }
        Self { source: source.with_text(edited(&bare, [closings, openings].concat())), numbers }
    }
}

/// The number of the copy in which a byte of a switched text lies.
pub(in crate::classroom::grade) fn edit_at(text: &str, byte: usize) -> Option<usize> {
    let (_, rest) = text.get(..byte)?.rsplit_once(LABEL)?;
    rest.split_once('*')?.0.parse().ok().filter(|&number| number > 0)
}

/// By halves, since a long chain would be too deep to parse.
fn choice(copies: &[String], first: usize) -> String {
    if let [only] = copies {
        return format!("{{ {LABEL}{first}*/ {only} }}");
    }
    let (low, high) = copies.split_at(copies.len() / 2);
    let middle = first + low.len();
    format!("{{ if ({SWITCH} < {middle}) {} else {} }}", choice(low, first), choice(high, middle))
}

/// The smallest statement that holds `extent`. Where that would end a variable's scope, it is the rest of the block.
fn host(source: &Source, extent: &Range<usize>) -> Option<Range<usize>> {
    let smallest = source.root()?.named_descendant_for_byte_range(extent.start, extent.end)?;
    for node in [smallest].into_iter().chain(ancestors(smallest)) {
        if is_block(node) && node.start_byte() < extent.start {
            let inner = parts(node).into_iter().find(|inner| inner.end_byte() > extent.start);
            let start = inner.map_or(extent.start, |inner| inner.start_byte().min(extent.start));
            let end = node.end_byte() - usize::from(node.kind() != "switch_block_statement_group");
            return Some(start..end).filter(|_| {
                extent.end <= end
                    && inner.is_none_or(|inner| {
                        !["explicit_constructor_invocation", "switch_label"].contains(&inner.kind())
                    })
            });
        }
        let is_wrapped =
            node.parent().is_some_and(|parent| ["labeled_statement", "switch_rule"].contains(&parent.kind()));
        if is_statement(node) && node.kind() != "local_variable_declaration" && !is_wrapped {
            return Some(node.byte_range());
        }
    }
    None
}

impl Source {
    /// With spaces in their place.
    fn without_comments(&self) -> String {
        let mut text = self.text.clone();
        for comment in self.nodes().into_iter().filter(|node| node.kind().ends_with("comment")) {
            let blank: String = self.of(comment).bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
            text.replace_range(comment.byte_range(), &blank);
        }
        text
    }
}
