//! Whole trees in the store: copying them in and out, and adding or dropping empty space.

use rustc_hash::FxHashMap;

use super::node_table::TableFull;
use super::store::{EMPTY, Id, NodeBuilder, Store};
use crate::model::{LEAF_LEVEL, LEAF_SIDE, Node};

/// A node whose centre is that of the plane.
#[derive(Clone, Copy)]
pub(super) struct Root {
    pub(super) id: Id,
    pub(super) level: u32,
}

impl NodeBuilder<'_> {
    pub(super) fn import(
        &mut self,
        node: &Node,
        level: u32,
        known: &mut FxHashMap<usize, Id>,
    ) -> Result<Id, TableFull> {
        if node.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&id) = known.get(&node.address()) {
            return Ok(id);
        }
        let id = if level == LEAF_LEVEL {
            self.leaf(node.rows())?
        } else {
            let mut quarters = [EMPTY; 4];
            for (id, quarter) in quarters.iter_mut().zip(node.quarters()) {
                *id = self.import(quarter, level - 1, known)?;
            }
            self.join(quarters)?
        };
        known.insert(node.address(), id);
        Ok(id)
    }

    /// The root in the middle of an empty node of `level`.
    pub(super) fn surround(&mut self, mut root: Root, level: u32) -> Result<Root, TableFull> {
        while root.level < level {
            let [nw, ne, sw, se] = self.store.quarters(root.id);
            let quarters = self.join_all([
                [EMPTY, EMPTY, EMPTY, nw],
                [EMPTY, EMPTY, ne, EMPTY],
                [EMPTY, sw, EMPTY, EMPTY],
                [se, EMPTY, EMPTY, EMPTY],
            ])?;
            root = Root { id: self.join(quarters)?, level: root.level + 1 };
        }
        Ok(root)
    }

    /// Drops empty space from round the root.
    pub(super) fn trim(&mut self, mut root: Root) -> Result<Root, TableFull> {
        while root.level > LEAF_LEVEL + 1 {
            let level = root.level - 1;
            let middle = Root { id: self.middle_of(self.store.quarters(root.id), level)?, level };
            if self.surround(middle, root.level)?.id != root.id {
                break;
            }
            root = middle;
        }
        Ok(root)
    }

    /// The node of `level` in the middle of a square of four such nodes.
    pub(super) fn middle_of(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32) -> Result<Id, TableFull> {
        let store = self.store;
        if level > LEAF_LEVEL {
            return self.join([
                store.quarters(nw)[3],
                store.quarters(ne)[2],
                store.quarters(sw)[1],
                store.quarters(se)[0],
            ]);
        }
        const HALF: usize = LEAF_SIDE / 2;
        let (nw, ne, sw, se) = (store.rows(nw), store.rows(ne), store.rows(sw), store.rows(se));
        let mut rows = [0; LEAF_SIDE];
        for row in 0..HALF {
            rows[row] = nw[row + HALF] >> HALF | ne[row + HALF] << HALF;
            rows[row + HALF] = sw[row] >> HALF | se[row] << HALF;
        }
        self.leaf(&rows)
    }
}

impl Store {
    /// Copies a tree out, into nodes that outlive the store.
    pub(super) fn export(&self, id: Id, level: u32, known: &mut FxHashMap<Id, Node>) -> Node {
        if id == EMPTY {
            return Node::EMPTY;
        }
        if let Some(node) = known.get(&id) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            Node::leaf(self.rows(id))
        } else {
            Node::join(level, self.quarters(id).map(|quarter| self.export(quarter, level - 1, known)))
        };
        known.insert(id, node.clone());
        node
    }
}
