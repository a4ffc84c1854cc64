//! Links that hold a puzzle: f-puzzles', SudokuPad's and Interactive Sudoku Solver's.

use super::{Form, LONGEST, fpuzzles, invalid};
use crate::grid::{KEY_LETTERS, Shape};
use crate::read::{Cause, Entry, container};

const SITES: [&str; 5] =
    ["f-puzzles.com/?", "sudokupad.app/", "crackingthecryptic.com/", "tinyurl.com/", "Solver/?q="];

pub fn is_link(word: &[u8]) -> bool {
    let is_address =
        [&b"http"[..], b"www.", b"f-puzzles.", b"sudokupad."].iter().any(|start| word.starts_with(start));
    let has_puzzle = |site: &&str| {
        memchr::memmem::find(word, site.as_bytes()).is_some_and(|at| at + site.len() < word.len())
    };
    word.starts_with(b"fpuzzlesN4")
        || word.starts_with(b"N4Ig")
        || (is_address && SITES.iter().any(has_puzzle))
}

pub fn read(link: &str, line: u64, shape: Option<Shape>) -> Entry {
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let after = |start: &str| link.split_once(start).and_then(|(_, rest)| rest.split(['&', '?', '#']).next());
    if let Some(text) = after("?q=") {
        return Form::Iss.read(text.split(' ').next().unwrap_or(text), line, shape);
    }
    let packed = after("load=").or_else(|| after("fpuzzles")).or(link.starts_with("N4Ig").then_some(&link));
    let is_own_format =
        ["/scl", "/ctc", "=scl", "=ctc"].iter().any(|start| after(start).is_some_and(|rest| rest.len() > 40));
    let absent = if is_own_format {
        invalid("this link is in SudokuPad's own format, which has drawings and no rules")
    } else {
        Cause::NeedsNetwork
    };
    let json = packed.ok_or(absent).and_then(unpack).map_err(|cause| cause.at(line))?;
    let tree = container::parse_json(json.as_bytes());
    match tree.root().filter(|&root| fpuzzles::is_puzzle(root)) {
        Some(root) => fpuzzles::read(root, Some(line), shape),
        None => Err(invalid("this link holds no f-puzzles puzzle").at(line)),
    }
}

/// Undoes lz-string's Base64 compression. It is written out because the crates for it take no limit
/// on their output, which can grow with the square of the input.
fn unpack(packed: &str) -> Result<String, Cause> {
    let damaged = || invalid("this link is damaged or cut short");
    let six_bits = |letter: u8| match letter {
        b'+' | b' ' => Some(62),
        b'/' => Some(63),
        _ => KEY_LETTERS[..62].iter().position(|&own| own == letter),
    };
    let mut bits =
        packed.bytes().map_while(six_bits).flat_map(|six| (0..6).rev().map(move |at| six >> at & 1));
    let mut take =
        |count: u32| (0..count).try_fold(0, |all, at| Some(all | bits.next()? << at)).ok_or_else(damaged);
    // Codes from 3 on stand for stretches of the text so far.
    let (mut text, mut words, mut last) = (Vec::<u16>::new(), Vec::new(), 0..0);
    while text.len() <= LONGEST {
        let (start, highest) = (text.len(), words.len() + 2 + usize::from(!text.is_empty()));
        let word = match take(highest.ilog2() + 1)? {
            2 => return Ok(String::from_utf16_lossy(&text)),
            width @ (0 | 1) => {
                text.push(take(8 << width)? as u16);
                words.push(start..start + 1);
                0..0
            }
            code => words
                .get(code - 3)
                .cloned()
                .or((code == highest).then_some(last.start..start + 1))
                .ok_or_else(damaged)?,
        };
        word.for_each(|at| text.push(text[at]));
        words.extend((start > 0).then_some(last.start..start + 1));
        last = start..text.len();
    }
    Err(Cause::VariantTooLong)
}
