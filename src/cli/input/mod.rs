//! From arguments to puzzles: which sources there are, and reading them in chunks.

mod arguments;
mod bundled;
mod feed;
mod foreign;
mod source;
mod walk;

pub use arguments::{is_puzzle_text, sources_of};
pub use bundled::{DEFAULT_PUZZLE, bundled_puzzles};
pub use feed::{Chunk, Feed, Note, first_puzzle};
pub use source::{Source, Stream};
