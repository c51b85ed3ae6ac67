//! How learning platforms name the files in a class's download. The platform is decided once, from all the names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex_lite::{Captures, Regex};

use super::Student;

use crate::failures::built_in;

const MOODLE: &str = r"^(?<name>.+?)_((?<id>\d+)_)?assignsubmission_[a-z]+_?(?<file>.*)$";
const BLACKBOARD: &str = r"^(?<name>.+)_attempt_(?<time>\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)$";
const BRIGHTSPACE: &str = r"^(?<id>\d+)-\d+ ?- ?(?<name>.+?) - (?<time>.*?\d{4}.*?)( - (?<file>.+))?$";
const BRIGHTSPACE_TIME: &str = r"^([A-Za-z]{3})\w*\.? (\d+), (\d{4}) (\d?\d)\D?(\d\d) ([AP])M";
const CANVAS_ANONYMOUS: &str =
    r"^(?<late>LATE_)?(?<name>anon)_(?<id>[[:alnum:]]+)_((?<attachment>\d+)_(?<file>.+)|(text|link)\.html)$";
const CANVAS_TEXT: &str = r"^(?<name>.+?)_(?<late>LATE_)?(?<id>\d+)_(?<file>(text|link)\.html)$";

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// One file or folder of the download.
#[derive(Clone)]
pub(super) struct Delivery {
    pub(super) student: Student,
    /// The name that the student gave it.
    pub(super) file_name: String,
    pub(super) is_late: bool,
    /// When the attempt was made, in a form that sorts. It is empty where the name does not say.
    pub(super) attempt: String,
    /// Canvas's number for the file, which is greater for a later one.
    pub(super) attachment: Option<u64>,
    pub(super) path: PathBuf,
}

impl Delivery {
    /// A folder or a file that is named after its student.
    pub(super) fn plain(path: &Path) -> Self {
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let student = Student::new(&name.unwrap_or_default().to_string_lossy(), None);
        Self {
            student,
            file_name: file_name(path),
            is_late: false,
            attempt: String::new(),
            attachment: None,
            path: path.into(),
        }
    }

    fn from_fields(path: &Path, fields: &Captures<'_>) -> Self {
        let field = |name: &str| fields.name(name).map(|found| found.as_str());
        Self {
            student: Student::new(field("name").unwrap_or_default(), field("id")),
            file_name: field("file").filter(|file| !file.is_empty()).map_or_else(|| file_name(path), str::to_owned),
            is_late: field("late").is_some(),
            attempt: field("time").unwrap_or_default().to_owned(),
            attachment: field("attachment").and_then(|number| number.parse().ok()),
            path: path.into(),
        }
    }
}

impl Platform {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
            Self::Brightspace => "Brightspace",
        }
    }

    /// The platform that has named at least half of `expected` entries, with those that it has named.
    pub(super) fn of(entries: &[PathBuf], expected: usize) -> Option<(Self, Vec<Delivery>)> {
        let platforms = [Self::Moodle, Self::Blackboard, Self::Brightspace, Self::Canvas];
        let mut readings = platforms.into_iter().map(|platform| (platform, platform.deliveries(entries)));
        readings.find(|(_, deliveries)| !deliveries.is_empty() && 2 * deliveries.len() >= expected)
    }

    fn deliveries(self, entries: &[PathBuf]) -> Vec<Delivery> {
        match self {
            Self::Canvas => canvas(entries),
            Self::Moodle => matching(MOODLE, entries),
            Self::Blackboard => without_assignment_title(matching(BLACKBOARD, entries)),
            Self::Brightspace => with_sortable_times(matching(BRIGHTSPACE, entries)),
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn matching(pattern: &str, entries: &[PathBuf]) -> Vec<Delivery> {
    let pattern = built_in(Regex::new(pattern));
    entries.iter().filter_map(|path| Some(Delivery::from_fields(path, &pattern.captures(&file_name(path))?))).collect()
}

/// Blackboard puts the title before the user's name, and either may hold underscores. The title is what all share.
fn without_assignment_title(mut deliveries: Vec<Delivery>) -> Vec<Delivery> {
    let first = deliveries.first().map(|delivery| delivery.student.name.clone()).unwrap_or_default();
    let is_shared = |end: &usize| deliveries.iter().all(|delivery| delivery.student.name.starts_with(&first[..*end]));
    let title = first.rmatch_indices('_').map(|(at, _)| at + 1).find(is_shared).unwrap_or(0);
    for delivery in &mut deliveries {
        delivery.student.name.drain(..title);
    }
    deliveries
}

/// A time in another language than English is dropped, so that all the attempts are seen and flagged.
fn with_sortable_times(mut deliveries: Vec<Delivery>) -> Vec<Delivery> {
    let pattern = built_in(Regex::new(BRIGHTSPACE_TIME));
    let sortable = |time: &str| {
        let (_, [month, day, year, hour, minute, half]) = pattern.captures(time)?.extract();
        let month = MONTHS.iter().position(|name| *name == month)?;
        Some(format!("{year} {month:02} {day:0>2} {half} {:02} {minute}", hour.parse::<u8>().ok()? % 12))
    };
    for delivery in &mut deliveries {
        delivery.attempt = sortable(&delivery.attempt).unwrap_or_default();
    }
    deliveries
}

/// Other names hold two numbers too. In Canvas's, no two files share the second, and not all share the name.
fn canvas(entries: &[PathBuf]) -> Vec<Delivery> {
    let files: Vec<PathBuf> = entries.iter().filter(|path| path.is_file()).cloned().collect();
    let anonymous = matching(CANVAS_ANONYMOUS, &files);
    if !anonymous.is_empty() {
        return anonymous;
    }
    let mut deliveries = matching(CANVAS_TEXT, &files);
    let is_text = |path: &&PathBuf| deliveries.iter().any(|text| text.path == **path);
    let readings: Vec<Vec<Delivery>> =
        files.iter().filter(|path| !is_text(path)).map(|path| canvas_readings(path)).collect();
    // A group's name and a file's may hold numbers as well. Attachments are numbered close together.
    let mut certain: Vec<u64> =
        readings.iter().filter(|ways| ways.len() == 1).filter_map(|ways| ways[0].attachment).collect();
    certain.sort_unstable();
    let usual = certain.get(certain.len() / 2).copied().unwrap_or(u64::MAX);
    let distance = |delivery: &Delivery| delivery.attachment.map(|number| number.abs_diff(usual));
    deliveries.extend(readings.into_iter().filter_map(|ways| ways.into_iter().min_by_key(distance)));

    let attachments: Vec<u64> = deliveries.iter().filter_map(|delivery| delivery.attachment).collect();
    let names = BTreeSet::from_iter(deliveries.iter().map(|delivery| &delivery.student.name));
    let is_canvas =
        BTreeSet::from_iter(&attachments).len() == attachments.len() && (names.len() > 1 || deliveries.len() == 1);
    if is_canvas { deliveries } else { Vec::new() }
}

/// Each way to read a name as `<name>_[LATE_]<user>_<attachment>_<file>`.
fn canvas_readings(path: &Path) -> Vec<Delivery> {
    let whole = file_name(path);
    let words: Vec<&str> = whole.split('_').collect();
    let reading = |at: usize| {
        let (_, attachment) = words[at].parse::<u64>().ok().zip(words[at + 1].parse().ok())?;
        let is_late = at > 1 && words[at - 1] == "LATE";
        Some(Delivery {
            student: Student::new(&words[..at - usize::from(is_late)].join("_"), Some(words[at])),
            file_name: words[at + 2..].join("_"),
            is_late,
            attachment: Some(attachment),
            ..Delivery::plain(path)
        })
    };
    (1..words.len().saturating_sub(2)).filter_map(reading).collect()
}
