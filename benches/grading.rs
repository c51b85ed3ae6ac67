//! Times `lifeboard grade` on single submissions and on a class of 100: `cargo bench --bench grading`. Needs a JDK and Python.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const FLAT: &str = include_str!("../tests/fixtures/GameOfLife.java");
const TORUS: &str = include_str!("../tests/fixtures/TorusGameOfLife.java");

/// Half are right. Every 25th has an endless loop instead.
const BUGS: [&str; 8] = ["none", "in-place", "none", "counts-itself", "none", "stale-previous", "none", "extra-step"];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    for (number, &bug) in (0..100).zip(BUGS.iter().cycle()) {
        let bug = if number % 25 == 24 { "endless" } else { bug };
        let submission = folder.path().join(format!("class/{number}"));
        fs::create_dir_all(&submission)?;
        fs::write(submission.join("GameOfLife.java"), FLAT.replace("none", bug))?;
        fs::write(submission.join("TorusGameOfLife.java"), TORUS)?;
    }
    fs::write(folder.path().join("life.py"), include_str!("../tests/fixtures/life.py"))?;
    for (label, arguments, repeats) in
        [("right", "class/0", 5), ("wrong", "class/1", 5), ("Python", "life.py", 5), ("100", "--class class -o out", 1)]
    {
        let mut seconds = (0..repeats).map(|_| time(folder.path(), arguments)).collect::<Result<Vec<_>, _>>()?;
        seconds.sort_by(f64::total_cmp);
        println!("{label}: {:.2} s", seconds[repeats / 2]);
    }
    Ok(())
}

fn time(folder: &Path, arguments: &str) -> Result<f64, Box<dyn Error>> {
    let started = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_lifeboard"))
        .args(["grade", "--hints", "name"])
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()?;
    if output.status.code() == Some(2) {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(started.elapsed().as_secs_f64())
}
