//! A class's marks as files: a table for the teacher, and a page for each student.

mod page;
mod table;

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Marks, Part, Student};
use crate::format::{Draft, FileError, OutputFolder, Problem, plural};
use crate::model::Cancel;

pub(crate) const MARKS_FILE: &str = "marks.csv";

/// Fails if marks for `students` would replace something in `folder` that they do not make up for.
pub(crate) fn check_nothing_is_lost(students: &[&Student], folder: &Path) -> Result<(), FileError> {
    let names = page_names(students.iter().copied()).into_iter().chain([MARKS_FILE.to_owned()]);
    OutputFolder::open(folder)?.check_unchanged(names)?;
    let path = folder.join(MARKS_FILE);
    match table::rows_of_others(&path, students) {
        0 => Ok(()),
        rows => {
            let rows = plural(rows as u128, "other student");
            let cause = format!("the marks of {rows} in it would be lost; choose another folder, or add --overwrite");
            Err(Problem::new(cause).in_file(path.display()))
        }
    }
}

/// Nothing in `folder` is replaced until every file has been written.
pub(crate) fn save_marks(class: &[Marks], parts: &[Part], folder: &Path, cancel: &Cancel) -> Result<(), FileError> {
    let names = page_names(class.iter().map(|marks| &marks.student));
    let mut files: Vec<(String, String)> = names.into_iter().zip(class.iter().map(page::html)).collect();
    let table = table::text(class, parts).map_err(|error| Problem::new(error).in_file(MARKS_FILE))?;
    files.push((MARKS_FILE.to_owned(), table));
    OutputFolder::open(folder)?.draft(&files, cancel)?.into_iter().try_for_each(Draft::commit)
}

fn page_names<'a>(students: impl Iterator<Item = &'a Student>) -> Vec<String> {
    let mut taken = FxHashSet::default();
    students.map(|student| page_name(student, &mut taken)).collect()
}

/// Safe on every system, and unlike those `taken` even where case does not count.
fn page_name(Student { name, id }: &Student, taken: &mut FxHashSet<String>) -> String {
    let label = name.chars().take(50).chain(id.iter().flat_map(|id| "-".chars().chain(id.chars().take(20))));
    let stem: String = label.map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let mut name = format!("feedback-{stem}.html");
    for number in 2.. {
        if taken.insert(name.to_lowercase()) {
            break;
        }
        name = format!("feedback-{stem}-{number}.html");
    }
    name
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::classroom::grade::{PartMark, PartOutcome};

    #[test]
    fn names_and_messages_stay_text() {
        let part = Part::all().next().unwrap();
        let marks = |name: &str| Marks {
            student: Student::new(name, None),
            review: Vec::from_iter((name == "<b>").then(|| "=2".to_owned())),
            max_score: 100.0,
            edges: None,
            notes: vec!["<i>".into()],
            sources: Vec::new(),
            repair: None,
            callers: Vec::new(),
            parts: vec![PartMark { max_score: 100.0, ..PartMark::new(part, PartOutcome::Crash, "<script>") }],
        };
        let folder = tempfile::tempdir().unwrap();
        let class = ["=1+1", "../a, \"b\"", "<b>", "-B-"].map(marks);
        save_marks(&class, &[part], folder.path(), &Cancel::default()).unwrap();
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(
            read(MARKS_FILE),
            "name,id,score,max_score,flat/constructors,mistakes,review\n'=1+1,,0,100,0,crash,\n\
             \"../a, \"\"b\"\"\",,0,100,0,crash,\n<b>,,0,100,0,crash,'=2\n'-B-,,0,100,0,crash,\n"
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
        let page = read("feedback--b-.html");
        assert!(page.contains("&lt;script&gt;") && ["<script>", "<b>", "<i>"].iter().all(|tag| !page.contains(tag)));
    }
}
