//! What is written in a cell, and how a grid of such marks becomes a board.

use crate::grid::{Board, Digit, DigitSet, Rules, Shape, Symbols};
use crate::read::types::Cause;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Kind {
    /// Nothing between two separators.
    Empty,
    Blank,
    /// A blank that rules are also drawn with: `-`, `_` or `*`.
    Dash,
    /// One character from `0` to `9`.
    Digit,
    /// Such as `12`, `05` or `5.0`.
    Number,
    /// `A` is 10.
    Letter,
    /// A digit that a player has written.
    Entry,
    /// The value has a bit for each candidate.
    Set,
    Bad,
}

/// A cell as it is written, before the size of its grid is known.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub kind: Kind,
    pub value: u16,
    /// Where it is in its line.
    pub start: u16,
    pub end: u16,
}

/// Whether `text` is what programs write for a value that is missing.
pub fn is_missing_word(text: &[u8]) -> bool {
    ["null", "none", "nan", "na", "<na>", "nil"].iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

impl Mark {
    /// The cell that is written as `word`, at this `place` in its line.
    #[inline(always)]
    pub fn new(word: &[u8], place: Range<usize>) -> Self {
        let (kind, value) = match *word {
            [byte] => CHARACTERS[usize::from(byte)],
            [] => (Kind::Empty, 0),
            [b'-', b'1'] => (Kind::Blank, 0),
            _ => of_word(word),
        };
        Self { kind, value, start: place.start as u16, end: place.end as u16 }
    }

    pub fn place(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    pub fn is_blank(self) -> bool {
        (self.kind <= Kind::Digit) & (self.value == 0)
    }

    /// The candidates that it lists, in a grid with `size` rows. Up to 9×9, `12` lists two.
    pub fn candidates(self, size: usize) -> Option<DigitSet> {
        let bits = match (self.kind, self.value / 10, self.value % 10) {
            (Kind::Set, ..) => self.value,
            (Kind::Number, tens @ 1..=9, units @ 1..=9) if tens != units => (1 << tens | 1 << units) >> 1,
            _ => return None,
        };
        (size <= 9 && bits >> size == 0).then(|| DigitSet::from_bits(bits.into()))
    }

    pub fn is_value(self, size: usize) -> bool {
        self.kind < Kind::Set && (self.kind != Kind::Letter || size <= 16) && usize::from(self.value) <= size
    }
}

/// A table, since a branch on each cell would be mispredicted.
static CHARACTERS: [(Kind, u16); 256] = {
    let (mut table, mut byte) = ([(Kind::Bad, 0); 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = match byte {
            b'.' | b'x' | b'X' | b'?' => (Kind::Blank, 0),
            b'-' | b'_' | b'*' => (Kind::Dash, 0),
            b'0'..=b'9' => (Kind::Digit, (byte - b'0') as u16),
            b'A'..=b'Z' | b'a'..=b'z' => (Kind::Letter, (byte.to_ascii_uppercase() - b'A' + 10) as u16),
            _ => (Kind::Bad, 0),
        };
        byte += 1;
    }
    table
};

fn of_word(word: &[u8]) -> (Kind, u16) {
    // Candidates are a list such as `137`, or `1.3...7..` with a place for each digit. Forums mark the
    // lists that a step uses, as in `*137` or `a137`, and write `13-7` for what it removes.
    let digits = word.iter().filter(|byte| matches!(byte, b'1'..=b'9'));
    let bits = digits.fold(0_u16, |bits, byte| bits | 1 << (byte - b'1'));
    let is_in_place = |(&byte, own): (&u8, u8)| byte == own || b".0-_".contains(&byte);
    let has_label = [word[0], word[word.len() - 1]].iter().any(|byte| b"*^@%abcdefgh".contains(byte));
    let listed = word.len() - usize::from(has_label) - usize::from(word.contains(&b'-'));
    // NumPy and pandas write whole numbers as floats.
    let is_number = word[1..].contains(&b'.') || (word.len() == 2 && word.iter().all(u8::is_ascii_digit));
    match (word, str::from_utf8(word).ok().filter(|_| is_number).map(str::parse::<f64>)) {
        (b"--" | b".." | b"__", _) | (_, Some(Ok(-1.0 | 0.0))) => (Kind::Blank, 0),
        ([b'+' | b'u', digit @ b'1'..=b'9'], _) => (Kind::Entry, (digit - b'0').into()),
        _ if word.len() == 9 && word.iter().zip(b'1'..).all(is_in_place) => (Kind::Set, bits),
        (_, Some(Ok(number @ 1.0..=99.0))) if number.fract() == 0.0 => (Kind::Number, number as u16),
        _ if listed > 1 && bits.count_ones() as usize == listed => (Kind::Set, bits),
        _ => (if is_missing_word(word) { Kind::Blank } else { Kind::Bad }, 0),
    }
}

/// The board of this `shape`, if `marks` are only its digits and blanks, as nearly all are.
pub fn plain_board(shape: Shape, marks: &[Mark]) -> Option<Board> {
    let (mut values, mut are_plain) = ([0; 81], shape.size() <= 9 && shape.area() == marks.len());
    for (value, mark) in values.iter_mut().zip(marks) {
        *value = mark.value as u8;
        are_plain &= (mark.kind <= Kind::Digit) & (usize::from(mark.value) <= shape.size());
    }
    are_plain.then(|| Board::of(Rules::standard(shape), Symbols::FromOne, &values[..marks.len()]))
}

/// The board of this `shape`, whose `marks` all fit it.
pub fn board(shape: Shape, symbols: Symbols, marks: &[Mark]) -> Result<Board, Cause> {
    let has_sets = marks.iter().any(|mark| mark.candidates(shape.size()).is_some());
    if has_sets && marks.iter().any(|mark| mark.is_blank()) {
        return Err(Cause::PencilMarks);
    }
    let offset = u8::from(symbols == Symbols::FromZero);
    let digit = |mark: &Mark| Digit::new((mark.value as u8).wrapping_add(offset));
    let set = |mark: &Mark| {
        let given = digit(mark).filter(|_| mark.kind >= Kind::Digit && mark.kind != Kind::Entry);
        mark.candidates(shape.size()).unwrap_or_else(|| given.map_or(shape.digits(), DigitSet::from))
    };
    let sets: Vec<DigitSet> = marks.iter().map(set).collect();
    let mut board = Board::of_candidates(Rules::standard(shape), symbols, &sets);
    for (cell, mark) in shape.cells().zip(marks).filter(|(_, mark)| mark.kind == Kind::Entry) {
        board.enter(cell, digit(mark));
    }
    Ok(board)
}

/// What the `marks` of a grid with `size` rows stand for: as was `chosen`, as they show, or as `last` time.
pub fn symbols_of(size: usize, marks: &[Mark], chosen: Option<Symbols>, last: Symbols) -> Option<Symbols> {
    use Symbols::*;
    let has = |kind: Kind| marks.iter().any(|mark| mark.kind == kind);
    let zeros = marks.iter().filter(|mark| mark.kind == Kind::Digit && mark.value == 0).count();
    let has_highest = marks.iter().any(|mark| usize::from(mark.value) == size);
    match zeros {
        _ if size > 16 || (size > 9 && has(Kind::Number) && !has(Kind::Letter)) => Some(Numbers),
        _ if size > 9 && chosen.is_some() => chosen.filter(|&own| own != FromZero || !has_highest),
        _ if size < 16 || zeros > 16 || has_highest => Some(FromOne),
        0 if last == Numbers => (!has(Kind::Letter)).then_some(FromOne),
        0 => Some(last),
        // A complete grid has exactly sixteen zeros.
        _ if zeros == 16 || marks.iter().any(|mark| mark.kind < Kind::Digit) => Some(FromZero),
        _ => Some(FromOne),
    }
}
