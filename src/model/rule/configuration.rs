//! The arrangements of live neighbours that a rule in B/S form can tell apart.

use std::fmt;
use std::sync::LazyLock;

use super::square::{Neighbourhood, Square};

/// Alan Hensel's letters for one to four neighbours, each with its three rows. For five to seven, the same letters
/// name the dead neighbours.
const LETTERS: [&[(char, u16)]; 4] = [
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b110_000_000),
        ('c', 0b101_000_000),
        ('e', 0b010_100_000),
        ('i', 0b000_101_000),
        ('k', 0b100_001_000),
        ('n', 0b001_000_100),
    ],
    &[
        ('a', 0b110_100_000),
        ('c', 0b101_000_100),
        ('e', 0b010_101_000),
        ('i', 0b111_000_000),
        ('j', 0b011_100_000),
        ('k', 0b010_001_100),
        ('n', 0b101_100_000),
        ('q', 0b011_000_100),
        ('r', 0b100_101_000),
        ('y', 0b100_001_100),
    ],
    &[
        ('a', 0b111_100_000),
        ('c', 0b101_000_101),
        ('e', 0b010_101_010),
        ('i', 0b101_101_000),
        ('j', 0b010_101_100),
        ('k', 0b110_001_100),
        ('n', 0b111_000_100),
        ('q', 0b011_001_100),
        ('r', 0b110_101_000),
        ('t', 0b100_101_100),
        ('w', 0b011_100_100),
        ('y', 0b101_001_100),
        ('z', 0b001_101_100),
    ],
];

/// All the squares that are turns or mirror images of one. In a smaller neighbourhood, all those with one count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Configuration {
    pub(crate) count: u8,
    /// The Hensel letter; `None` when the count has only one arrangement.
    pub(crate) letter: Option<char>,
    /// One of them, with a dead middle.
    pub(crate) example: Square,
}

impl Configuration {
    /// Those with `count` live neighbours, in the order of their letters.
    pub(crate) fn all(neighbourhood: Neighbourhood, count: u8) -> Vec<Self> {
        let letters = LETTERS.get(usize::from(count.min(8 - count)).wrapping_sub(1));
        let Some(letters) = letters.filter(|_| neighbourhood == Neighbourhood::Moore) else {
            let mut left = count;
            let example = Square::of(|place| {
                let is_alive = left > 0 && neighbourhood.shape().has(place);
                left -= u8::from(is_alive);
                is_alive
            });
            return vec![Self { count, letter: None, example }];
        };
        let example = |bits: u16| if count <= 4 { Square(bits) } else { Square(bits).opposite().with_middle(false) };
        letters.iter().map(|&(letter, bits)| Self { count, letter: Some(letter), example: example(bits) }).collect()
    }

    pub(super) fn covers(self, square: Square, neighbourhood: Neighbourhood) -> bool {
        neighbourhood.count(square) == self.count && self.letter.is_none_or(|letter| letter_of(square) == Some(letter))
    }
}

/// Among all eight neighbours.
pub(super) fn letter_of(square: Square) -> Option<char> {
    static BY_SQUARE: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
        let mut letters = [None; 512];
        for configuration in (0..=8).flat_map(|count| Configuration::all(Neighbourhood::Moore, count)) {
            for image in configuration.example.images() {
                letters[usize::from(image.0)] = configuration.letter;
            }
        }
        letters
    });
    BY_SQUARE[usize::from(square.with_middle(false).0)]
}

impl fmt::Display for Configuration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.count, String::from_iter(self.letter))
    }
}
