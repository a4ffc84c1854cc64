//! From arguments to puzzles: which sources there are, and reading them in chunks.

mod bundled;
mod feed;
mod foreign;
mod source;
mod walk;

pub use bundled::{DEFAULT_PUZZLE, bundled_puzzles};
pub use feed::{Chunk, Feed, Note};
pub use source::{Source, sources_of};
