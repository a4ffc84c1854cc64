//! Puzzles that are one word of a line, whatever else is on it.

use super::block::Block;
use super::cells;
use super::chars::{Classes, Line, has_words, spans};
use crate::grid::{Cell, Digit, Grid};
use crate::read::input::MOST_ITEMS;
use crate::read::types::{Entry, Puzzle, excerpt, invalid};
use std::ops::Range;

/// If `text` starts with a line of 81 digits and dots and at most a short number on each side: those
/// cells, and its length.
#[inline(always)]
pub fn plain_line(text: &[u8]) -> Option<(&[u8; 81], usize)> {
    let cells_at = |start: usize| text.get(start..)?.split_first_chunk().filter(|own| Grid::are_plain(own.0));
    let id_end = || text.iter().take(16).position(|byte| !byte.is_ascii_hexdigit());
    let (cells, rest) = cells_at(0).or_else(|| cells_at(id_end().filter(|&end| text[end] == b' ')? + 1))?;
    let is_past_number = |byte: &u8| !matches!(byte, b' '..=b'9' | b'\t');
    let has_tail = matches!(rest, [b' ' | b'\t', ..]);
    let tail = if has_tail { rest.iter().take(16).position(is_past_number)? } else { 0 };
    let rest = rest[tail..].strip_prefix(b"\n").or_else(|| rest[tail..].strip_prefix(b"\r\n"))?;
    Some((cells, text.len() - rest.len()))
}

/// The words of `line` that are meant as puzzles, whole or not.
pub fn runs(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let is_in_word = |byte: u8| (Classes::DIGIT | Classes::SIGN | Classes::LETTER).has(byte) || byte == b'#';
    let is_among_words = has_words(line);
    spans(line, move |byte| !is_in_word(byte)).filter_map(move |place| {
        let word = &line[place.clone()];
        let digits = word.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
        let is_plain = word.iter().all(|byte| b".0123456789".contains(byte));
        let is_cut = is_plain && digits >= 3 && word.windows(2).any(|two| two == b"..");
        let is_meant = match word.len() {
            _ if is_rounded(word) => true,
            // A complete grid may end a sentence.
            82 if digits == 81 && word.ends_with(b".") => return Some(place.start..place.end - 1),
            16 if !is_among_words => digits >= 4 && word.iter().all(|byte| b"01234._*-xX".contains(byte)),
            16..=25 => is_cut && is_among_words,
            26..=cells::LONGEST_LINE if !has_words(word) && (digits > 0 || is_plain) => {
                !is_among_words || is_cut || word.len() > 72
            }
            _ => false,
        };
        is_meant.then_some(place)
    })
}

/// Whether `word` is a number such as `5.30E+80`, or what follows the comma in `5,30E+80`.
pub fn is_rounded(word: &[u8]) -> bool {
    matches!(word, [b'0'..=b'9', .., b'E' | b'e', b'+', b'3'..=b'9', b'0'..=b'9'])
}

/// Reads the runs of `line` into `block`.
pub fn read(block: &mut Block, line: Line<'_>) {
    for run in runs(line.text).take((MOST_ITEMS + 1).saturating_sub(block.found.len())) {
        let word = line.part(run.clone());
        if is_rounded(word.text) {
            let message = "a spreadsheet has rounded the grid; export it again with that column as text";
            block.add_line(Err(invalid(message).at(line.number)), line.number);
            continue;
        }
        cells::split(word.text, Classes::empty(), &mut block.marks);
        block.add_puzzle(word);
        if let Some(found) = block.found.last_mut().filter(|_| line.text.get(run.end) == Some(&b':')) {
            found.entry = found.entry.clone().and_then(|puzzle| with_deletions(puzzle, line.text, run));
        }
    }
}

/// `puzzle` less its deleted candidates, if `line` is one of HoDoKu's library and has it at `place`:
/// `:code:digits:grid:deleted:removed:placed:`.
fn with_deletions(mut puzzle: Puzzle, line: &[u8], place: Range<usize>) -> Entry {
    let code = line[..place.start].rsplit(|&byte| byte == b':').nth(2).and_then(|code| code.get(..4));
    let code = code.filter(|code| code.iter().all(u8::is_ascii_digit) && puzzle.board.digits().is_some());
    let deleted = line[place.end..].split(|&byte| byte == b':').nth(1).filter(|_| code.is_some());
    for word in deleted.unwrap_or_default().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word else {
            let what = "a deleted candidate, which is a digit, a row and a column, as in 436";
            return Err(invalid(format!("{:?} is not {what}", excerpt(word))).at(puzzle.line));
        };
        let cell = Cell::at((row - b'1').into(), (column - b'1').into());
        if let (None, Some(digit)) = (puzzle.board.get(cell), Digit::new(digit - b'0')) {
            puzzle.board.mark(cell, puzzle.board.marks(cell) - digit);
        }
    }
    Ok(puzzle)
}
