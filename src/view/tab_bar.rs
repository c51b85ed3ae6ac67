//! The tabs of the open documents. With only one, there is no bar.

use egui::{Button, Frame, Id, Margin, Panel, Role, ScrollArea, Ui, WidgetInfo};

use super::queue::Queue;
use super::theme::palette;
use crate::controller::{TabTitle, Tabs, Workspace};

/// A longer name is cut short.
const NAME_LENGTH: usize = 24;

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    let (tabs, shown) = (workspace.all_tabs(), workspace.tab().id);
    if tabs.len() < 2 {
        return;
    }
    let id = Id::unique("documents");
    let has_switched = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, shown), shown) != shown);
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(6, 3));
    Panel::top(id).frame(frame).show(ui, |ui| {
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                for tab in &tabs {
                    let response = ui.push_id(tab.id, |ui| show_tab(ui, tab, tab.id == shown, queue)).response;
                    if has_switched && tab.id == shown {
                        response.scroll_to_me(None);
                    }
                }
            });
        });
    });
}

fn show_tab(ui: &mut Ui, tab: &TabTitle, is_shown: bool, queue: &mut Queue) {
    let name = tab.name.as_deref().unwrap_or("Untitled");
    let mut label: String = name.chars().take(NAME_LENGTH).collect();
    label.extend((label != name).then_some('…'));
    label.extend(tab.is_unsaved.then_some('*'));
    let fill = if is_shown { ui.visuals().selection.bg_fill } else { palette(ui).backdrop };
    let frame = Frame::NONE.fill(fill).corner_radius(5).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let title = ui.add(Button::new(label).frame_when_inactive(false)).on_hover_text(name);
        title.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_shown, name));
        let close = ui.add(Button::new("×").frame_when_inactive(false)).on_hover_text("Close this tab");
        if close.accessible_name(format!("Close {name}")).clicked() || title.middle_clicked() {
            queue.push(Tabs::Close(tab.id));
        } else if title.clicked() {
            queue.push(Tabs::Show(tab.id));
        }
    });
    if is_shown {
        let rect = frame.response.rect;
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (2.0, palette(ui).accent));
    }
}
