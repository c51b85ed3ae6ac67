//! Choices that take the place of what a file says.

use super::{Problem, Reading, describe_shape};
use crate::model::{Edges, Point, Rule, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeChoice {
    Board(Edges),
    /// The unbounded plane.
    None,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) rule: Option<Rule>,
    /// Rows and columns of a board on which to centre the pattern.
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) edges: Option<EdgeChoice>,
}

impl Overrides {
    pub(super) fn apply(self, mut reading: Reading) -> Result<Reading, Problem> {
        let world = &reading.contents.world;
        let rule = self.rule.unwrap_or(world.rule());
        let old = world.board().map(|board| (board.grid().size(), board.edges()));
        let edges = match self.edges {
            Some(EdgeChoice::Board(edges)) => edges,
            _ => old.map_or(Edges::Dead, |(_, edges)| edges),
        };
        let size = self.size.or(old.map(|(size, _)| size));
        let shape = match (self.edges, size) {
            (Some(EdgeChoice::None), _) | (None, None) => Shape::Plane,
            (_, Some((rows, columns))) => Shape::Board { rows, columns, edges },
            (_, None) => {
                let shape = Shape::roomy(world.bounds(), edges);
                reading
                    .notes
                    .push(format!("the file gives no size, so the pattern is centred on a {}", describe_shape(shape)));
                shape
            }
        };
        let same_size = old.is_some_and(|(old_size, _)| Some(old_size) == size);
        let origin = if same_size { Point::default() } else { shape.centring_origin(world.bounds()) };
        let contents = &mut reading.contents;
        if shape != contents.world.shape() || rule != contents.world.rule() {
            contents.world = contents.world.fitted(shape, origin)?.with_rule(rule);
            if let Some(start) = contents.start.take() {
                match start.fitted(shape, origin) {
                    Ok(start) => contents.start = Some(start.with_rule(rule)),
                    Err(_) => {
                        reading.notes.push("the starting pattern does not fit this board, and was left out".into())
                    }
                }
            }
        }
        contents.world.check_rule()?;
        Ok(reading)
    }
}
