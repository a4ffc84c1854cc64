//! Short cuts for what large files are made of. Each gives what the long way gives, or nothing.

use super::container::Node;
use super::mark::Mark;
use super::original::Origin;
use super::value::is_rounded;
use super::{Entry, Format, Puzzle};
use crate::grid::{Board, Grid};

/// The grid that `text` is, if it is 81 digits and dots.
#[inline(always)]
pub fn grid(text: &[u8]) -> Option<Grid> {
    <&[u8; 81]>::try_from(text).ok().filter(|cells| is_plain(cells)).map(to_grid)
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

/// A line that has been read the long way, and where its grids are. The lines after it read in the
/// same way for as long as they differ only in their grids and in the digits of their numbers.
pub struct Template {
    line: Vec<u8>,
    puzzle: usize,
    solution: Option<usize>,
}

impl Template {
    /// The template of `line`, if reading the line by it gives `puzzle`.
    pub fn of(line: &[u8], puzzle: &Puzzle) -> Option<Self> {
        let (mut grids, mut offset) = (Vec::new(), 0);
        for run in line.strip_suffix(b"\n")?.split(|&byte| !byte.is_ascii_digit() && byte != b'.') {
            match run.len() {
                81 => grids.push(offset),
                16.. => return None,
                _ => {}
            }
            offset += run.len() + 1;
        }
        let is_puzzle = |at: usize| grid(&line[at..at + 81]).as_ref() == puzzle.board.as_grid();
        let template = match grids[..] {
            [puzzle] => Self { line: line.into(), puzzle, solution: None },
            [puzzle, solution] | [solution, puzzle] if is_puzzle(puzzle) => {
                Self { line: line.into(), puzzle, solution: Some(solution) }
            }
            _ => return None,
        };
        let mut entries = Vec::new();
        template.read(line, puzzle.line, &mut entries)?;
        (entries[0].as_ref() == Ok(puzzle)).then_some(template)
    }

    /// If `text` starts with a line that fits, appends its puzzle and returns its length.
    #[inline(always)]
    pub fn read(&self, text: &[u8], line: u64, entries: &mut Vec<Entry>) -> Option<usize> {
        let text = text.get(..self.line.len())?;
        let cells = |at: usize| text[at..].first_chunk().filter(|cells| is_plain(cells));
        let is_complete =
            |cells: &[u8; 81]| cells.iter().fold(u8::MAX, |least, &byte| least.min(byte)) > b'0';
        // A number must not gain a leading zero, which JSON forbids.
        let fits = |at: usize| {
            let is_digit = text[at].is_ascii_digit() && self.line[at].is_ascii_digit();
            text[at] == self.line[at]
                || (is_digit && (text[at] != b'0' || (at > 0 && text[at - 1].is_ascii_digit())))
        };
        let other = self.solution.unwrap_or(self.puzzle);
        let (first, last) = (self.puzzle.min(other), self.puzzle.max(other));
        if !((0..first).all(fits) && (first + 81..last).all(fits) && (last + 81..text.len()).all(fits)) {
            return None;
        }
        let puzzle = cells(self.puzzle)?;
        let stored_solution = match self.solution {
            None => None,
            Some(at) => Some(Box::new(
                to_grid(cells(at).filter(|cells| is_complete(cells) && !is_complete(puzzle))?).into(),
            )),
        };
        // Filling the grid in its place saves copying it, which takes longer than reading it.
        entries.push(Ok(Puzzle { stored_solution, ..Puzzle::new(line, Grid::EMPTY.into()) }));
        *entries.last_mut()?.as_mut().ok()?.board.as_grid_mut()? = to_grid(puzzle);
        Some(text.len())
    }
}

/// The columns of a table that have held the puzzle and the solution of a row. The rows after it
/// read in the same way for as long as they have plain grids there, and nothing else that could count.
pub struct Columns {
    pub format: Format,
    pub puzzle: usize,
    pub solution: Option<usize>,
    /// Whether the other columns mean nothing, however long their fields are.
    pub are_others_opaque: bool,
}

impl Columns {
    pub fn read(&self, row: Node<'_>) -> Option<(Puzzle, Origin)> {
        let (mut puzzle, mut solution) = (None, None);
        let mut origin = Origin { format: self.format.clone(), grids: Vec::with_capacity(2), columns: 0 };
        for (column, field) in row.children().enumerate() {
            origin.columns += 1;
            if column == self.puzzle {
                puzzle = grid(field.text());
            } else if Some(column) == self.solution {
                solution = grid(field.text()).map(Board::from).filter(Board::is_complete);
            } else if self.are_others_opaque || (field.text().len() < 16 && !is_rounded(field.text())) {
                continue;
            } else {
                return None;
            }
            origin.grids.push(field.place());
        }
        if !matches!(&self.format, Format::Table(table) if table.names.len() == origin.columns) {
            return None;
        }
        let mut puzzle = Puzzle::new(row.place().line, puzzle?.into());
        if self.solution.is_some() {
            puzzle.stored_solution = Some(solution?.into());
        }
        Some((puzzle, origin))
    }
}

/// If `text` starts with a line of this `length` that is nine digits, dots and `-1`s that are all together, or apart by
/// spaces or by commas: its cells. It works on a bit for each character, since branches on the cells
/// would be mispredicted.
#[inline]
pub fn row(text: &[u8], length: usize) -> Option<[Mark; 9]> {
    let start: &[u8; 32] = text.first_chunk().filter(|_| length < 32)?;
    let end: u32 = 1 << length;
    let bits = |is_wanted: fn(u8) -> bool| {
        let flags = start.map(|byte| u8::from(is_wanted(byte)));
        // Multiplying gathers the lowest bits of eight bytes in the highest byte.
        let gather =
            |eight: &[u8; 8]| (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
        flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight)) & (end - 1)
    };
    let (symbols, ones) = (bits(|byte| byte.is_ascii_digit() | (byte == b'.')), bits(|byte| byte == b'1'));
    let (minuses, spaces, commas) =
        (bits(|byte| byte == b'-'), bits(|byte| byte == b' '), bits(|byte| byte == b','));
    let cells = (symbols | minuses) & !(minuses << 1);
    let are_apart = cells & symbols << 1 == 0;
    let mut starts = match (spaces, commas) {
        (0, 0) if minuses == 0 => cells,
        (1.., 0) if are_apart => cells,
        (0, 1..) if are_apart => commas << 1 | 1,
        _ => return None,
    };
    let is_plain = symbols | minuses | spaces | commas == end - 1 && minuses << 1 & !ones == 0;
    (is_plain && starts.count_ones() == 9).then(|| {
        std::array::from_fn(|_| {
            let at = starts.trailing_zeros() % 32;
            starts &= starts - 1;
            std::hint::select_unpredictable(
                cells >> at & 1 == 1,
                Mark::of_char(start[at as usize], 9),
                Mark::EMPTY,
            )
        })
    })
}
