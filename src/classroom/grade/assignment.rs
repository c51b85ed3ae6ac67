//! What a teacher asks for. Whatever the file leaves out is as in the course's lab.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Deserializer};

use super::part::Skill;
use super::{Convention, Hints, Part};
use crate::format::{self, FileError, Problem};
use crate::model::{Rule, WorldError};

const VERSION: u32 = 2;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Assignment {
    version: u32,
    pub(super) names: Names,
    /// The lab is one function of this name, and no class.
    pub(super) function: Option<String>,
    /// Those of the first class. Without any, each program has its own, and the course's class has dead ones.
    #[serde(default = "dead_edges", deserialize_with = "edges_from_text")]
    pub(crate) edges: Option<Convention>,
    /// What full marks come to.
    pub(super) max_score: f64,
    /// A part that is not listed weighs 1, and one that weighs 0 is not marked.
    weights: BTreeMap<Part, u32>,
    /// Marked even if the command that runs the submission cannot show them.
    pub(super) required: Vec<Part>,
    /// A teacher has chosen the parts, so they count even if nobody hands them in.
    #[serde(skip)]
    pub(super) counts_every_part: bool,
    /// It comes from a file, so its names are this course's and no coincidence.
    #[serde(skip)]
    pub(super) is_given: bool,
    #[serde(deserialize_with = "rule_from_text")]
    pub(super) rule: Rule,
    /// The last step of the hints that students get. Without one, whoever marks may choose.
    pub(super) hints: Option<Hints>,
    /// For each part.
    pub(super) seconds: f64,
}

/// An empty one is of something that the lab does not have.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Names {
    pub(super) class: String,
    pub(super) torus_class: String,
    pub(super) get_board: String,
    pub(super) neighbors: String,
    pub(super) one_step: String,
    pub(super) evolution: String,
}

impl Default for Assignment {
    fn default() -> Self {
        Self {
            version: VERSION,
            names: Names::default(),
            function: None,
            edges: None,
            is_given: false,
            max_score: 100.0,
            weights: BTreeMap::new(),
            required: Vec::new(),
            counts_every_part: false,
            rule: Rule::LIFE,
            hints: None,
            seconds: 5.0,
        }
    }
}

impl Default for Names {
    fn default() -> Self {
        Self {
            class: "GameOfLife".into(),
            torus_class: "TorusGameOfLife".into(),
            get_board: "getBoard".into(),
            neighbors: "neighbors".into(),
            one_step: "oneStep".into(),
            evolution: "evolution".into(),
        }
    }
}

fn rule_from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rule, D::Error> {
    let rule: Rule = String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)?;
    if rule.is_life_like() { Ok(rule) } else { Err(serde::de::Error::custom(WorldError::NotLifeLike("marking"))) }
}

fn edges_from_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Convention>, D::Error> {
    let text = String::deserialize(deserializer)?;
    (text != "own")
        .then(|| text.parse())
        .transpose()
        .map_err(|cause| serde::de::Error::custom(format!("{cause}, or own")))
}

/// Those of a file that names none.
fn dead_edges() -> Option<Convention> {
    Some(Convention::Dead)
}

impl Assignment {
    /// The course's lab if there is no file.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, FileError> {
        let Some(path) = path else { return Ok(Self::default()) };
        let read = || {
            let mut bytes = Vec::new();
            if format::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
                return Err(Problem::new("it is longer than the limit of 1 MiB for an assignment"));
            }
            Self::parse(&format::decode(&bytes)).map_err(Problem::new)
        };
        read().map_err(|problem| problem.in_file(path.display()))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let assignment: Self = options.from_str(text).map_err(|error| error.to_string())?;

        let complaint = if !(1..=VERSION).contains(&assignment.version) {
            "it is of a version that this Lifeboard does not know; this one reads versions 1 and 2"
        } else if assignment.names.class.is_empty() || assignment.step_name().is_empty() {
            "the class and the step must have names"
        } else if !(0.1..=600.0).contains(&assignment.seconds) {
            "seconds must be from 0.1 to 600"
        } else if !(0.01..=1e6).contains(&assignment.max_score) {
            "max_score must be from 0.01 to 1,000,000"
        } else if assignment.parts().is_empty() {
            "every part weighs 0"
        } else {
            return Ok(Self { counts_every_part: true, is_given: true, ..assignment });
        };
        Err(complaint.into())
    }

    /// How far the hints go if `wanted` are asked for.
    pub(crate) fn hints(&self, wanted: Option<Hints>) -> Hints {
        wanted.into_iter().chain(self.hints).min().unwrap_or_default()
    }

    pub(crate) fn parts(&self) -> Vec<Part> {
        Part::all().filter(|&part| self.weight(part) > 0).collect()
    }

    pub(super) fn weight(&self, part: Part) -> u32 {
        let Names { torus_class, neighbors, evolution, .. } = &self.names;
        let is_in_lab = match part.skill {
            _ if self.function.is_some() => part.skill == Skill::OneStep && !part.on_torus,
            _ if part.on_torus && torus_class.is_empty() => false,
            Skill::Neighbors => !neighbors.is_empty(),
            Skill::Evolution => !evolution.is_empty(),
            Skill::Constructors | Skill::OneStep => true,
        };
        self.weights.get(&part).copied().unwrap_or(1) * u32::from(is_in_lab)
    }

    pub(super) fn step_name(&self) -> &str {
        self.function.as_ref().unwrap_or(&self.names.one_step)
    }

    /// The edges that `part` must have, if it is not left to the program.
    pub(super) fn edges_of(&self, part: Part) -> Option<Convention> {
        if part.on_torus { Some(Convention::Wrap) } else { self.edges }
    }

    /// Whether `part` belongs to a second class. If only a torus is asked for, the one program is that torus.
    pub(super) fn is_in_second_class(&self, part: Part) -> bool {
        part.on_torus && self.parts().iter().any(|part| !part.on_torus)
    }

    pub(super) fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens() {
        let assignment = Assignment::parse(include_str!("../../../tests/fixtures/assignment-v1.ron")).unwrap();
        assert_eq!(assignment.parts().len(), 7);
        assert_eq!((assignment.max_score, assignment.seconds), (20.0, 2.0));
        assert_eq!(assignment.rule.to_string(), "B3/S23");
        assert_eq!(assignment.names.one_step, "oneStep");
        assert_eq!(assignment.required[0].to_string(), "torus/neighbors");
    }

    #[test]
    fn version_2_describes_another_lab() {
        let parts = |assignment: &Assignment| Vec::from_iter(assignment.parts().iter().map(Part::to_string)).join(" ");
        let class = Assignment::parse(include_str!("../../../tests/fixtures/assignment-v2.ron")).unwrap();
        assert_eq!((parts(&class).as_str(), class.edges), ("flat/neighbors flat/oneStep", Some(Convention::Wrap)));
        assert_eq!(class.hints(Some(Hints::Fix)), Hints::Name);
        let function = Assignment::parse("(function: \"tick\", edges: \"own\")").unwrap();
        assert_eq!((parts(&function).as_str(), function.step_name(), function.edges), ("flat/oneStep", "tick", None));
        assert_eq!(Assignment::parse("Assignment()").unwrap().edges, Some(Convention::Dead));
    }

    #[test]
    fn a_slip_is_named() {
        for (text, cause) in [
            ("(second: 3)", "second"),
            ("(seconds: -1)", "from 0.1 to 600"),
            ("(max_score: NaN)", "max_score"),
            ("(required: [\"flat/step\"])", "flat/oneStep"),
            ("(rule: \"B9/S\")", "9"),
            ("(rule: \"tlife\")", "needs a B/S rule"),
            ("(version: 3)", "versions 1 and 2"),
            ("(edges: \"round\")", "wrap"),
        ] {
            let error = Assignment::parse(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
