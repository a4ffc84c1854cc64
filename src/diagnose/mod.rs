//! What has gone wrong in a puzzle or a position that has no solution.

mod mistakes;
mod repair;

pub use mistakes::{Mistake, NotFromOriginal};
pub use repair::Repair;
