//! What people call a source, and the places in it.

use super::source::Source;
use crate::cli::text::printable;
use ninefold::Board;
use std::sync::Arc;

/// The example in Wikipedia's article on Sudoku.
const DEFAULT_PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

#[derive(Clone, Default)]
pub struct Name {
    text: Arc<str>,
    /// Whether the source has just one puzzle, which then needs no line number.
    pub is_lone: bool,
}

impl Name {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), is_lone: false }
    }

    /// The name as it is, for a serialiser.
    pub fn raw(&self) -> &str {
        &self.text
    }

    /// The name, safe for a terminal.
    pub fn shown(&self) -> String {
        printable(&self.text).into_owned()
    }

    /// Such as `week.txt:12`.
    pub fn at_line(&self, line: u64) -> String {
        format!("{}:{line}", printable(&self.text))
    }

    /// What to call the puzzle on `line`.
    pub fn of_puzzle(&self, line: u64) -> String {
        if self.is_lone { self.shown() } else { self.at_line(line) }
    }
}

/// A puzzle, and what people call it.
pub struct NamedPuzzle {
    pub name: String,
    pub board: Board,
}

impl NamedPuzzle {
    pub fn source(&self) -> Source {
        Source::text(&self.name, self.board.to_puzzle_text())
    }
}

impl Default for NamedPuzzle {
    fn default() -> Self {
        Self { name: "default puzzle".into(), board: DEFAULT_PUZZLE.parse().expect("it is 81 cells") }
    }
}
