use proptest::prelude::*;

use super::*;
use crate::model::engine::fast_forward;
use crate::model::tests::{plane_rule, seeded, soup};
use crate::model::{Edges, Grid, Point};

const SIDE: usize = 150;
const THREADS: [fn() -> usize; 4] = [|| 1, || 2, || 3, || 7];

fn start(rule: Rule, seed: u64) -> Pattern {
    let board = soup(SIDE, SIDE, Edges::Dead, rule, 37, seed);
    Pattern::from_grid(board.grid(), board.grid().area(), Point::default()).unwrap()
}

/// By the board's kernel, on a board too large for the pattern to notice.
fn expected(start: &Pattern, rule: Rule, n: u64) -> Pattern {
    let origin = Point::new(-(n as i64), -(n as i64));
    let mut grid = Grid::new(SIDE + 2 * n as usize, SIDE + 2 * n as usize).unwrap();
    start.stamp(&mut grid, origin, true);
    Pattern::from_grid(&fast_forward(&grid, rule, Edges::Dead, n), grid.area(), origin).unwrap()
}

fn with_threads(start: &Pattern, rule: Rule, budget: usize, threads: fn() -> usize) -> HashLife {
    HashLife {
        thread_policy: ThreadPolicy { threads, worth_threads: 0 },
        ..HashLife::new(start, [rule; 2], budget).unwrap()
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn threads_and_budgets_change_no_cell(
        rule in prop_oneof![Just(Rule::LIFE), plane_rule()], seed: u64, n in 1..300u64, threads in 0..THREADS.len(),
        budget in prop_oneof![Just(1 << 30), 40_000..400_000usize],
    ) {
        let start = start(rule, seed);
        let mut hashlife = with_threads(&start, rule, budget, THREADS[threads]);
        let mut reached = 0;
        while reached < n {
            match hashlife.leap(n - reached, u64::MAX, &Cancel::default()) {
                Ok(leap) => reached += leap.generations,
                Err(error) => {
                    prop_assert_eq!(error, WorldError::Memory(budget));
                    prop_assert!(budget < 1 << 30);
                    break;
                }
            }
            prop_assert!(hashlife.store.bytes() <= budget);
        }
        prop_assert_eq!(hashlife.pattern().unwrap(), expected(&start, rule, reached));
    }

    /// A step that is cut short leaves claims and half-done squares behind.
    #[test]
    fn a_step_that_was_given_up_or_cancelled_spoils_nothing(
        seed: u64, threads in 0..THREADS.len(), effort in 0..1500u64, microseconds in 0..2000u64,
    ) {
        let start = start(Rule::LIFE, seed);
        let mut hashlife = with_threads(&start, Rule::LIFE, 1 << 30, THREADS[threads]);
        prop_assert_eq!(hashlife.leap(1 << 20, effort, &Cancel::default()).unwrap().generations, 0);
        let cancel = Cancel::default();
        let mut reached = 0;
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(std::time::Duration::from_micros(microseconds));
                cancel.raise();
            });
            while reached < 512 && let Ok(leap) = hashlife.leap(128, u64::MAX, &cancel) {
                reached += leap.generations;
            }
        });
        reached += hashlife.leap(256, u64::MAX, &Cancel::default()).unwrap().generations;
        prop_assert_eq!(hashlife.pattern().unwrap(), expected(&start, Rule::LIFE, reached));
    }
}
