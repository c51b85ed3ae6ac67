//! The places in a source at which a cell is taken by two indices, as in `board[row][column]`.

use tree_sitter::Node;

use super::{Source, ancestors, is_field_of, parts};

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) whole: Node<'a>,
    pub(super) array: Node<'a>,
    pub(super) row: Node<'a>,
    pub(super) column: Node<'a>,
}

/// What is indexed, and its indices. A slice is no index.
pub(super) fn indexed<'a>(source: &Source, node: Node<'a>) -> Option<(Node<'a>, Vec<Node<'a>>)> {
    let mut all = match node.kind() {
        "array_access" | "subscript" => parts(node),
        "method_invocation" if source.field(node, "name") == "get" => {
            [vec![node.child_by_field_name("object")?], parts(node.child_by_field_name("arguments")?)].concat()
        }
        _ => return None,
    };
    let indices = all.split_off(1.min(all.len()));
    Some((*all.first()?, indices)).filter(|(_, indices)| indices.iter().all(|index| index.kind() != "slice"))
}

impl<'a> Cell<'a> {
    pub(super) fn at(source: &Source, whole: Node<'a>) -> Option<Self> {
        let (outer, indices) = indexed(source, whole)?;
        match (&indices[..], indexed(source, outer)) {
            (&[row, column], _) => Some(Self { whole, array: outer, row, column }),
            (&[column], Some((array, rows))) if rows.len() == 1 => Some(Self { whole, array, row: rows[0], column }),
            _ => None,
        }
    }

    pub(super) fn all_in(source: &Source, node: Node<'a>) -> Vec<Self> {
        super::descendants(node).into_iter().filter_map(|node| Self::at(source, node)).collect()
    }

    /// Whether it is assigned to, or a field of it is.
    pub(super) fn is_written(self) -> bool {
        let is_field = |node: &Node<'_>| ["field_access", "attribute"].contains(&node.kind());
        is_target(ancestors(self.whole).take_while(is_field).last().unwrap_or(self.whole))
    }
}

pub(super) fn is_target(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    match parent.kind() {
        "assignment_expression" | "assignment" | "augmented_assignment" => is_field_of(node, "left"),
        kind => ["update_expression", "pattern_list", "tuple_pattern"].contains(&kind),
    }
}
