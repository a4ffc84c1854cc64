//! Links that hold a puzzle: f-puzzles', SudokuPad's and Interactive Sudoku Solver's.

use super::draft::{LONGEST, too_long};
use super::{fpuzzles, iss};
use crate::grid::{KEY_LETTERS, Shape};
use crate::read::error::{Cause, invalid};
use crate::read::puzzle::Entry;

/// A part of each link whose puzzle is not read, and the name of its format.
const UNREAD: [(&str, &str); 7] = [
    ("sudokumaker.app/?puzzle=", "SudokuMaker's"),
    ("penpa-edit/", "Penpa+'s"),
    ("bd=S9B", "SudokuWiki's S9B"),
    ("/scl", "SudokuPad's own"),
    ("/ctc", "SudokuPad's own"),
    ("=scl", "SudokuPad's own"),
    ("=ctc", "SudokuPad's own"),
];
/// Sites whose other links only name a puzzle that is kept there.
const SITES: [&str; 4] = ["f-puzzles.com/?", "sudokupad.app/", "crackingthecryptic.com/", "tinyurl.com/"];
const NEEDS_NETWORK: &str =
    "this link needs the network; open it, and give the link or file that holds the whole puzzle";

pub fn is_link(word: &str) -> bool {
    let starts = ["http", "www.", "f-puzzles.", "sudokupad.", "sudokumaker.", "fpuzzlesN4", "fpuzN4", "N4Ig"];
    starts.iter().any(|start| word.starts_with(start))
}

/// The puzzle of a link, unless it is to a page like any other or has its 81 cells in plain sight.
pub fn read(link: &str, line: u64, asked: Option<Shape>) -> Option<Entry> {
    let link = &*percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let after = |start: &str| link.split_once(start)?.1.split(['&', '?', '#']).next();
    let constraints = after("?q=").and_then(|text| text.split(' ').next());
    if let Some(text) = constraints.filter(|text| iss::is_text(text)) {
        let draft = iss::read(&[(text.into(), line)], line, None, asked);
        return Some(draft.and_then(|draft| draft.puzzle(None, line)));
    }
    let named = ["load=", "fpuzzles", "fpuz"].into_iter().find_map(after);
    let packed = if link.starts_with("N4Ig") { Some(link) } else { named };
    let format = UNREAD.iter().find(|(part, _)| after(part).is_some() && link.len() > 70);
    let has_cells = link.split(|own: char| !own.is_ascii_digit() && own != '.').any(|run| run.len() > 72);
    let has_payload = link.split(['/', '-', '.', '&', ' ']).any(|part| part.len() > 80);
    let cause = match (packed.filter(|packed| packed.len() > 20).map(unpack), format) {
        (Some(Ok(json)), _) if fpuzzles::is_puzzle(&json) => return Some(fpuzzles::read(&json, line, asked)),
        (Some(Ok(_)), _) => invalid("this link holds no f-puzzles puzzle"),
        (Some(Err(cause)), _) => cause,
        (_, Some((_, name))) => invalid(format!("this link is in {name} format, which is not read")),
        _ if has_cells => return None,
        _ if has_payload => invalid("this link may hold a puzzle, but in a format that is not read"),
        _ if SITES.into_iter().filter_map(after).any(|name| !name.is_empty()) => invalid(NEEDS_NETWORK),
        _ => return None,
    };
    Some(Err(cause.at(line)))
}

/// Undoes lz-string's Base64 compression. It is written out because the crates for it take no limit
/// on their output, which can grow with the square of the input.
fn unpack(packed: &str) -> Result<Vec<u8>, Cause> {
    let damaged = || invalid("this link is damaged or cut short");
    let six_bits = |letter: u8| match letter {
        b'+' | b' ' => Some(62),
        b'/' => Some(63),
        _ => KEY_LETTERS[..62].iter().position(|&own| own == letter),
    };
    let mut bits =
        packed.bytes().map_while(six_bits).flat_map(|six| (0..6).rev().map(move |at| six >> at & 1));
    let mut take = |count: u32| (0..count).try_fold(0, |all, at| Some(all | bits.next()? << at));
    // Codes from 3 on stand for stretches of the text so far.
    let (mut text, mut words, mut last) = (Vec::<u16>::new(), Vec::new(), 0..0);
    while text.len() <= LONGEST {
        let (start, highest) = (text.len(), words.len() + 2 + usize::from(!text.is_empty()));
        let word = match take(highest.ilog2() + 1).ok_or_else(damaged)? {
            2 => return Ok(String::from_utf16_lossy(&text).into()),
            width @ (0 | 1) => {
                text.push(take(8 << width).ok_or_else(damaged)? as u16);
                words.push(start..start + 1);
                0..0
            }
            code if code == highest && code == words.len() + 3 => last.start..start + 1,
            code => words.get(code - 3).cloned().ok_or_else(damaged)?,
        };
        word.for_each(|at| text.push(text[at]));
        words.extend((start > 0).then_some(last.start..start + 1));
        last = start..text.len();
    }
    Err(too_long())
}
