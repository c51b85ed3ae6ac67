//! A drawing as SVG.

use std::io::{self, Write};

use super::drawing::{Drawing, Ink, Shape};

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = drawing.size;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">"#
    )?;
    for shape in &drawing.shapes {
        match shape {
            Shape::Box { corner: [x, y], size: [width, height], ink } => {
                writeln!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#, colour(*ink))?;
            }
            Shape::Line { points, width, ink } => {
                let points = Vec::from_iter(points.iter().map(|[x, y]| format!("{x:.2},{y:.2}"))).join(" ");
                writeln!(
                    out,
                    r#"<polyline points="{points}" fill="none" stroke="{}" stroke-width="{width}"/>"#,
                    colour(*ink)
                )?;
            }
            Shape::Text { text, place: [x, y], letters, is_centred } => {
                let anchor = if *is_centred { r#" text-anchor="middle""# } else { "" };
                let weight = if letters.is_bold { r#" font-weight="bold""# } else { "" };
                let (size, fill, text) = (letters.size, colour(letters.ink), html_escape::encode_text(text));
                writeln!(
                    out,
                    r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{anchor}{weight}>{text}</text>"#
                )?;
            }
        }
    }
    writeln!(out, "</svg>")
}

fn colour(ink: Ink) -> String {
    let [red, green, blue] = ink.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
