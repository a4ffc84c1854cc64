//! What the reader is told, and what it gives. Every stage uses these.

mod error;
mod options;
mod puzzle;

pub use error::{Cause, ReadError, excerpt, invalid};
pub use options::{Field, ReadOptions};
pub use puzzle::{Entry, Note, Puzzle, attach, is_open, is_slight, pair};
