//! Marks for separately written programs, without running any process.

use super::{Exam, Scope};
use crate::classroom::diagnosis::Game;
use crate::classroom::grade::part::Skill;
use crate::classroom::grade::question::{Answers, Ask};
use crate::classroom::grade::{Evidence, Part, PartMark, PartOutcome};
use crate::classroom::tests::students::{Array, BUGS, Student};
use crate::model::{Cancel, Edges, Rule};

fn mark(part: Part, seed: u64, answer: impl Fn(Ask, &Array) -> Vec<Array>) -> PartMark {
    let game = Game { rule: Rule::LIFE, edges: if part.on_torus { Edges::Wrap } else { Edges::Dead } };
    let exam = Exam::new(part, game, std::time::Duration::ZERO, seed, Scope::default());
    let boards = exam.questions().iter().flat_map(|question| answer(question.ask, &question.start.board()));
    let widen = |board: Array| Some(board.into_iter().map(|row| row.into_iter().map(i64::from).collect()).collect());
    exam.judge(&Answers { boards: boards.map(widen).collect(), stop: None }, &Cancel::default()).unwrap()
}

fn steps_of(student: &Student, seed: u64) -> PartMark {
    mark(Part { on_torus: student.torus, skill: Skill::OneStep }, seed, |_, start| student.run(start, 3)[1..].to_vec())
}

#[test]
fn every_bug_fails_and_is_named_and_a_right_program_passes() {
    for seed in 0..2 {
        assert!([false, true].iter().all(|&torus| steps_of(&Student::right(torus), seed).is_passed()));
        for (bug, id, _) in BUGS {
            let mark = steps_of(&Student { bugs: vec![bug], torus: id == "does-not-wrap" }, seed);
            assert_eq!((mark.outcome, &mark.likely[..]), (PartOutcome::Wrong, &[id][..]), "{bug}");
        }
    }
}

#[test]
fn the_smallest_failing_board_is_shown() {
    let mark = steps_of(&Student { bugs: vec!["one array"], torus: false }, 0);
    let Some(Evidence::Step(fault)) = mark.evidence else { panic!("no board") };
    assert_eq!((fault.expected.limits().cells(), fault.expected.generation()), (9, 1));
}

#[test]
fn a_count_that_includes_the_cell_is_named() {
    let mark = mark(Part { on_torus: false, skill: Skill::Neighbors }, 0, |_, start| {
        let near = |at: usize| at.saturating_sub(1)..(at + 2).min(start.len());
        let count = |row: usize, column: usize| near(row).flat_map(|row| &start[row][near(column)]).sum();
        vec![(0..start.len()).map(|row| (0..start.len()).map(|column| count(row, column)).collect()).collect()]
    });
    assert_eq!(mark.likely, ["counts-itself"]);
}

#[test]
fn answers_that_are_no_boards_or_too_few_earn_nothing() {
    let part = Part { on_torus: false, skill: Skill::OneStep };
    for (board, cause) in
        [(vec![vec![2]], "leaves a 2"), (vec![vec![1], vec![]], "different lengths"), (vec![], "no board")]
    {
        assert!(mark(part, 0, |_, _| vec![board.clone(); 3]).headline.contains(cause));
    }
    assert!(!mark(part, 0, |_, _| Vec::new()).is_passed());
}
