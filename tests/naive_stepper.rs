//! The public `Board` against a stepper that shares nothing with it.

use lifeboard::{Board, Edges};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn naive_step(cells: &[Vec<u8>], wrap: bool, birth: &[usize], survival: &[usize]) -> Vec<Vec<u8>> {
    let (rows, columns) = (cells.len() as i64, cells[0].len() as i64);
    let at = |row: i64, column: i64| {
        let inside = (0..rows).contains(&row) && (0..columns).contains(&column);
        usize::from((wrap || inside) && cells[row.rem_euclid(rows) as usize][column.rem_euclid(columns) as usize] == 1)
    };
    let next = |row: i64, column: i64| {
        let count =
            (0..9).map(|index| at(row + index / 3 - 1, column + index % 3 - 1)).sum::<usize>() - at(row, column);
        u8::from(if at(row, column) == 1 { survival } else { birth }.contains(&count))
    };
    (0..rows).map(|row| (0..columns).map(|column| next(row, column)).collect()).collect()
}

#[derive(Clone, Debug)]
struct Counts {
    birth: Vec<usize>,
    survival: Vec<usize>,
}

#[derive(Clone, Debug)]
enum Change {
    OneStep,
    Evolution(u64),
    Toggle(usize, usize),
    Wrap(bool),
    Rule(Counts),
}

fn conway() -> Counts {
    Counts { birth: vec![3], survival: vec![2, 3] }
}

fn any_change() -> impl Strategy<Value = Change> {
    let counts = |most| prop::collection::vec(0..9usize, 0..most);
    prop_oneof![
        4 => Just(Change::OneStep),
        2 => (0..40u64).prop_map(Change::Evolution),
        2 => (0..999usize, 0..999usize).prop_map(|(row, column)| Change::Toggle(row, column)),
        3 => any::<bool>().prop_map(Change::Wrap),
        1 => Just(Change::Rule(conway())),
        1 => (counts(4), counts(5)).prop_map(|(birth, survival)| Change::Rule(Counts { birth, survival })),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn steps_agree_whatever_changes_between_them(
        mut cells in (1..45usize, prop_oneof![1..6usize, 61..68usize, 126..131usize, 190..195usize])
            .prop_flat_map(|(rows, columns)| prop::collection::vec(prop::collection::vec(0..2u8, columns), rows)),
        changes in prop::collection::vec(any_change(), 1..16),
    ) {
        let mut board = Board::from_array(&cells).unwrap();
        let (mut wrap, mut rule) = (false, conway());
        for change in changes {
            let mut steps = 0;
            match change {
                Change::OneStep => {
                    board.one_step();
                    steps = 1;
                }
                Change::Evolution(n) => {
                    board.evolution(n);
                    steps = n;
                }
                Change::Toggle(row, column) => {
                    let (row, column) = (row % board.rows(), column % board.columns());
                    board.toggle_cell(row, column).unwrap();
                    cells[row][column] ^= 1;
                }
                Change::Wrap(on) => {
                    board.set_edges(if on { Edges::Wrap } else { Edges::Dead }).unwrap();
                    wrap = on;
                }
                Change::Rule(counts) => {
                    let digits = |counts: &[usize]| counts.iter().map(usize::to_string).collect::<String>();
                    board.set_rule(format!("B{}/S{}", digits(&counts.birth), digits(&counts.survival)).parse().unwrap());
                    rule = counts;
                }
            }
            for step in 1..=steps {
                if step == steps {
                    prop_assert_eq!(&board.previous(), &cells);
                }
                cells = naive_step(&cells, wrap, &rule.birth, &rule.survival);
            }
            prop_assert_eq!(&board.board(), &cells);
            prop_assert_eq!(board.population(), cells.iter().flatten().map(|&cell| u64::from(cell)).sum::<u64>());
        }
    }
}

#[test]
fn nothing_is_born_from_the_padding_of_earlier_edges() {
    for side in [40, 100] {
        let mut board = Board::square(side).unwrap();
        for column in 10..=12 {
            board.revive_cell(side - 1, column).unwrap();
        }
        board.set_edges(Edges::Wrap).unwrap();
        board.one_step();
        board.set_edges(Edges::Dead).unwrap();
        board.one_step();
        board.one_step();
        assert_eq!(board.population(), 0);
    }
}

/// A MAP rule's text is its table: six bits for each character, indexed by the cells that count, in Golly's order.
fn table_step(cells: &[Vec<u8>], wrap: bool, code: &str) -> Vec<Vec<u8>> {
    const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let places: &[i64] = match code.len() {
        86 => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        22 => &[7, 8, 3, 4, 5, 0, 1],
        _ => &[1, 3, 4, 5, 7],
    };
    let (rows, columns) = (cells.len() as i64, cells[0].len() as i64);
    let at = |row: i64, column: i64| {
        let inside = (0..rows).contains(&row) && (0..columns).contains(&column);
        usize::from((wrap || inside) && cells[row.rem_euclid(rows) as usize][column.rem_euclid(columns) as usize] == 1)
    };
    let next = |row: i64, column: i64| {
        let index = places.iter().fold(0, |index, place| 2 * index + at(row + place / 3 - 1, column + place % 3 - 1));
        u8::from(BASE64.find(&code[index / 6..][..1]).is_some_and(|bits| bits >> (5 - index % 6) & 1 == 1))
    };
    (0..rows).map(|row| (0..columns).map(|column| next(row, column)).collect()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_table_is_run_as_it_reads(
        mut cells in (1..20usize, prop_oneof![1..6usize, 61..68usize, 126..131usize])
            .prop_flat_map(|(rows, columns)| prop::collection::vec(prop::collection::vec(0..2u8, columns), rows)),
        code in prop_oneof!["[A-Za-z0-9+/]{86}", "[A-Za-z0-9+/]{22}", "[A-Za-z0-9+/]{6}"],
        wrap: bool,
        steps in 1..24u64,
    ) {
        let mut board = Board::from_array(&cells).unwrap();
        board.set_rule(format!("MAP{code}").parse().unwrap());
        board.set_edges(if wrap { Edges::Wrap } else { Edges::Dead }).unwrap();
        board.evolution(steps);
        for _ in 0..steps {
            cells = table_step(&cells, wrap, &code);
        }
        prop_assert_eq!(board.board(), cells);
    }
}
