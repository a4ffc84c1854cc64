//! Notices puzzles and solutions in lists side by side, in a value that is too large to be held whole.
//! Those cannot be paired, and the solutions must not pass for puzzles.

use super::tree::{Kind, Node, Tree};
use crate::read::names::{is_puzzle_name, is_solution_name};
use crate::read::{Cause, plain};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Puzzles,
    Solutions,
}

/// The open objects that have been handed on in parts, each by its offset, with the column that it has.
#[derive(Default)]
pub struct Parted(Vec<(u64, Column)>);

impl Parted {
    /// Comes before the tree is handed on in part.
    pub fn note(&mut self, tree: &Tree) -> Result<(), Cause> {
        tree.open_nodes().filter(|node| node.kind() == Kind::Object).try_for_each(|object| self.check(object))
    }

    /// Comes before an object is closed.
    #[inline]
    pub fn close(&mut self, object: Node<'_>) -> Result<(), Cause> {
        if self.column_in(object).is_some() {
            self.check(object)?;
            self.0.retain(|&(start, _)| start != object.place().start);
        }
        Ok(())
    }

    fn column_in(&self, object: Node<'_>) -> Option<Column> {
        self.0.iter().find(|&&(start, _)| start == object.place().start).map(|&(_, column)| column)
    }

    fn check(&mut self, object: Node<'_>) -> Result<(), Cause> {
        for column in object.children().filter_map(column) {
            match self.column_in(object) {
                None => self.0.push((object.place().start, column)),
                Some(other) if other != column => return Err(Cause::ColumnsTooLong),
                Some(_) => {}
            }
        }
        Ok(())
    }
}

/// What `node` is a column of, by its name or else by its first grid.
fn column(node: Node<'_>) -> Option<Column> {
    let mut grids = node.children().filter(|item| item.kind() != Kind::Object && item.is_puzzle_sized());
    // A record has a puzzle and a solution, but no third grid.
    let first = grids.next().filter(|_| grids.nth(1).is_some())?;
    let has_solutions = is_solution_name(node.name())
        || (!is_puzzle_name(node.name()) && !plain::grid(first.text())?.values().contains(&0));
    Some(if has_solutions { Column::Solutions } else { Column::Puzzles })
}
