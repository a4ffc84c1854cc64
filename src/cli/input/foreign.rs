//! Tells the files of a sweep that hold puzzles from source code, numbers and prose.

use ninefold::{Board, Cause, Entry, Original, Outcome, ReadOptions, Reader};
use std::fs::File;
use std::path::Path;
use std::time::Duration;

/// Whether an entry is beyond doubt a puzzle, and not a matrix or a long number that reads as one.
pub fn is_meant_as_puzzle(entry: &Entry) -> bool {
    if entry.as_ref().is_ok_and(|puzzle| puzzle.board.is_variant()) {
        return true;
    }
    let Some(puzzle) = entry.as_ref().ok().filter(|puzzle| puzzle.board.shape().size() >= 9) else {
        return false;
    };
    if puzzle.board.has_marks() && puzzle.board.clash().is_none() {
        return true;
    }
    let size = puzzle.board.shape().size();
    let mut counts = [0; 26];
    puzzle.board.values().iter().for_each(|&value| counts[usize::from(value)] += 1);
    let givens = &counts[1..];
    givens.iter().all(|&count| count <= size + 1)
        && givens.iter().filter(|&&count| count > 0).count() * 2 > size
}

fn is_proper(board: &Board) -> bool {
    board.solve(Duration::from_secs(1)).is_ok_and(|solved| matches!(solved.outcome, Outcome::Unique(_)))
}

/// Whether a file has no such puzzle, no small one that is proper, and is mostly not cells.
pub fn is_something_else(path: &Path, options: &ReadOptions) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let mut reader = Reader::with_options(file, options);
    let mut cell_bytes = 0;
    while let Some((entry, Original { text, .. })) = reader.next_with_original() {
        // One letter, however often it comes, may be a sign for blanks.
        let mut letters = text.iter().filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte));
        let has_words = letters.next().is_some_and(|first| letters.any(|other| other != first));
        let lines = memchr::memchr_iter(b'\n', text).count() + 1;
        let is_cells = match entry.as_ref().map_err(|error| &error.cause) {
            _ if is_meant_as_puzzle(&entry) => return false,
            Err(cause) if cause.is_about_variant() => {
                cell_bytes += text.len() as u64;
                false
            }
            Ok(puzzle) if (!has_words || text.contains(&b'"')) && is_proper(&puzzle.board) => return false,
            Ok(_) | Err(Cause::Rounded(_) | Cause::AmbiguousSymbols | Cause::OutOfStep) => {
                !has_words || lines == 1
            }
            Err(&Cause::LineLength { found, expected }) => {
                found.abs_diff(expected) * 8 <= expected || (found > 9 && !has_words && !text.contains(&b','))
            }
            Err(Cause::BadCell { .. }) if lines == 1 => {
                !text.trim_ascii().iter().any(|byte| b" ,".contains(byte))
            }
            Err(Cause::MissingPuzzle | Cause::NoSuchField(_) | Cause::Syntax { .. }) => false,
            // As many lines as a grid with its rules can have.
            Err(_) => (3..=60).contains(&lines),
        };
        if is_cells {
            cell_bytes += text.iter().filter(|byte| !has_words || !byte.is_ascii_alphabetic()).count() as u64;
        }
    }
    cell_bytes * 2 < reader.offset()
}
