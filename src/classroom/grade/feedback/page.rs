//! One student's feedback as a page that needs no other file.

use html_escape::encode_text;

use crate::classroom::grade::{Evidence, Marks, PartMark, Pointer, points};
use crate::model::{Point, World};

const STYLE: &str = "
body { font: 17px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em; color: #1c2528 }
td { padding: .1em 1.5em .1em 0 } .pass { color: #0b7364 } .fail { color: #b3222c } .note { color: #55636a }
pre { background: #eef2f4; padding: .5em; white-space: pre-wrap } figure { display: inline-block; margin: 0 1em 0 0 }
rect { fill: #e2e8eb } .alive { fill: #0d8070 } text { font-size: 10px; text-anchor: middle; fill: #55636a }
summary { cursor: pointer; color: #0b7364 } circle { fill: #c62f39; stroke: white }";

const CELL: i64 = 22;

/// Larger boards are not drawn.
const MAX_SIDE: u64 = 100;

pub(super) fn html(marks: &Marks) -> String {
    let name = encode_text(&marks.student.name);
    let row = |mark: &PartMark| {
        let class = if mark.is_passed() { "pass" } else { "fail" };
        let (score, most) = (points(mark.score()), points(mark.max_score));
        format!("<tr><td>{}<td>{score} of {most}<td class=\"{class}\">{}\n", mark.part.heading(), mark.summary())
    };
    let rows: String = marks.marked().iter().map(row).collect();
    let failed = marks.marked().iter().filter(|mark| !mark.is_passed());
    let reason = marks.why_not_tested().map(|cause| format!("<p>This is no mark: {}.</p>\n", encode_text(cause)));
    let sections: String = failed.map(|mark| section(mark, marks)).chain(reason).chain(hints(marks)).collect();
    let notes: String =
        marks.notes.iter().map(|note| format!("<p class=\"note\">Note: {}.</p>\n", encode_text(note))).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>Game of Life: {name}</title>\n<style>{STYLE}\n</style>\n\
         <h1>{name} is {}</h1>\n<table>\n{rows}</table>\n{sections}{notes}</html>\n",
        marks.total()
    )
}

/// Each is folded away until the student asks for it.
fn hints(marks: &Marks) -> Option<String> {
    let repair = marks.repair.as_ref()?;
    let line = |pointer: &Pointer| {
        let listing = format!("{} | {}", pointer.location(), marks.line(pointer));
        format!("<pre>{}</pre>\n<p>{}</p>\n", encode_text(&listing), encode_text(&pointer.reason))
            .replace("<p></p>\n", "")
    };
    let lines: String = repair.pointers.iter().map(line).collect();
    let fix = repair.patch.as_ref().map(|_| {
        let diff = Vec::from_iter(repair.patch_lines()).join("\n");
        format!("<details><summary>Show the fix</summary>\n<pre>{}</pre></details>\n", encode_text(&diff))
    });
    let introduction = repair.introduction();
    Some(format!(
        "<h2>Hints</h2>\n<details><summary>Show the line</summary>\n<p>{}</p>\n{lines}{}</details>\n",
        encode_text(&introduction),
        fix.unwrap_or_default()
    ))
}

fn section(mark: &PartMark, marks: &Marks) -> String {
    let paragraph = |text: &String| format!("<p>{}</p>\n", encode_text(text));
    let mut html = format!("<h2>{}</h2>\n", mark.part.heading());
    if let Some(earlier) = marks.same_as(mark) {
        return html + &paragraph(&format!("The cause is the same as for {}.", earlier.title()));
    }
    html += &paragraph(&mark.headline);
    html.extend(mark.listing().map(|line| format!("<pre>{}</pre>\n", encode_text(&line))));
    match &mark.evidence {
        Some(Evidence::Start(start, wrong)) => html += &figure("The board", start, wrong),
        Some(Evidence::Step(fault)) => {
            html.extend(
                fault.before.iter().map(|before| figure(&format!("Generation {}", before.generation()), before, &[])),
            );
            html += &figure("Expected", &fault.expected, &[]);
            html += &figure("Given; a dot marks a wrong cell", &fault.given, &fault.wrong_cells);
        }
        None => {}
    }
    html.extend(mark.advice.iter().map(paragraph));
    html
}

fn figure(caption: &str, world: &World, wrong: &[Point]) -> String {
    let area = world.limits();
    if area.rows().max(area.columns()) > MAX_SIDE {
        return String::new();
    }
    let mut shapes = String::new();
    let number = |x: i64, y: i64, number: i64| format!("<text x=\"{}\" y=\"{}\">{number}</text>", x + 10, y + 14);
    for cell in area.points() {
        let (x, y) = ((cell.column + 1) * CELL, (cell.row + 1) * CELL);
        let class = if world.is_alive(cell) { " class=\"alive\"" } else { "" };
        shapes += &format!("<rect{class} x=\"{x}\" y=\"{y}\" width=\"20\" height=\"20\" rx=\"3\"/>");
        shapes.extend(wrong.contains(&cell).then(|| format!("<circle cx=\"{}\" cy=\"{}\" r=\"5\"/>", x + 10, y + 10)));
        shapes.extend((cell.row == 0).then(|| number(x, 0, cell.column)));
        shapes.extend((cell.column == 0).then(|| number(0, y, cell.row)));
    }
    let (width, height) = ((area.right + 2) * CELL, (area.bottom + 2) * CELL);
    format!(
        "<figure><figcaption>{caption}</figcaption><svg role=\"img\" aria-label=\"{caption}\" width=\"{}\" \
         viewBox=\"0 0 {width} {height}\">{shapes}</svg></figure>\n",
        width.min(700)
    )
}
