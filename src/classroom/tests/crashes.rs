use super::*;

/// What is printed, its id, its place, and a word of what it means.
const REPORTS: [(&str, &str, Option<&str>, &str); 18] = [
    (
        "Life.java:12: Fehler: ';' erwartet\n    int n = 0\n             ^\n1 Fehler",
        "does-not-compile",
        Some("Life.java:12"),
        "semicolon",
    ),
    (
        "Life.java:12: エラー: シンボルを見つけられません\nエラー1個",
        "does-not-compile",
        Some("Life.java:12"),
        "spelling",
    ),
    ("Life.java:12: 错误: 需要';'\n1 个错误", "does-not-compile", Some("Life.java:12"), "semicolon"),
    (
        "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: Index 0 out of bounds for length 0\n\tat Life.<init>(Life.java:7)",
        "crash",
        Some("Life.java:7"),
        "is empty",
    ),
    (
        "Traceback (most recent call last):\n  File \"life.py\", line 9, in step\n    b[r, c] = 1\nIndexError: index 9 is out of bounds for axis 1 with size 6",
        "crash",
        Some("life.py:9"),
        "0 to 5. See which size",
    ),
    (
        "Traceback (most recent call last):\n  File \"life.py\", line 9, in step\n    raise NoSuchFile\nlife.Lost: no such file",
        "crash",
        Some("life.py:9"),
        "folder",
    ),
    (
        "Exception in thread \"main\" java.lang.IndexOutOfBoundsException: Index -1 out of bounds for length 6\n\tat java.base/java.util.Objects.checkIndex(Objects.java:359)\n\tat lab.Life.count(Life.java:17)\n\tat lab.Life.main(Life.java:40)",
        "crash",
        Some("Life.java:17"),
        "below 0",
    ),
    (
        "src/Life.java:12: error: ';' expected\n    int n = 0\n             ^\n1 error",
        "does-not-compile",
        Some("Life.java:12"),
        "semicolon",
    ),
    (
        "Traceback (most recent call last):\n  File \"/home/a/life.py\", line 30, in <module>\n    step(b)\n  File \"C:\\a\\life.py\", line 9, in step\n    n += b[r + 1][c]\nIndexError: list index out of range",
        "crash",
        Some("life.py:9"),
        "outside its array",
    ),
    (
        "  File \"life.py\", line 4\n    for r in rows\n                 ^\nSyntaxError: expected ':'",
        "does-not-compile",
        Some("life.py:4"),
        "colon",
    ),
    (
        "life.c: In function 'main':\nlife.c:7:5: error: 'n' undeclared (first use in this function)",
        "does-not-compile",
        Some("life.c:7"),
        "spelling",
    ),
    ("life.cpp(21,3): error C2065: 'n': undeclared identifier", "does-not-compile", Some("life.cpp:21"), "spelling"),
    ("Segmentation fault (core dumped)", "crash", None, "sanitize"),
    (
        "terminate called after throwing an instance of 'std::out_of_range'\n  what():  vector::_M_range_check",
        "crash",
        None,
        "outside its array",
    ),
    (
        "/a/life.js:8\n  n += b[r - 1][c];\n               ^\n\nTypeError: Cannot read properties of undefined (reading '0')\n    at count (/a/life.js:8:16)\n    at Module._compile (node:internal/modules/cjs/loader:1364:14)",
        "crash",
        Some("life.js:8"),
        "does not exist",
    ),
    (
        "/a/life.js:3\n  }\n  ^\n\nSyntaxError: Unexpected token '}'\n    at wrapSafe (node:internal/modules/cjs/loader:1281:20)",
        "does-not-compile",
        Some("life.js:3"),
        "bracket",
    ),
    (
        "thread 'main' panicked at src/main.rs:14:22:\nattempt to subtract with overflow",
        "crash",
        Some("main.rs:14"),
        "below 0",
    ),
    (
        "error[E0425]: cannot find value `n` in this scope\n --> src/main.rs:5:9",
        "does-not-compile",
        Some("main.rs:5"),
        "spelling",
    ),
];

#[test]
fn a_crash_comes_first_with_its_place_and_meaning() {
    let (start, run) = right_run();
    for (text, id, place, word) in REPORTS {
        for boards in [0, 1, 3] {
            let report = check(&start, &(digits(&run[..boards]) + text), 1);
            assert_eq!(report.diagnoses(), [[id]], "{text}");
            assert_eq!(report.crash.as_ref().unwrap().location().as_deref(), place);
            assert!(report.about_crash()[0].contains(word), "{text}");
        }
    }
}

#[test]
fn a_message_of_the_program_or_ctrl_c_is_no_crash() {
    let (start, run) = right_run();
    let stopped =
        "Traceback (most recent call last):\n  File \"life.py\", line 30, in <module>\n    sleep(1)\nKeyboardInterrupt";
    for text in
        ["Error: please type y or n", "error: no such command", "life.c:3:1: warning: unused variable 'error'", stopped]
    {
        assert!(check(&start, &(digits(&run) + text), 1).is_correct(), "{text}");
    }
}

#[test]
fn the_underlining_in_a_traceback_is_no_board() {
    let frame = |marks: &str| format!("  File \"life.py\", line 9, in step\n    step()\n    {marks}\n");
    let text = format!(
        "Traceback (most recent call last):\n{}IndexError: 4",
        ["~~~~^^", "~~^^^^", "~^^^^^"].map(frame).concat()
    );
    let output = ProgramOutput::read(text.as_bytes(), "test", &Cancel::default()).unwrap();
    let (report, _) = checker(1).check_from(&Board::new(3, 6).unwrap().into(), StartChoice::Likelier, &output).unwrap();
    assert_eq!((report.diagnoses(), report.notes), (vec![vec!["crash"]], vec![]));
}
