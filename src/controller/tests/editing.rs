use super::*;
use crate::controller::jobs::Job;
use crate::format::Format;
use crate::model::Turn;

#[test]
fn ten_quick_nexts_are_ten_generations_and_ten_steps_of_undo() {
    let mut bench = Bench::new();
    bench.apply(open(GLIDER));
    for _ in 0..10 {
        bench.apply(Step::Next);
    }
    bench.settle();
    assert_eq!(bench.figures(), (10, 5));
    for _ in 0..9 {
        bench.apply(Edit::Undo);
    }
    assert_eq!(bench.figures(), (1, 5));
}

#[test]
fn two_quick_clicks_on_a_cell_toggle_it_twice() {
    let mut bench = Bench::new();
    bench.apply(Edit::Toggle(Point::new(3, 4)));
    bench.play(Edit::Toggle(Point::new(3, 4)));
    assert_eq!(bench.figures(), (0, 0));
}

#[test]
fn a_late_result_cannot_overwrite_a_reset() {
    let mut bench = Bench::showing(GLIDER);
    bench.play(Step::Next);
    bench.apply(Step::Evolve(100));
    bench.workers.turn(0);
    bench.play(Edit::Reset);
    assert_eq!(bench.figures(), (0, 5));
    assert!(!bench.is_unsaved());
}

#[test]
fn an_edit_during_a_run_joins_the_generation_on_screen() {
    let mut bench = Bench::showing(GLIDER);
    bench.apply(Play::RunOrPause);
    bench.work_until(|bench| bench.figures().0 == 3);
    bench.workers.turn(0);
    bench.draw_block(0);
    bench.work_until(|bench| bench.figures().0 == 6);
    for (generation, population) in [(4, 9), (2, 5), (3, 9)] {
        bench.play(Step::GoTo(generation));
        assert_eq!(bench.figures(), (generation, population));
    }
}

#[test]
fn a_run_takes_up_a_new_speed() {
    let mut bench = Bench::showing(GLIDER);
    bench.apply(Setting::Speed(6));
    bench.apply(Play::RunOrPause);
    bench.work_until(|bench| bench.figures().0 == 3);
    bench.apply(Setting::Faster);
    bench.apply(Setting::Faster);
    bench.work_until(|bench| bench.figures().0 > 3);
    assert_eq!(bench.figures().0, 7);
}

#[test]
fn an_edit_in_the_past_starts_a_new_future_which_undo_takes_back() {
    let mut bench = Bench::showing(GLIDER);
    bench.play(Step::Evolve(20));
    bench.draw_block(0);
    bench.play(Step::Evolve(30));
    bench.play(Step::GoTo(10));
    bench.draw_block(10);
    bench.draw_block(20);
    bench.settle();
    assert_eq!(bench.workspace.document().latest(), 10);
    bench.play(Step::GoTo(50));
    assert_eq!(bench.figures(), (50, 13));
    for _ in 0..3 {
        bench.apply(Edit::Undo);
    }
    bench.play(Step::GoTo(49));
    assert_eq!(bench.figures(), (49, 9));
    bench.play(Edit::Reset);
    assert_eq!(bench.figures(), (0, 5));
}

#[test]
fn a_limit_is_a_message_and_the_pattern_is_kept() {
    let mut bench = Bench::showing(GLIDER);
    bench.play(Step::Evolve(u64::MAX));
    assert!(bench.notice().contains("±2^62"));
    assert_eq!(bench.figures().1, 5);
    assert_eq!(bench.workspace.world().bounds().unwrap().bottom, 1 << 62);
}

#[test]
fn a_panic_in_a_job_is_a_message() {
    let workers = Manual::default();
    let job: Job<()> = Job::once(&workers, |_| panic!("out of gliders"));
    workers.turn(0);
    assert!(job.receive().unwrap().is_err_and(|error| error.0.contains("out of gliders")));
}

#[test]
fn a_selection_put_back_where_it_was_changes_nothing() {
    let mut bench = Bench::showing(GLIDER);
    bench.apply(Edit::SelectAll);
    bench.apply(Edit::Lift);
    bench.play(Edit::Place(Point::default()));
    assert!(!bench.is_unsaved());
    assert!(bench.workspace.floating().is_none());
    bench.apply(Edit::Lift);
    bench.apply(Edit::Clear);
    bench.play(Edit::Place(Point::new(9, 9)));
    assert_eq!(bench.figures(), (0, 0));
}

#[test]
fn a_prediction_leaves_the_board_alone() {
    let mut bench = Bench::showing("000\n111\n000");
    bench.apply(Classroom::TogglePredicting);
    bench.apply(Edit::Toggle(Point::new(0, 1)));
    bench.apply(Edit::Stroke(vec![Point::new(1, 1), Point::new(1, 0)]));
    bench.apply(Classroom::MarkPrediction);
    bench.play(Edit::Turn(Turn::Clockwise));
    let verdict = bench.workspace.prediction().unwrap().verdict.as_ref().unwrap();
    assert_eq!(verdict.wrong_cells, [Point::new(1, 0), Point::new(2, 1)]);
    assert!(!bench.is_unsaved());
}

#[test]
fn closing_the_check_cancels_nothing_but_the_check() {
    let mut bench = Bench::showing(GLIDER);
    bench.apply(Edit::Copy(Format::Rle));
    bench.apply(Play::Identify);
    bench.apply(Classroom::CheckProgram(CheckRequest {
        output: Origin::Text(GLIDER.into()),
        steps: 4,
        start: StartChoice::Likelier,
    }));
    bench.play(Classroom::ForgetReport);
    assert!(bench.workspace.report().is_none());
    assert!(bench.notice().starts_with("Spaceship"));
    assert!(bench.requests.iter().any(|request| matches!(request, Request::CopyText(_))));
}
