//! The board's size, edges and rule.

use egui::{ComboBox, DragValue, Grid, Key, Response, Ui};

use crate::controller::{Edit, Notice, Workspace};
use crate::format::TypedRule;
use crate::model::{EdgeChoice, Edges, MAX_SIDE, NAMED_RULES, Rule, Seam, Topology};
use crate::view::queue::Queue;
use crate::view::widgets::field;

const WIDTH: f32 = 183.0;

const EDGES: [(&str, &str, EdgeChoice); 7] = [
    ("Dead", "Nothing lives beyond the board", EdgeChoice::Board(Edges::Dead)),
    ("Wrap", "Opposite edges are joined, as on a torus", EdgeChoice::Board(Edges::Wrap)),
    ("None (unbounded)", "A plane that goes on for ever", EdgeChoice::None),
    (
        "Shifted torus",
        "What crosses one seam also moves along it",
        EdgeChoice::Board(Edges::ShiftedTorus { seam: Seam::TopBottom, shift: 1 }),
    ),
    (
        "Klein bottle",
        "One pair of edges is joined in reverse",
        EdgeChoice::Board(Edges::KleinBottle { twisted: Seam::TopBottom, shifted: false }),
    ),
    ("Cross-surface", "Both pairs of edges are joined in reverse", EdgeChoice::Board(Edges::CrossSurface)),
    ("Sphere", "The top is joined to the left, and the bottom to the right", EdgeChoice::Board(Edges::Sphere)),
];

/// What is being typed or dragged. It takes effect when the user lets go.
#[derive(Default)]
pub(super) struct BoardSettings {
    size: Option<(usize, usize)>,
    rule: Option<String>,
}

impl BoardSettings {
    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
        let world = workspace.world();
        Grid::new("board settings").num_columns(2).spacing([8.0, 6.0]).show(ui, |ui| {
            if let Topology::Board { rows, columns, edges } = world.topology() {
                ui.label("Size");
                ui.horizontal(|ui| self.size(ui, (rows, columns), edges, queue));
                ui.end_row();
            }
            ui.label("Edges");
            ui.vertical(|ui| edges(ui, world.topology(), queue));
            ui.end_row();
            ui.label("Rule");
            ui.horizontal(|ui| self.rule(ui, world.rule(), queue));
            ui.end_row();
        });
    }

    fn size(&mut self, ui: &mut Ui, current: (usize, usize), edges: Edges, queue: &mut Queue) {
        let (mut rows, mut columns) = self.size.unwrap_or(current);
        let side = |ui: &mut Ui, value: &mut usize, name: &str, unit: &str| -> Response {
            let unit = if (2..1000).contains(value) { unit } else { "" };
            let drag = DragValue::new(value).range(1..=MAX_SIDE).speed(0.2).suffix(unit);
            ui.add_sized([WIDTH / 2.0 - 12.0, 24.0], drag)
                .accessible_name(name)
                .on_hover_text(format!("{name}: click to type, or drag"))
        };
        let first = side(ui, &mut rows, "Rows", " rows");
        ui.label("×");
        let second = side(ui, &mut columns, "Columns", " cols");
        if edges == Edges::Sphere {
            if first.changed() {
                columns = rows;
            } else {
                rows = columns;
            }
        }
        self.size = [first, second].iter().any(|side| side.has_focus() || side.dragged()).then_some((rows, columns));
        if self.size.is_none() && (rows, columns) != current {
            queue.push(Edit::Resize { rows, columns });
        }
    }

    fn rule(&mut self, ui: &mut Ui, current: Rule, queue: &mut Queue) {
        let was_typing = self.rule.is_some();
        let mut text = self.rule.take().unwrap_or_else(|| current.to_string());
        let typed =
            field(ui, &mut text, "Rule in B/S form", 76.0).on_hover_text("Born with / Survives with, such as B36/S23");
        if typed.has_focus() {
            self.rule = Some(text);
        } else if was_typing && !ui.input(|input| input.key_pressed(Key::Escape)) {
            match text.parse() {
                Ok(TypedRule { rule, grid: None }) => queue.push(Edit::SetRule(rule)),
                Ok(TypedRule { rule, grid: Some(grid) }) => queue.push(Edit::SetRuleAndGrid(rule, grid)),
                Err(error) => queue.push(Notice::problem(format!("Not changed: {error}."))),
            }
        }
        let names = ComboBox::from_id_salt("rules")
            .width(WIDTH - 84.0)
            .height(400.0)
            .truncate()
            .selected_text(current.name().unwrap_or("Other"));
        let shown = ui.allocate_ui([WIDTH - 84.0, 24.0].into(), |ui| {
            names.show_ui(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (name, rule) in
                    NAMED_RULES.iter().filter_map(|(name, text)| Some((*name, text.parse::<Rule>().ok()?)))
                {
                    if ui.selectable_label(rule == current, name).on_hover_text(rule.to_string()).clicked() {
                        queue.push(Edit::SetRule(rule));
                    }
                }
            })
        });
        shown.inner.response.accessible_name("Named rules");
    }
}

fn edges(ui: &mut Ui, topology: Topology, queue: &mut Queue) {
    let current = topology.edges();
    let is_current = |choice: EdgeChoice| match choice {
        EdgeChoice::Board(edges) => current.is_some_and(|current| current.name() == edges.name()),
        EdgeChoice::None => current.is_none(),
    };
    let label = EDGES.iter().find(|(.., choice)| is_current(*choice)).map_or("", |(label, ..)| label);
    let shown = ComboBox::from_id_salt("edges").width(WIDTH).height(400.0).selected_text(label).show_ui(ui, |ui| {
        for (index, (label, tip, choice)) in EDGES.into_iter().enumerate() {
            if index == 3 {
                ui.separator();
            }
            if ui.selectable_label(is_current(choice), label).on_hover_text(tip).clicked() && !is_current(choice) {
                queue.push(Edit::SetEdges(choice));
            }
        }
    });
    shown.response.accessible_name("Kind of edges");
    let Some(edges) = current else { return };
    let changed = seam_options(ui, edges);
    if changed != edges {
        queue.push(Edit::SetEdges(EdgeChoice::Board(changed)));
    }
}

/// The further choices that some edges have. Returns the edges as the user leaves them.
fn seam_options(ui: &mut Ui, mut edges: Edges) -> Edges {
    if let Edges::ShiftedTorus { seam, .. } | Edges::KleinBottle { twisted: seam, .. } = &mut edges {
        ui.radio_value(seam, Seam::TopBottom, "at top and bottom");
        ui.radio_value(seam, Seam::LeftRight, "at left and right");
    }
    match &mut edges {
        Edges::ShiftedTorus { shift, .. } => {
            ui.add(DragValue::new(shift).speed(0.1).prefix("shifted by ")).accessible_name("Shift");
        }
        Edges::KleinBottle { shifted, .. } => {
            ui.checkbox(shifted, "shifted by 1");
        }
        _ => {}
    }
    edges
}
