//! Tells a row from a rule, a title and a puzzle of separated values.

use super::Cause;
use super::cells::{Cells, is_one_character};
use super::chars::Kinds;
use super::mark::{Mark, Spelling};
use crate::Shape;

/// The most cells that a row keeps: the largest size, with a label and margins.
const MOST_CELLS: usize = 40;

/// What a piece of text is.
pub enum Piece {
    /// Nothing, or a rule.
    Gap,
    /// A title, or anything else that is less than two-thirds of a row.
    Text {
        has_words: bool,
    },
    Row(Row),
    /// Far more cells than a row has: a whole puzzle, or a damaged one.
    Flat,
}

/// What a row may be instead of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    None,
    /// All its cells are empty.
    Spacer,
    /// It has only `-`, `_` or `*`.
    Rule,
    /// It counts up from 0 or 1.
    Header,
}

/// A line that is mostly cells.
pub struct Row {
    pub line: u64,
    /// The empty lines and rules before it.
    pub gap: u8,
    pub doubt: Doubt,
    /// The blanks in it that rules are also drawn with.
    pub faint: Kinds,
    pub count: usize,
    pub pencilled: usize,
    pub spelling: Spelling,
    pub fault: Option<Box<Cause>>,
    marks: [Mark; MOST_CELLS],
}

impl Row {
    /// A row in place of a line that should have been one.
    pub fn damaged(line: u64, cause: Cause) -> Self {
        Self { fault: Some(Box::new(cause)), ..Self::new(line, &Cells::default()) }
    }

    #[inline(always)]
    fn new(line: u64, cells: &Cells) -> Self {
        let mut marks = [Mark::BAD; MOST_CELLS];
        marks.iter_mut().zip(&cells.marks).for_each(|(kept, mark)| *kept = *mark);
        let (count, pencilled, spelling) = (cells.count, cells.pencilled, cells.spelling);
        let fault = cells.fault.clone().map(Box::new);
        Self {
            line,
            gap: 0,
            doubt: Doubt::None,
            faint: Kinds::default(),
            count,
            pencilled,
            spelling,
            fault,
            marks,
        }
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks[..self.count.min(MOST_CELLS)]
    }

    /// Its cells when it is taken alone, which allows one trailing separator.
    fn length(&self, size: usize) -> usize {
        self.count - usize::from(self.count > size && self.marks().last() == Some(&Mark::EMPTY))
    }

    pub fn is_well_formed(&self, size: usize) -> bool {
        self.fault.is_none() && self.length(size) == size
    }

    /// What is wrong with the row when it is taken alone.
    pub fn problem(&self, size: usize) -> Option<Cause> {
        let length = Cause::RowLength { found: self.length(size), expected: size };
        (!self.is_well_formed(size)).then(|| self.fault.as_deref().cloned().unwrap_or(length))
    }
}

/// The fewest cells that make a line a puzzle rather than a row.
pub fn flat_threshold(shape: Shape) -> usize {
    (shape.area() / 3).max(shape.size() * 3)
}

/// A date, perhaps with a time, which is nearly all cell characters.
fn is_date(text: &[u8]) -> bool {
    let fits = |(byte, wanted): (&u8, &u8)| {
        if *wanted == b'0' { byte.is_ascii_digit() } else { b"-./".contains(byte) }
    };
    let Some((date, rest)) = text.split_first_chunk::<10>() else { return false };
    let is_separated_alike = |form: &[u8; 10]| {
        date.iter().zip(form).all(fits)
            && is_one_character(date.iter().copied().filter(|byte| !byte.is_ascii_digit()))
    };
    (is_separated_alike(b"0000-00-00") || is_separated_alike(b"00-00-0000"))
        && (rest.is_empty() || rest.contains(&b':'))
}

/// Whether `text` frames a row of boxes whose widths differ.
fn has_ragged_boxes(text: &[u8], shape: Shape) -> bool {
    let widths = text.trim_ascii().split(|&byte| byte == b'|').map(<[u8]>::len).filter(|&width| width > 0);
    widths.clone().count() == shape.box_height() && widths.clone().min() != widths.max()
}

/// Classifies `text`, which holds `kinds`, and leaves its cells in `cells`.
#[inline(always)]
pub fn classify(line: u64, text: &[u8], kinds: Kinds, shape: Shape, cells: &mut Cells) -> Piece {
    let size = shape.size();
    let has_symbols = kinds.any(Kinds::DIGIT.and(Kinds::LETTER).and(Kinds::FOREIGN));
    let is_faint = !has_symbols && kinds.any(Kinds::FAINT);
    let is_mixed = kinds.only(Kinds::FAINT.and(Kinds::DOT)).len() > 1;
    if !has_symbols && (kinds.any(Kinds::RULE) || is_mixed) {
        return Piece::Gap;
    }
    cells.split(text, kinds, shape);
    if cells.count == 0 && has_ragged_boxes(text, shape) {
        return Piece::Text { has_words: false };
    }
    let filled = cells.count - cells.bad - cells.empty;
    let is_mostly = |cells: usize, of: usize| cells * 3 >= of * 2;
    let is_spacer = cells.empty == cells.count;
    if (is_faint && (filled.abs_diff(size) > 1 || cells.bad > 0))
        || (is_spacer && !is_mostly(cells.count, size))
    {
        return Piece::Gap;
    }
    let cell_like = cells.count - cells.bad + cells.pencilled;
    let is_padded_title = cells.bad > 0 && (filled + cells.pencilled == 0 || cells.words >= filled);
    let is_sparse = !is_mostly(cell_like, size) || cell_like * 2 < cells.count;
    let misfits =
        text.iter().copied().filter(|&byte| !Kinds::of_byte(byte).any(Kinds::SEPARATOR.and(Kinds::DIGIT)));
    let has_unknown_blanks = || {
        cells.count == size && filled > 0 && misfits.clone().count() == cells.bad && is_one_character(misfits)
    };
    let is_column_numbers =
        cells.bad * 2 > shape.area() && Mark::count_up(cells.marks[..size].iter().copied());
    if is_padded_title
        || (is_sparse && !has_unknown_blanks())
        || is_column_numbers
        || is_date(text.trim_ascii())
    {
        return Piece::Text { has_words: cells.words > 0 };
    }
    if cells.count >= flat_threshold(shape) && !is_spacer {
        let is_leader = !has_symbols && !is_mostly(cells.count, shape.area());
        return if is_leader { Piece::Gap } else { Piece::Flat };
    }
    let mut row = Row::new(line, cells);
    row.faint = kinds.only(if cells.has_dash { Kinds::FAINT } else { Kinds::UNDERSCORE.and(Kinds::STAR) });
    let written = row.marks().iter().copied().filter(|&mark| mark != Mark::EMPTY && mark != Mark::BAD);
    row.doubt = match () {
        () if is_spacer => Doubt::Spacer,
        () if is_faint => Doubt::Rule,
        () if filled == size && cells.bad <= 1 && Mark::count_up(written) => Doubt::Header,
        () => Doubt::None,
    };
    Piece::Row(row)
}
