//! Run it on my board: the student's program steps the board from the Life page, beside the right result.

use egui::{RichText, ScrollArea, Ui, vec2};

use crate::classroom::OwnRun;
use crate::view::comparison::Comparison;
use crate::view::icons::Icon;
use crate::view::theme::palette;
use crate::view::widgets::{announce, primary_with_icon, slider, with_icon};

#[derive(Default)]
pub(super) struct OwnRunView {
    step: usize,
    comparison: Comparison,
}

impl OwnRunView {
    pub(super) fn show(&mut self, ui: &mut Ui, OwnRun { steps, notes }: &OwnRun) {
        if !steps.is_empty() {
            let wrong = steps.iter().position(|step| !step.wrong_cells.is_empty());
            self.controls(ui, steps.len() - 1, wrong);
            let verdict = match wrong {
                Some(wrong) => {
                    RichText::new(format!("It first goes wrong in generation {}.", wrong + 1)).color(palette(ui).wrong)
                }
                None => RichText::new(format!("It is right up to generation {}, where this run ends.", steps.len()))
                    .color(palette(ui).accent),
            };
            ui.label(verdict.size(17.0));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(step) = steps.get(self.step) {
                let is_right = step.wrong_cells.is_empty();
                announce(&ui.label(if is_right {
                    format!("Generation {} is right.", self.step + 1)
                } else {
                    step.headline()
                }));
                self.comparison.show(ui, step);
            }
            for note in notes {
                ui.weak(note);
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui, last: usize, wrong: Option<usize>) {
        let mut goal = None;
        ui.horizontal(|ui| {
            if ui.add(with_icon(Icon::Back, "Back")).clicked() {
                goal = Some(self.step.saturating_sub(1));
            }
            if primary_with_icon(ui, Icon::Next, "Next", vec2(90.0, 28.0)).clicked() {
                goal = Some((self.step + 1).min(last));
            }
            if wrong.is_some() && ui.add(with_icon(Icon::Evolve, "To the error")).clicked() {
                goal = wrong;
            }
            ui.spacing_mut().slider_width = ui.available_width().max(20.0);
            goal = goal.or(slider(ui, self.step as u64, 0..=last as u64, "Generation").1.map(|step| step as usize));
        });
        if let Some(step) = goal {
            *self = Self { step, comparison: Comparison::default() };
        }
    }
}
