//! Stepping a square of four HashLife leaves, with the board's circuit.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use super::circuit::{Circuit, WIRES, WORDS, Wires};
use super::logic::{Conway, Logic, Row};
use super::program::Program;
use crate::model::{Leaf, Rule};

pub(in crate::model) struct LeafKernel {
    rules: Rules,
    pub(super) level: Level,
}

enum Rules {
    One(Program),
    /// One for the even generations, and one for the odd.
    InTurn([Circuit; 2]),
}

impl LeafKernel {
    /// The two rules take turns.
    pub(in crate::model) fn new(rules: [Rule; 2]) -> Self {
        let rules = if rules[0] == rules[1] {
            Rules::One(Program::new(rules[0]))
        } else {
            Rules::InTurn(rules.map(Circuit::new))
        };
        Self { rules, level: Level::new() }
    }

    /// The middle 32×32 of a square of 64×64, after at most 16 generations.
    pub(in crate::model) fn step(&self, quarters: [&Leaf; 4], generations: u32) -> Leaf {
        let circuits = match &self.rules {
            Rules::One(Program::Conway) => {
                return dispatch!(self.level, simd => step(simd, &Conway, quarters, generations));
            }
            Rules::One(Program::Counts(rule)) => {
                return dispatch!(self.level, simd => {
                    step(simd, &rule.widened(|word| u64x4::splat(simd, word)), quarters, generations)
                });
            }
            Rules::One(Program::Table(circuit)) => [circuit; 2],
            Rules::InTurn(circuits) => circuits.each_ref(),
        };
        WIRES.with_borrow_mut(
            |wires| dispatch!(self.level, _simd => step_by_circuits(circuits, quarters, generations, wires)),
        )
    }
}

/// Each word is a row, so the rows above and below are the same words from one place further on.
#[inline(always)]
fn step_by_circuits(
    circuits: [&Circuit; 2],
    [nw, ne, sw, se]: [&Leaf; 4],
    generations: u32,
    wires: &mut Wires,
) -> Leaf {
    let mut rows = [0; 1 + 64 + 1];
    for (row, (west, east)) in rows[1..].iter_mut().zip(nw.iter().zip(ne).chain(sw.iter().zip(se))) {
        *row = u64::from(*west) | u64::from(*east) << 32;
    }
    for generation in 0..generations as usize {
        let columns = [rows.map(|row| row << 1), rows, rows.map(|row| row >> 1)];
        for first in (0..64).step_by(WORDS) {
            let square = std::array::from_fn(|place| &columns[place % 3][first + place / 3..].as_chunks().0[0]);
            rows[1 + first..][..WORDS].copy_from_slice(&circuits[generation % 2].run(square, wires));
        }
    }
    std::array::from_fn(|row| (rows[1 + 16 + row] >> 16) as u32)
}

/// Lane `k` of vector `i` holds row 16 × `k` + `i`, so the rows above and below are whole vectors too.
#[inline(always)]
fn step<S: Simd>(simd: S, logic: &impl Logic<u64x4<S>>, [nw, ne, sw, se]: [&Leaf; 4], generations: u32) -> Leaf {
    let join = |west: u32, east: u32| u64::from(west) | u64::from(east) << 32;
    let mut rows = [u64x4::splat(simd, 0); 16];
    for (i, vector) in rows.iter_mut().enumerate() {
        let lanes =
            [join(nw[i], ne[i]), join(nw[i + 16], ne[i + 16]), join(sw[i], se[i]), join(sw[i + 16], se[i + 16])];
        *vector = u64x4::load_array(simd, lanes);
    }
    for _ in 0..generations {
        let after_last = rows[0].rotate_elements_left::<1>();
        let (mut above, mut middle) = (sums(rows[15].rotate_elements_right::<1>()), sums(rows[0]));
        for i in 0..15 {
            let below = sums(rows[i + 1]);
            rows[i] = logic.next(above, middle, below);
            (above, middle) = (middle, below);
        }
        rows[15] = logic.next(above, middle, sums(after_last));
    }
    let mut centre = [0; 32];
    for (i, vector) in rows.iter().enumerate() {
        (centre[i], centre[i + 16]) = ((vector[1] >> 16) as u32, (vector[2] >> 16) as u32);
    }
    centre
}

#[inline(always)]
fn sums<S: Simd>(cells: u64x4<S>) -> Row<u64x4<S>> {
    Row::new(cells + cells, cells, cells >> 1)
}
