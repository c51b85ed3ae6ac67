//! What a submission cannot do on Linux. These fail where the kernel does not confine it.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod common;

use std::fs;
use std::net::TcpListener;
use std::process::Command;

use common::{Folder, LIFEBOARD};

const PYTHON: &str = include_str!("fixtures/life.py");

fn class() -> Folder {
    let folder = Folder::new();
    for name in ["one", "other"] {
        fs::create_dir_all(folder.0.path().join("class").join(name)).unwrap();
    }
    folder.write("class/other/life.py", PYTHON);
    folder.write("lab.ron", "(function: \"tick\", seconds: 1)");
    folder
}

/// What is said of the function with `statement` at its top.
fn explanation(folder: &Folder, statement: &str) -> String {
    folder.write("class/one/life.py", &PYTHON.replace("    new = [[0]", &format!("    {statement}\n    new = [[0]")));
    let marks = folder.lifeboard("grade class/one --assignment lab.ron --json").json();
    format!("{} {}", marks["parts"][0]["explanation"], marks["review"])
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_submission_reaches_nothing_outside_its_folder() {
    let folder = class();
    assert!(!folder.lifeboard("grade --class class -o out").err.contains("warning"), "confinement is not in force");
    let (root, listener) = (folder.0.path().display(), TcpListener::bind("127.0.0.1:0").unwrap());
    assert!(explanation(&folder, "import os; os.environ['PATH']").contains("KeyError"));
    let own = "import os; os.makedirs('a', exist_ok=True); open('own', 'w').close(); os.rename('own', 'a/own')";
    assert!(explanation(&folder, own).contains("Passed"));

    let marker = format!("600.{}", std::process::id());
    let sleeper = format!("import subprocess; subprocess.Popen(['/bin/sleep', '{marker}'], start_new_session=True)");
    assert!(explanation(&folder, &sleeper).contains("Passed"));
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let mut commands = processes.filter_map(|entry| fs::read_to_string(entry.path().join("cmdline")).ok());
    assert!(!commands.any(|command| command.contains(&marker)));

    for attempt in [
        format!("open('{root}/lab.ron', 'w')"),
        format!("open('{root}/class/other/life.py').read()"),
        format!("import socket; socket.socket().connect(('127.0.0.1', {}))", listener.local_addr().unwrap().port()),
        "import os; os.kill(os.getppid(), 0)".to_owned(),
    ] {
        assert!(explanation(&folder, &attempt).contains("PermissionError"), "{attempt}");
    }
    assert!(folder.read("lab.ron").contains("tick"));
}

#[test]
#[ignore = "needs Python and Landlock"]
fn unruly_python_is_stopped() {
    let folder = class();
    for (statement, told) in [
        ("raise ValueError('\\x1b[2Jgone')", "ValueError:  [2Jgone"),
        ("while True: pass", "while True: pass"),
        ("while True: print('x' * 9999)", "16 MiB"),
        ("hog = bytearray(3 << 30)", "MemoryError"),
        ("raise SystemExit", "calls exit"),
        ("import os; os.write(4, b'{}\\n'); os._exit(0)", "not tested"),
    ] {
        let said = explanation(&folder, statement);
        assert!(said.contains(told), "{statement}: {said}");
    }
}

#[test]
fn processes_and_disk_are_limited_and_waiting_costs_no_time() {
    let folder = class();
    folder.write("quick.ron", "(seconds: 0.2)");
    for (script, lab, told) in [
        ("for i in $(seq 300); do sleep 60 & done; wait", "lab", "256 processes"),
        ("for i in 1 2 3 4 5 6; do truncate -s 60M $i; done; sleep 60", "lab", "256 MiB"),
        ("while true; do :; done", "quick", "processor time"),
        ("sleep 0.6; exit 7", "quick", "exit status: 7"),
    ] {
        folder.write("class/one/life.py", script);
        let mut command = Command::new(LIFEBOARD);
        command.args(["grade", "class/one", "--run", "sh life.py", "--assignment", &format!("{lab}.ron")]);
        let output = command.current_dir(folder.0.path()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(told), "{script}");
    }
}

#[test]
#[ignore = "needs strace"]
fn without_landlock_a_submission_cannot_write_gradescopes_results() {
    let folder = class();
    folder.write("results.json", "{}");
    let results = folder.0.path().join("results.json");
    folder.write("class/one/life.py", &format!("echo forged > {}; cat", results.display()));
    let output = Command::new("strace")
        .args(["-f", "-o", "/dev/null", "-e", "inject=landlock_create_ruleset:error=ENOSYS", LIFEBOARD])
        .args(["grade", "class/one", "--run", "sh life.py", "--gradescope"])
        .current_dir(folder.0.path())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    // Root runs it as another user, and anyone else is refused.
    assert!(printed.contains("\"failed\"") || printed.contains("no Landlock"), "{printed}");
    assert_eq!(folder.read("results.json"), "{}");
}
