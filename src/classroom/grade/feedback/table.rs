//! marks.csv

use std::path::Path;

use crate::classroom::grade::{Marks, Part, Student, points};

/// A part that does not count has empty fields.
pub(super) fn text(class: &[Marks], parts: &[Part]) -> csv::Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let header =
        ["name", "id", "score", "max_score"].map(str::to_owned).into_iter().chain(parts.iter().map(Part::to_string));
    table.write_record(header.chain(["mistakes", "review"].map(str::to_owned)))?;
    for marks in class {
        let whole = identity(&marks.student)
            .into_iter()
            .chain([marks.score().map(points).unwrap_or_default(), points(marks.max_score)]);
        let by_part = parts.iter().map(|&part| marks.of(part).map(|mark| points(mark.score())).unwrap_or_default());
        let findings = [Vec::from_iter(marks.mistakes()).join(" "), as_text(&marks.review.join(", and "))];
        table.write_record(whole.chain(by_part).chain(findings))?;
    }
    table.flush()?;
    Ok(String::from_utf8_lossy(table.get_ref()).into_owned())
}

/// How many rows of the table at `path`, if there is one, are not those of `students`.
pub(super) fn rows_of_others(path: &Path, students: &[&Student]) -> usize {
    let known: Vec<[String; 2]> = students.iter().map(|student| identity(student)).collect();
    let rows = csv::Reader::from_path(path).into_iter().flat_map(csv::Reader::into_records).map_while(Result::ok);
    rows.filter(|row| !known.iter().any(|fields| row.iter().take(2).eq(fields))).count()
}

fn identity(student: &Student) -> [String; 2] {
    [as_text(&student.name), student.id.clone().unwrap_or_default()]
}

/// A spreadsheet takes a field for a formula by its first character. In some countries a semicolon begins a field too.
fn as_text(name: &str) -> String {
    let name = name.replace(';', ",");
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}
