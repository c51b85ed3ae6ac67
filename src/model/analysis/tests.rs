use super::*;
use crate::model::tests::plane;
use crate::model::{Cancel, DEFAULT_BUDGET, Edges, Point, Simulation, Topology, World};

fn census_of(world: &World) -> (u64, Vec<(usize, String)>) {
    let census = census(world, 10_000, DEFAULT_BUDGET, &Cancel::default()).unwrap().unwrap();
    (census.settles_at, census.kinds.iter().map(|kind| (kind.objects.len(), kind.title())).collect())
}

fn counted(kinds: &[(usize, &str)]) -> Vec<(usize, String)> {
    kinds.iter().map(|&(count, name)| (count, name.to_owned())).collect()
}

const R_PENTOMINO: &str = ".OO OO. .O.";

/// The figures are those of the Life Lexicon.
#[test]
fn the_r_pentomino_and_the_acorn_settle_when_and_as_is_known() {
    let ash = [(8, "block"), (6, "glider"), (4, "blinker"), (4, "beehive"), (1, "boat"), (1, "ship"), (1, "loaf")];
    assert_eq!(census_of(&plane(R_PENTOMINO)), (1103, counted(&ash)));
    assert_eq!(census_of(&plane(".O..... ...O... OO..OOO")).0, 5206);
    assert!(census(&plane(R_PENTOMINO), 1102, DEFAULT_BUDGET, &Cancel::default()).unwrap().is_none());
}

#[test]
fn objects_that_are_close_count_apart_unless_they_need_each_other() {
    assert_eq!(census_of(&plane("OO.OO OO.OO")), (0, counted(&[(2, "block")])));
    assert_eq!(census_of(&plane("OO.. O..O ..OO")), (0, counted(&[(1, "aircraft carrier")])));
    assert_eq!(census_of(&plane("OOO .O.")), (9, counted(&[(4, "blinker")])));
    assert_eq!(census_of(&plane("OOOOOOOOOO")).1, counted(&[(1, "pentadecathlon")]));
}

#[test]
fn a_ship_that_will_hit_something_far_away_has_not_escaped() {
    let block = plane("OO OO").cells().carried(Point::default(), Point::new(400, 400)).unwrap();
    let (settles_at, kinds) = census_of(&plane(".O. ..O OOO").painted(&block, true));
    assert!(settles_at > 1500);
    assert_ne!(kinds, counted(&[(1, "glider"), (1, "block")]));
}

#[test]
fn a_gun_and_a_distant_eater_are_one_oscillator() {
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";
    for further in [0, 10, 100] {
        let (down, left) = (13 + further, 35 + further);
        let rle = format!("{gun}{down}${left}b2o${left}bobo${left}b2bo${left}b2b2o!");
        let reading = crate::format::read_stream(rle.as_bytes(), "test", &Default::default()).unwrap();
        assert_eq!(census_of(&reading.contents.world).1, counted(&[(1, "period-30 oscillator")]));
    }
}

#[test]
fn a_torus_is_counted_across_its_seams() {
    let torus = Topology::Board { rows: 8, columns: 8, edges: Edges::Wrap };
    let corners = plane("O......O ........ ........ ........ ........ ........ ........ O......O");
    assert_eq!(census_of(&corners.reshaped(torus, Point::default()).unwrap()), (0, counted(&[(1, "block")])));
    assert_eq!(
        census_of(&plane(".O. ..O OOO").reshaped(torus, Point::default()).unwrap()),
        (0, counted(&[(1, "glider")]))
    );
}

#[test]
fn an_object_is_found_wherever_the_seam_cuts_it() {
    let torus = Topology::Board { rows: 6, columns: 6, edges: Edges::Wrap };
    for shift in 0..36 {
        let beehive = [(0, 1), (0, 2), (1, 0), (1, 3), (2, 1), (2, 2)];
        let cells = beehive.map(|(row, column)| Point::new((row + shift / 6) % 6, (column + shift) % 6));
        let board = plane(".").reshaped(torus, Point::default()).unwrap().with_cells(&cells, true).unwrap();
        assert_eq!(census_of(&board), (0, counted(&[(1, "beehive")])), "{shift}");
    }
}

#[test]
fn the_status_knows_ash_from_its_first_generation() {
    let mut simulation = Simulation::new(&plane(R_PENTOMINO), DEFAULT_BUDGET, &Cancel::default()).unwrap();
    let mut status = |steps| settled_now(&simulation.advance(steps).unwrap(), 200, DEFAULT_BUDGET, &Cancel::default());
    assert_eq!(status(1102), None);
    assert_eq!(status(1), Some(Settled::WithShips { ships: 6 }));
}

#[test]
fn each_named_code_is_canonical() {
    for code in names::named_codes() {
        let world = crate::parse_board(code).unwrap().into();
        assert_eq!(apgcode_of(&world, 100, DEFAULT_BUDGET, &Cancel::default()).unwrap().as_deref(), Some(code));
    }
}
