//! Keeps the names of bugs from contradicting what else is known. A wrong name is worse than none.

use crate::classroom::diagnosis::Mistake;
use crate::classroom::grade::hints::Pointer;
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::source::{RuleLines, Source};
use crate::classroom::grade::{Evidence, Part, PartMark, PartOutcome};

const WRONG_RULE: (&str, &str) =
    ("wrong-rule", "Likely bug: The program follows another rule. Look at the comparisons on the count.");
const EDGE_GUARD: (&str, &str) = (
    "edge-guard",
    "Likely bug: The program misses neighbours that lie on an edge. Look at the limits that it counts within.",
);

/// A step is blamed for a wrong count only if `neighbors` gives that count.
pub(in crate::classroom::grade) fn agree_with_counts(marks: &mut [PartMark]) {
    let judged = marks.iter().filter(|mark| mark.part.skill == Skill::Neighbors && mark.outcome >= PartOutcome::Wrong);
    let counts: Vec<(Part, Vec<&str>)> = judged.map(|mark| (mark.part, mark.likely.clone())).collect();
    for (counting, named) in counts {
        for mark in marks.iter_mut().filter(|mark| mark.part.on_torus == counting.on_torus && mark.part > counting) {
            if !named.contains(&Mistake::CountsItself.id()) {
                mark.take_as_rule();
            }
            if mark.mistakes().iter().any(|mistake| mistake.is_in_counting() && !named.contains(&mistake.id())) {
                mark.rename(Vec::new());
            }
        }
    }
}

/// What was seen on the way to a fix.
#[derive(Default)]
pub(in crate::classroom::grade) struct FixFacts {
    pub(in crate::classroom::grade) changes: usize,
    /// Each change lies within a comparison of the count.
    pub(in crate::classroom::grade) is_in_comparisons: bool,
    /// The parts whose trace misses a neighbour on an edge, because of a line that the fix changes.
    pub(in crate::classroom::grade) miss_an_edge: Vec<Part>,
}

/// `changed` are the lines of a fix. It may also name a bug that the boards alone could not.
pub(in crate::classroom::grade) fn agree_with_fix(
    marks: &mut [PartMark],
    sources: &[Source],
    changed: &[Pointer],
    facts: &FixFacts,
) {
    let rules = |pointer: &Pointer| {
        sources.iter().find(|source| source.name() == pointer.file).map(RuleLines::of).unwrap_or_default()
    };
    let touches_rule =
        changed.iter().any(|pointer| rules(pointer).deciding.iter().any(|line| line.abs_diff(pointer.line) <= 1));
    let has_rules = sources.iter().any(|source| !RuleLines::of(source).comparing.is_empty());
    // Other numbers can always make up for a cell that counts itself, so such a fix alone does not contradict that name.
    let is_other_rule = facts.is_in_comparisons && sources.iter().any(|source| RuleLines::of(source).has_low_number);
    for mark in marks {
        if is_other_rule && mark.part.skill != Skill::Neighbors {
            mark.take_as_rule();
        }
        let mistakes = mark.mistakes();
        let blames_rule = mistakes.iter().any(|mistake| matches!(mistake, Mistake::Rule(_)));
        if mistakes.len() > facts.changes || blames_rule && has_rules && !touches_rule {
            mark.rename(Vec::new());
        }
        let name = match &mark.evidence {
            Some(Evidence::Step(_)) if facts.is_in_comparisons => Some(WRONG_RULE),
            _ => facts.miss_an_edge.contains(&mark.part).then_some(EDGE_GUARD),
        };
        if let Some((id, advice)) = name.filter(|_| mark.outcome == PartOutcome::Wrong && mark.likely.is_empty()) {
            mark.rename(Vec::new());
            mark.likely.push(id);
            mark.advice.insert(0, advice.into());
        }
    }
}
