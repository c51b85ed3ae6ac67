//! One submission's marks: a line for each part, and the explanation of the chosen one.

use egui::{Grid, RichText, ScrollArea, Ui};

use super::comparison::{Comparison, board_with_wrong_cells, offer_to_watch};
use crate::classroom::{Evidence, Marks, Part, PartMark, Verdict};
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::room;

#[derive(Default)]
pub(super) struct Feedback {
    chosen: Option<Part>,
    comparison: Comparison,
}

impl Feedback {
    pub(super) fn show(&mut self, ui: &mut Ui, marks: &Marks, queue: &mut Queue) {
        let colours = palette(ui);
        let colour = |is_good: bool| if is_good { colours.accent } else { colours.wrong };
        let title = RichText::new(format!("{} is {}", marks.student.name, marks.total())).size(17.0);
        if let Some(cause) = marks.why_not_tested() {
            ui.label(title);
            ui.label(format!("This says nothing of whether it is right. The cause: {cause}."));
            return;
        }
        ui.label(title.color(colour(marks.verdict() == Verdict::Right)));
        let chosen = self.chosen.and_then(|part| marks.of(part)).filter(|mark| !mark.is_passed());
        let shown = chosen.or(marks.parts.iter().find(|mark| !mark.is_passed()));
        let height = room(ui, 190.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            // The flat parts stand beside the torus's.
            let rows = marks.parts.len().min(4);
            Grid::new("parts").min_col_width(140.0).spacing([12.0, 2.0]).show(ui, |ui| {
                for row in 0..rows {
                    for mark in marks.parts.iter().skip(row).step_by(rows) {
                        let is_shown = shown.is_some_and(|shown| shown.part == mark.part);
                        if ui.selectable_label(is_shown, mark.part.to_string()).clicked() {
                            *self = Self { chosen: Some(mark.part), comparison: Comparison::default() };
                        }
                        ui.colored_label(colour(mark.is_passed()), mark.summary());
                    }
                    ui.end_row();
                }
            });
            if let Some(mark) = shown {
                ui.separator();
                self.explain(ui, mark);
                offer_to_watch(ui, mark.suspect.clone(), queue);
            }
            for note in &marks.notes {
                ui.label(RichText::new(format!("Note: {note}.")).small().weak());
            }
        });
    }

    fn explain(&mut self, ui: &mut Ui, mark: &PartMark) {
        ui.label(RichText::new(&mark.headline).size(15.0).strong());
        if let Some(line) = mark.listing() {
            ui.label(RichText::new(line).code());
        }
        match &mark.evidence {
            Some(Evidence::Step(fault)) => self.comparison.show(ui, fault),
            Some(Evidence::Start(start, wrong)) => board_with_wrong_cells(ui, start, wrong),
            None => {}
        }
        for paragraph in &mark.advice {
            ui.label(RichText::new(paragraph).size(15.0));
        }
    }
}
