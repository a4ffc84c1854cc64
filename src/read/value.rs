//! What a field holds, in a record or on a line of text.

use super::Cause;
use super::error::excerpt;
use super::mark::{Boards, MISSING_WORDS, Mark};
use super::plain;
use super::text::{Cells, Classes, characters};
use crate::grid::{Board, Shape};

/// What a field that is no grid looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resemblance {
    /// A damaged puzzle, beyond reasonable doubt.
    Puzzle,
    /// A damaged solution: no blanks, and two whole rows at one end.
    Answer,
    /// Cell characters, as ids and counts also are.
    Cells,
    Text,
}

pub fn resemblance(text: &[u8], shape: Shape) -> Resemblance {
    let size = shape.size();
    let is_cell = |byte: &u8| byte.is_ascii_digit() || Mark::of_char(*byte, size) != Mark::BAD;
    let symbols = text.iter().filter(|&&byte| Classes::of_byte(byte).intersects(Classes::WORD));
    let (length, cells) = (symbols.clone().count(), symbols.clone().filter(|byte| is_cell(byte)).count());
    let is_whole_row = |row: &[u8]| {
        row.iter().fold(0_u128, |seen, byte| seen | 1 << (byte & 127)).count_ones() as usize == size
    };
    let ends_in_rows =
        || text.chunks(size).take(2).all(is_whole_row) || text.rchunks(size).take(2).all(is_whole_row);
    let is_compact = length == text.len();
    let has_blanks = symbols.clone().any(|&byte| Mark::of_char(byte, size).is_written_blank());
    if is_rounded(text) {
        Resemblance::Puzzle
    } else if cells * 10 < length * 9 {
        Resemblance::Text
    } else if is_compact && !has_blanks && length >= 2 * size && ends_in_rows() {
        Resemblance::Answer
    } else if is_compact
        && text.iter().filter(|&&byte| byte == b'.').count() >= size.max(6)
        && Classes::of(text).contains(Classes::DIGIT)
    {
        Resemblance::Puzzle
    } else {
        Resemblance::Cells
    }
}

pub fn is_missing(text: &[u8]) -> bool {
    text.is_empty() || MISSING_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether `text` is a number of 15 digits or more in the form `5.30E+80`, as spreadsheets make of a grid.
pub fn is_rounded(text: &[u8]) -> bool {
    let is_mantissa = |text: &[u8]| text.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    match text {
        [b'1'..=b'9', mantissa @ .., b'E' | b'e', b'+', tens @ b'1'..=b'9', units @ b'0'..=b'9'] => {
            is_mantissa(mantissa) && (*tens, *units) >= (b'1', b'4')
        }
        _ => false,
    }
}

fn is_word_character(byte: &u8) -> bool {
    *byte == b'+' || Classes::of_byte(*byte).intersects(Classes::WORD)
}

pub fn has_run(text: &[u8], length: usize) -> bool {
    text.split(|byte| !is_word_character(byte)).any(|run| run.len() >= length)
}

/// Whether `text` has a word that is longer than any row.
pub fn has_long_run(text: &[u8]) -> bool {
    text.len() >= 27 && has_run(text, 27)
}

/// Whether `text` is just one grid of any size on a line, or what is plainly left of one.
pub fn is_grid(text: &[u8]) -> bool {
    let (classes, mut cells) = (Classes::of(text), Cells::default());
    let is_whole = |shape: Shape| {
        cells.split(text, classes, shape);
        cells.count == shape.area()
            && cells.bad == cells.pencilled
            && classes.intersects(Classes::DIGIT | Classes::DOT)
    };
    resemblance(text, Shape::CLASSIC) == Resemblance::Puzzle
        || super::variant::is_variant(text)
        || Cells::default().read_candidates(text, Shape::CLASSIC)
        || Shape::ALL.into_iter().filter(|shape| text.len() >= shape.area()).any(is_whole)
}

/// Whether `text` is such a grid, and has blanks.
pub fn is_unsolved_grid(text: &[u8]) -> bool {
    is_grid(text) && text.iter().any(|byte| b".0".contains(byte))
}

/// The words and quoted strings of a line that have at least `shortest` characters or are rounded
/// numbers, up to a comment after the first. A `#` in quotes or before a digit starts none.
pub fn fields_of_line(text: &[u8], shortest: usize) -> impl Iterator<Item = &[u8]> {
    let (mut rest, mut in_quotes, mut has_field) = (text, false, false);
    std::iter::from_fn(move || {
        loop {
            let (&first, after) = rest.split_first()?;
            if first == b'#' && has_field && !in_quotes && !after.first().is_some_and(u8::is_ascii_digit) {
                return None;
            }
            let mut field =
                rest.split_off(..rest.iter().take_while(|byte| is_word_character(byte)).count().max(1))?;
            if Classes::of_byte(first) == Classes::QUOTE {
                in_quotes = !in_quotes;
                let string = &after[..memchr::memchr(first, after).unwrap_or(0)];
                if in_quotes && string.len() > shortest && !has_run(string, shortest) {
                    field = rest.split_off(..string.len())?;
                }
            }
            if field.len() >= shortest || is_rounded(field) {
                has_field = true;
                return Some(field);
            }
        }
    })
}

/// Reads a field of a line of text, unless it is a word, a hash or a rule.
pub fn read_run(
    text: &[u8],
    cells: &mut Cells,
    boards: &mut Boards,
) -> Option<(Result<Board, Cause>, Resemblance)> {
    // The full stop after a complete grid ends a sentence.
    let is_complete =
        |cells: &&[u8]| cells.len() == 81 && cells.iter().all(|byte| matches!(byte, b'1'..=b'9'));
    let text = text.strip_suffix(b".").filter(is_complete).unwrap_or(text);
    let (shape, classes) = (boards.shape, Classes::of(text));
    if let Some(grid) = plain::grid(text).filter(|_| shape == Shape::CLASSIC) {
        return Some((Ok(grid.into()), Resemblance::Puzzle));
    } else if is_rounded(text) {
        return Some((Err(Cause::Rounded(excerpt(text))), Resemblance::Puzzle));
    } else if shape == Shape::CLASSIC && cells.read_candidates(text, shape) {
        return Some((cells.board(boards), Resemblance::Puzzle));
    } else if classes.intersects(Classes::SEPARATOR) {
        cells.split(text, classes, shape);
        let is_puzzle =
            cells.count * 3 >= shape.area() * 2 && (cells.bad - cells.pencilled) * 10 <= cells.count;
        return is_puzzle.then(|| (cells.board(boards), Resemblance::Cells));
    }
    let length = characters(text).count();
    let is_area = Shape::ALL.iter().any(|shape| shape.area() == length);
    let letters = if length > shape.area() && is_area { 16 } else { shape.size() };
    let misfits =
        characters(text).filter(|&byte| !byte.is_ascii_digit() && Mark::of_char(byte, letters) == Mark::BAD);
    let has_unknown_blanks = length == shape.area() && misfits.clone().min() == misfits.clone().max();
    let has_content = classes.contains(Classes::DIGIT)
        || (length * 3 >= shape.area() * 2 && !classes.intersects(Classes::STROKE));
    if !has_content || (misfits.count() * 10 > length && !has_unknown_blanks) {
        return None;
    }
    cells.read_compact([text].into_iter(), shape.size());
    Some((cells.board(boards), resemblance(text, shape)))
}
