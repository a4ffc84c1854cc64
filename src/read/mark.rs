//! What is written in a cell, and how a grid of such marks becomes a board.

use super::Cause;
use crate::grid::{Board, Shape, Symbols};

/// A cell as it is written: a number from 0 to 25, or one of the constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark(u8);

/// What programs write for a value that is missing.
pub const MISSING_WORDS: [&str; 6] = ["null", "none", "nan", "na", "<na>", "nil"];

impl Mark {
    /// A blank, except in a hexadoku.
    pub const ZERO: Self = Self(0);
    /// Any other sign for a blank.
    pub const BLANK: Self = Self(0x40);
    /// Nothing between two separators.
    pub const EMPTY: Self = Self(0x41);
    /// Not a cell.
    pub const BAD: Self = Self(0xff);

    /// Reads a cell of compact text.
    #[inline]
    pub fn of_char(byte: u8, size: usize) -> Self {
        static MARKS: [Mark; 256] = {
            let (mut marks, mut byte) = ([Mark::BAD; 256], 0_u8);
            while byte < 128 {
                marks[byte as usize] = match byte {
                    b'.' | b'_' | b'x' | b'X' | b'*' | b'?' | b'-' => Mark::BLANK,
                    b'0'..=b'9' => Mark(byte - b'0'),
                    b'A'..=b'G' | b'a'..=b'g' => Mark(byte.to_ascii_uppercase() - b'A' + 10),
                    _ => Mark::BAD,
                };
                byte += 1;
            }
            marks
        };
        let mark = MARKS[usize::from(byte)];
        let is_too_high = usize::from(mark.0) > if size > 16 { 9 } else { size };
        if is_too_high & (mark != Self::BLANK) { Self::BAD } else { mark }
    }

    /// Reads a cell that stands between separators.
    #[inline]
    pub fn of_token(token: &[u8], size: usize) -> Self {
        let number = |number: usize| if number <= size { Self(number as u8) } else { Self::BAD };
        match *token {
            [] => Self::EMPTY,
            [byte] | [b'+', byte @ b'1'..=b'9'] => Self::of_char(byte, size),
            [b'-', b'1' | b'-'] | [b'.', b'.'] | [b'_', b'_'] => Self::BLANK,
            [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
                number(usize::from((tens - b'0') * 10 + units - b'0'))
            }
            _ if MISSING_WORDS.iter().any(|word| token.eq_ignore_ascii_case(word.as_bytes())) => Self::BLANK,
            // NumPy and pandas write whole numbers as floats.
            _ if token.contains(&b'.') || token.contains(&b'+') => {
                match str::from_utf8(token).map(str::parse::<f64>) {
                    Ok(Ok(-1.0)) => Self::BLANK,
                    Ok(Ok(float)) if token[0].is_ascii_digit() && float.fract() == 0.0 => {
                        number(float as usize)
                    }
                    _ => Self::BAD,
                }
            }
            _ => Self::BAD,
        }
    }

    /// Whether the marks are 0, 1, 2… or 1, 2, 3…, as in a header or a column of labels.
    pub fn count_up(marks: impl Iterator<Item = Self>) -> bool {
        let mut steps = marks.zip(0_u8..=u8::MAX).map(|(mark, place)| mark.0.wrapping_sub(place));
        steps.next().is_some_and(|first| first <= 1 && steps.all(|step| step == first))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn is_written_blank(self) -> bool {
        self == Self::ZERO || self == Self::BLANK
    }
}

bitflags::bitflags! {
    /// How the values of a puzzle were written.
    #[derive(Clone, Copy, Default)]
    pub struct Spelling: u8 {
        const LETTERS = 1;
        const TWO_DIGITS = 1 << 1;
        const COMPACT = 1 << 2;
    }
}

/// Makes boards of one shape. The symbols of one puzzle settle doubts about the next.
pub struct Boards {
    pub shape: Shape,
    chosen: Option<Symbols>,
    last: Option<Symbols>,
}

impl Boards {
    pub fn new(shape: Shape, chosen: Option<Symbols>) -> Self {
        Self { shape, chosen, last: None }
    }

    /// `marks` has one for each cell, and none is [`Mark::BAD`].
    pub fn make(&mut self, marks: &[Mark], spelling: Spelling) -> Result<Board, Cause> {
        let symbols = if self.shape.size() > 9 { self.symbols(marks, spelling)? } else { Symbols::FromOne };
        self.last = Some(symbols);
        let (shift, mut values) = (u8::from(symbols == Symbols::FromZero), [0; 625]);
        for (value, mark) in values.iter_mut().zip(marks) {
            *value = if mark.0 < Mark::BLANK.0 { mark.0 + shift } else { 0 };
        }
        Board::new(self.shape, symbols, &values[..marks.len()]).ok_or(Cause::MixedSymbols)
    }

    fn symbols(&self, marks: &[Mark], spelling: Spelling) -> Result<Symbols, Cause> {
        let size = self.shape.size();
        // Beside letters, two-digit numbers are row labels, or mean the same as the letters.
        if (spelling.contains(Spelling::TWO_DIGITS) && !spelling.contains(Spelling::LETTERS)) || size > 16 {
            return Ok(Symbols::Numbers);
        }
        if let Some(chosen) = self.chosen {
            return Ok(chosen);
        }
        let zeros = marks.iter().filter(|&&mark| mark == Mark::ZERO).count();
        let has_other_blanks = marks.contains(&Mark::BLANK) || marks.contains(&Mark::EMPTY);
        let earlier = self.last.filter(|&symbols| symbols != Symbols::Numbers);
        match zeros {
            _ if spelling.is_empty() => Ok(self.last.unwrap_or(Symbols::Numbers)),
            _ if marks.contains(&Mark(size as u8)) || zeros > size => Ok(Symbols::FromOne),
            0 if size == 16 => earlier.ok_or(Cause::AmbiguousSymbols),
            0 => Ok(earlier.unwrap_or(Symbols::FromOne)),
            // A full grid has exactly `size` zeros.
            _ if has_other_blanks || zeros == size => Ok(Symbols::FromZero),
            _ => Ok(Symbols::FromOne),
        }
    }
}
