//! What becomes of a cell, given the eight round it.

mod configuration;
mod notation;
mod square;
#[cfg(test)]
mod tests;

use super::Point;
pub(crate) use configuration::Configuration;
pub(crate) use notation::NAMED_RULES;
pub use notation::RuleError;
pub(crate) use square::{Neighbourhood, Square};

/// A two-state rule on the 3 × 3 neighbourhood. Conway's is B3/S23: **b**orn with 3 neighbours, **s**urviving with 2
/// or 3.
///
/// Other rules also ask where the neighbours are, as `B3/S2-i34q` does, or leave some out, as `B2/S34H` does.
///
/// ```
/// use lifeboard::Rule;
///
/// let rule: Rule = "HighLife".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// assert_eq!("tlife".parse::<Rule>()?.to_string(), "B3/S2-i34q");
/// # Ok::<(), lifeboard::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// For each [`Square`], a bit that says whether its middle lives on.
    table: [u64; 8],
    /// For a dead cell and a live one, bit n is set if it lives with n neighbours wherever they are.
    counts: [u16; 2],
    /// The counts say all that the table does.
    is_by_counts: bool,
    neighbourhood: Neighbourhood,
    notation: Notation,
}

/// How a rule is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Notation {
    /// After B and after S.
    Lists,
    Map,
    Wolfram(u8),
}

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
    pub const LIFE: Self = Self::by_counts([1 << 3, 1 << 2 | 1 << 3]);

    /// Whether a cell is alive in the next generation.
    ///
    /// A hexagonal or von Neumann rule counts only its own six or four neighbours. For a rule that asks where the
    /// neighbours are, this says whether the cell lives in *every* arrangement of so many.
    ///
    /// ```
    /// # use lifeboard::Rule;
    /// assert!(Rule::LIFE.lives(true, 2));
    /// assert!(!Rule::LIFE.lives(false, 2));
    /// assert!(!"B3/S2-i34q".parse::<Rule>()?.lives(true, 2));
    /// # Ok::<(), lifeboard::RuleError>(())
    /// ```
    pub fn lives(self, alive: bool, neighbors: u8) -> bool {
        neighbors <= 8 && self.counts[usize::from(alive)] >> neighbors & 1 == 1
    }

    /// Whether the middle of `square` is alive in the next generation. This holds for every rule.
    pub(crate) fn lives_in(&self, square: Square) -> bool {
        self.table[usize::from(square.0 / 64)] >> (square.0 % 64) & 1 == 1
    }

    /// Whether it only counts, and counts all eight neighbours, as a student's program does.
    pub(crate) fn is_life_like(&self) -> bool {
        self.is_by_counts && self.neighbourhood == Neighbourhood::Moore
    }

    /// Whether it is written with B and S.
    pub(crate) fn has_lists(&self) -> bool {
        self.notation == Notation::Lists
    }

    /// Whether a pattern that is mirrored or turned is sure to do the same, mirrored or turned.
    pub(super) fn is_isotropic(&self) -> bool {
        self.has_lists() && self.neighbourhood != Neighbourhood::Hexagonal
    }

    /// Whether a pattern does the same after `turn` as before it, turned likewise.
    pub(super) fn is_kept_by(&self, turn: impl Fn(Point) -> Point) -> bool {
        let turned = |square: Square| Square::of(|place| square.has(turn(place)));
        self.is_isotropic() || Square::all().all(|square| self.lives_in(square) == self.lives_in(turned(square)))
    }

    pub(crate) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whether all arrangements of as many neighbours as `square` has lead to the same.
    pub(crate) fn is_decided_by_count(&self, square: Square) -> bool {
        let kind = |square: Square| (square.is_alive(), self.neighbourhood.count(square));
        Square::all()
            .filter(|&other| kind(other) == kind(square))
            .all(|other| self.lives_in(other) == self.lives_in(square))
    }

    /// The arrangement that decides `square`, if the rule has names for them.
    pub(crate) fn configuration(&self, square: Square) -> Option<Configuration> {
        let all = Configuration::all(self.neighbourhood, self.neighbourhood.count(square));
        all.into_iter().find(|one| self.has_lists() && one.covers(square, self.neighbourhood))
    }

    /// The neighbour counts with which a cell in this state is sure to live on.
    pub(crate) fn counts(self, alive: bool) -> impl Iterator<Item = u8> {
        (0..=8).filter(move |&count| self.lives(alive, count))
    }

    /// For a count that decides.
    pub(crate) fn fate(self, alive: bool, neighbors: u8) -> Fate {
        match (alive, self.lives(alive, neighbors)) {
            (false, false) => Fate::StaysDead,
            (false, true) => Fate::Reproduction,
            (true, true) => Fate::Survival,
            _ if self.counts(true).next().is_none() => Fate::Death,
            _ if self.counts(true).all(|count| neighbors < count) => Fate::UnderPopulation,
            _ if self.counts(true).all(|count| neighbors > count) => Fate::Overcrowding,
            _ => Fate::Death,
        }
    }

    /// Whether the count alone always decides, in whatever neighbourhood.
    pub(crate) fn is_by_counts(&self) -> bool {
        self.is_by_counts
    }

    /// B0: empty space comes alive.
    pub(crate) fn births_from_nothing(&self) -> bool {
        self.lives_in(Square::EMPTY)
    }

    /// Empty space comes alive, and dies again in the next generation.
    pub(crate) fn flashes(&self) -> bool {
        self.births_from_nothing() && !self.lives_in(Square::FULL)
    }
}

/// Making one rule from another.
impl Rule {
    /// The rule without B0 that takes the plane on from `generation`.
    ///
    /// As in Golly, the plane holds the cells that differ from empty space, whether that is dead or alive just then.
    pub(crate) fn on_plane(self, generation: u64) -> Self {
        if !self.births_from_nothing() {
            return self;
        }
        let is_even = generation.is_multiple_of(2);
        let (is_space_alive, will_be_alive) = if self.flashes() { (!is_even, is_even) } else { (true, true) };
        let lives =
            |square: Square| self.lives_in(if is_space_alive { square.opposite() } else { square }) != will_be_alive;
        Self::new(self.neighbourhood, if self.has_lists() { Notation::Lists } else { Notation::Map }, lives)
    }

    /// This life-like rule with the opposite outcome for one kind of cell.
    pub(crate) fn flipped(mut self, alive: bool, neighbors: u8) -> Self {
        self.counts[usize::from(alive)] ^= 1 << neighbors;
        Self::by_counts(self.counts)
    }

    /// With these arrangements switched on or off for a dead cell or a live one. The others go by their examples.
    pub(crate) fn with(self, alive: bool, switched: &[Configuration], lives: bool) -> Self {
        let listed = Self { notation: Notation::Lists, ..self };
        Self::new(self.neighbourhood, Notation::Lists, |square| match listed.configuration(square) {
            Some(one) if square.is_alive() != alive || !switched.contains(&one) => {
                self.lives_in(one.example.with_middle(square.is_alive()))
            }
            _ => lives,
        })
    }

    /// The same counts among other neighbours.
    pub(crate) fn with_neighbourhood(self, neighbourhood: Neighbourhood) -> Self {
        if neighbourhood == self.neighbourhood {
            return self;
        }
        Self::new(neighbourhood, Notation::Lists, |square| self.lives(square.is_alive(), neighbourhood.count(square)))
    }

    /// `lives` looks only at the middle and at the neighbours that count.
    fn new(neighbourhood: Neighbourhood, notation: Notation, lives: impl Fn(Square) -> bool) -> Self {
        let (mut table, mut living, mut dying) = ([0; 8], [0; 2], [0; 2]);
        for square in Square::all() {
            let lives = lives(square);
            table[usize::from(square.0 / 64)] |= u64::from(lives) << (square.0 % 64);
            let counts = if lives { &mut living } else { &mut dying };
            counts[usize::from(square.is_alive())] |= 1 << neighbourhood.count(square);
        }
        let counts: [u16; 2] = [0, 1].map(|state| living[state] & !dying[state]);
        Self { table, counts, is_by_counts: counts == living, neighbourhood, notation }
    }

    const fn by_counts(counts: [u16; 2]) -> Self {
        let (mut table, mut square) = ([0; 8], 0_usize);
        while square < 512 {
            let alive = square >> 4 & 1;
            table[square / 64] |= (counts[alive] as u64 >> (square.count_ones() - alive as u32) & 1) << (square % 64);
            square += 1;
        }
        Self { table, counts, is_by_counts: true, neighbourhood: Neighbourhood::Moore, notation: Notation::Lists }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
