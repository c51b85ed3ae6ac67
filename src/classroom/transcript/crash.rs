//! Stack traces and compilers' errors, from Java, Python, C, C++, JavaScript and Rust.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::failures::built_in;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    pub(crate) while_compiling: bool,
    /// The file's name and the line in it.
    pub(crate) place: Option<(String, usize)>,
    pub(crate) message: String,
}

/// How each kind of report is found. In every pattern, `message`, `file` and `line` name its parts.
struct CrashPattern {
    headline: Regex,
    place: PlaceRule,
    while_compiling: bool,
}

/// Where the file and line stand, if not in the headline.
enum PlaceRule {
    InHeadline,
    /// The nearest line below that matches and is not in a library.
    Below(Regex),
    Above(Regex),
}

pub(super) static PYTHON_FRAME: LazyLock<Regex> =
    LazyLock::new(|| built_in(Regex::new(r#"^\s*File "(?<file>[^"]+)", line (?<line>\d+)"#)));

static REPORTS: LazyLock<Vec<CrashPattern>> = LazyLock::new(|| built_in(reports()));

fn reports() -> Result<Vec<CrashPattern>, regex_lite::Error> {
    let report = |headline: &str, place: PlaceRule, while_compiling: bool| {
        Ok(CrashPattern { headline: Regex::new(headline)?, place, while_compiling })
    };
    let below = |pattern: &str| Regex::new(pattern).map(PlaceRule::Below);
    let python_frame = || PlaceRule::Above(PYTHON_FRAME.clone());
    let node_source = PlaceRule::Above(Regex::new(r"^(?<file>\S.*\.[cm]?js):(?<line>\d+)$")?);
    Ok(vec![
        report(
            r"^(?<file>\S.*?\.\w+):(?<line>\d+):(\d+:)? (fatal )?(error|Fehler|エラー|错误|錯誤)[:：] ?(?<message>.+)",
            PlaceRule::InHeadline,
            true,
        )?,
        report(
            r"^(?<file>\S.*?\.\w+)\((?<line>\d+)(,\d+)?\) ?: (fatal )?error (?<message>.+)",
            PlaceRule::InHeadline,
            true,
        )?,
        report(r"^error(\[E\d+\])?: (?<message>.+)", below(r"^\s*--> (?<file>.+?):(?<line>\d+)")?, true)?,
        report(r"^(?<message>(Syntax|Indentation|Tab)Error: .+)", python_frame(), true)?,
        report(r"^(?<message>SyntaxError: .+)", node_source, true)?,
        report(r"(?<message>undefined reference to .+)", PlaceRule::InHeadline, true)?,
        report(
            r#"(Exception in thread "[^"]*" |^)(\w+\.)+(?<message>\w+(Exception|Error)\b.*)"#,
            below(r"^\s*at [\w.$<>/]+\((?<file>\w+\.java):(?<line>\d+)\)")?,
            false,
        )?,
        report(r"^(?<message>\w*Error: .+)", below(r"^\s+at (.*\()?(?<file>[^()]+\.[cm]?js):(?<line>\d+)")?, false)?,
        report(r"^(\w+\.)*(?<message>(\w*(Error|Exception)|KeyboardInterrupt)(: .*|$))", python_frame(), false)?,
        report(
            r"thread '.*'( \(\d+\))? panicked at (?<message>'.*', )?(?<file>\S+\.rs):(?<line>\d+)",
            PlaceRule::InHeadline,
            false,
        )?,
        report(r"terminate called after throwing an instance of (?<message>.+)", PlaceRule::InHeadline, false)?,
        report(
            r"(?<message>Segmentation fault|stack smashing detected|AddressSanitizer: [\w-]+|Floating point exception|Bus error|double free or corruption)",
            PlaceRule::InHeadline,
            false,
        )?,
        report(r#"Exception in thread "[^"]*" (\w+\.)*(?<message>.+)"#, PlaceRule::InHeadline, false)?,
    ])
}

/// A report has one of these in its headline, which spares most lines the patterns.
const SIGNS: [&str; 13] = [
    "rror",
    "xception",
    "Interrupt",
    "panicked",
    "terminate",
    "fault",
    "reference",
    "smashing",
    "free",
    "Fehler",
    "エラー",
    "错误",
    "錯誤",
];

/// A frame is looked for this many lines from the headline.
const REACH: usize = 60;

const LIBRARIES: [&str; 8] =
    ["java.base/", "at java.", "at jdk.", "at sun.", "site-packages", "/lib/python", "\\lib\\", "node:internal"];

/// The ways in which a run ends when its user stops it, or has no more input for it.
const STOPS: [&str; 5] = ["KeyboardInterrupt", "EOFError", "NoSuchElementException", "BrokenPipeError", "EPIPE"];

impl Crash {
    /// The first report among `lines`.
    pub(crate) fn find(lines: &[String]) -> Option<Self> {
        let mut suspects = lines.iter().enumerate().filter(|(_, line)| SIGNS.iter().any(|sign| line.contains(sign)));
        suspects
            .find_map(|(index, _)| REPORTS.iter().find_map(|report| report.read(lines, index)))
            .or_else(|| Self::in_traceback(lines))
    }

    /// Python's own exceptions may have any name, and the report may be cut short.
    fn in_traceback(lines: &[String]) -> Option<Self> {
        let body = &lines[lines.iter().position(|line| line.contains("Traceback (most recent call last):"))? + 1..];
        let (frames, rest) = body.split_at(body.iter().take_while(|line| line.starts_with(' ')).count());
        let place = frames.iter().rev().filter(is_own).find_map(|line| place_in(&PYTHON_FRAME.captures(line)?));
        let message = rest.first().map_or("the traceback is cut short".into(), |line| as_message(line));
        Some(Self { while_compiling: false, place, message })
    }

    pub(crate) fn id(&self) -> &'static str {
        if self.while_compiling { "does-not-compile" } else { "crash" }
    }

    /// As in `Colony.java:17`.
    pub(crate) fn location(&self) -> Option<String> {
        self.place.as_ref().map(|(file, line)| format!("{file}:{line}"))
    }

    pub(crate) fn headline(&self) -> String {
        let what = if self.while_compiling { "does not compile" } else { "crashed" };
        let place = self.place.as_ref().map_or(String::new(), |(file, line)| format!(" at line {line} of {file}"));
        format!("The program {what}{place}: {}", self.message)
    }

    pub(crate) fn meaning(&self) -> Option<String> {
        super::meaning::of(&self.message)
    }

    pub(crate) fn is_only_a_stop(&self) -> bool {
        STOPS.iter().any(|stop| self.message.contains(stop))
    }
}

impl CrashPattern {
    fn read(&self, lines: &[String], index: usize) -> Option<Crash> {
        let headline = self.headline.captures(&lines[index])?;
        // A line that only looks like a headline has no frames beside it.
        let place = match &self.place {
            PlaceRule::InHeadline => place_in(&headline),
            PlaceRule::Below(frame) => {
                place_in(&lines[index + 1..].iter().take(REACH).filter(is_own).find_map(|line| frame.captures(line))?)
            }
            PlaceRule::Above(frame) => {
                place_in(&lines[..index].iter().rev().take(REACH).filter(is_own).find_map(|line| frame.captures(line))?)
            }
        };
        let message =
            headline.name("message").map(|message| message.as_str()).or(lines.get(index + 1).map(String::as_str));
        Some(Crash { while_compiling: self.while_compiling, place, message: as_message(message.unwrap_or_default()) })
    }
}

fn is_own(frame: &&String) -> bool {
    !LIBRARIES.iter().any(|library| frame.contains(library))
}

fn as_message(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(300).collect()
}

fn place_in(parts: &regex_lite::Captures<'_>) -> Option<(String, usize)> {
    let name = parts.name("file")?.as_str().rsplit(['/', '\\']).next()?;
    Some((name.chars().filter(|c| !c.is_control()).take(100).collect(), parts.name("line")?.as_str().parse().ok()?))
}
