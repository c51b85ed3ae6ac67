//! The small changes that may mend a program. Nothing here knows whether one does: they are all to be tried.

mod additions;
mod arrays;
mod edit;
mod editor;
mod guards;
mod layout;
mod names;
mod operators;
mod statements;
mod syntax;
mod variables;

pub(in crate::classroom::grade) use edit::Edit;
pub(in crate::classroom::grade) use syntax::{mendings, syntax_errors};

use super::{Source, is_function, is_statement, line_of};
use editor::Editor;

/// A list with more is a starting board, and no table of offsets.
const MAX_TABLE_NODES: usize = 90;

/// Those for the functions and top-level statements of `source` that have a line which `is_wanted`. `all` are the program's files.
pub(in crate::classroom::grade) fn edits(
    source: &Source,
    all: &[Source],
    is_wanted: &dyn Fn(usize) -> bool,
) -> Vec<Edit> {
    let mut editor = Editor::new(source, all);
    let mut data = 0..0;
    for node in source.nodes() {
        if ["list", "array_initializer"].contains(&node.kind())
            && node.descendant_count() > MAX_TABLE_NODES
            && node.start_byte() >= data.end
        {
            data = node.byte_range();
        }
        let is_run = is_wanted(line_of(node)) && !data.contains(&node.start_byte());
        if is_function(node) {
            editor.rename(node);
            if (line_of(node)..=node.end_position().row + 1).any(is_wanted) {
                editor.add_statements(node);
                editor.add_copies(node);
                editor.add_missing_neighbour(node);
            }
        }
        if is_run && is_statement(node) {
            editor.rearrange(node);
            editor.extend_statement(node);
            editor.write_to_a_copy(node);
            editor.vary_repeated_cell(node);
        }
        if is_run {
            editor.change_operators(node);
            editor.change_literal(node);
            editor.change_name(node);
            editor.copy_array(node);
            editor.guard(node);
        }
    }
    editor.exchange_names(is_wanted);
    editor.finish()
}
