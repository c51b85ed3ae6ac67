//! Marking in the window. The programs are shell scripts, so that nothing need be installed.

use std::fs;

use super::*;

fn set_command(user: &mut User) {
    user.click("Options");
    user.enter("Command", "sh life.py");
}

#[test]
fn a_dropped_program_runs_when_asked_and_again_when_saved() {
    let mut user = User::new();
    let path = user.folder.path().join("life.py");
    fs::write(&path, "cat # def step").unwrap();
    user.drop_file(path.clone());
    set_command(&mut user);
    assert!(user.sees("The Python file life.py") && user.sees("Line 1: cat"));
    assert!(user.app().workspace.my_code().tested.is_none());
    user.click("Run and test");
    assert!(user.sees("Never changes the board"));
    assert!(user.sees("Tested just now, and again on each save"));
    fs::write(&path, "tr 1 0").unwrap();
    user.wait_until(|user| user.sees("Loses the board"));
    assert!(user.sees("Line 1: tr 1 0"));
}

#[test]
fn a_class_is_marked_stopped_sorted_opened_and_saved() {
    let mut user = User::new();
    let class = user.folder.path().join("class");
    for (name, script) in [("first", "cat"), ("second", "sleep 100")] {
        fs::create_dir_all(class.join(name)).unwrap();
        fs::write(class.join(name).join("life.py"), script).unwrap();
    }
    user.menu(&["Classroom", "Mark a class…"]);
    user.click("Choose a folder…");
    user.choose_file("class");
    set_command(&mut user);
    user.click("Run and mark");
    user.click("Stop");
    fs::write(class.join("second/life.py"), "exit 3").unwrap();
    user.click("Run and mark");
    user.wait_until(|user| user.sees("The commonest mistakes: Crashes (1), Never changes the board (1)."));
    user.click("Name");
    let top = |user: &User, name: &str| user.window.get_by_label(name).rect().top();
    assert!(top(&user, "second") < top(&user, "first"));
    user.click("second");
    assert!(user.sees("exit status: 3"));
    user.click("Back to the class");
    user.click("Choose another");
    user.click("Cancel");
    user.click("Save marks and feedback…");
    user.choose_file("out");
    user.wait_until(|user| user.sees("Wrote marks.csv"));
    assert!(user.read("out/marks.csv").ends_with(b"second,,0,100,,,0,,,,,,crash,\n"));
    assert!(!user.app().workspace.grading().has_unsaved_marks());
}

#[test]
fn quitting_asks_about_marks_that_are_not_saved() {
    let mut user = User::new();
    fs::create_dir_all(user.folder.path().join("class/first")).unwrap();
    fs::write(user.folder.path().join("class/first/life.py"), "cat").unwrap();
    user.menu(&["Classroom", "Mark a class…"]);
    user.click("Choose a folder…");
    user.choose_file("class");
    set_command(&mut user);
    user.click("Run and mark");
    user.wait_until(|user| user.sees("Never changes the board (1)"));
    user.click("Close");
    user.menu(&["File", "Quit"]);
    assert!(user.sees("Save the marks?"));
    user.click("Save…");
    user.choose_file("out");
    user.wait_until(|user| user.app().may_close);
    assert!(user.read("out/marks.csv").starts_with(b"name,id"));
}
