//! Links that hold a puzzle: f-puzzles', SudokuPad's and Interactive Sudoku Solver's.

use super::draft::LONGEST;
use super::{fpuzzles, iss};
use crate::grid::Shape;
use crate::lz_string::{Unpacked, unpack};
use crate::read::types::{Cause, Entry, invalid};

/// The parts by which links are known whose puzzle is not read, and the names of their formats.
const UNREAD: [(&[&str], &str); 4] = [
    (&["sudokumaker.app/?puzzle="], "SudokuMaker's"),
    (&["penpa-edit/"], "Penpa+'s"),
    (&["bd=S9B"], "SudokuWiki's S9B"),
    (&["/scl", "/ctc", "=scl", "=ctc"], "SudokuPad's own"),
];
/// Sites whose other links only name a puzzle that is kept there.
const SITES: [&str; 4] = ["f-puzzles.com/?", "sudokupad.app/", "crackingthecryptic.com/", "tinyurl.com/"];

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
    let format = UNREAD.iter().find(|(parts, _)| parts.iter().any(|own| link.contains(own)));
    let has_cells = link.split(|own: char| !own.is_ascii_digit() && own != '.').any(|run| run.len() > 72);
    let has_payload = link.split(['/', '-', '.', '&', ' ']).any(|part| part.len() > 80);
    let unpacked = packed.filter(|packed| packed.len() > 20).map(|packed| unpack(packed, LONGEST));
    let cause = match (unpacked, format) {
        (Some(Some(Unpacked::Text(json))), _) => return Some(fpuzzles::read(&json, line, asked)),
        (Some(Some(Unpacked::TooLong)), _) => Cause::VariantTooLong,
        (Some(None), _) => invalid("this link is damaged or cut short"),
        (_, Some((_, name))) if link.len() > 70 => invalid(format!("{name} links are not read")),
        _ if has_cells => return None,
        _ if has_payload => invalid("this link may hold a puzzle, but in a format that is not read"),
        _ if SITES.into_iter().filter_map(after).any(|name| !name.is_empty()) => Cause::NeedsNetwork,
        _ => return None,
    };
    Some(Err(cause.at(line)))
}
