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

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn steps_and_edits_agree(
        mut cells in (1..30usize, prop_oneof![1..6usize, 61..68usize, 126..131usize, 190..195usize])
            .prop_flat_map(|(rows, columns)| prop::collection::vec(prop::collection::vec(0..2u8, columns), rows)),
        (birth, survival) in prop_oneof![
            Just((vec![3], vec![2, 3])),
            (prop::collection::vec(0..9usize, 0..4), prop::collection::vec(0..9usize, 0..5)),
        ],
        wrap: bool,
        legs in prop::collection::vec((0..40u64, any::<bool>(), 0..999usize, 0..999usize), 1..4),
    ) {
        let digits = |counts: &[usize]| counts.iter().map(usize::to_string).collect::<String>();
        let mut board = Board::from_array(&cells).unwrap();
        board.set_rule(format!("B{}/S{}", digits(&birth), digits(&survival)).parse().unwrap());
        board.set_edges(if wrap { Edges::Wrap } else { Edges::Dead }).unwrap();
        for (steps, one_by_one, row, column) in legs {
            if one_by_one { (0..steps).for_each(|_| board.one_step()) } else { board.evolution(steps) }
            for step in 1..=steps {
                prop_assert!(step < steps || board.previous() == cells);
                cells = naive_step(&cells, wrap, &birth, &survival);
            }
            prop_assert_eq!(&board.board(), &cells);
            prop_assert_eq!(board.population(), cells.iter().flatten().map(|&cell| u64::from(cell)).sum::<u64>());

            let (row, column) = (row % board.rows(), column % board.columns());
            board.toggle_cell(row, column).unwrap();
            cells[row][column] ^= 1;
        }
    }
}
