//! From arguments to puzzles: which sources there are, and reading them in chunks.

mod arguments;
mod bundled;
mod feed;
mod foreign;
mod name;
mod source;
mod walk;

pub use arguments::{board_of, is_puzzle_text, sources_of};
pub use bundled::bundled_puzzles;
pub use feed::{Chunk, Feed, Note, first_puzzle};
pub use name::{Name, NamedPuzzle};
pub use source::Source;
