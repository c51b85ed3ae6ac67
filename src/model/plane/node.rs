//! A square of cells as a quadtree whose parts are shared and never changed.

use std::sync::Arc;

use rustc_hash::FxHashSet;

/// A node of level n is 2^n cells wide.
pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// A word for each row, with the leftmost cell in bit 0.
pub(crate) type Leaf = [u32; LEAF_SIDE];

/// A square of cells. An empty one holds nothing, and serves at every level.
#[derive(Clone, Default)]
pub(crate) struct Node(Option<Arc<NodeData>>);

struct NodeData {
    population: u128,
    extent: Extent,
    content: Content,
}

enum Content {
    Leaf(Box<Leaf>),
    /// North-west, north-east, south-west, south-east.
    Quarters([Node; 4]),
}

/// A rectangle inside a node, counted from its top left. All four sides belong to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Extent {
    pub(super) top: u64,
    pub(super) left: u64,
    pub(super) bottom: u64,
    pub(super) right: u64,
}

/// The rows and columns from the top left of a node of `level` to those of one of its quarters.
pub(super) fn quarter_offset(level: u32, quarter: usize) -> (u64, u64) {
    (((quarter / 2) as u64) << (level - 1), ((quarter % 2) as u64) << (level - 1))
}

impl Node {
    pub(crate) const EMPTY: Self = Self(None);
    /// What a node takes on the heap, on average.
    pub(super) const BYTES: usize = 200;

    pub(crate) fn leaf(rows: Leaf) -> Self {
        let columns = rows.iter().fold(0, |any, row| any | row);
        let occupied = |row: &u32| *row != 0;
        let (Some(top), Some(bottom)) = (rows.iter().position(occupied), rows.iter().rposition(occupied)) else {
            return Self::EMPTY;
        };
        let (left, right) = (columns.trailing_zeros().into(), columns.ilog2().into());
        Self(Some(Arc::new(NodeData {
            population: rows.iter().map(|row| row.count_ones()).sum::<u32>().into(),
            extent: Extent { top: top as u64, left, bottom: bottom as u64, right },
            content: Content::Leaf(Box::new(rows)),
        })))
    }

    /// A node of `level` from four of the level below.
    pub(crate) fn join(level: u32, quarters: [Self; 4]) -> Self {
        let mut extent = Extent { top: u64::MAX, left: u64::MAX, bottom: 0, right: 0 };
        let mut population: u128 = 0;
        for (index, quarter) in quarters.iter().enumerate() {
            let Some(part) = &quarter.0 else { continue };
            let (down, across) = quarter_offset(level, index);
            // Only a square too large for the plane can overflow, and that is refused for its extent.
            population = population.saturating_add(part.population);
            extent = Extent {
                top: extent.top.min(down + part.extent.top),
                left: extent.left.min(across + part.extent.left),
                bottom: extent.bottom.max(down + part.extent.bottom),
                right: extent.right.max(across + part.extent.right),
            };
        }
        Self((population > 0).then(|| Arc::new(NodeData { population, extent, content: Content::Quarters(quarters) })))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn population(&self) -> u128 {
        self.0.as_ref().map_or(0, |square| square.population)
    }

    pub(super) fn extent(&self) -> Option<Extent> {
        self.0.as_ref().map(|square| square.extent)
    }

    /// The quarters of a node above the leaves.
    pub(crate) fn quarters(&self) -> &[Self; 4] {
        static NONE: [Node; 4] = [Node::EMPTY; 4];
        match self.0.as_deref() {
            Some(NodeData { content: Content::Quarters(quarters), .. }) => quarters,
            _ => &NONE,
        }
    }

    /// The rows of a leaf.
    pub(crate) fn rows(&self) -> &Leaf {
        match self.0.as_deref() {
            Some(NodeData { content: Content::Leaf(rows), .. }) => rows,
            _ => &[0; LEAF_SIDE],
        }
    }

    /// The same for clones, and different for other nodes as long as this one lives.
    ///
    /// A tree may use one node 2^100 times, so every walk remembers its answers by this.
    pub(crate) fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |square| Arc::as_ptr(square).addr())
    }

    /// This node in the middle of one that is a level higher.
    pub(super) fn surrounded(&self, level: u32) -> Self {
        let quarters = std::array::from_fn(|index| {
            let mut parts = [Self::EMPTY; 4];
            parts[3 - index] = self.quarters()[index].clone();
            Self::join(level, parts)
        });
        Self::join(level + 1, quarters)
    }

    pub(super) fn count_distinct(&self, seen: &mut FxHashSet<usize>) {
        if !self.is_empty() && seen.insert(self.address()) {
            for quarter in self.quarters() {
                quarter.count_distinct(seen);
            }
        }
    }

    /// Whether two nodes of one level hold the same cells. `met` are the pairs already looked into.
    pub(super) fn equals(&self, other: &Self, met: &mut FxHashSet<(usize, usize)>) -> bool {
        if self.address() == other.address() {
            return true;
        }
        self.population() == other.population()
            && self.extent() == other.extent()
            && (!met.insert((self.address(), other.address()))
                || self.rows() == other.rows()
                    && self.quarters().iter().zip(other.quarters()).all(|(a, b)| a.equals(b, met)))
    }
}
