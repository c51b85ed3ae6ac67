//! The side panel during a lesson.

use egui::{Button, CollapsingHeader, ComboBox, Rect, RichText, Ui, vec2};

use super::predict;
use crate::classroom::{Aid, Lesson, lessons};
use crate::controller::{AfterClose, Classroom, Exercise, File, Learn, Workspace};
use crate::model::World;
use crate::view::cell::Face;
use crate::view::command::Command;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::{bind, primary};

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, index: usize, lesson: &Lesson, queue: &mut Queue) {
    chooser(ui, workspace, index, lesson, queue);
    let outcome = workspace.exercise_outcome();
    let is_met = outcome == Some(&Ok(()));
    ui.label(&lesson.text);
    ui.label(RichText::new(&lesson.task).color(palette(ui).accent));
    let half = vec2(ui.available_width() / 2.0 - 4.0, 30.0);
    ui.horizontal(|ui| {
        if !is_met {
            if primary(ui, "Check", half).on_hover_text("See whether the board does what is asked").clicked() {
                if workspace.prediction().is_some() {
                    queue.push(Classroom::MarkPrediction);
                } else {
                    queue.push(Classroom::CheckLesson);
                }
            }
        } else if index + 1 < lessons().len() {
            if primary(ui, "Next lesson", half).clicked() {
                queue.push(Learn::Begin(Exercise::Lesson(index + 1)));
            }
        } else if primary(ui, "Try puzzles", half).clicked() {
            queue.push(Learn::NextPuzzle);
        }
        if lesson.aids.contains(&Aid::Watch) {
            bind(ui.add_sized(half, Button::new(Command::Watch.label())), Command::Watch, queue);
        }
    });
    match outcome {
        Some(Ok(())) => drop(ui.label(format!("Right! {}", lesson.moral))),
        Some(Err(amiss)) => drop(ui.colored_label(palette(ui).wrong, format!("Not yet. {amiss}"))),
        None => predict::wrong_cells(ui, workspace),
    }
    if !is_met {
        CollapsingHeader::new("Show me one way").show_unindented(ui, |ui| solution(ui, &lesson.solution()));
    }
}

fn solution(ui: &mut Ui, board: &World) {
    const SIDE: f32 = 18.0;
    let area = board.limits();
    let corner = ui.allocate_space(vec2(area.columns() as f32, area.rows() as f32) * SIDE).1.min;
    for cell in area.points() {
        let square = Rect::from_min_size(corner + vec2(cell.column as f32, cell.row as f32) * SIDE, vec2(SIDE, SIDE));
        Face::new(ui.painter(), palette(ui), square).paint(board.is_alive(cell));
    }
}

/// Under the lesson, and always in sight.
pub(super) fn ways_out(ui: &mut Ui, index: usize, queue: &mut Queue) {
    ui.add_space(4.0);
    let half = vec2(ui.available_width() / 2.0 - 4.0, 26.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        if ui.add_sized(half, Button::new("Start again")).on_hover_text("Bring back this lesson's board").clicked() {
            queue.push(Learn::Begin(Exercise::Lesson(index)));
        }
        if ui
            .add_sized(half, Button::new("My board"))
            .on_hover_text("Leave the lessons. Your board is as it was  (Escape)")
            .clicked()
        {
            queue.push(File::Close(AfterClose::Stay));
        }
    });
}

fn chooser(ui: &mut Ui, workspace: &Workspace, current: usize, lesson: &Lesson, queue: &mut Queue) {
    let title = RichText::new(format!("{} of {}: {}", current + 1, lessons().len(), lesson.title)).size(16.0);
    let list = ComboBox::from_id_salt("lessons").width(ui.available_width()).height(400.0).selected_text(title);
    let shown = list.show_ui(ui, |ui| {
        for (index, lesson) in lessons().iter().enumerate() {
            let done = if workspace.exercises_done().is_done(lesson) { " (done)" } else { "" };
            if ui.selectable_label(index == current, format!("{}. {}{done}", index + 1, lesson.title)).clicked() {
                queue.push(Learn::Begin(Exercise::Lesson(index)));
            }
        }
    });
    shown.response.accessible_name("Lessons");
}
