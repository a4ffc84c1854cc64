//! What is written in a cell, and how a grid of such marks becomes a board.

use super::Cause;
use crate::{Board, Shape, Symbols};

/// A cell as it is written: a number from 0 to 25, or one of the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(u8);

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
            let (mut marks, mut byte) = ([Mark::BAD; 256], 0);
            while byte < 256 {
                marks[byte] = Mark::of_symbol(byte as u8);
                byte += 1;
            }
            marks
        };
        let mark = MARKS[usize::from(byte)];
        let is_too_high = usize::from(mark.0) > if size > 16 { 9 } else { size };
        if is_too_high & (mark != Self::BLANK) { Self::BAD } else { mark }
    }

    const fn of_symbol(byte: u8) -> Self {
        match byte {
            b'.' | b'_' | b'x' | b'X' | b'*' | b'?' | b'-' => Self::BLANK,
            b'0'..=b'9' => Self(byte - b'0'),
            b'A'..=b'G' | b'a'..=b'g' => Self((byte & 7) + 9),
            _ => Self::BAD,
        }
    }

    /// Reads a cell that stands between separators.
    #[inline]
    pub fn of_token(token: &[u8], size: usize) -> Self {
        match *token {
            [] => Self::EMPTY,
            [byte] | [b'+', byte @ b'1'..=b'9'] => Self::of_char(byte, size),
            [b'-', b'1'] => Self::BLANK,
            [tens @ b'0'..=b'9', units @ b'0'..=b'9'] if size > 9 => {
                Self::number(usize::from((tens - b'0') * 10 + units - b'0'), size)
            }
            _ => Self::of_long_token(token, size),
        }
    }

    /// The words for a missing value, and whole numbers as NumPy and pandas write floats.
    fn of_long_token(token: &[u8], size: usize) -> Self {
        if ["null", "none", "nan", "na", "<na>", "nil"]
            .iter()
            .any(|word| token.eq_ignore_ascii_case(word.as_bytes()))
        {
            return Self::BLANK;
        }
        let float = token
            .iter()
            .any(|byte| b".+".contains(byte))
            .then(|| str::from_utf8(token).ok()?.parse::<f64>().ok());
        match float.flatten() {
            Some(-1.0) => Self::BLANK,
            Some(number) if token[0].is_ascii_digit() && number.fract() == 0.0 => {
                Self::number(number as usize, size)
            }
            _ => Self::BAD,
        }
    }

    fn number(number: usize, size: usize) -> Self {
        if number <= size { Self(number as u8) } else { Self::BAD }
    }

    /// Whether the marks are 0, 1, 2… or 1, 2, 3…, as in a header or a column of labels.
    pub fn count_up(marks: impl Iterator<Item = Self>) -> bool {
        let mut steps = marks.zip(0_u8..=u8::MAX).map(|(mark, place)| mark.0.wrapping_sub(place));
        steps.next().is_some_and(|first| first <= 1 && steps.all(|step| step == first))
    }

    pub fn is_written_blank(self) -> bool {
        self == Self::ZERO || self == Self::BLANK
    }
}

/// How the values of a puzzle were written, which matters above 9×9.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    pub letters: bool,
    pub two_digit_numbers: bool,
    pub compact: bool,
}

impl Spelling {
    pub fn and(self, other: Self) -> Self {
        Self {
            letters: self.letters | other.letters,
            two_digit_numbers: self.two_digit_numbers | other.two_digit_numbers,
            compact: self.compact | other.compact,
        }
    }
}

/// Makes boards of one shape. The symbols of one puzzle settle doubts about the next.
pub struct Speller {
    pub shape: Shape,
    chosen: Option<Symbols>,
    last: Option<Symbols>,
}

impl Speller {
    pub fn new(shape: Shape, chosen: Option<Symbols>) -> Self {
        Self { shape, chosen, last: None }
    }

    /// `marks` has one for each cell, and none is [`Mark::BAD`].
    pub fn board(&mut self, marks: &[Mark], spelling: Spelling) -> Result<Board, Cause> {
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
        if (spelling.two_digit_numbers && !spelling.letters) || size > 16 {
            return Ok(Symbols::Numbers);
        }
        if let Some(chosen) = self.chosen {
            return Ok(chosen);
        }
        let zeros = marks.iter().filter(|&&mark| mark == Mark::ZERO).count();
        let has_other_blanks = marks.contains(&Mark::BLANK) || marks.contains(&Mark::EMPTY);
        let earlier = self.last.filter(|&symbols| symbols != Symbols::Numbers);
        match zeros {
            _ if !spelling.letters && !spelling.compact => Ok(self.last.unwrap_or(Symbols::Numbers)),
            _ if marks.contains(&Mark(size as u8)) || zeros > size => Ok(Symbols::FromOne),
            0 if size == 16 => earlier.ok_or(Cause::AmbiguousSymbols),
            0 => Ok(earlier.unwrap_or(Symbols::FromOne)),
            // A full grid has exactly `size` zeros.
            _ if has_other_blanks || zeros == size => Ok(Symbols::FromZero),
            _ => Ok(Symbols::FromOne),
        }
    }
}
