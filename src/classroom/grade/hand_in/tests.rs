use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

use super::*;
use crate::model::Cancel;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn folder_of(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn contents(submission: &Submission) -> String {
    let describe = |file: HandedFile| format!("{}={}", file.name.display(), String::from_utf8_lossy(&file.bytes));
    match submission.read(false, &Cancel::default()) {
        Ok(work) => work.files.into_iter().map(describe).collect::<Vec<_>>().join(" ").replace('\\', "/"),
        Err(HandInError(cause)) => cause,
    }
}

fn students(path: &Path) -> Vec<String> {
    let class = Class::open(path, &Cancel::default()).unwrap();
    let describe = |one: &Submission| {
        format!("{} {}: {}", one.student.name, one.student.id.as_deref().unwrap_or("-"), contents(one))
    };
    class.submissions.iter().map(describe).collect()
}

#[test]
fn a_download_gives_the_same_class_zipped_or_not() {
    let project = zipped(&[("lab/A.java", b"4"), ("__MACOSX/lab/._A.java", b"junk")]);
    let canvas: &[(&str, &[u8])] = &[
        ("first_11_900_A.java", b"old"),
        ("first_11_1000_A-1.java", b"new"),
        ("first_11_901_B.java", b"2"),
        ("second_LATE_12_902_lab.zip", &project),
        ("third_13_903_report.pdf", b""),
    ];
    let moodle: &[(&str, &[u8])] = &[
        ("Student Ä_21_assignsubmission_file/src/A.java", b"1"),
        ("Student Ä_22_assignsubmission_file_/a.py", b"2"),
        ("Student B_23_assignsubmission_file_A.java", b"3"),
    ];
    let repositories: &[(&str, &[u8])] = &[
        ("lab/lab-one/A.java", b"1"),
        ("lab/lab-one/.git/x.py", b""),
        ("lab/lab-two/a.py", b"2"),
        ("lab/roster.csv", b""),
    ];
    let wanted: [&[&str]; 3] = [
        &[
            "first 11: A.java=new B.java=2",
            "second 12: lab/A.java=4",
            "third 13: no .java or .py file is in report.pdf",
        ],
        &["Student B 23: A.java=3", "Student Ä 21: src/A.java=1", "Student Ä 22: a.py=2"],
        &["lab-one -: A.java=1", "lab-two -: a.py=2"],
    ];
    for (files, wanted) in [canvas, moodle, repositories].into_iter().zip(wanted) {
        assert_eq!(students(folder_of(files).path()), wanted);
        let twice = zipped(&[("inner.zip", &zipped(files))]);
        assert_eq!(students(&folder_of(&[("outer.zip", &twice)]).path().join("outer.zip")), wanted);
        assert_eq!(students(&folder_of(&[("class.zip", &zipped(files))]).path().join("class.zip")), wanted);
    }
}

/// The students of a zip file in which each file holds its own place in the list.
fn students_of_zip(names: &[&str]) -> Vec<String> {
    let places: Vec<String> = (0..names.len()).map(|place| place.to_string()).collect();
    let files: Vec<(&str, &[u8])> = names.iter().zip(&places).map(|(name, place)| (*name, place.as_bytes())).collect();
    students(&folder_of(&[("class.zip", &zipped(&files))]).path().join("class.zip"))
}

#[test]
fn each_student_gets_one_row_whatever_the_platform() {
    let long = format!("b/{}.docx", "报".repeat(100));
    let cases: [(&[&str], &[&str]); 11] = [
        (&["cs_101_2026_a/x.py", "cs_101_2026_b/x.py"], &["cs_101_2026_a -: x.py=0", "cs_101_2026_b -: x.py=1"]),
        (&["lab_3_71_a.py", "lab_3_72_b.py"], &["lab_3_71_a -: lab_3_71_a.py=0", "lab_3_72_b -: lab_3_72_b.py=1"]),
        (&["lab/a/x.py", "lab/b/x.py", "lab/Rubric.docx"], &["a -: x.py=0", "b -: x.py=1"]),
        (&["term/lab/a.py", "term/lab/b.py"], &["a -: a.py=0", "b -: b.py=1"]),
        (&["a/x.py", "b/x.py", &long], &["a -: x.py=0", "b -: x.py=1"]),
        (&["a/src/x.py", "a/test/y.py"], &["a -: src/x.py=0 test/y.py=1"]),
        (
            &[
                "a_11_900_20261010_x.py",
                "team_1_12_901_x-1.py",
                "c_LATE_13_link.html",
                "d_14_903_p-1.py",
                "d_14_902_p-2.py",
            ],
            &[
                "a 11: 20261010_x.py=0",
                "c 13: no .java or .py file is in link.html",
                "d 14: p-1.py=3 p-2.py=4",
                "team_1 12: x.py=1",
            ],
        ),
        (
            &["anon_Ab3_91_A.java", "anon_Ab3_90_B.java", "LATE_anon_Q7_92_A.java"],
            &["anon Ab3: A.java=0 B.java=1", "anon Q7: A.java=2"],
        ),
        (
            &[
                "Lab_3_a_b_attempt_2026-10-10-10-22-01_x.py",
                "Lab_3_a_b_attempt_2026-10-09-10-22-01_y.py",
                "Lab_3_c_attempt_2026-10-10-10-22-01_x.py",
            ],
            &["a_b -: x.py=0", "c -: x.py=2"],
        ),
        (
            &[
                "1-5 - A B - Oct 9, 2026 1222 PM/x.py",
                "1-5 - A B - Oct 9, 2026 100 PM/x.py",
                "1-5 - A B - Sep 30, 2026 900 PM/x.py",
                "2-5 - C - Oct 1, 2026 900 AM - x.py",
                "index.html",
            ],
            &["A B 1: x.py=1", "C 2: x.py=3"],
        ),
        (
            &["Default_assignsubmission_file/x.py", "Team_1_7_assignsubmission_file/x.py"],
            &["Default -: x.py=0", "Team_1 7: x.py=1"],
        ),
    ];
    for (names, wanted) in cases {
        assert_eq!(students_of_zip(names), wanted);
    }
}

#[test]
fn an_old_copy_is_left_out_and_a_doubtful_one_is_flagged() {
    let judged = |other: &str| {
        let folder = folder_of(&[("src/Life.java", b"Deep_Copy.of(board)"), (other, b"2")]);
        let work = Submission::open(folder.path()).unwrap().read(false, &Cancel::default()).ok().unwrap();
        (work.files.len(), work.note.is_some(), work.review.is_some())
    };
    for copy in ["backup/Life.java", "Life - Copy.java", "Copy of Life.java", "src/Life_old.java"] {
        assert_eq!(judged(copy), (1, true, false), "{copy}");
    }
    for rival in ["Life.java", "src/Life (1).java", "src/Life2.java"] {
        assert_eq!(judged(rival), (2, false, true), "{rival}");
    }
    assert_eq!(judged("src/LifeWindow.java"), (2, false, false));
    assert_eq!(judged("src/Deep_Copy.java"), (2, false, false));
}

#[test]
fn a_zip_in_a_zip_is_opened_and_a_large_video_is_no_obstacle() {
    let inner = zipped(&[("life.py", b"1"), ("demo.mp4", &vec![0; 55 << 20])]);
    let folder = folder_of(&[("a.zip", &zipped(&[("lab/inner.zip", &inner)])), ("b.py", b"2")]);
    assert_eq!(students(folder.path())[0], "a -: life.py=1");
}

#[test]
fn a_bad_archive_costs_only_its_own_submission() {
    let large = zipped(&[("A.java", &vec![b' '; 51 << 20])]);
    let escaping = zipped(&[("../../B.java", b"out"), ("A.java", b"in")]);
    let folder = folder_of(&[("a.zip", &large), ("b.zip", &escaping), ("c.zip", b"no zip"), ("out/marks.csv", b"")]);
    let found = students(folder.path());
    assert_eq!(found[..2], ["a -: it is over the limit of 50 MiB or 2,000 files", "b -: A.java=in"]);
    assert!(found[2].to_lowercase().contains("zip") && found.len() == 3, "{found:?}");
}

#[cfg(unix)]
#[test]
fn a_link_to_another_students_work_is_not_followed() {
    let folder = folder_of(&[("a/A.java", b"1"), ("b/notes.txt", b"")]);
    std::os::unix::fs::symlink("../a/A.java", folder.path().join("b/A.java")).unwrap();
    assert_eq!(students(folder.path())[1], "b -: no .java or .py file is in notes.txt");
}

#[test]
fn a_file_brings_only_the_files_that_belong_to_it() {
    let folder = folder_of(&[("Life.java", b"Cell"), ("Cell.java", b""), ("TorusLife.java", b""), ("Other.java", b"")]);
    let submission = Submission::open(&folder.path().join("Life.java")).unwrap();
    assert_eq!(contents(&submission), "Life.java=Cell Cell.java= TorusLife.java=");
}
