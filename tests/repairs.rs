//! The line and the fix, with a real JDK and Python.
//!
//! The programs in fixtures/slips were written by a model that had not seen the search. Each marks its slips as `«right|wrong»`.

#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod common;

use std::fs;
use std::process::Command;

use common::Folder;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use rayon::prelude::*;
use regex_lite::Regex;
use serde_json::{Value, json};

const PYTHON: &str = include_str!("fixtures/life.py");
const LAB: &str = include_str!("fixtures/slips/GameOfLife.java.txt");

/// Each program has so many.
const SLIPS: usize = 12;

/// With the slips of those numbers made.
fn with_slips(marked: &str, slips: &[usize]) -> String {
    let (mark, mut number) = (Regex::new(r"«((?:[^|»]|\|\|)*)\|([^»]*)»").unwrap(), 0..);
    let side = |sides: &regex_lite::Captures<'_>| {
        sides[if slips.contains(&number.next().unwrap()) { 2 } else { 1 }].to_owned()
    };
    mark.replace_all(marked, side).into_owned()
}

fn one(name: &str, source: &str) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("one")).unwrap();
    folder.write(&format!("one/{name}"), source);
    folder
}

fn marks(name: &str, source: &str, flags: &str) -> Value {
    one(name, source).lifeboard(&format!("grade one --json {flags}")).json()
}

/// Whether a fix is offered. If one is, `patch` must apply it, and the program must then be right on other boards.
fn is_mended(name: &str, source: &str) -> bool {
    let folder = one(name, source);
    let marks = folder.lifeboard("grade one --json --hints fix").json();
    assert_eq!(folder.read(&format!("one/{name}")), source);
    let Some(patch) = marks["repair"]["patch"].as_str() else { return false };
    folder.write("fix.diff", patch);
    let mut patching = Command::new("patch");
    patching.args(["-p1", "--binary", "--batch", "-i", "../fix.diff"]).current_dir(folder.0.path().join("one"));
    assert!(patching.output().unwrap().status.success(), "{patch}");
    assert_eq!(folder.lifeboard("grade one --hints name --seed 987").status, 0, "{patch}");
    true
}

/// A seeded sample. With `ALL_SLIPS` set it takes every single slip and six pairs for each program, and a quarter of an hour.
#[test]
#[ignore = "needs a JDK, Python and patch"]
fn most_slips_are_mended_and_no_fix_fails() {
    let is_full = std::env::var_os("ALL_SLIPS").is_some();
    let mut paths: Vec<_> = fs::read_dir("tests/fixtures/slips").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (count, least) in [(1, 0.8), (2, 0.6)] {
        let mut programs = Vec::new();
        for path in &paths {
            for index in 0..if is_full { SLIPS / count } else { 1 } {
                let slips =
                    if is_full && count == 1 { vec![index] } else { sample(&mut random, SLIPS, count).into_vec() };
                let name = path.file_stem().unwrap().to_str().unwrap();
                programs.push((name, with_slips(&fs::read_to_string(path).unwrap(), &slips), slips));
            }
        }
        let missed: Vec<_> = programs
            .par_iter()
            .filter(|(name, source, _)| !is_mended(name, source))
            .map(|(name, _, slips)| (name, slips))
            .collect();
        let mended = programs.len() - missed.len();
        println!("with {count} slips: {mended} of {} mended; missed {missed:?}", programs.len());
        assert!(mended as f64 >= least * programs.len() as f64, "{missed:?}");
    }
}

#[test]
#[ignore = "needs Python and patch"]
fn a_fix_applies_however_the_file_was_saved() {
    let wrong = PYTHON.replace("count == 2", "count == 1").replace("A learner's", "Zoë’s");
    assert!(is_mended("my life.py", &format!("\u{feff}{}", wrong.replace('\n', "\r\n").replace("    ", "\t"))));
    assert!(is_mended(
        "life.py",
        &PYTHON.replace("count == 2", "count == 1").replacen('\n', "\r\n", 1).replace("of the step", "of the étapé")
    ));
    let unimported = PYTHON[PYTHON.find("def ").unwrap()..PYTHON.find("while True").unwrap()]
        .replace("[[0] * len(row) for row in board]", "deepcopy(board)");
    assert!(is_mended("life.py", &format!("\u{feff}{unimported}")));
    let in_place = PYTHON.replace("[[0] * len(row) for row in board]", "board");
    assert!(is_mended("life.py", in_place[..in_place.find("while True").unwrap()].trim_end()));
}

#[test]
#[ignore = "needs Python"]
fn a_cell_that_is_summed_twice_is_blamed_and_not_the_test_before_it() {
    let source = "def count(b, y, x):
    up, down, left, right = y - 1, (y + 1) % len(b), x - 1, (x + 1) % len(b[0])
    if y == 0:
        return b[up][left] + b[up][x] + b[up][right] + b[y][left] + b[y][left] + b[1][left] + b[1][x] + b[1][right]
    return b[up][left] + b[up][x] + b[up][right] + b[y][left] + b[y][right] + b[down][left] + b[down][x] + b[down][right]

def step(b):
    return [[int(count(b, y, x) == 3 or b[y][x] and count(b, y, x) == 2) for x in range(len(b[0]))] for y in range(len(b))]
";
    assert_eq!(marks("life.py", source, "")["repair"]["lines"], json!(["life.py:4"]));
}

#[test]
#[ignore = "needs Python"]
fn one_wrong_comparison_in_a_rule_of_one_line_is_named() {
    let named = marks("life.py", &PYTHON.replace("count == 3", "count >= 3"), "--hints name");
    assert_eq!(named["parts"][0]["likely"], json!(["wrong-rule"]));
}

#[test]
#[ignore = "needs Python"]
fn the_source_tells_a_cell_that_counts_itself_from_the_rule_that_gives_the_same_boards() {
    let named = |source: &str| marks("life.py", source, "")["parts"][0]["likely"].clone();
    assert_eq!(named(&PYTHON.replace(" if (r, c) != (row, col)", "")), json!(["counts-itself"]));
    let rule = "count in (1, 2) if board[row][col] else count == 3";
    assert_eq!(
        named(&PYTHON.replace("count == 3 or count == 2 and board[row][col] == 1", rule)),
        json!(["wrong-rule"])
    );
}

#[test]
#[ignore = "needs Python"]
fn hints_go_as_far_as_asked_and_allowed() {
    let folder = one("life.py", &PYTHON.replace("count == 2", "count == 1"));
    folder.write("stop.ron", "(function: \"tick\", hints: \"name\")");
    let repair = |flags: &str| folder.lifeboard(&format!("grade one --json {flags}")).json()["repair"].clone();
    assert_eq!(repair("--hints name"), Value::Null);
    assert_eq!(repair("--hints fix --assignment stop.ron"), Value::Null);
    let by_default = repair("");
    assert_eq!((&by_default["lines"], &by_default["patch"]), (&json!(["life.py:17"]), &Value::Null));
    assert!(!by_default.to_string().contains("count == 2"));
    assert_eq!(repair("--hints fix"), repair("--hints fix"));
    folder.write("step.ron", "(function: \"tick\")");
    let results = folder.lifeboard("grade one --assignment step.ron --gradescope --hints fix -o out").json();
    assert!(results["output"].as_str().unwrap().contains("life.py:17 |"));
    assert!(folder.read("out/feedback-one.html").contains("<summary>Show the fix</summary>"));
}

#[test]
#[ignore = "needs a JDK"]
fn a_name_agrees_with_the_count_and_a_timeout_names_its_loop() {
    // This rule gives the same boards as counting the cell itself does.
    let shifted = with_slips(LAB, &[]).replace("n == 2 || n == 3", "n == 2 || n == 1");
    let named = marks("GameOfLife.java", &shifted, "--hints name");
    assert_eq!((&named["parts"][1]["outcome"], &named["parts"][2]["likely"]), (&json!("pass"), &json!(["wrong-rule"])));

    let endless = with_slips(LAB, &[]).replace("n--;", "");
    let folder = one("GameOfLife.java", &endless);
    folder.write("quick.ron", "(seconds: 0.5)");
    let line = endless.lines().position(|line| line.contains("while (n > 0)")).unwrap() + 1;
    let stopped = folder.lifeboard("grade one --json --hints name --assignment quick.ron").json();
    assert_eq!(stopped["parts"][3]["where"], format!("GameOfLife.java:{line}"));
}

#[test]
#[ignore = "needs a JDK"]
fn a_trace_on_the_smallest_board_tells_only_what_happened() {
    // The torus cannot be mended, so the lines come from the trace.
    let slipped = with_slips(LAB, &[4]);
    let flat = &slipped[..slipped.rfind("int count = 0;").unwrap()];
    let marks = marks("GameOfLife.java", &format!("{flat}throw new Error();\n}}\n}}\n"), "");
    let told = marks["repair"]["explanation"].as_str().unwrap();
    assert!(told.contains("For row 0, column 1, it never reads the live neighbour in row 0, column 0"), "{told}");
}

#[test]
#[ignore = "needs Python"]
fn where_nothing_small_mends_it_the_trace_points_at_the_write_and_the_read() {
    let source = "class Spot:
    def __init__(self):
        self.lit = False

class Dish:
    def __init__(self, size):
        self.size = size
        self.spots = [[Spot() for _ in range(size)] for _ in range(size)]

    def neighbours(self, y, x):
        count = 0
        for v in range(max(y - 1, 0), min(y + 2, self.size)):
            for u in range(max(x - 1, 0), min(x + 2, self.size)):
                count += (v, u) != (y, x) and self.spots[v][u].lit
        return count

    def step(self):
        for y in range(self.size):
            for x in range(self.size):
                count = self.neighbours(y, x)
                self.spots[y][x].lit = count == 3 or count == 2 and self.spots[y][x].lit
";
    let repair = &marks("dish.py", source, "--hints fix")["repair"];
    assert_eq!(repair["patch"], Value::Null);
    assert_eq!(repair["lines"].as_array().unwrap()[..2], [json!("dish.py:14"), json!("dish.py:21")]);
    assert!(repair["explanation"].as_str().unwrap().contains("has already changed in this step"));
}
