//! Tells a row from a rule, a title and a puzzle of separated values.

use super::cells::{Cells, is_one_character};
use super::chars::Classes;
use crate::grid::Shape;
use crate::read::Cause;
use crate::read::input::Place;
use crate::read::mark::{Mark, Spelling};

/// The most cells that a row has: the largest size, with a label and margins.
const MOST_CELLS: usize = 32;

/// What a line, or a list on it, is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Empty,
    Rule,
    Title,
    Row(RowKind),
    /// Far more cells than a row has: a whole puzzle, or a damaged one.
    Puzzle,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RowKind {
    #[default]
    Cells,
    /// All its cells are empty, so it may only make room.
    Spacer,
    /// It has only `-`, `_` or `*`, so it may be a rule.
    Strokes,
    /// It counts up from 0 or 1, so it may be a header.
    Counting,
    /// It has only cells, and far too few or too many.
    Scrap,
}

/// How many empty lines, rules and comments stand together.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Separator([u8; 3]);

impl Separator {
    pub const EMPTY_LINE: Self = Self([1, 0, 0]);
    pub const RULE: Self = Self([0, 1, 0]);
    pub const COMMENT: Self = Self([0, 0, 1]);

    /// Whether it has more of anything than `other` has.
    pub fn exceeds(self, other: Self) -> bool {
        self.0.iter().zip(other.0).any(|(&own, other)| own > other)
    }

    pub fn combine(self, other: Self, combine: fn(u8, u8) -> u8) -> Self {
        Self(std::array::from_fn(|kind| combine(self.0[kind], other.0[kind])))
    }
}

#[derive(Default)]
pub struct Row {
    pub kind: RowKind,
    pub place: Place,
    /// Which of `-`, `_` and `*` are blanks in it.
    pub strokes: Classes,
    /// What stands between it and the row before.
    pub before: Separator,
    pub count: usize,
    pub pencilled: usize,
    pub spelling: Spelling,
    pub fault: Option<Box<Cause>>,
    marks: [Mark; MOST_CELLS],
}

impl Row {
    #[inline]
    pub fn new(kind: RowKind, text: &[u8], classes: Classes, cells: &Cells, place: Place) -> Self {
        let mut marks = [Mark::BAD; MOST_CELLS];
        let kept = cells.marks.len().min(MOST_CELLS);
        marks[..kept].copy_from_slice(&cells.marks[..kept]);
        let mut strokes = classes & Classes::STROKE;
        if classes.contains(Classes::DASH) && !cells.spelling.contains(Spelling::COMPACT) {
            let after_first_dash = text.iter().skip_while(|&&byte| byte != b'-').nth(1);
            strokes.set(Classes::DASH, after_first_dash != Some(&b'1'));
        }
        Self {
            kind,
            place,
            strokes,
            before: Separator::default(),
            count: cells.count,
            pencilled: cells.pencilled,
            spelling: cells.spelling,
            fault: cells.fault.clone().map(Box::new),
            marks,
        }
    }

    #[inline]
    pub fn of_nine(cells: [Mark; 9], place: Place) -> Self {
        let mut marks = [Mark::BAD; MOST_CELLS];
        marks[..9].copy_from_slice(&cells);
        Self { marks, count: 9, place, ..Self::default() }
    }

    /// Whether it has a cell of which `is_wanted` holds.
    pub fn has(&self, is_wanted: impl Fn(Mark) -> bool) -> bool {
        self.marks.iter().fold(false, |any, &mark| any | is_wanted(mark))
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks[..self.count.min(MOST_CELLS)]
    }

    /// Whether it may be something other than a row.
    pub fn is_doubtful(&self) -> bool {
        matches!(self.kind, RowKind::Spacer | RowKind::Strokes | RowKind::Counting)
    }

    /// What is wrong with one of its cells. Lists of digits are right if the grid `is_pencilled`.
    pub fn fault(&self, is_pencilled: bool) -> Option<&Cause> {
        self.fault
            .as_deref()
            .filter(|_| !is_pencilled || self.pencilled == 0 || self.marks().contains(&Mark::BAD))
    }

    /// What is wrong with the row when it is taken alone, which allows one trailing separator.
    pub fn problem(&self, expected: usize, is_pencilled: bool) -> Option<Cause> {
        let found =
            self.count - usize::from(self.count > expected && self.marks().last() == Some(&Mark::EMPTY));
        let wrong_length = (found != expected).then_some(Cause::RowLength { found, expected });
        self.fault(is_pencilled).cloned().or(wrong_length)
    }
}

/// The fewest cells that make a line a puzzle rather than a row.
pub fn fewest_for_puzzle(shape: Shape) -> usize {
    (shape.size() * 3).min(MOST_CELLS)
}

/// Classifies `text`, which holds `classes`, and leaves its cells in `cells`.
#[inline]
pub fn classify(text: &[u8], classes: Classes, shape: Shape, cells: &mut Cells) -> LineKind {
    let size = shape.size();
    let has_symbols = classes.intersects(Classes::SYMBOL);
    let has_mixed_blanks = (classes & (Classes::STROKE | Classes::DOT)).bits().count_ones() > 1;
    if !has_symbols && (classes.contains(Classes::RULE) || has_mixed_blanks) {
        return LineKind::Rule;
    }
    cells.split(text, classes, shape);
    let filled = cells.count - cells.bad - cells.empty;
    let is_short = |count: usize| count * 3 < size * 2;
    if cells.empty == cells.count {
        return match text.trim_ascii() {
            b"\"\"" => LineKind::Row(RowKind::Scrap),
            _ if is_short(cells.count) => LineKind::Empty,
            _ => LineKind::Row(RowKind::Spacer),
        };
    }
    if !has_symbols && classes.intersects(Classes::STROKE) {
        return if filled.abs_diff(size) <= 1 && cells.bad == 0 {
            LineKind::Row(RowKind::Strokes)
        } else {
            LineKind::Rule
        };
    }
    if (filled != size || cells.bad > 0) && is_label(text.trim_ascii()) {
        return LineKind::Title;
    }
    if cells.bad > 0 && cells.words == 0 && is_of_other_size(text, classes, shape, cells) {
        return if cells.count < MOST_CELLS { LineKind::Row(RowKind::Scrap) } else { LineKind::Puzzle };
    }
    if cells.bad > 0 && is_prose(text, shape, cells) {
        return LineKind::Title;
    }
    let written = cells
        .marks
        .iter()
        .copied()
        .filter(|&mark| mark != Mark::EMPTY && mark != Mark::BAD && mark.set().is_none());
    match cells.count {
        count if count >= fewest_for_puzzle(shape) => LineKind::Puzzle,
        count if is_short(count) && classes.intersects(Classes::BRACKET) => LineKind::Title,
        count if is_short(count) || (count * 2 > size * 3 && cells.empty == 0) => {
            LineKind::Row(RowKind::Scrap)
        }
        _ if filled == size && cells.bad <= 1 && Mark::count_up(written) => LineKind::Row(RowKind::Counting),
        _ => LineKind::Row(RowKind::Cells),
    }
}

/// Whether `text` is a date, a time, a size or a numbering, which all consist of cell characters.
fn is_label(text: &[u8]) -> bool {
    let form: Vec<u8> =
        text.iter().take(11).map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect();
    let is_date = |date: &[u8]| {
        let has_form =
            |form: &[u8]| date.iter().map(|&byte| byte == b'0').eq(form.iter().map(|&byte| byte == b'0'));
        (has_form(b"0000-00-00") || has_form(b"00-00-0000"))
            && is_one_character(date.iter().copied().filter(|&byte| byte != b'0'))
    };
    match &form[..] {
        b"x" | b"X" | b"0." | b"00." | b"000." | b"0.0" | b"00.0" | b"0.00" | b"..." | b"- 0 -" | b"0x0"
        | b"0 x 0" => true,
        b"0 0" => text[0] == text[2] && text[0] != b'0',
        _ if form.len() < 8 && form.contains(&b'/') => true,
        _ => form.get(..10).is_some_and(is_date) && (text.len() == 10 || text.contains(&b':')),
    }
}

/// Whether `text` is a row or a puzzle of another size. If so, `cells` has it in that size.
fn is_of_other_size(text: &[u8], classes: Classes, shape: Shape, cells: &mut Cells) -> bool {
    let mut other = Cells::default();
    let larger = Shape::ALL.into_iter().filter(|other| other.size() > shape.size() + 1);
    let is_found = larger.filter(|shape| text.len() >= shape.size()).any(|shape| {
        other.split(text, classes, shape);
        let has_blanks = other.marks.iter().any(|mark| mark.is_written_blank() || *mark == Mark::EMPTY);
        other.bad == 0 && has_blanks && [shape.size(), shape.area()].contains(&other.count)
    });
    if is_found {
        *cells = other;
    }
    is_found
}

/// Whether a line with something other than cells has too few cells to be a damaged row.
fn is_prose(text: &[u8], shape: Shape, cells: &Cells) -> bool {
    let filled = cells.count - cells.bad - cells.empty;
    let cell_like = cells.count - cells.bad + cells.pencilled;
    let misfits = text
        .iter()
        .copied()
        .filter(|&byte| !Classes::of_byte(byte).intersects(Classes::SEPARATOR | Classes::DIGIT));
    let has_unknown_blanks = [shape.size(), shape.area()].contains(&cells.count)
        && misfits.clone().count() == cells.bad
        && is_one_character(misfits);
    let is_sparse = (cell_like * 3 < shape.size() * 2 || cell_like * 2 < cells.count) && !has_unknown_blanks;
    // Such as `E450023`, in which Simple Sudoku logs moves.
    let is_code = cells.spelling.contains(Spelling::COMPACT)
        && cells.marks[0] == Mark::BAD
        && !has_unknown_blanks
        && cells.count != shape.size()
        && !text.split(u8::is_ascii_whitespace).any(|word| word.len() == shape.size());
    let is_column_numbers =
        cells.bad * 2 > shape.area() && Mark::count_up(cells.marks[..shape.size()].iter().copied());
    let is_labelled_row = cells.words == 1 && cell_like == shape.size();
    let is_wordy = cells.words >= filled.max(1) && !is_labelled_row;
    filled + cells.pencilled == 0 || is_wordy || is_sparse || is_code || is_column_numbers
}
