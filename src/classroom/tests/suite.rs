use super::students::BUGS;
use super::*;
use crate::classroom::diagnosis::Game;
use crate::classroom::suite::{BoardShape, cases};
use crate::model::Rule;

#[test]
fn every_suite_passes_a_right_program_and_catches_every_bug() {
    for seed in 0..12 {
        let (torus, outline) = (seed % 2 == 1, if seed % 3 == 0 { BoardShape::Rectangle } else { BoardShape::Square });
        let cases =
            cases(Game { rule: Rule::LIFE, edges: if torus { Edges::Wrap } else { Edges::Dead } }, outline, seed);
        let passes = |bugs: Vec<&'static str>| {
            let student = Student { bugs, torus };
            cases.iter().all(|case| {
                student.run(&case.start.board(), case.steps as usize).pop() == Some(case.after(case.steps).board())
            })
        };
        assert!(passes(Vec::new()));
        let harmless = if torus { "remainders" } else { "no remainders" };
        for (bug, ..) in BUGS.into_iter().filter(|bug| bug.0 != harmless) {
            assert!(!passes(vec![bug]), "{bug} passes seed {seed}");
        }
        let is_square = |board: &Board| board.rows() == board.columns() && board.rows() >= 3;
        assert_eq!(cases.iter().all(|case| is_square(&case.start)), outline == BoardShape::Square);
    }
}
