//! What a Sudoku is: digits, cells, houses, rules and grids. Nothing here searches, reads or prints.

mod board;
mod cell;
mod clash;
mod classic;
mod digit;
mod house;
mod rules;
mod set;
mod shape;
mod symbols;
mod transform;
mod variant;

pub use board::Board;
pub use cell::{Candidate, Cell};
pub use clash::{Broken, Clash, Mismatch};
pub use classic::Grid;
pub use digit::{Digit, DigitSet};
pub(crate) use house::{CellSet, Spots};
pub use house::{House, HouseKind};
pub use rules::Rules;
pub use set::{Bits, Member, Set};
pub use shape::{Shape, ShapeError};
pub use symbols::Symbols;
pub use transform::Transform;
pub(crate) use variant::{CELL_LETTERS, Constraint, KEY_LETTERS, Relation};
pub use variant::{Rule, RuleError, RuleKind, WrongSum};
