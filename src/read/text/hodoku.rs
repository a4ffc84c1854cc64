//! The lines of HoDoKu's library: `:code:digits:grid:deleted:removed:placed:`.

use crate::grid::{Board, Candidate, Cell, Digit, Shape};
use crate::read::Cause;
use crate::read::error::excerpt;

/// `board` less its deleted candidates, if `line` is such a line. `grid` is the part of it that
/// `board` was read from.
pub fn with_deletions(mut board: Board, grid: &[u8], line: &[u8]) -> Result<Board, Cause> {
    let (before, rest) = line.split_at(grid.as_ptr().addr() - line.as_ptr().addr());
    let (Some(before), Some(after)) = (before.strip_suffix(b":"), rest[grid.len()..].strip_prefix(b":"))
    else {
        return Ok(board);
    };
    let code = before.rsplit(|&byte| byte == b':').nth(1).and_then(|code| code.get(..4));
    if board.shape() != Shape::CLASSIC || !code.is_some_and(|code| code.iter().all(u8::is_ascii_digit)) {
        return Ok(board);
    }
    let deleted = &after[..memchr::memchr(b':', after).unwrap_or(after.len())];
    for word in deleted.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        let Candidate { cell, digit } = candidate(word).ok_or_else(|| Cause::BadCandidate(excerpt(word)))?;
        if board.get(cell).is_none() {
            board.mark(cell, board.marks(cell) - digit);
        }
    }
    Ok(board)
}

/// Reads `436` as 4 at r3c6.
fn candidate(word: &[u8]) -> Option<Candidate> {
    let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word else { return None };
    let cell = Cell::new((row - b'1').into(), (column - b'1').into())?;
    Some(Candidate { cell, digit: Digit::new(digit - b'0')? })
}
