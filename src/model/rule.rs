//! Which neighbour counts give birth, and which let a cell survive.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

/// A rule in B/S form. Conway's is B3/S23: **b**orn with 3 neighbours, **s**urviving with 2 or 3.
///
/// ```
/// use lifeboard::Rule;
///
/// let rule: Rule = "HighLife".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// # Ok::<(), lifeboard::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n is set if a dead cell with n neighbours is born.
    birth: u16,
    /// Bit n is set if a live cell with n neighbours survives.
    survival: u16,
}

/// The text names no two-state B/S rule.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("the rule \"{0}\" is not supported: Lifeboard runs two-state B/S rules, such as B3/S23")]
pub struct RuleError(String);

/// Well-known rules, by the names that LifeWiki gives them.
pub(crate) const NAMED_RULES: [(&str, &str); 16] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Replicator", "B1357/S1357"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Morley", "B368/S245"),
    ("Diamoeba", "B35678/S5678"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
];

/// What a rule does to one cell, by the name that the textbooks give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    UnderPopulation,
    Survival,
    Overcrowding,
    /// Dies of a count that is neither too low nor too high, as some rules have it.
    Death,
    Reproduction,
    StaysDead,
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell is alive in the next generation.
    ///
    /// ```
    /// # use lifeboard::Rule;
    /// assert!(Rule::LIFE.lives(true, 2));
    /// assert!(!Rule::LIFE.lives(false, 2));
    /// ```
    pub fn lives(self, alive: bool, neighbors: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbors <= 8 && counts >> neighbors & 1 == 1
    }

    /// The neighbour counts with which a cell in this state lives on.
    pub(crate) fn counts(self, alive: bool) -> impl Iterator<Item = u8> {
        (0..=8).filter(move |&count| self.lives(alive, count))
    }

    pub(crate) fn fate(self, alive: bool, neighbors: u8) -> Fate {
        match (alive, self.lives(alive, neighbors)) {
            (false, false) => Fate::StaysDead,
            (false, true) => Fate::Reproduction,
            (true, true) => Fate::Survival,
            _ if self.survival == 0 => Fate::Death,
            _ if self.counts(true).all(|count| neighbors < count) => Fate::UnderPopulation,
            _ if self.counts(true).all(|count| neighbors > count) => Fate::Overcrowding,
            _ => Fate::Death,
        }
    }

    /// B0: empty space comes alive.
    pub(crate) fn births_from_nothing(self) -> bool {
        self.lives(false, 0)
    }

    /// This rule with the opposite outcome for one kind of cell.
    pub(crate) fn flipped(mut self, alive: bool, neighbors: u8) -> Self {
        *(if alive { &mut self.survival } else { &mut self.birth }) ^= 1 << neighbors;
        self
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        let text = self.to_string();
        NAMED_RULES.iter().find(|(_, rule)| *rule == text).map(|(name, _)| *name)
    }

    fn from_name(text: &str) -> Option<Self> {
        let key = |name: &str| -> String {
            let name = name.to_lowercase().replace('&', "and");
            name.chars().filter(char::is_ascii_alphanumeric).collect()
        };
        let wanted = key(text);
        if ["conway", "conwayslife", "conwaylife", "gameoflife"].contains(&wanted.as_str()) {
            return Some(Self::LIFE);
        }
        let (_, notation) = NAMED_RULES.iter().find(|(name, _)| key(name) == wanted)?;
        Self::from_notation(notation)
    }

    fn from_notation(text: &str) -> Option<Self> {
        let text: String = text.to_lowercase().split_whitespace().collect();
        let second_letter = text.rfind(['b', 's']).filter(|&at| at > 0);
        let (first, second) = text
            .split_once(['/', '_'])
            .or_else(|| second_letter.map(|at| text.split_at(at)))
            .or_else(|| text.starts_with(['b', 's']).then_some((text.as_str(), "")))?;
        // Without letters, the older notation puts survival first.
        let birth_first = first.starts_with('b') || second.starts_with('s');
        let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
        let counts = |part: &str, letter: char| -> Option<u16> {
            let mut digits = part.strip_prefix(letter).unwrap_or(part).chars();
            digits.try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?))
        };
        Some(Self { birth: counts(birth, 'b')?, survival: counts(survival, 's')? })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3`, `B234`, or a name such as `Day & Night`.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::from_notation(text)
            .or_else(|| Self::from_name(text))
            .ok_or_else(|| RuleError(text.trim().chars().take(80).collect()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |alive: bool| -> String { self.counts(alive).map(|n| char::from(b'0' + n)).collect() };
        write!(out, "B{}/S{}", digits(false), digits(true))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
