//! Check my program: the output goes in, and the first wrong generation comes out with its likely cause.

use egui::{DragValue, Key, Modifiers, RichText, ScrollArea, TextEdit, TextStyle, Ui, vec2};

use super::comparison::{Comparison, board_to_try, offer_to_watch};
use crate::classroom::StartChoice;
use crate::controller::{CheckRequest, Checked, Classroom, Origin, Tabs, Workspace};
use crate::model::World;
use crate::view::command::Command;
use crate::view::queue::Queue;
use crate::view::theme::palette;
use crate::view::widgets::{choices, number, output_field_id, room, take_idle_focus, take_paste_over};

/// A longer paste is checked at once and not put in the field, which would take seconds to lay out.
const MAX_SHOWN_BYTES: usize = 200_000;

#[derive(Default)]
pub(super) struct Check {
    output: String,
    comparison: Comparison,
}

impl Check {
    /// Says whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, steps: &mut u64, workspace: &Workspace, queue: &mut Queue) -> bool {
        match workspace.report() {
            Some(Ok(checked)) => self.show_report(ui, checked, queue),
            _ => self.ask_for_output(ui, steps, workspace, queue),
        }
    }

    fn ask_for_output(&mut self, ui: &mut Ui, steps: &mut u64, workspace: &Workspace, queue: &mut Queue) -> bool {
        self.comparison = Comparison::default();
        ui.label(
            "Paste all that your program prints, error messages included. It may start from this board's starting \
             pattern, or print a start of its own first.",
        );
        let submitted = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        let long_paste = take_paste_over(ui.ctx(), MAX_SHOWN_BYTES);
        let height = room(ui, 300.0).min(260.0);
        ScrollArea::both().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut self.output)
                .id(output_field_id())
                .font(TextStyle::Monospace)
                .hint_text("0 1 0\n0 1 0\n0 1 0");
            let field = ui
                .add(edit.desired_width(f32::INFINITY).min_size(vec2(0.0, height)))
                .accessible_name("The program's output");
            take_idle_focus(&field);
        });
        number(ui, "Steps to the last board, if the ones between are not printed:", DragValue::new(steps).speed(0.1));
        if let Some(Err(message)) = workspace.report() {
            ui.colored_label(palette(ui).wrong, format!("{}.", message.trim_end_matches('.')));
        } else if let Some(label) = workspace.busy_with() {
            ui.weak(format!("{label}…"));
        } else {
            ui.weak("Ctrl+Enter checks it.");
        }
        let choice = choices(ui, &["Check", "Open a file…", "Clear", "Close"], false);
        if choice == Some(0) || submitted || long_paste.is_some() {
            let text = long_paste.unwrap_or_else(|| self.output.clone());
            queue.push(Classroom::CheckProgram(CheckRequest {
                output: Origin::Text(text),
                steps: *steps,
                start: StartChoice::Likelier,
            }));
        } else if choice == Some(1) {
            queue.command(Command::OpenProgramOutput);
        } else if choice == Some(2) {
            self.output.clear();
            queue.push(Classroom::ForgetReport);
        }
        choice == Some(3)
    }

    fn show_report(&mut self, ui: &mut Ui, Checked { report, alternative }: &Checked, queue: &mut Queue) -> bool {
        let (colours, height) = (palette(ui), room(ui, 150.0));
        let mut to_open: Option<&World> = None;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.label(RichText::new(report.headline()).size(17.0).color(if report.is_correct() {
                colours.accent
            } else {
                colours.wrong
            }));
            paragraphs(ui, report.about_crash());
            if let Some(fault) = report.fault() {
                self.comparison.show(ui, fault);
            }
            paragraphs(ui, report.explanation());
            offer_to_watch(ui, report.fault().and_then(|fault| fault.suspect(&report.start)), queue);
            if let Some(board) = &report.telling_board {
                paragraphs(ui, [report.invitation()]);
                if board_to_try(ui, board) {
                    to_open = Some(board);
                }
            }
            for note in &report.notes {
                ui.label(RichText::new(format!("Note: {note}.")).small().weak());
            }
            if let Some(request) = alternative {
                let own = request.start == StartChoice::FirstPrinted;
                if ui
                    .button(if own {
                        "Start from the output's first board"
                    } else {
                        "Start from this board's starting pattern"
                    })
                    .clicked()
                {
                    queue.push(Classroom::CheckProgram(request.clone()));
                }
            }
        });
        let choice = choices(ui, &["Check another output", "Open on the board", "Close"], true);
        if choice == Some(0) {
            self.output.clear();
            queue.push(Classroom::ForgetReport);
        } else if choice == Some(1) {
            // From there, Next shows what the program should have done.
            to_open = Some(report.fault().and_then(|fault| fault.before.as_ref()).unwrap_or(&report.start));
        }
        if let Some(world) = to_open {
            queue.push(Tabs::Open(Origin::World(Box::new(world.clone()))));
        }
        to_open.is_some() || choice == Some(2)
    }
}

fn paragraphs(ui: &mut Ui, texts: impl IntoIterator<Item = String>) {
    for text in texts {
        ui.label(RichText::new(text).size(15.0));
    }
}
