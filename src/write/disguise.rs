//! Disguises grids in the text that they are written in, which keeps its layout and its signs for blanks.

use crate::grid::{Board, Cell, Grid, Shape, Transform};
use crate::read::Cause;
use crate::read::text::Text;
use std::ops::Range;

/// A shorter text has no 9×9 grid, not even a damaged one.
const SHORTEST: usize = 72;

/// Why a text cannot be disguised along with its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Undisguisable {
    #[error("a damaged grid ({0})")]
    Damaged(Cause),
    #[error("a grid whose cells cannot be moved as they are written")]
    Layout,
}

impl Transform {
    /// `text`, which stands beside `puzzle`, with every 9×9 grid in this disguise, if it has any. A mask
    /// of zeros and ones moves with its cells, and the puzzle's minlex form stays as it is.
    pub fn apply_to_text(&self, text: &[u8], puzzle: &Grid) -> Result<Option<Vec<u8>>, Undisguisable> {
        if let Some(grid) = Grid::of_plain_text(text) {
            let blank = if text.contains(&b'.') { b'.' } else { b'0' };
            let spell = |value: u8| if value == 0 { blank } else { b'0' + value };
            return Ok(Some(self.applied_beside(&grid, puzzle).0.map(spell).into()));
        } else if text.len() < SHORTEST {
            return Ok(None);
        }
        let (mut new, mut copied, mut expected) = (Vec::new(), 0, Vec::new());
        for (grid, cells) in classic_grids(text)? {
            if cells[0].start < copied || cells.windows(2).any(|two| two[1].start < two[0].end) {
                return Err(Undisguisable::Layout);
            }
            let disguised = self.applied_beside(&grid, puzzle);
            for (index, cell) in Cell::classic().enumerate().filter(|_| disguised != grid) {
                let source = Shape::CLASSIC.index(self.source(cell));
                let (old, own) = (b'0' + grid.values()[source], b'0' + disguised.values()[index]);
                new.extend_from_slice(&text[copied..cells[index].start]);
                new.extend(
                    text[cells[source].clone()].iter().map(|&byte| if byte == old { own } else { byte }),
                );
                copied = cells[index].end;
            }
            expected.push(disguised);
        }
        if copied == 0 {
            return Ok(None);
        }
        new.extend_from_slice(&text[copied..]);
        let reads_back =
            classic_grids(&new).is_ok_and(|grids| grids.into_iter().map(|(grid, _)| grid).eq(expected));
        if reads_back { Ok(Some(new)) } else { Err(Undisguisable::Layout) }
    }

    /// What a `grid` that stands beside `puzzle` becomes.
    fn applied_beside(&self, grid: &Grid, puzzle: &Grid) -> Grid {
        let board = Board::from(*grid);
        if board.is_mask() {
            let sources: Vec<Cell> = Cell::classic().map(|cell| self.source(cell)).collect();
            return Grid(std::array::from_fn(|index| grid.values()[Shape::CLASSIC.index(sources[index])]));
        }
        if board.accompanies(&(*puzzle).into()) { *grid } else { self.apply(grid) }
    }
}

/// The bytes of each cell of a grid.
type Places = Vec<Range<usize>>;

fn classic_grids(text: &[u8]) -> Result<Vec<(Grid, Places)>, Undisguisable> {
    let mut grids = Vec::new();
    // The reader counts lines, and characters from the start of each.
    let (mut characters, mut line_starts) = (Vec::new(), vec![0]);
    let mut reader = Text::default();
    reader.block.keeps_cells = true;
    for found in reader.read_whole(text) {
        let board = match found.entry {
            Ok(found) if found.board.shape() == Shape::CLASSIC => found.board,
            Err(error) if is_near_a_classic_grid(&error.cause) => {
                return Err(Undisguisable::Damaged(error.cause));
            }
            _ => continue,
        };
        if characters.is_empty() {
            characters.extend((0..text.len()).filter(|&at| text[at] & 0xc0 != 0x80).chain([text.len()]));
            line_starts.extend((1..characters.len()).filter(|&at| text[characters[at - 1]] == b'\n'));
        }
        let place = |(line, place): &(u64, Range<usize>)| {
            let start = line_starts.get(*line as usize - 1)?;
            Some(*characters.get(start + place.start)?..*characters.get(start + place.end)?)
        };
        let cells =
            found.cells.iter().map(place).collect::<Option<Places>>().filter(|cells| cells.len() == 81);
        grids.push(board.digits().filter(|_| board.is_plain()).zip(cells).ok_or(Undisguisable::Layout)?);
    }
    Ok(grids)
}

fn is_near_a_classic_grid(cause: &Cause) -> bool {
    match *cause {
        Cause::RowLength { expected: size, .. }
        | Cause::TooFewRows { expected: size, .. }
        | Cause::TooManyRows { expected: size, .. }
        | Cause::BadCell { size, .. } => size == 9 && !cause.is_slight(),
        Cause::LineLength { .. } | Cause::PencilMarks => !cause.is_slight(),
        _ => false,
    }
}
