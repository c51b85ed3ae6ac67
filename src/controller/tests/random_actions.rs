//! Random actions, with jobs finishing in random order, against a list of boards and a cursor for each tab.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::format::Format;
use crate::model::Rule;
use crate::model::tests::{naive_step, seeded};

#[derive(Clone, Debug)]
enum Event {
    Toggle(i64, i64),
    Evolve(u64),
    Clear,
    Undo,
    Redo,
    NewTab,
    NextTab,
    CloseTab,
    /// An action that must change no cell.
    ReadOnly(Action),
    AskToSave,
    ConfirmDialog,
    /// Save, in a tab that has a file.
    SaveAgain,
    /// One job takes a turn.
    Turn(usize),
    Poll,
}

fn any_event() -> impl Strategy<Value = Event> {
    let errands: Vec<Action> = vec![
        Play::Identify.into(),
        Edit::Copy(Format::Rle).into(),
        Code::Paste("010\n010\n010\n\n000\n111\n000".into()).into(),
        Setting::Faster.into(),
    ];
    prop_oneof![
        12 => (0..4i64, 0..4i64).prop_map(|(row, column)| Event::Toggle(row, column)),
        3 => (1..4u64).prop_map(Event::Evolve),
        1 => Just(Event::Clear),
        4 => Just(Event::Undo),
        2 => Just(Event::Redo),
        2 => Just(Event::NewTab),
        4 => Just(Event::NextTab),
        1 => Just(Event::CloseTab),
        3 => Just(Event::SaveAgain),
        3 => prop::sample::select(errands).prop_map(Event::ReadOnly),
        2 => Just(Event::AskToSave),
        2 => Just(Event::ConfirmDialog),
        12 => (0..9usize).prop_map(Event::Turn),
        12 => Just(Event::Poll),
    ]
}

/// Everything happens at once and in order.
struct Reference {
    /// Each with its generation.
    boards: Vec<(u64, Cells)>,
    cursor: usize,
    tab: TabId,
}

impl Reference {
    fn of_shown_tab(rig: &Rig) -> Self {
        Self { boards: vec![(0, Cells::new())], cursor: 0, tab: rig.workspace.tab().id }
    }

    fn current(&self) -> (u64, Cells) {
        self.boards[self.cursor].clone()
    }

    fn commit(&mut self, generation: u64, cells: Cells) {
        self.cursor += 1;
        self.boards.truncate(self.cursor);
        self.boards.push((generation, cells));
    }

    fn follow(&mut self, event: &Event) {
        let (generation, mut cells) = self.current();
        match *event {
            Event::Toggle(row, column) if cells.is_empty() => self.commit(0, [(row, column)].into()),
            Event::Toggle(row, column) => self.commit(generation, &cells ^ &[(row, column)].into()),
            Event::Evolve(n) => {
                for _ in 0..n {
                    cells = naive_step(&cells, Rule::LIFE);
                    cells.retain(|&(row, column)| Area::of_board(24, 24).contains(Point::new(row, column)));
                }
                self.commit(generation + n, cells);
            }
            Event::Clear => self.commit(0, Cells::new()),
            Event::Undo => self.cursor = self.cursor.saturating_sub(1),
            Event::Redo => self.cursor = (self.cursor + 1).min(self.boards.len() - 1),
            _ => {}
        }
    }
}

impl Rig {
    fn board(&self) -> (u64, Cells) {
        (self.figures().0, self.cells())
    }

    fn shuffle_until(&mut self, order: &mut impl Iterator<Item = usize>, done: impl Fn(&Self) -> bool) {
        self.poll();
        while !done(self) {
            assert!(self.workers.ready() > 0, "stuck");
            self.workers.turn(order.next().unwrap());
            self.poll();
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_edit_is_lost_in_any_tab_and_each_file_holds_what_its_own_tab_saved(
        events in prop::collection::vec(any_event(), 1..80),
        order in prop::collection::vec(0..9usize, 1..20),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let mut rig = Rig::with_recovery(Some(&folder.path().join("recovery")));
        let mut order = order.into_iter().cycle();
        let mut references = vec![Reference::of_shown_tab(&rig)];
        // Each tab saves to one file, and only one dialog is open at a time.
        let path_of = |tab: TabId| folder.path().join(format!("{}.ron", tab.0));
        let (mut asked, mut written) = (None, HashMap::new());
        let is_idle = |rig: &Rig| rig.workspace.busy_with().is_none() && !rig.workspace.is_stepping();
        for event in events {
            let shown = references.iter().position(|reference| reference.tab == rig.workspace.tab().id).unwrap();
            let reference = &mut references[shown];
            reference.follow(&event);
            match event {
                Event::Toggle(row, column) => rig.apply(Edit::Toggle(Point::new(row, column))),
                Event::Evolve(n) => {
                    // A later edit would join the generation on screen, so the user waits to see this one.
                    rig.apply(Step::Evolve(n));
                    rig.shuffle_until(&mut order, is_idle);
                    prop_assert_eq!(rig.board(), reference.current());
                }
                Event::Clear => rig.apply(Edit::Clear),
                Event::Undo => rig.apply(Edit::Undo),
                Event::Redo => rig.apply(Edit::Redo),
                Event::NewTab => {
                    rig.apply(Tabs::New);
                    references.push(Reference::of_shown_tab(&rig));
                }
                Event::NextTab => rig.apply(Tabs::ShowNext),
                Event::CloseTab => {
                    let closed = references.remove(shown).tab;
                    rig.apply(File::DiscardAndClose(AfterClose::Stay));
                    rig.shuffle_until(&mut order, |rig| rig.workspace.tab().id != closed);
                    references.extend(references.is_empty().then(|| Reference::of_shown_tab(&rig)));
                }
                Event::ReadOnly(action) => rig.apply(action),
                Event::AskToSave if asked.is_none() => {
                    rig.apply(File::SaveAs);
                    asked = Some((reference.tab, reference.current().1));
                }
                Event::ConfirmDialog => {
                    if let Some(request) = rig.request() {
                        let (tab, cells) = asked.take().unwrap();
                        rig.apply(WriteStep::To(request, path_of(tab)));
                        written.insert(path_of(tab), cells);
                    }
                }
                Event::SaveAgain => {
                    rig.shuffle_until(&mut order, is_idle);
                    if rig.workspace.document().save_target().is_some() {
                        rig.apply(File::Save);
                        written.insert(path_of(reference.tab), reference.current().1);
                    }
                }
                Event::AskToSave => {}
                Event::Turn(index) => rig.workers.turn(index),
                Event::Poll => rig.poll(),
            }
        }
        rig.shuffle_until(&mut order, |rig| rig.workers.ready() == 0);
        prop_assert_eq!(rig.workspace.all_tabs().len(), references.len());
        for (path, cells) in written {
            prop_assert_eq!(cells_in_file(&path), cells);
        }
        for mut reference in references {
            rig.apply(Tabs::Show(reference.tab));
            prop_assert_eq!(rig.board(), reference.current());
            while reference.cursor > 0 {
                reference.follow(&Event::Undo);
                rig.apply(Edit::Undo);
                prop_assert_eq!(rig.board(), reference.current());
            }
            prop_assert!(!rig.workspace.document().can_undo());
        }
    }

    /// Blocks that lie apart never change, so each must be there whichever generation it joined.
    #[test]
    fn no_edit_is_lost_in_a_race_with_stepping(events in prop::collection::vec(0..12usize, 1..80)) {
        let mut rig = Rig::showing(GLIDER);
        let mut blocks = 0;
        for (index, event) in events.into_iter().enumerate() {
            match event {
                0 | 1 => {
                    // In one stroke, as half a block would not outlast a step.
                    rig.draw_block(5 * blocks);
                    blocks += 1;
                }
                2 => rig.apply(Step::Next),
                3 => rig.apply(Step::Evolve(7)),
                4 => rig.apply(Play::RunOrPause),
                5 => rig.apply(Setting::Faster),
                6..9 => rig.workers.turn(index),
                _ => rig.poll(),
            }
        }
        rig.work_until(|rig| rig.workspace.busy_with().is_none());
        prop_assert_eq!(rig.figures().1, 5 + 4 * blocks as u128);
    }
}
