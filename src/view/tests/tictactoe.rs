use super::*;

#[test]
fn two_people_play_to_a_win_and_neither_game_is_lost_between_the_tabs() {
    let mut user = User::with_glider();
    user.click("Tic-Tac-Toe");
    user.click("Two players");
    user.click("Square 0,0: empty");
    assert!(user.sees("O's turn"));
    user.click("Life");
    assert_eq!(user.cells(), GLIDER.into());
    user.press(Key::F2);
    for key in [Key::Num4, Key::Num2, Key::Num5, Key::Num3, Key::Num9] {
        user.press(key);
    }
    assert!(user.sees("Player 1 wins!") && user.sees("Square 0,2: X, winning line") && user.sees("Square 2,2: empty"));
    user.click("Undo");
    assert!(user.sees("X's turn"));
    user.click("New game");
    assert_eq!(user.window.query_all_by_label_contains(": empty").count(), 9);
}

#[test]
fn the_perfect_computer_answers_and_hints_judge_each_square() {
    let mut user = User::new();
    user.click("Tic-Tac-Toe");
    user.click("One player, perfect computer");
    user.click("Hints");
    user.click("Square 0,0: empty, tie");
    assert!(user.sees("Square 1,1: O"));
    user.press(Key::Num2);
    assert!(user.sees("Square 0,2: O") && user.sees("Square 2,0: empty, tie") && user.sees("Square 2,2: empty, loss"));
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("Square 0,1: empty") && user.sees("Square 0,2: empty"));
}

#[test]
fn the_score_counts_finished_games_and_undo_takes_one_back() {
    let mut user = User::new();
    user.click("Tic-Tac-Toe");
    user.click("Two players");
    for _ in 0..2 {
        user.click("New game");
        for key in [Key::Num1, Key::Num4, Key::Num2, Key::Num5, Key::Num3] {
            user.press(key);
        }
    }
    assert!(user.sees("Player 1: 2 · Player 2: 0"));
    user.click("Undo");
    assert!(user.sees("Player 1: 1 · Player 2: 0"));
}
