//! What marking found, and the words for it, which the window, the terminal and the pages share.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::part::Skill;
use super::{Convention, Part, Student};
use crate::classroom::Fault;
use crate::classroom::Suspect;
use crate::model::{Point, World};

#[derive(Clone)]
pub(crate) struct Marks {
    pub(crate) student: Student,
    pub(crate) max_score: f64,
    /// Those of its first class, if its step was found.
    pub(crate) edges: Option<Convention>,
    /// What was assumed, and what was left out.
    pub(crate) notes: Vec<String>,
    /// Why a person should look at these marks before they count.
    pub(crate) review: Vec<String>,
    pub(crate) parts: Vec<PartMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Right,
    Wrong,
    /// There is no evidence either way, and so no score.
    NotTested,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PartOutcome {
    /// Its headline completes "Not tested: …".
    NotTested,
    Missing,
    DoesNotCompile,
    Timeout,
    Crash,
    Wrong,
    Pass,
}

#[derive(Clone)]
pub(crate) struct PartMark {
    pub(crate) part: Part,
    pub(crate) outcome: PartOutcome,
    pub(crate) max_score: f64,
    pub(crate) headline: String,
    /// The file's name and the line's number.
    pub(crate) place: Option<(String, usize)>,
    /// The text of that line.
    pub(crate) source_line: Option<String>,
    pub(crate) evidence: Option<Evidence>,
    /// The ids of the mistakes.
    pub(crate) likely: Vec<&'static str>,
    pub(crate) suspect: Option<Suspect>,
    pub(crate) advice: Vec<String>,
}

/// The smallest board on which a part failed.
#[derive(Clone)]
pub(crate) enum Evidence {
    Step(Box<Fault>),
    /// A start, and the cells whose neighbours were counted wrongly.
    Start(Box<World>, Vec<Point>),
}

impl Verdict {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::NotTested => "not-tested",
        }
    }
}

impl PartOutcome {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::NotTested => "not-tested",
            Self::Missing => "missing",
            Self::DoesNotCompile => "does-not-compile",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Wrong => "wrong",
            Self::Pass => "pass",
        }
    }
}

impl PartMark {
    pub(super) fn new(part: Part, outcome: PartOutcome, headline: impl Into<String>) -> Self {
        Self {
            part,
            outcome,
            max_score: 0.0,
            headline: headline.into(),
            place: None,
            source_line: None,
            evidence: None,
            likely: Vec::new(),
            suspect: None,
            advice: Vec::new(),
        }
    }

    pub(crate) fn is_passed(&self) -> bool {
        self.outcome == PartOutcome::Pass
    }

    pub(crate) fn score(&self) -> f64 {
        if self.is_passed() { self.max_score } else { 0.0 }
    }

    /// As in `Colony.java:17`.
    pub(crate) fn location(&self) -> Option<String> {
        self.place.as_ref().map(|(file, line)| format!("{file}:{line}"))
    }

    /// The line of source, behind its number.
    pub(crate) fn listing(&self) -> Option<String> {
        Some(format!("{} | {}", self.place.as_ref()?.1, self.source_line.as_ref()?))
    }

    /// The outcome, with the mistakes if they say more.
    pub(crate) fn summary(&self) -> String {
        match self.outcome {
            PartOutcome::Wrong if !self.likely.is_empty() => format!("wrong: {}", self.likely.join(", ")),
            outcome => outcome.id().to_owned(),
        }
    }
}

impl Marks {
    pub(crate) fn verdict(&self) -> Verdict {
        match self.why_not_tested() {
            Some(_) => Verdict::NotTested,
            None if self.parts.iter().all(PartMark::is_passed) => Verdict::Right,
            None => Verdict::Wrong,
        }
    }

    /// It completes "Not tested: …".
    pub(crate) fn why_not_tested(&self) -> Option<&str> {
        self.parts.iter().find(|mark| mark.outcome == PartOutcome::NotTested).map(|mark| mark.headline.as_str())
    }

    pub(crate) fn score(&self) -> Option<f64> {
        match self.verdict() {
            Verdict::Right => Some(self.max_score),
            Verdict::Wrong => Some(rounded(self.parts.iter().map(PartMark::score).sum())),
            Verdict::NotTested => None,
        }
    }

    /// The parts that have a mark. One that was not tested leaves all without.
    pub(crate) fn marked(&self) -> &[PartMark] {
        if self.verdict() == Verdict::NotTested { &[] } else { &self.parts }
    }

    pub(crate) fn of(&self, part: Part) -> Option<&PartMark> {
        self.marked().iter().find(|mark| mark.part == part)
    }

    /// The ids of its mistakes, and of its failures that are no wrong answers.
    pub(crate) fn mistakes(&self) -> BTreeSet<&'static str> {
        let failed = self.marked().iter().filter(|mark| !mark.is_passed());
        let ids = failed.flat_map(|mark| match mark.outcome {
            PartOutcome::Wrong => mark.likely.clone(),
            outcome => vec![outcome.id()],
        });
        ids.collect()
    }

    /// As in "right, with dead edges: 100 of 100".
    pub(crate) fn total(&self) -> String {
        let Some(score) = self.score() else { return "not tested".into() };
        let edges = self.edges.map_or(String::new(), |edges| match self.verdict() {
            Verdict::Right => format!(", with {}", edges.words()),
            _ => format!(", taken to have {}", edges.words()),
        });
        // Whatever calls a step may still be wrong.
        let is_step_alone = matches!(&self.parts[..], [only] if only.part.skill == Skill::OneStep);
        let extent = if is_step_alone { " in its step" } else { "" };
        format!("{}{extent}{edges}: {} of {}", self.verdict().id(), points(score), points(self.max_score))
    }

    /// An earlier part that failed for the same cause, whose explanation need not be given again.
    pub(crate) fn same_as(&self, mark: &PartMark) -> Option<Part> {
        let is_same = |other: &&PartMark| match mark.outcome {
            PartOutcome::Wrong => !mark.likely.is_empty() && other.advice == mark.advice,
            _ => other.headline == mark.headline && !mark.is_passed(),
        };
        self.parts.iter().take_while(|other| other.part != mark.part).find(is_same).map(|other| other.part)
    }
}

fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}

/// With two decimals at most.
pub(crate) fn points(score: f64) -> String {
    rounded(score).to_string()
}

/// Each mistake with the number of submissions that make it, the commonest first.
pub(crate) fn commonest_mistakes(class: &[Marks]) -> Vec<(&'static str, usize)> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for id in class.iter().flat_map(Marks::mistakes) {
        *counts.entry(id).or_default() += 1;
    }
    let mut ranked = Vec::from_iter(counts);
    ranked.sort_by_key(|&(_, count)| Reverse(count));
    ranked
}

/// A student's text, cut short and without whatever could steer a terminal or turn a line round.
pub(super) fn printable(text: &str) -> String {
    let is_steering = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.trim().chars().map(|c| if is_steering(c) { ' ' } else { c }).take(300).collect()
}
