//! Writes an input back, part by part, in the container that it came in.
//!
//! A [`Cutter`] takes the [`Part`]s from a reader. A [`Rewriter`] makes the new text of each, on any
//! thread. A [`Joiner`] then puts them together in order, and may leave records out.

mod disguise;
mod join;
mod part;
mod rewrite;

pub use disguise::Undisguisable;
pub use join::{Joiner, Written};
pub use part::{Cutter, Part, Unwritable};
pub use rewrite::{Rewriter, Value};
