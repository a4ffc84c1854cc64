//! What kinds of character a line has, and whether it has words.

use super::mark::is_missing_word;
use std::ops::Range;

/// A line without its ending, or the part of one from a `column` on.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub number: u64,
    pub column: usize,
}

impl Line<'_> {
    pub fn part(self, place: Range<usize>) -> Self {
        Self { column: self.column + place.start, text: &self.text[place], ..self }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub struct Classes: u8 {
        const DIGIT = 1;
        const SPACE = 1 << 1;
        /// Commas, semicolons and tabs.
        const SEPARATOR = 1 << 2;
        const BAR = 1 << 3;
        /// Brackets and quotes.
        const WRAPPER = 1 << 4;
        /// A sign for a blank, or a plus.
        const SIGN = 1 << 5;
        const LETTER = 1 << 6;
        const OTHER = 1 << 7;
        const BESIDE_CELLS = Self::LETTER.bits() | Self::OTHER.bits() | Self::WRAPPER.bits();
        const BETWEEN_CELLS = Self::SPACE.bits() | Self::SEPARATOR.bits() | Self::BAR.bits() | Self::WRAPPER.bits();
    }
}

impl Classes {
    pub fn of(text: &[u8]) -> Self {
        static TABLE: [Classes; 256] = {
            let (mut table, mut byte) = ([Classes::OTHER; 256], 0_u8);
            while byte < 128 {
                table[byte as usize] = match byte {
                    b'0'..=b'9' => Classes::DIGIT,
                    b' ' | b'\n' | b'\r' | 0x0c | 0x1a => Classes::SPACE,
                    b',' | b';' | b'\t' => Classes::SEPARATOR,
                    b'|' | b'!' => Classes::BAR,
                    b'"' | b'\'' | b'(' | b')' | b'[' | b']' | b'{' | b'}' => Classes::WRAPPER,
                    b'.' | b'_' | b'*' | b'?' | b'-' | b'+' | b'x' | b'X' => Classes::SIGN,
                    b'a'..=b'z' | b'A'..=b'Z' => Classes::LETTER,
                    _ => Classes::OTHER,
                };
                byte += 1;
            }
            table
        };
        text.iter().fold(Self::empty(), |all, &byte| all | TABLE[usize::from(byte)])
    }

    pub fn has(self, byte: u8) -> bool {
        self.intersects(Self::of(&[byte]))
    }
}

/// The places between the bytes that `is_end`, and before the first and after the last.
pub fn spans(text: &[u8], is_end: impl Fn(u8) -> bool + Copy) -> impl Iterator<Item = Range<usize>> + Clone {
    text.split(move |&byte| is_end(byte)).scan(0, |next, stretch| {
        let start = std::mem::replace(next, *next + stretch.len() + 1);
        Some(start..start + stretch.len())
    })
}

/// `text` with one ASCII character for each of its own.
pub fn to_ascii(text: &[u8]) -> Vec<u8> {
    let ascii = |character: char| match character {
        _ if character.is_ascii() => character as u8,
        '│' | '║' | '┃' | '¦' => b'|',
        '□' | '·' => b'.',
        '–' | '—' | '−' => b'-',
        '\u{2500}'..='\u{257f}' => b'=',
        _ if character.is_whitespace() || character == '\u{feff}' => b' ',
        _ if character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER => b'z',
        _ => b'`',
    };
    String::from_utf8_lossy(text).chars().map(ascii).collect()
}

/// Whether a line has letters in a row that are no cells. `o` counts as a cell that is mistyped.
pub fn has_words(text: &[u8]) -> bool {
    let may_be_large_row = text.len() >= 12 && text.iter().any(|byte| byte.is_ascii_digit() || *byte == b'.');
    let alphabets = &[&b"xXoO"[..], b"ABCDEFGXx", b"abcdefgx"][..if may_be_large_row { 3 } else { 1 }];
    let is_cells = |word: &[u8]| alphabets.iter().any(|all| word.iter().all(|letter| all.contains(letter)));
    let mut words = text.split(|byte| !byte.is_ascii_alphabetic());
    words.any(|word| word.len() > 1 && !is_cells(word) && !is_missing_word(word))
}

/// Whether a line is a comment. A puzzle with `#` for its blanks is none.
pub fn is_comment(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let is_puzzle = text.len() == 81 && text.iter().all(|byte| b"#123456789".contains(byte));
    text.starts_with(b"//") || (text.starts_with(b"#") && !(is_puzzle && text.contains(&b'1')))
}

/// `text` up to a comment at its end. In `Daily #1`, there is none.
pub fn without_comment(text: &[u8]) -> &[u8] {
    let is_start = |three: &[u8]| matches!(three, [b' ' | b'\t', b'#', b' ' | b'A'..] | b" //" | b"\t//");
    &text[..text.windows(3).position(is_start).unwrap_or(text.len())]
}

/// Whether a line is drawn between rows, and could not be a row of blanks.
pub fn is_rule(text: &[u8]) -> bool {
    let is_drawn = |part: &[u8]| {
        matches!(part, [b'+' | b'=' | b':' | b'~', ..] | [b'.' | b'*', b'-', ..] | [b'-', b'.' | b'*', ..])
    };
    let dashes = text.iter().filter(|&&byte| byte == b'-').count();
    let has_long_dashes = dashes > 25 || (dashes > 4 && text.starts_with(b"|-") && dashes != 9);
    !text.iter().any(u8::is_ascii_alphanumeric)
        && (has_long_dashes || (0..text.len()).any(|at| is_drawn(&text[at..])))
}
