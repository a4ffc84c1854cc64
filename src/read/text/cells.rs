//! Splits a line into cells, by the first of its separators that applies. Nothing here knows the size.

use super::chars::{Classes, spans};
use super::mark::{Kind, Mark};
use crate::grid::Shape;
use std::ops::Range;

/// No puzzle needs a longer line.
pub const LONGEST_LINE: usize = 32 << 10;

/// Appends the cells of `line`, which is ASCII and has these `classes`.
pub fn split(line: &[u8], classes: Classes, marks: &mut Vec<Mark>) {
    let parts = |separator: u8| spans(line, move |byte| byte == separator);
    let separated = |&own: &u8| line.contains(&own) && one_cell_each(line, parts(own), marks);
    if !classes.intersects(Classes::BETWEEN_CELLS) {
        return compact(line, 0..line.len(), marks);
    } else if (classes.contains(Classes::SEPARATOR) && b",;\t".iter().any(separated))
        || (classes.contains(Classes::BAR) && (in_boxes(line, marks) || between_bars(line, marks)))
    {
        return;
    }
    let words = || spans(line, |byte| Classes::BETWEEN_CELLS.has(byte)).filter(|word| !word.is_empty());
    let first = marks.len();
    words().for_each(|word| marks.push(Mark::new(&line[word.clone()], word)));
    // The cells of each box, or of each row, may be written together.
    let cells = &marks[first..];
    let are_alike = || cells.iter().all(|cell| cell.place().len() == cells[0].place().len());
    let is_grouped = || are_alike() && cells.iter().any(|cell| cell.kind == Kind::Bad);
    if cells.len() <= 3 || ((cells.len() <= 5 || cells.len() == cells[0].place().len()) && is_grouped()) {
        marks.truncate(first);
        words().for_each(|word| compact(line, word, marks));
    }
}

/// A cell for each character, or for a plus and its digit. With nine to a cell, they are pencil marks.
fn compact(line: &[u8], word: Range<usize>, marks: &mut Vec<Mark>) {
    let width = if word.len() == 729 { 9 } else { 1 };
    let mark = |at: usize, length: usize| Mark::new(&line[at..at + length], at..at + length);
    if width == 1 && line[word.clone()].iter().fold(true, |all, &byte| all & (byte != b'+')) {
        return marks.extend(word.map(|at| mark(at, 1)));
    }
    let starts = word.clone().step_by(width).filter(|&at| at == word.start || line[at - 1] != b'+');
    marks.extend(starts.map(|at| mark(at, (width + usize::from(line[at] == b'+')).min(word.end - at))));
}

/// `text` without the white space, quotes, brackets and bars at its ends.
pub fn trimmed(text: &[u8]) -> &[u8] {
    let end = text.iter().rposition(|&byte| !Classes::BETWEEN_CELLS.has(byte)).map_or(0, |last| last + 1);
    &text[text[..end].iter().take_while(|&&byte| Classes::BETWEEN_CELLS.has(byte)).count()..end]
}

/// Appends a cell for each of `places`, if there are at least four and none is several cells.
fn one_cell_each(line: &[u8], places: impl Iterator<Item = Range<usize>>, marks: &mut Vec<Mark>) -> bool {
    let first = marks.len();
    marks.extend(places.map(|place| Mark::new(trimmed(&line[place.clone()]), place)));
    let is_several = |text: &[u8]| text.len() >= 9 || Classes::of(text).intersects(Classes::BETWEEN_CELLS);
    let mut bad = marks[first..].iter().filter(|mark| mark.kind == Kind::Bad);
    let applies = marks.len() - first >= 4 && !bad.any(|mark| is_several(trimmed(&line[mark.place()])));
    marks.truncate(if applies { marks.len() } else { first });
    applies
}

/// Bars around each cell, as in `│ 5 │ 3 │   │`.
fn between_bars(line: &[u8], marks: &mut Vec<Mark>) -> bool {
    let mut parts: Vec<Range<usize>> = spans(line, |byte| Classes::BAR.has(byte)).collect();
    let word = |part: &Range<usize>| trimmed(&line[part.clone()]);
    // Where a blank is written at all, a double bar is one bar.
    if line.iter().any(|&byte| byte == b'0' || (Classes::SPACE | Classes::SIGN).has(byte)) {
        if word(&parts[0]).is_empty() && word(&parts[parts.len() - 1]).is_empty() {
            parts = parts[1..parts.len() - 1].into();
        }
        parts.retain(|part| !part.is_empty());
    }
    (parts.len() > 5 || parts.iter().all(|part| part.len() <= 5 && word(part).len() <= 1))
        && one_cell_each(line, parts.into_iter(), marks)
}

/// Bars around each box or between them, as in `| 5 3   |   7   |`, where only its place shows a blank.
/// A cell is a space and one or two characters.
fn in_boxes(line: &[u8], marks: &mut Vec<Mark>) -> bool {
    let has_blanks = line.windows(2).any(|two| two == b"  ");
    let bars: Vec<usize> = (0..line.len()).filter(|&at| has_blanks && Classes::BAR.has(line[at])).collect();
    let [first, second, ..] = bars[..] else { return false };
    let (width, is_framed) = (second - first, bars.len() > 2 && trimmed(&line[..first]).is_empty());
    let (start, boxes) = if is_framed { (second, bars.len() - 1) } else { (first, bars.len() + 1) };
    let is_regular = bars.windows(2).all(|two| two[1] - two[0] == width);
    let clip = |at: usize| at.saturating_sub(width).min(line.len());
    let written = |text: &[u8]| text.iter().filter(|&&byte| !Classes::BETWEEN_CELLS.has(byte)).count();
    [2, 3].into_iter().filter(|step| is_regular && width % step == 2 % step).any(|step| {
        let per_box = width.saturating_sub(2) / step;
        let starts = (0..boxes * per_box).map(|at| start + at / per_box * width + 2 + at % per_box * step);
        let cells = starts.map(|at| clip(at)..clip(at + step - 1));
        let has_all = cells.clone().map(|cell| written(&line[cell])).sum::<usize>() == written(line);
        let is_shape = per_box >= boxes && Shape::of_box(boxes, per_box).is_ok();
        is_shape && has_all && one_cell_each(line, cells, marks)
    })
}
