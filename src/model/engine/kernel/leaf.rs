//! Stepping a square of four HashLife leaves, with the board's circuit.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::circuit::{Circuit, WIRES, Wires};
use super::logic::{Conway, Logic, SummedRow};
use super::program::StepProgram;
use crate::model::{Leaf, Rule};

/// The rows that a circuit steps at once.
const ROWS: usize = 16;

pub(in crate::model) struct LeafKernel {
    rules: Rules,
    pub(super) level: Level,
}

enum Rules {
    One(StepProgram),
    /// One for the even generations, and one for the odd.
    InTurn([Circuit; 2]),
}

impl LeafKernel {
    /// The two rules take turns.
    pub(in crate::model) fn new(rules: [Rule; 2]) -> Self {
        let rules = if rules[0] == rules[1] {
            Rules::One(StepProgram::new(rules[0]))
        } else {
            Rules::InTurn(rules.map(Circuit::new))
        };
        Self { rules, level: Level::new() }
    }

    /// The middle 32×32 of a square of 64×64, after at most 16 generations.
    pub(in crate::model) fn step(&self, quarters: [&Leaf; 4], generations: u32) -> Leaf {
        let circuits = match &self.rules {
            Rules::One(StepProgram::Conway) => {
                return dispatch!(self.level, simd => step(simd, &Conway, quarters, generations));
            }
            Rules::One(StepProgram::Counts(rule)) => {
                return dispatch!(self.level, simd => {
                    step(simd, &rule.widened(|word| SimdBase::splat(simd, word)), quarters, generations)
                });
            }
            Rules::One(StepProgram::Table(circuit)) => [circuit; 2],
            Rules::InTurn(circuits) => circuits.each_ref(),
        };
        WIRES.with_borrow_mut(
            |wires| dispatch!(self.level, _simd => step_by_circuits(circuits, quarters, generations, wires)),
        )
    }
}

/// Each word is a row. A circuit is slow, so it gets only the rows that hold something and can still reach the middle.
#[inline(always)]
fn step_by_circuits(circuits: [&Circuit; 2], quarters: [&Leaf; 4], generations: u32, wires: &mut Wires) -> Leaf {
    let mut rows = [0; 64 + ROWS];
    for (index, row) in rows[..64].iter_mut().enumerate() {
        *row = row_of(quarters, index);
    }
    for generation in 0..generations as usize {
        let reach = generations as usize - generation;
        let (mut first, mut end) = (17 - reach, 47 + reach);
        let in_reach = u64::MAX << (16 - reach) & u64::MAX >> (16 - reach);
        while first < end && (rows[first - 1] | rows[first] | rows[first + 1]) & in_reach == 0 {
            rows[first] = 0;
            first += 1;
        }
        while first < end && (rows[end - 2] | rows[end - 1] | rows[end]) & in_reach == 0 {
            end -= 1;
            rows[end] = 0;
        }
        let mut thirds = [rows; 3];
        for index in 0..rows.len() {
            (thirds[0][index], thirds[2][index]) = (rows[index] << 1, rows[index] >> 1);
        }
        for at in (first..end).step_by(ROWS) {
            let thirds = [&thirds[0][at - 1..], &thirds[1][at - 1..], &thirds[2][at - 1..]];
            rows[at..][..ROWS].copy_from_slice(&circuits[generation % 2].run::<ROWS>(thirds, 1, wires));
        }
    }
    std::array::from_fn(|row| (rows[16 + row] >> 16) as u32)
}

#[inline(always)]
fn row_of(quarters: [&Leaf; 4], row: usize) -> u64 {
    let (west, east) = (quarters[row / 32 * 2], quarters[row / 32 * 2 + 1]);
    u64::from(west[row % 32]) | u64::from(east[row % 32]) << 32
}

/// The rows are dealt to the lanes as on a [sheet](super::sheet), and stay in the processor's registers.
#[inline(always)]
fn step<S: Simd>(simd: S, logic: &impl Logic<S::u64s>, quarters: [&Leaf; 4], generations: u32) -> Leaf {
    let (lanes, count) = (S::u64s::LEN, 64 / S::u64s::LEN);
    let place = |row: usize| row % count * lanes + row / count;
    let mut words = [0; 64];
    for row in 0..64 {
        words[place(row)] = row_of(quarters, row);
    }
    let mut vectors = [S::u64s::splat(simd, 0); 32];
    for index in 0..count {
        vectors[index] = S::u64s::from_slice(simd, &words[index * lanes..][..lanes]);
    }
    for _ in 0..generations {
        let after_last = vectors[0].rotate_elements_left::<1>();
        let mut above = sums::<S>(vectors[count - 1].rotate_elements_right::<1>());
        let mut middle = sums::<S>(vectors[0]);
        for index in 0..count - 1 {
            let below = sums::<S>(vectors[index + 1]);
            vectors[index] = logic.next(above, middle, below);
            (above, middle) = (middle, below);
        }
        vectors[count - 1] = logic.next(above, middle, sums::<S>(after_last));
    }
    for index in 0..count {
        (vectors[index] >> 16).store_slice(&mut words[index * lanes..][..lanes]);
    }
    let mut centre = [0; 32];
    for (row, cells) in centre.iter_mut().enumerate() {
        *cells = words[place(16 + row)] as u32;
    }
    centre
}

#[inline(always)]
fn sums<S: Simd>(cells: S::u64s) -> SummedRow<S::u64s> {
    SummedRow::new(cells + cells, cells, cells >> 1)
}
