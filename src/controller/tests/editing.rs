use super::*;
use crate::controller::jobs::Job;
use crate::model::Turn;

#[test]
fn ten_quick_nexts_are_ten_generations_and_ten_steps_of_undo() {
    let mut rig = Rig::new();
    rig.apply(open(GLIDER));
    for _ in 0..10 {
        rig.apply(Step::Next);
    }
    rig.settle();
    assert_eq!(rig.figures(), (10, 5));
    for _ in 0..9 {
        rig.apply(Edit::Undo);
    }
    assert_eq!(rig.figures(), (1, 5));
}

#[test]
fn two_quick_clicks_on_a_cell_toggle_it_twice() {
    let mut rig = Rig::new();
    rig.apply(Edit::Toggle(Point::new(3, 4)));
    rig.play(Edit::Toggle(Point::new(3, 4)));
    assert_eq!(rig.figures(), (0, 0));
}

#[test]
fn a_late_result_cannot_overwrite_a_reset() {
    let mut rig = Rig::showing(GLIDER);
    rig.play(Step::Next);
    rig.apply(Step::Evolve(100));
    rig.workers.turn(0);
    rig.play(Edit::Reset);
    assert_eq!(rig.figures(), (0, 5));
    assert!(!rig.is_unsaved());
}

#[test]
fn an_edit_during_a_run_joins_the_generation_on_screen() {
    let mut rig = Rig::showing(GLIDER);
    rig.apply(Play::RunOrPause);
    rig.work_until(|rig| rig.figures().0 == 3);
    rig.workers.turn(0);
    rig.draw_block(0);
    rig.work_until(|rig| rig.figures().0 == 6);
    for (generation, population) in [(4, 9), (2, 5), (3, 9)] {
        rig.play(Step::GoTo(generation));
        assert_eq!(rig.figures(), (generation, population));
    }
}

#[test]
fn a_run_takes_up_a_new_speed() {
    let mut rig = Rig::showing(GLIDER);
    rig.apply(Setting::Speed(6));
    rig.apply(Play::RunOrPause);
    rig.work_until(|rig| rig.figures().0 == 3);
    rig.apply(Setting::Faster);
    rig.apply(Setting::Faster);
    rig.work_until(|rig| rig.figures().0 > 3);
    assert_eq!(rig.figures().0, 7);
}

#[test]
fn an_edit_in_the_past_starts_a_new_future_which_undo_takes_back() {
    let mut rig = Rig::showing(GLIDER);
    rig.play(Step::Evolve(20));
    rig.draw_block(0);
    rig.play(Step::Evolve(30));
    rig.play(Step::GoTo(10));
    rig.draw_block(10);
    rig.draw_block(20);
    rig.settle();
    assert_eq!(rig.workspace.document().latest(), 10);
    rig.play(Step::GoTo(50));
    assert_eq!(rig.figures(), (50, 13));
    for _ in 0..3 {
        rig.apply(Edit::Undo);
    }
    rig.play(Step::GoTo(49));
    assert_eq!(rig.figures(), (49, 9));
    rig.play(Edit::Reset);
    assert_eq!(rig.figures(), (0, 5));
}

#[test]
fn a_limit_is_a_message_and_the_pattern_is_kept() {
    let mut rig = Rig::showing(GLIDER);
    rig.play(Step::Evolve(u64::MAX));
    assert!(rig.notice().contains("±2^62"));
    assert_eq!(rig.figures().1, 5);
    assert_eq!(rig.workspace.world().bounds().unwrap().bottom, 1 << 62);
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
    let mut rig = Rig::showing(GLIDER);
    rig.apply(Edit::SelectAll);
    rig.apply(Edit::Lift);
    rig.play(Edit::Place(Point::default()));
    assert!(!rig.is_unsaved());
    assert!(rig.workspace.floating().is_none());
    rig.apply(Edit::Lift);
    rig.apply(Edit::Clear);
    rig.play(Edit::Place(Point::new(9, 9)));
    assert_eq!(rig.figures(), (0, 0));
}

#[test]
fn a_prediction_leaves_the_board_alone() {
    let mut rig = Rig::showing("000\n111\n000");
    rig.apply(Classroom::TogglePredicting);
    rig.apply(Edit::Toggle(Point::new(0, 1)));
    rig.apply(Edit::Stroke(vec![Point::new(1, 1), Point::new(1, 0)]));
    rig.apply(Classroom::MarkPrediction);
    rig.play(Edit::Turn(Turn::Clockwise));
    let verdict = rig.workspace.prediction().unwrap().verdict.as_ref().unwrap();
    assert_eq!(verdict.wrong_cells, [Point::new(1, 0), Point::new(2, 1)]);
    assert!(!rig.is_unsaved());
}
