//! What is written in a cell, and how a grid of such marks becomes a board.

use super::Cause;
use crate::grid::{Board, Digit, DigitSet, Shape, Symbols};

/// A cell as it is written: a number from 0 to 25, a player's entry, pencil marks, or one of the constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark(u16);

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
    /// Added to a digit that a player has entered.
    const ENTRY: u16 = 0x100;
    /// Added to the bits of a set of digits.
    const SET: u16 = 0x200;

    /// Reads a cell of compact text.
    #[inline]
    pub fn of_char(byte: u8, size: usize) -> Self {
        static MARKS: [Mark; 256] = {
            let (mut marks, mut byte) = ([Mark::BAD; 256], 0_u8);
            while byte < 128 {
                marks[byte as usize] = match byte {
                    b'.' | b'_' | b'x' | b'X' | b'*' | b'?' | b'-' => Mark::BLANK,
                    b'0'..=b'9' => Mark((byte - b'0') as u16),
                    b'A'..=b'G' | b'a'..=b'g' => Mark((byte.to_ascii_uppercase() - b'A' + 10) as u16),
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
        let number = |number: usize| if number <= size { Self(number as u16) } else { Self::BAD };
        match *token {
            [] => Self::EMPTY,
            [byte] => Self::of_char(byte, size),
            // HoDoKu and SudoCue mark the digits that are not givens.
            [b'+' | b'u', byte @ b'1'..=b'9'] if usize::from(byte - b'0') <= size => {
                Self(Self::ENTRY | u16::from(byte - b'0'))
            }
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

    /// Reads a cell's candidates: a list such as `137`, or `1.3...7..` with a place for each digit.
    /// Forums mark the lists that a step uses, as in `*137` or `a137`, and `13-7` for what it removes.
    pub fn of_set(token: &[u8], size: usize) -> Option<Self> {
        let is_in_place = |(byte, digit): (&u8, u8)| *byte == digit || b".0-_".contains(byte);
        let has_places = token.len() == size && token.iter().zip(b'1'..=b'9').all(is_in_place);
        let digits = token.iter().filter_map(|byte| Digit::new(byte.wrapping_sub(b'0')));
        let digits: DigitSet = digits.filter(|digit| usize::from(digit.get()) <= size).collect();
        let is_label = |byte: Option<&u8>| byte.is_some_and(|byte| b"*^@%abcdefgh".contains(byte));
        let signs = usize::from(is_label(token.first()) || is_label(token.last()))
            + usize::from(token.contains(&b'-'));
        let is_list = digits.len() > 1 && digits.len() + signs == token.len();
        (size <= 9 && (has_places || is_list)).then_some(Self(Self::SET | digits.bits() as u16))
    }

    /// The candidates that it lists, if it is such a mark.
    pub fn set(self) -> Option<DigitSet> {
        (self.0 & Self::SET != 0).then(|| DigitSet::from_bits((self.0 - Self::SET).into()))
    }

    /// Whether the marks are 0, 1, 2… or 1, 2, 3…, as in a header or a column of labels.
    pub fn count_up(marks: impl Iterator<Item = Self>) -> bool {
        let mut steps = marks.zip(0..=u16::MAX).map(|(mark, place)| mark.0.wrapping_sub(place));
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

    /// `marks` has one for each cell, and none is [`Mark::BAD`]. A set of one digit is a given.
    pub fn make(&mut self, marks: &[Mark], spelling: Spelling) -> Result<Board, Cause> {
        let symbols = if self.shape.size() > 9 { self.symbols(marks, spelling)? } else { Symbols::FromOne };
        self.last = Some(symbols);
        let (shift, mut values) = (u8::from(symbols == Symbols::FromZero), [0; 625]);
        for (value, mark) in values.iter_mut().zip(marks) {
            *value = if mark.0 < Mark::BLANK.0 { mark.0 as u8 + shift } else { 0 };
        }
        let values = &mut values[..marks.len()];
        if marks.iter().fold(0, |all, mark| all | mark.0) >= Mark::ENTRY {
            return self.make_position(marks, symbols, values);
        }
        Board::new(self.shape, symbols, values).ok_or(Cause::MixedSymbols)
    }

    /// The board with the givens in `values`, and the entries and pencil marks in `marks`.
    #[cold]
    fn make_position(&self, marks: &[Mark], symbols: Symbols, values: &mut [u8]) -> Result<Board, Cause> {
        let has_blanks = marks.iter().any(|mark| mark.is_written_blank() || mark.is_empty());
        if has_blanks && marks.iter().any(|mark| mark.set().is_some()) {
            return Err(Cause::PencilMarks);
        }
        for (value, mark) in values.iter_mut().zip(marks) {
            *value = mark.set().and_then(DigitSet::only).map_or(*value, Digit::get);
        }
        let mut board = Board::new(self.shape, symbols, values).ok_or(Cause::MixedSymbols)?;
        for (cell, mark) in self.shape.cells().zip(marks) {
            match mark.set() {
                Some(digits) if digits.len() != 1 => board.mark(cell, digits),
                None if mark.0 >= Mark::ENTRY => {
                    board.enter(cell, Digit::new(mark.0 as u8 + u8::from(symbols == Symbols::FromZero)));
                }
                _ => {}
            }
        }
        Ok(board)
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
            _ if marks.contains(&Mark(size as u16)) || zeros > size => Ok(Symbols::FromOne),
            0 if size == 16 => earlier.ok_or(Cause::AmbiguousSymbols),
            0 => Ok(earlier.unwrap_or(Symbols::FromOne)),
            // A full grid has exactly `size` zeros.
            _ if has_other_blanks || zeros == size => Ok(Symbols::FromZero),
            _ => Ok(Symbols::FromOne),
        }
    }
}
