//! A rule as a circuit of AND, OR and XOR, which steps a whole vector of cells at once.
//!
//! Each bit is a cell, and a number is spread over several vectors, one for each binary digit.
//! Everything here is inlined into a caller that was compiled for the processor's instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::model::Rule;

pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V> + Not<Output = V>> Bits for V {}

/// A row's cells with their sums from side to side, which serve three rows of the result.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    cells: V,
    /// West + east, as (ones, twos).
    sides: (V, V),
    /// West + the cell + east.
    triple: (V, V),
}

impl<V: Bits> Row<V> {
    #[inline(always)]
    pub(super) fn new(west: V, cells: V, east: V) -> Self {
        let sides = (west ^ east, west & east);
        Self { cells, sides, triple: (sides.0 ^ cells, sides.1 | (sides.0 & cells)) }
    }
}

pub(super) trait Logic<V: Bits> {
    /// The next cells, given that each has `odd` + 2 × (the sum of `pairs`) neighbours.
    fn decide(&self, cells: V, odd: V, pairs: [V; 4]) -> V;

    /// The next generation of the middle row.
    #[inline(always)]
    fn next(&self, above: Row<V>, middle: Row<V>, below: Row<V>) -> V {
        let outer = above.triple.0 ^ below.triple.0;
        let carry = (above.triple.0 & below.triple.0) | (outer & middle.sides.0);
        self.decide(middle.cells, outer ^ middle.sides.0, [above.triple.1, below.triple.1, middle.sides.1, carry])
    }
}

/// B3/S23: exactly one pair of neighbours, and a third neighbour or the cell itself.
pub(super) struct Conway;

impl<V: Bits> Logic<V> for Conway {
    #[inline(always)]
    fn decide(&self, cells: V, odd: V, [a, b, c, d]: [V; 4]) -> V {
        let one_pair = ((a ^ b) ^ (c ^ d)) & ((a | b) ^ (c | d));
        one_pair & (odd | cells)
    }
}

/// Any rule, as a polynomial over XOR and AND in the cell and the digits of its count.
pub(super) struct AnyRule<V> {
    /// All ones where a term is present. Bit 0 of the index is the cell; the rest is the count.
    terms: [V; 18],
}

/// Which terms the polynomial of `rule` has: the Möbius transform of its truth table.
pub(super) fn terms_of(rule: Rule) -> [u64; 18] {
    std::array::from_fn(|term| {
        let parts = (0..=term).filter(|part| part & term == *part);
        let live = parts.filter(|part| rule.lives(part % 2 == 1, (part / 2) as u8));
        if live.count() % 2 == 1 { u64::MAX } else { 0 }
    })
}

impl<V: Bits> AnyRule<V> {
    #[inline(always)]
    pub(super) fn new(terms: &[u64; 18], splat: impl Fn(u64) -> V) -> Self {
        let mut vectors = [splat(0); 18];
        for (vector, &term) in vectors.iter_mut().zip(terms) {
            *vector = splat(term);
        }
        Self { terms: vectors }
    }

    /// The four terms from `first` on, which differ only in the cell and the count's lowest digit.
    #[inline(always)]
    fn group(&self, first: usize, cells: V, odd: V) -> V {
        let terms = &self.terms[first..first + 4];
        terms[0] ^ (cells & terms[1]) ^ (odd & (terms[2] ^ (cells & terms[3])))
    }
}

impl<V: Bits> Logic<V> for AnyRule<V> {
    #[inline(always)]
    fn decide(&self, cells: V, odd: V, [a, b, c, d]: [V; 4]) -> V {
        let twos = (a ^ b) ^ (c ^ d);
        let fours = (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d));
        let eights = (a & b) & (c & d);
        let low = self.group(0, cells, odd) ^ (twos & self.group(4, cells, odd));
        let high = self.group(8, cells, odd) ^ (twos & self.group(12, cells, odd));
        low ^ (fours & high) ^ (eights & (self.terms[16] ^ (cells & self.terms[17])))
    }
}
