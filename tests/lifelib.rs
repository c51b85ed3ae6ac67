//! Agreement with python-lifelib, on the ash of seeded soups.

#![allow(clippy::unwrap_used)]

mod common;

use std::collections::BTreeMap;

use common::Folder;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const SOUPS: usize = 200;

#[test]
#[ignore = "needs python-lifelib, in the Python that LIFELIB_PYTHON names, and g++"]
fn the_census_of_200_soups_is_that_of_lifelib() {
    let (folder, mut random) = (Folder::new(), Xoshiro256PlusPlus::seed_from_u64(1970));
    let names = Vec::from_iter((0..SOUPS).map(|index| format!("{index}.rle")));
    for name in &names {
        let mut row = |_| String::from_iter((0..16).map(|_| if random.random() { 'o' } else { 'b' }));
        folder.write(
            name,
            &format!("x = 16, y = 16, rule = B3/S23\n{}!\n", Vec::from_iter((0..16).map(&mut row)).join("$")),
        );
    }
    folder.write("census.py", include_str!("lifelib/census.py"));
    let python = std::env::var("LIFELIB_PYTHON").unwrap();
    let printed = folder.run(&python, &format!("census.py {}", names.join(" "))).ok();
    let answers = Vec::from_iter(printed.lines().filter_map(|line| line.strip_prefix("census ")));
    assert_eq!(answers.len(), SOUPS);
    for (name, answer) in names.iter().zip(answers) {
        let census = folder.lifeboard(&format!("census {name} --json")).json();
        let count =
            |kind: &serde_json::Value| (kind["apgcode"].as_str().unwrap().to_owned(), kind["count"].as_u64().unwrap());
        let ours = BTreeMap::from_iter(census["objects"].as_array().unwrap().iter().map(count));
        assert_eq!(ours, serde_json::from_str::<BTreeMap<String, u64>>(answer).unwrap(), "{}", folder.read(name));
    }
}
