//! No answer is changed in silence by edges that nobody chose.

use super::*;

const R_PENTOMINO: [(i64, i64); 5] = [(10, 11), (10, 12), (11, 10), (11, 11), (12, 11)];

fn with_r_pentomino() -> User {
    let mut user = User::new();
    for (row, column) in R_PENTOMINO {
        user.click(&format!("Row {row}, column {column}"));
    }
    user
}

#[test]
fn a_paste_into_an_untouched_window_opens_as_a_file_would() {
    let mut user = User::new();
    user.send(Event::Paste("b2o$2o$bo!".into()));
    user.press(Key::C);
    assert!(user.sees("Settles at generation 1,103."));
}

#[test]
fn a_run_says_that_the_edges_changed_it_and_one_click_runs_it_without_them() {
    let mut user = User::with_glider();
    user.enter("Number of generations", "200");
    user.wait_until(|user| user.sees("dead edges have changed this run since generation 85"));
    user.click("Remove the edges");
    assert_eq!(user.cells(), moved(GLIDER, 50, 50));
    user.click("Back");
    assert_eq!(user.world().generation(), 199);
    user.click("Reset");
    assert_eq!(user.cells(), GLIDER.into());
}

#[test]
fn the_census_and_identify_say_so_and_one_click_asks_them_again() {
    for (key, answer) in [(Key::C, "Settles at generation 1,103."), (Key::I, "with 6 ships flying away")] {
        let mut user = with_r_pentomino();
        user.press(key);
        assert!(user.sees("dead edges change this"), "{key:?}");
        user.click("Remove the edges");
        assert!(user.sees(answer), "{key:?}");
        assert!(!user.sees("dead edges"), "{key:?}");
    }
}

#[test]
fn a_preview_says_so_and_goes_on_without_the_edges() {
    let mut user = User::new();
    for label in ["Row 0, column 0", "Row 0, column 0"] {
        user.click(label);
    }
    user.send(Event::Paste("bo$2bo$3o!".into()));
    user.wait_until(|user| user.sees("dead edges change this"));
    user.click("Remove the edges");
    user.wait_until(|user| user.sees("It leaves 1 glider."));
}
