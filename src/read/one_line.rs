//! Finds the compact puzzles on a line, among whatever other fields it has.

use super::cells::{Cells, characters, is_one_character};
use super::chars::Kinds;
use super::mark::{Mark, Speller};
use super::row::flat_threshold;
use super::{Cause, Entry, Puzzle};
use crate::Grid;

/// Passes on each stretch of `text` that is a puzzle or a damaged one, up to a `#` after the first.
pub fn find(line: u64, text: &[u8], speller: &mut Speller, cells: &mut Cells, emit: &mut impl FnMut(Entry)) {
    let size = speller.shape.size();
    // Where the last result ended, and whether it was damaged.
    let (mut last, mut end) = (None, 0);
    let is_break = |&byte: &u8| byte != b'+' && !Kinds::of_byte(byte).any(Kinds::WORD);
    for run in text.split_inclusive(is_break) {
        let start = end;
        end += run.len();
        let run = &run[..run.len() - usize::from(run.last().is_some_and(is_break))];
        if let Some(cells) = run.try_into().ok().filter(|cells: &&[u8; 81]| size == 9 && is_plain(cells)) {
            emit(Ok(Puzzle { line, board: plain_grid(cells).into(), stored_solution: None }));
            last = Some((end, false));
        } else if run.len() >= flat_threshold(speller.shape) && is_mostly_cells(run, size) {
            cells.read_compact([run].into_iter(), size);
            let entry = read(line, cells, speller);
            // A stray character breaks one puzzle into two damaged stretches.
            let is_rest = entry.is_err() && last == Some((start, true));
            last = Some((end, entry.is_err()));
            if !is_rest {
                emit(entry);
            }
        }
        if text[end - 1] == b'#' && last.is_some() {
            break;
        }
    }
}

/// Whether a long stretch is meant as a puzzle, rather than being a word, a hash or a rule.
fn is_mostly_cells(run: &[u8], size: usize) -> bool {
    let (length, kinds) = (characters(run).count(), Kinds::of(run));
    let misfits =
        characters(run).filter(|&byte| !byte.is_ascii_digit() && Mark::of_char(byte, size) == Mark::BAD);
    let has_content = kinds.any(Kinds::DIGIT) || (length * 3 >= size * size * 2 && !kinds.any(Kinds::FAINT));
    has_content
        && (misfits.clone().count() * 10 <= length || (length == size * size && is_one_character(misfits)))
}

/// The puzzle that `cells` are, if there are just enough. They may have one trailing separator.
pub fn read(line: u64, cells: &Cells, speller: &mut Speller) -> Entry {
    let expected = speller.shape.area();
    let trails = cells.marks.last() == Some(&Mark::EMPTY)
        && (cells.count > expected
            || (cells.empty == 1 && cells.marks.iter().any(|mark| mark.is_written_blank())));
    let found = cells.count - usize::from(trails);
    let board = match &cells.fault {
        _ if cells.pencilled > 1 || found == expected * speller.shape.size() => Err(Cause::PencilMarks),
        Some(fault) => Err(fault.clone()),
        None if found != expected => Err(Cause::LineLength { found, expected }),
        None => speller.board(&cells.marks[..expected], cells.spelling),
    };
    board.map(|board| Puzzle { line, board, stored_solution: None }).map_err(|cause| cause.at(line))
}

/// Joins the results of one line: a complete grid beside a puzzle is its stored solution, and two
/// results of which one is damaged count as one. `entries` keeps only its first `n`, returned.
pub fn pair_up(entries: &mut [Entry]) -> usize {
    let is_complete = |entry: &Entry| entry.as_ref().is_ok_and(|puzzle| puzzle.board.is_complete());
    let is_pair = |pair: &[Entry]| match pair {
        [a, b] => is_complete(a) != is_complete(b) || (is_complete(a) && a == b),
        _ => false,
    };
    if let [Ok(_), Err(_)] | [Err(_), Ok(_)] = entries {
        entries.sort_by_key(Result::is_ok);
        return 1;
    }
    let mut puzzles = entries.iter().filter(|entry| !is_complete(entry));
    if let (Some(Ok(puzzle)), None, 3..) = (puzzles.next(), puzzles.next(), entries.len()) {
        // Of several stored solutions, a wrong one must not be the one that is dropped.
        let answers = entries.iter().flatten().filter(|answer| answer.board.is_complete());
        let answer = answers.min_by_key(|answer| puzzle.board.check_answer(&answer.board).is_ok());
        entries[0] = Ok(Puzzle {
            stored_solution: answer.map(|answer| answer.board.clone().into()),
            ..puzzle.clone()
        });
        return 1;
    }
    if !entries.chunks(2).all(is_pair) {
        return entries.len();
    }
    for index in 0..entries.len() / 2 {
        let pair = &mut entries[index * 2..][..2];
        if pair[1].is_err() || (is_complete(&pair[0]) && !is_complete(&pair[1])) {
            pair.swap(0, 1);
        }
        if let [Ok(puzzle), Ok(solution)] = pair {
            puzzle.stored_solution = Some(Box::new(solution.board.clone()));
        }
        entries.swap(index, index * 2);
    }
    entries.len() / 2
}

/// A short cut for the lines that large files are made of: 81 digits or dots, perhaps a separator
/// and a solution, and the line's end. Appends the puzzle, and returns the length of its line.
#[inline(always)]
pub fn read_plain(line: u64, text: &[u8], entries: &mut Vec<Entry>) -> Option<usize> {
    let ending = |text: &[u8]| match text {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    };
    let (cells, rest) = text.split_first_chunk().filter(|(cells, _)| is_plain(cells))?;
    let (length, stored_solution) = match ending(rest) {
        Some(ending) => (81 + ending, None),
        None => {
            let (solution, rest) =
                rest.strip_prefix(b",").or(rest.strip_prefix(b" "))?.split_first_chunk()?;
            let is_complete =
                |cells: &[u8; 81]| cells.iter().fold(u8::MAX, |least, &byte| least.min(byte)) > b'0';
            let length = 163
                + ending(rest)
                    .filter(|_| is_plain(solution) && is_complete(solution) && !is_complete(cells))?;
            (length, Some(Box::new(plain_grid(solution).into())))
        }
    };
    // Filling the grid in its place saves copying it, which takes longer than reading it.
    entries.push(Ok(Puzzle { line, board: Grid::EMPTY.into(), stored_solution }));
    *entries.last_mut()?.as_mut().ok()?.board.as_grid_mut()? = plain_grid(cells);
    Some(length)
}

/// Whether `text` is all digits and dots. Having no branch, it compiles to vector instructions.
#[inline(always)]
pub fn is_plain(text: &[u8; 81]) -> bool {
    text.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}

#[inline(always)]
pub fn plain_grid(text: &[u8; 81]) -> Grid {
    Grid(std::array::from_fn(|cell| text[cell].saturating_sub(b'0')))
}
