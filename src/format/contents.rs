//! Everything that a file can hold.

use crate::model::{Point, Rule, Topology, World, WorldError};

/// What a file says about its pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct About {
    pub(crate) name: String,
    pub(crate) credits: Vec<String>,
    pub(crate) comments: Vec<String>,
}

/// Everything that a file can hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contents {
    pub(crate) world: World,
    /// What Reset returns to, if that is not `world`. It has the same topology and rule.
    pub(crate) start: Option<World>,
    pub(crate) about: About,
}

impl From<World> for Contents {
    fn from(world: World) -> Self {
        Self { world, start: None, about: About::default() }
    }
}

/// Contents on another topology, with the numbers of live cells that fell off it.
pub(crate) struct Reshaped {
    pub(crate) contents: Contents,
    pub(crate) cut: u128,
    pub(crate) cut_from_start: u128,
}

impl Contents {
    pub(crate) fn with_rule(self, rule: Rule) -> Self {
        Self { world: self.world.with_rule(rule), start: self.start.map(|start| start.with_rule(rule)), ..self }
    }

    /// Puts the world and its start on `topology` together. A board's top left is the cell now at `origin`.
    pub(crate) fn reshaped(&self, topology: Topology, origin: Point) -> Result<Reshaped, WorldError> {
        let world = self.world.reshaped(topology, origin)?;
        let start = self.start.as_ref().map(|start| start.reshaped(topology, origin)).transpose()?;
        let population = |start: &Option<World>| start.as_ref().map_or(0, World::population);
        Ok(Reshaped {
            cut: self.world.population() - world.population(),
            cut_from_start: population(&self.start) - population(&start),
            contents: Self { world, start, about: self.about.clone() },
        })
    }

    /// See [`World::measured`].
    pub(crate) fn measured(self) -> Self {
        Self { world: self.world.measured(), start: self.start.map(World::measured), ..self }
    }
}

impl About {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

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
