//! Judges a line by itself, for prompts that take a grid row by row.

use super::Cause;
use super::cells::Cells;
use super::chars::{Kinds, make_plain};
use super::row::{Piece, classify};
use crate::Shape;

/// What one typed line is, to a grid of some shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A well-formed row.
    Row,
    /// An attempt at a row.
    Damaged(Cause),
    /// An empty line, a rule, a title or a whole puzzle.
    Other,
}

impl LineKind {
    /// Judges `text`. Unlike in a file, a few cells with no word among them are a short row.
    pub fn of(text: &str, shape: Shape) -> Self {
        let (mut plain, mut cells, size) = (Vec::new(), Cells::default(), shape.size());
        make_plain(text.as_bytes(), &mut plain);
        let plain = plain.split(|&byte| byte == b'#').next().unwrap_or_default();
        match classify(1, plain, Kinds::of(plain), shape, &mut cells) {
            Piece::Row(row) => row.problem(size).map_or(Self::Row, Self::Damaged),
            Piece::Text { has_words: false } if plain.len() < shape.area() => {
                if cells.count == 1 && cells.bad == 1 {
                    cells.read_compact([plain.trim_ascii()].into_iter(), size);
                }
                Self::Damaged(cells.fault.unwrap_or(Cause::RowLength { found: cells.count, expected: size }))
            }
            _ => Self::Other,
        }
    }
}
