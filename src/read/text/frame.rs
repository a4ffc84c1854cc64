//! Cuts a block of rows into grids. Counting decides, and a piece that does not come out even is one error.

use super::mark::{Kind, Mark};
use crate::grid::Shape;
use std::borrow::Cow;
use std::ops::Range;

/// More cells than this are no row, even with a label and margins.
pub const LONGEST_ROW: usize = 30;

/// What stands above a row, weakest first. Each further empty line adds one.
pub type Apart = u8;
pub const RULE: Apart = 1;
pub const GAP: Apart = 2;
pub const TITLE: Apart = 9;

#[derive(Clone)]
pub struct Row {
    pub line: u64,
    pub column: usize,
    /// Where the block has its text and its cells.
    pub start: usize,
    pub marks: Range<usize>,
    pub apart: Apart,
    /// Whether it is a short number or a date, which is a title unless it fits.
    pub is_number: bool,
    /// Whether it has only blanks, and whether it has one that rules are drawn with.
    pub is_empty: bool,
    pub has_dash: bool,
}

/// Whether `marks` count up from 0, 1 or A.
pub fn count_up(marks: &[Mark]) -> bool {
    matches!(marks, [first, _, ..] if first.value < 2 || first.value == 10)
        && marks.windows(2).all(|two| two[1].value == two[0].value + 1)
}

/// The commonest length of the rows that have digits, and of two such the `expected` one.
fn width_of(rows: &[Row], expected: usize) -> usize {
    let mut weights = [0_u64; LONGEST_ROW + 1];
    weights[expected] = 1;
    for row in rows {
        weights[row.marks.len()] += if row.is_empty || row.is_number { 2 } else { 1 << 32 };
    }
    (0..weights.len()).max_by_key(|&width| weights[width]).unwrap_or(0)
}

/// Drops the rules, titles and margins among `rows`, and returns the width of those that are left.
/// `asked` is the size that they must have, if one is.
pub fn tidy(rows: &mut Vec<Row>, marks: &[Mark], expected: usize, asked: Option<usize>) -> usize {
    let (mut width, mut apart, is_low) = (width_of(rows, expected), 0, rows.len() < 12);
    let may_have_margin = |width: usize| Shape::of_size(width).is_err() || (width > 9 && is_low);
    let is_too_wide = |width: usize| asked.map_or(width > 4 && may_have_margin(width), |size| width > size);
    while is_too_wide(width) && drop_margin(rows, marks, width) {
        width -= 1;
    }
    let has_digits = rows.iter().any(|row| !row.is_empty);
    let is_blank_grid = !has_digits && rows.len() == width;
    let has_dashes = is_blank_grid || rows.iter().any(|row| row.has_dash && !row.is_empty);
    let can_be_grid = Shape::of_size(width).is_ok() && rows.len() > 2;
    rows.retain_mut(|row| {
        // In a row that writes its blanks, a separator at the end is not one more.
        if let (..=9, [others @ .., Mark { kind: Kind::Empty, .. }]) = (width, &marks[row.marks.clone()]) {
            row.marks.end -= usize::from(others.iter().any(|own| own.is_blank() && own.kind != Kind::Empty));
        }
        let fits = row.marks.len() == width;
        let is_drawn = if row.has_dash { !fits || !has_dashes } else { row.marks.len() < 4 };
        let is_filler = row.is_empty && marks[row.marks.start].kind == Kind::Empty;
        let is_rule = (row.is_empty && is_drawn) || (is_filler && !has_digits && !can_be_grid);
        row.is_empty &= fits || is_filler;
        let is_kept = !is_rule && (!row.is_number || (fits && can_be_grid));
        row.apart = row.apart.max(apart);
        apart = if is_kept { 0 } else { row.apart.max(if is_rule { RULE } else { TITLE }) };
        is_kept
    });
    width
}

/// Drops an empty column or one of labels, as a spreadsheet or a program puts them beside a grid.
fn drop_margin(rows: &mut [Row], marks: &[Mark], width: usize) -> bool {
    let full = || rows.iter().filter(|row| !row.is_number && row.marks.len() == width);
    let mut labels: Vec<Mark> = full().map(|row| marks[row.marks.start]).collect();
    labels.retain(|mark| mark.kind != Kind::Empty);
    let ends_empty = |row: &Row| marks[row.marks.clone()].last().is_some_and(|mark| mark.kind == Kind::Empty);
    if full().all(ends_empty) {
        rows.iter_mut().filter(|row| ends_empty(row)).for_each(|row| row.marks.end -= 1);
        return true;
    }
    let has_labels = labels.len() > 3 && count_up(&labels[..4]);
    let has_margin = has_labels || labels.is_empty();
    for row in rows.iter_mut().filter(|row| has_margin && row.marks.len() > 1 && !row.is_number) {
        // A row that counts up and has no label is the header, which is taken for a title.
        let own = &marks[row.marks.clone()];
        let rest = &own[usize::from(own[0].kind == Kind::Empty)..];
        row.is_number = has_labels && rest.len() < width && count_up(rest);
        row.marks.start += if row.is_number { own.len() } else { 1 };
    }
    has_margin
}

/// Cuts `rows` at the strongest separator that sets whole grids of this `shape` apart, or else their
/// bands. The pieces go to `out` without their spacers.
pub fn cut<'a>(rows: &'a [Row], marks: &[Mark], shape: Shape, out: &mut Vec<Cow<'a, [Row]>>) {
    let (size, bands, height) = (shape.size(), shape.box_width(), shape.box_height());
    let inner = without_spacers(rows, marks, shape);
    let seams = if rows.len() <= size + usize::from(inner.is_some()) { &[] } else { &rows[1..] };
    let weaker = |than: Apart| seams.iter().map(|row| row.apart).filter(|&own| own < than).max();
    for strength in std::iter::successors(weaker(Apart::MAX), |&last| weaker(last)).filter(|&own| own > 0) {
        let pieces: Vec<&[Row]> = rows.chunk_by(|_, below| below.apart < strength).collect();
        let count = |is_so: &dyn Fn(&[Row]) -> bool| pieces.iter().filter(|piece| is_so(piece)).count();
        let whole = count(&|own| own.len() % size == 0 || without_spacers(own, marks, shape).is_some());
        let (even, tall) = (count(&|own| own.len() == height), count(&|own| own.len() > height + 1));
        if 2 * whole >= pieces.len() {
            return pieces.into_iter().for_each(|piece| cut(piece, marks, shape, out));
        } else if 2 * even >= pieces.len() && tall == 0 && pieces.len().is_multiple_of(bands) {
            let grids = pieces.chunks(bands).map(<[_]>::concat);
            return out.extend(grids.map(|own| without_spacers(&own, marks, shape).unwrap_or(own).into()));
        }
    }
    out.push(inner.map_or(rows.into(), Cow::from));
}

/// `rows` without the headers and empty rows that stand at the same places in every grid, or around one.
fn without_spacers(rows: &[Row], marks: &[Mark], shape: Shape) -> Option<Vec<Row>> {
    let (size, band) = (shape.size(), shape.box_height());
    let is_header = |row: &Row| count_up(&marks[row.marks.clone()]);
    let is_ruled_off = || rows[0].is_empty && rows[1].apart == RULE && rows[2].apart == 0;
    let has_header = rows.len() > size && (is_header(&rows[0]) || is_ruled_off());
    let is_unclear = rows.len() == size + 1 && rows[0].is_empty && rows[size].is_empty && !has_header;
    if rows.len() <= size || is_unclear {
        return None;
    }
    // How many rows stand above the first grid, between two bands and between two grids.
    for (above, inside, between) in [(usize::from(has_header), 0, 1), (0, 0, 1), (0, 1, 0), (0, 1, 1)] {
        let length = size + inside * (size / band - 1);
        let body = rows[above..].iter().zip((0..length + between).cycle());
        let is_spacer = |at: usize| at == length || (inside == 1 && at % (band + 1) == band);
        let mut spacers = body.clone().filter(|&(_, at)| is_spacer(at));
        let is_even = [0, length].contains(&((rows.len() - above) % (length + between)));
        if is_even && spacers.all(|(row, _)| row.is_empty || (has_header && is_header(row))) {
            return Some(body.filter(|&(_, at)| !is_spacer(at)).map(|(row, _)| row.clone()).collect());
        }
    }
    let first = rows.iter().position(|row| !row.is_empty)?;
    let end = rows.iter().rposition(|row| !row.is_empty)? + 1;
    // Below a title, the empty rows of a grid whose last row has digits are those that it lacks.
    let first = if end == rows.len() && end < 2 * size { first.min(end - size) } else { first };
    ((end - first).is_multiple_of(size) && !rows.len().is_multiple_of(size)).then(|| rows[first..end].into())
}
