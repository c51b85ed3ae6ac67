//! A class's marks by part, which can be sorted by any column.

use std::cmp::Ordering;

use egui::{Button, Grid, Response, RichText, ScrollArea, Ui};

use crate::classroom::{Marks, Part, commonest_mistakes, points, title_of};
use crate::controller::Graded;
use crate::format::plural;
use crate::view::theme::palette;
use crate::view::widgets::room;

const NAMED_MISTAKES: usize = 5;
const NAME_LENGTH: usize = 24;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Column {
    #[default]
    Name,
    Score,
    Part(Part),
}

#[derive(Default)]
pub(super) struct ClassTable {
    sorted_by: Column,
    is_reversed: bool,
}

impl ClassTable {
    /// Gives the place in the class of the submission that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        Graded { marks: class, parts, class: download, .. }: &Graded,
    ) -> Option<usize> {
        let scores: Vec<f64> = class.iter().filter_map(Marks::score).collect();
        let mean = scores.iter().sum::<f64>() / scores.len().max(1) as f64;
        let layout = download.layout.as_deref().unwrap_or_default();
        let count = plural(class.len() as u128, "submission");
        ui.label(format!(
            "{layout} {count}, with a mean of {}. Click a name for its feedback, or a heading to sort.",
            points(mean)
        ));
        let mistakes: Vec<String> = commonest_mistakes(class)
            .iter()
            .take(NAMED_MISTAKES)
            .map(|(id, count)| format!("{} ({count})", title_of(id)))
            .collect();
        if !mistakes.is_empty() {
            ui.label(format!("The commonest mistakes: {}.", mistakes.join(", ")));
        }
        for marks in class.iter().filter(|marks| !marks.review.is_empty()).take(NAMED_MISTAKES) {
            ui.colored_label(
                palette(ui).wrong,
                format!("Review {}: {}.", marks.student.name, marks.review.join(", and ")),
            );
        }
        let parts =
            Vec::from_iter(parts.iter().copied().filter(|&part| class.iter().any(|marks| marks.of(part).is_some())));
        let mut rows: Vec<(usize, &Marks)> = class.iter().enumerate().collect();
        rows.sort_by(|(_, a), (_, b)| self.order(a, b));
        let (mut clicked, height) = (None, room(ui, 240.0));
        ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            Grid::new("class").striped(true).spacing([6.0, 2.0]).show(ui, |ui| {
                self.heading(ui, Column::Name, "Name".into());
                self.heading(ui, Column::Score, "Score".into());
                for &part in &parts {
                    self.heading(ui, Column::Part(part), part.words().join("\n"));
                }
                ui.end_row();
                for (index, marks) in rows {
                    if show_row(ui, marks, &parts) {
                        clicked = Some(index);
                    }
                    ui.end_row();
                }
            });
        });
        clicked
    }

    fn heading(&mut self, ui: &mut Ui, column: Column, title: String) {
        let is_sorted = self.sorted_by == column;
        if ui.selectable_label(is_sorted, RichText::new(title).size(12.0).strong()).clicked() {
            *self = Self { sorted_by: column, is_reversed: is_sorted && !self.is_reversed };
        }
    }

    fn order(&self, a: &Marks, b: &Marks) -> Ordering {
        let order = match self.sorted_by {
            Column::Name => a.student.name.to_lowercase().cmp(&b.student.name.to_lowercase()),
            Column::Score => a.score().unwrap_or(-1.0).total_cmp(&b.score().unwrap_or(-1.0)),
            Column::Part(part) => a.of(part).map(|mark| mark.outcome).cmp(&b.of(part).map(|mark| mark.outcome)),
        };
        if self.is_reversed { order.reverse() } else { order }
    }
}

/// Says whether its name was clicked.
fn show_row(ui: &mut Ui, marks: &Marks, parts: &[Part]) -> bool {
    let mut name: String = marks.student.name.chars().take(NAME_LENGTH).collect();
    name.extend((name != marks.student.name).then_some('…'));
    let is_clicked = ui.add(Button::new(name).frame_when_inactive(false)).on_hover_text(&marks.student.name).clicked();
    under_heading(ui, marks.score().map_or("not tested".into(), points).into());
    let colours = palette(ui);
    for &part in parts {
        match marks.of(part) {
            Some(mark) if mark.is_passed() => {
                under_heading(ui, RichText::new(points(mark.score())).color(colours.accent))
            }
            Some(mark) => {
                let word = mark.outcome.id().replace("does-not-compile", "compile error");
                under_heading(ui, RichText::new(word).color(colours.wrong)).on_hover_text(mark.summary())
            }
            None => under_heading(ui, RichText::new("–").weak()).on_hover_text("Left out of the marks"),
        };
    }
    is_clicked
}

/// Text that lines up with the title of the button above it.
fn under_heading(ui: &mut Ui, text: RichText) -> Response {
    let padded = ui.horizontal(|ui| {
        ui.add_space(ui.spacing().button_padding.x);
        ui.label(text)
    });
    padded.inner
}
