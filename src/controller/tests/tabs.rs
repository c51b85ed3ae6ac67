use std::fs;

use super::*;

impl Rig {
    fn tab_count(&self) -> usize {
        self.workspace.all_tabs().len()
    }

    /// Three tabs, with one live cell each: in columns 0, 1 and 2.
    fn with_three_drawings(recovery_folder: Option<&Path>) -> Self {
        let mut rig = Self::with_recovery(recovery_folder);
        for column in 0..3 {
            if column > 0 {
                rig.play(Tabs::New);
            }
            rig.play(Edit::Toggle(Point::new(0, column)));
        }
        rig
    }
}

#[test]
fn open_takes_an_untouched_tab_and_otherwise_a_new_one() {
    let mut rig = Rig::showing(GLIDER);
    assert_eq!(rig.tab_count(), 1);
    rig.apply(open("3o!"));
    rig.play(Step::Next);
    assert_eq!((rig.tab_count(), rig.figures()), (2, (1, 3)));
    rig.play(Tabs::ShowNext);
    assert_eq!(rig.figures(), (0, 5));
}

#[test]
fn a_file_that_does_not_open_leaves_no_tab_behind() {
    let mut rig = Rig::showing(GLIDER);
    rig.play(open("Dear teacher"));
    assert_eq!((rig.tab_count(), rig.figures()), (1, (0, 5)));
    assert!(rig.notice().contains("not a pattern"));
}

#[test]
fn a_run_goes_on_behind_another_tab() {
    let mut rig = Rig::showing(GLIDER);
    rig.apply(Step::Evolve(40));
    rig.play(Tabs::New);
    assert_eq!(rig.figures(), (0, 0));
    rig.play(Tabs::ShowNext);
    assert_eq!(rig.figures(), (40, 5));
}

#[test]
fn quitting_asks_about_each_unsaved_tab_and_can_be_called_off() {
    let mut rig = Rig::with_three_drawings(None);
    rig.play(Tabs::Quit);
    rig.play(Action::Answer(1));
    rig.play(Action::Answer(2));
    assert_eq!((rig.tab_count(), rig.has_quit()), (2, false));
    rig.play(Tabs::Quit);
    rig.play(Action::Answer(1));
    assert!(!rig.has_quit());
    rig.play(Action::Answer(1));
    assert!(rig.has_quit());
}

#[test]
fn every_unsaved_tab_comes_back_after_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    drop(Rig::with_three_drawings(Some(folder.path())));
    let mut rig = Rig::with_recovery(Some(folder.path()));
    rig.play(Action::Answer(0));
    let mut cells = Cells::new();
    for _ in 0..rig.tab_count() {
        assert!(rig.is_unsaved());
        cells.extend(rig.cells());
        rig.play(Tabs::ShowNext);
    }
    assert_eq!((rig.tab_count(), cells), (3, [(0, 0), (0, 1), (0, 2)].into()));
}

#[test]
fn a_tab_whose_file_another_has_replaced_is_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, GLIDER).unwrap();
    let mut rig = Rig::new();
    rig.play(Tabs::Open(Origin::File(path.clone())));
    rig.play(open("3o!"));
    rig.apply(File::SaveAs);
    rig.choose(&path);
    rig.settle();
    rig.play(Tabs::ShowNext);
    assert!(rig.is_unsaved());
}

#[test]
fn a_tab_that_exports_over_its_own_file_is_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, GLIDER).unwrap();
    let mut rig = Rig::new();
    rig.play(Tabs::Open(Origin::File(path.clone())));
    rig.play(Step::Evolve(100));
    rig.apply(File::Export(Export::Text(crate::format::Format::Rle)));
    rig.choose(&path);
    rig.settle();
    assert!(rig.is_unsaved());
}

#[test]
fn comments_alone_are_recovered_and_count_as_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Rig::with_recovery(Some(folder.path()));
    for name in ["first", "second"] {
        first.play(Edit::Describe(crate::model::About { name: name.into(), ..Default::default() }));
    }
    drop(first);
    let mut rig = Rig::with_recovery(Some(folder.path()));
    rig.play(Action::Answer(0));
    assert_eq!(rig.workspace.document().about().name, "second");
    rig.play(open(GLIDER));
    assert_eq!(rig.tab_count(), 2);
}
