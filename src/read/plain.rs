//! A short cut for the lines that large files are made of: 81 digits or dots, and perhaps a
//! separator and a solution.

use super::{Entry, Puzzle};
use crate::Grid;

/// The grid that `text` is, if it is 81 digits and dots.
#[inline(always)]
pub fn grid(text: &[u8]) -> Option<Grid> {
    <&[u8; 81]>::try_from(text).ok().filter(|cells| is_plain(cells)).map(to_grid)
}

/// What follows the puzzle on a plain line: its separator, or a line feed.
pub fn form(text: &[u8]) -> Option<u8> {
    text.get(81).map(|&byte| if byte == b'\r' { b'\n' } else { byte })
}

/// If `text` starts with a plain line of this `form`, appends its puzzle and returns its length.
#[inline(always)]
pub fn read_line(text: &[u8], form: u8, line: u64, entries: &mut Vec<Entry>) -> Option<usize> {
    let ending = |text: &[u8]| match text {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    };
    let is_complete = |cells: &[u8; 81]| cells.iter().fold(u8::MAX, |least, &byte| least.min(byte)) > b'0';
    let (cells, rest) = text.split_first_chunk().filter(|(cells, _)| is_plain(cells))?;
    let (length, stored_solution) = if form == b'\n' {
        (81 + ending(rest)?, None)
    } else {
        let (solution, rest) = rest.strip_prefix(&[form])?.split_first_chunk()?;
        let ending =
            ending(rest).filter(|_| is_plain(solution) && is_complete(solution) && !is_complete(cells))?;
        (163 + ending, Some(Box::new(to_grid(solution).into())))
    };
    // Filling the grid in its place saves copying it, which takes longer than reading it.
    entries.push(Ok(Puzzle { stored_solution, ..Puzzle::new(line, Grid::EMPTY.into()) }));
    *entries.last_mut()?.as_mut().ok()?.board.as_grid_mut()? = to_grid(cells);
    Some(length)
}

/// Having no branch, this compiles to vector instructions.
#[inline(always)]
fn is_plain(text: &[u8; 81]) -> bool {
    text.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}

#[inline(always)]
fn to_grid(text: &[u8; 81]) -> Grid {
    Grid(std::array::from_fn(|cell| text[cell].saturating_sub(b'0')))
}
