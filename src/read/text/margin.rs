//! What stands in front of a row's cells, and rows that are hidden among other text.

use super::chars::Classes;
use crate::grid::Shape;

/// `text` without the `>` of quoted mail, and without a label such as `Row 1:` before a compact row.
pub fn without_margin(mut text: &[u8], size: usize) -> &[u8] {
    while let Some(quoted) = text.strip_prefix(b">") {
        text = quoted.strip_prefix(b" ").unwrap_or(quoted);
    }
    let trimmed = text.trim_ascii();
    match trimmed.split_at(trimmed.len().saturating_sub(size)) {
        ([.., b'0'..=b'9', b':' | b'.', b' '], row)
            if trimmed.len() <= size + 8 && is_compact_row(row, size) =>
        {
            row
        }
        _ => text,
    }
}

/// Whether `text` is a row or a puzzle with `#` for its blanks, and so has no comment. A short line
/// that starts with `#` is one, as in `####1####`.
pub fn has_hashes_for_blanks(text: &[u8], classes: Classes, shape: Shape) -> bool {
    let is_whole = text.len() == shape.area() || (text.len() == shape.size() && text[0] != b'#');
    classes == Classes::DIGIT | Classes::HASH && is_whole && text[1..].contains(&b'#')
}

/// Whether a line that reads as a title has a row in it, or is one with words for its blanks.
pub fn hides_row(text: &[u8], size: usize) -> bool {
    let fields = text.split(|&byte| Classes::of_byte(byte) == Classes::COMMA).map(<[u8]>::trim_ascii);
    let is_cell = |field: &[u8]| {
        matches!(field, [b'1'..=b'9']) || field.len() <= 4 && !Classes::of(field).contains(Classes::DIGIT)
    };
    (fields.clone().count() == size && fields.clone().all(is_cell))
        || text.split(u8::is_ascii_whitespace).any(|word| is_compact_row(word, size))
}

/// Whether `word` has a row's cells, with a blank and no digit twice, which few other numbers have.
fn is_compact_row(word: &[u8], size: usize) -> bool {
    let is_blank = |byte: &u8| b".0".contains(byte);
    let fits =
        |at: usize| is_blank(&word[at]) || (word[at].is_ascii_digit() && !word[..at].contains(&word[at]));
    word.len() == size && word.iter().any(is_blank) && (0..size).all(fits)
}
