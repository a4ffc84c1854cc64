//! The rules of variants: what a setter states, and the few constraints that it comes down to.

mod constraint;
mod kind;
mod meaning;
mod rule;
mod sums;
mod text;

pub(crate) use constraint::{Constraint, Relation};
pub use kind::RuleKind;
pub use rule::{Rule, RuleError};
pub use sums::WrongSum;
pub(crate) use text::{CELL_LETTERS, KEY_LETTERS};
