//! Tells what each line is: a puzzle, a row, something between rows, or a title.
//!
//! Titles need no evidence. If a damaged row is taken for one, its grid comes out short and is reported.

use super::block::Block;
use super::cells::{self, LONGEST_LINE};
use super::chars::{Classes, Line, has_words, is_rule};
use super::frame::{Apart, GAP, LONGEST_ROW, RULE, count_up};
use super::mark::Kind;
use super::runs::{self, runs};

#[derive(Clone, Copy, PartialEq)]
pub enum LineKind {
    Apart(Apart),
    Title,
    Row,
    /// Its cells are a whole puzzle, or too many for a row.
    Cells,
    /// Some of its words are puzzles.
    Runs,
}

/// Reads `line`, which is ASCII and has these `classes`, into `block`.
pub fn read(block: &mut Block, mut line: Line<'_>, mut classes: Classes) -> LineKind {
    if classes.intersects(Classes::BESIDE_CELLS) || line.text.get(1..3) == Some(b". ") {
        line = line.part(label_length(line.text)..line.text.len());
        classes = Classes::of(line.text);
    }
    let (first, kind) = (block.marks.len(), split(block, line.text, classes));
    // Nine cells below a row are one too, which saves the look at them.
    let is_surely_a_row = first > 0 && block.marks.len() == first + 9;
    block.marks.truncate(if matches!(kind, LineKind::Row | LineKind::Cells) { usize::MAX } else { first });
    match kind {
        LineKind::Apart(apart) => block.set_apart(apart),
        LineKind::Title => block.end(),
        LineKind::Row => block.add(line, first, !is_surely_a_row && is_number(line.text)),
        LineKind::Cells => block.add_puzzle(line),
        LineKind::Runs => runs::read(block, line),
    }
    kind
}

/// Appends the cells of a line to the marks of `block`, and says what the line is.
fn split(block: &mut Block, text: &[u8], classes: Classes) -> LineKind {
    let (first, has_values) = (block.marks.len(), classes.intersects(Classes::DIGIT | Classes::LETTER));
    if Classes::SPACE.contains(classes) {
        return LineKind::Apart(GAP);
    } else if !has_values && is_rule(text) {
        return LineKind::Apart(RULE);
    }
    let is_prose = classes.contains(Classes::LETTER) && has_words(text);
    if !is_prose {
        cells::split(&text[..text.len().min(LONGEST_LINE)], classes, &mut block.marks);
    }
    let (marks, size) = (&block.marks[first..], block.expected());
    let (count, has_bad) = (marks.len(), marks.iter().any(|mark| mark.kind == Kind::Bad));
    let is_spread = count == 81 && !has_bad && text.len() > 160;
    let is_name = || count < 9 && marks.iter().any(|mark| mark.kind == Kind::Letter);
    let is_header = || count_up(marks) && (count > LONGEST_ROW || marks[0].kind == Kind::Letter);
    let may_have_runs = (has_bad || count > 16 || classes.contains(Classes::LETTER)) && !is_spread;
    let is_drawn = has_bad || count == 0 || (count > LONGEST_ROW && !text.contains(&b'.'));
    // Between one-line puzzles, a cut one is answered at once.
    let is_puzzle = size <= 9 && (count == size * size || (count > 18 && count == text.len() && count != 25));
    match count {
        _ if (may_have_runs || count == 0) && runs(text).next().is_some() => LineKind::Runs,
        0 if is_prose => LineKind::Title,
        _ if !has_values && is_drawn => LineKind::Apart(RULE),
        _ if marks.iter().all(|mark| mark.kind == Kind::Bad) || is_header() || is_name() => LineKind::Title,
        _ if is_puzzle && block.rows.is_empty() => LineKind::Cells,
        ..=LONGEST_ROW if text.len() <= LONGEST_LINE => LineKind::Row,
        _ => LineKind::Cells,
    }
}

/// The length of the `>` of quoted mail and of a label such as `Row 1:`, `1.` or `r1`.
fn label_length(text: &[u8]) -> usize {
    let indent = text.iter().take_while(|byte| b"> ".contains(byte)).count();
    let mut words = text[indent..].splitn(3, |&byte| byte == b' ');
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let length = match first {
        _ if first.eq_ignore_ascii_case(b"row") && second.len() <= 3 => first.len() + 1 + second.len(),
        [b'r' | b'R', b'1'..=b'9' | b'A'..=b'I', ..] if first.len() <= 3 => first.len(),
        [b'1'..=b'9', b':' | b')'] => first.len(),
        [b'1'..=b'9', b'.'] if second.len() != 2 && text.len() > 10 => first.len(),
        _ => 0,
    };
    let length = if text.len() > indent + length + 4 { length } else { 0 };
    if length > 0 || text[..indent].contains(&b'>') { indent + length } else { 0 }
}

/// Whether a line is a short number or a size, or starts with a date.
fn is_number(line: &[u8]) -> bool {
    let text = line.trim_ascii();
    let mut lengths = text.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len);
    let mut joints = text.iter().filter(|byte| !byte.is_ascii_digit());
    match (text, [(); 3].map(|()| lengths.next().unwrap_or(0))) {
        (_, [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4]) => joints.take(2).all(|byte| b"-/.".contains(byte)),
        ([b'0'..=b'9', ..], _) => text.len() <= 6 && joints.nth(1).is_none() && !line.contains(&b'\t'),
        _ => text.len() <= 6 && matches!(text, [b'(' | b'[', .., b')' | b']']),
    }
}
