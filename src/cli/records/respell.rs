//! Disguises a grid in the text that it was read from, which keeps its separators, quotes and blanks.

use ninefold::{Cell, Digit, Grid, Shape, Transform};
use std::ops::Range;

/// Appends `text` with `grid` in disguise, and says whether it found the cells of `grid` there.
pub fn disguise(text: &[u8], grid: &Grid, transform: &Transform, out: &mut Vec<u8>) -> bool {
    // Nearly every grid is 81 characters with one sign for its blanks, which needs no search.
    let (quote, plain) =
        (text.first().filter(|&&first| first == b'"'), text.strip_prefix(b"\"").unwrap_or(text));
    let blank = if plain.contains(&b'0') { b'0' } else { b'.' };
    let spell = |grid: &Grid| grid.values().map(|value| if value == 0 { blank } else { b'0' + value });
    if let Some(rest @ (b"" | b"\"")) = plain.strip_prefix(&spell(grid)) {
        out.extend(quote);
        out.extend_from_slice(&spell(&transform.apply(grid)));
        out.extend_from_slice(rest);
        return true;
    }
    let Some(cells) = find_cells(text, grid) else { return false };
    let mut end = 0;
    for (cell, place) in Cell::classic().zip(&cells) {
        out.extend_from_slice(&text[end..place.start]);
        end = place.end;
        let source = transform.source(cell);
        let spelling = &text[cells[Shape::CLASSIC.index(source)].clone()];
        match grid.get(source) {
            Some(digit) => {
                let (old, new) = (b'0' + digit.get(), b'0' + transform.digit(digit).get());
                out.extend(spelling.iter().map(|&byte| if byte == old { new } else { byte }));
            }
            None => out.extend_from_slice(spelling),
        }
    }
    out.extend_from_slice(&text[end..]);
    true
}

/// Appends `text`, with each run of 81 cells in disguise that is `puzzle` or has more digits. Such a
/// grid is a prompt or an answer, and would no longer fit. The puzzle's minlex form is left alone.
pub fn disguise_answers(text: &[u8], puzzle: &Grid, transform: &Transform, out: &mut Vec<u8>) {
    let mut end = 0;
    let is_grid = |run: &Range<usize>| run.len() == 81 || (run.len() == 82 && text[run.end - 1] == b'.');
    for run in stretches(text, |byte| !byte.is_ascii_digit() && byte != b'.').filter(is_grid) {
        let run = run.start..run.start + 81;
        let grid = String::from_utf8_lossy(&text[run.clone()]).parse::<Grid>();
        if let Some(answer) = grid.ok().filter(|grid| grid == puzzle || grid.clues() > puzzle.clues()) {
            out.extend_from_slice(&text[end..run.start]);
            end = if disguise(&text[run.clone()], &answer, transform, out) { run.end } else { run.start };
        }
    }
    out.extend_from_slice(&text[end..]);
}

/// Where each cell of `grid` is in `text`: as characters, as words, or as fields that may be empty.
fn find_cells(text: &[u8], grid: &Grid) -> Option<Vec<Range<usize>>> {
    let is_grid = |cells: &Vec<Range<usize>>| {
        let fits =
            |(place, &value): (&Range<usize>, &u8)| digit_of(&text[place.clone()]) == Digit::new(value);
        cells.len() == 81 && cells.iter().zip(grid.values()).all(fits)
    };
    let characters = |blank: u8| {
        let is_cell = |&at: &usize| matches!(text[at], b'1'..=b'9') || text[at] == blank;
        let with_sign = |at: usize| at - usize::from(text[..at].ends_with(b"+") && text[at] != blank)..at + 1;
        (0..text.len()).filter(is_cell).map(with_sign).collect()
    };
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b".-_*?+".contains(&byte);
    let words = || stretches(text, |byte| !is_word(byte)).filter(|word| !word.is_empty()).collect();
    let fields = || {
        let inner = |field: Range<usize>| {
            let start = field.clone().find(|&at| !b"[ \"".contains(&text[at])).unwrap_or(field.end);
            start..(start..field.end).find(|&at| !is_word(text[at])).unwrap_or(field.end)
        };
        stretches(text, |byte| b",;".contains(&byte)).map(inner).collect()
    };
    let compact = b".0_-*?xX".iter().map(|&blank| characters(blank));
    compact.chain(std::iter::once_with(words)).chain(std::iter::once_with(fields)).find(is_grid)
}

/// The places between the bytes that `is_end`.
pub fn stretches(text: &[u8], is_end: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split(move |&byte| is_end(byte)).map(move |stretch| {
        let place = start..start + stretch.len();
        start = place.end + 1;
        place
    })
}

/// The digit of a cell such as `5`, `+5` or `5.0`.
fn digit_of(cell: &[u8]) -> Option<Digit> {
    let digit = cell.iter().find(|byte| matches!(byte, b'1'..=b'9')).filter(|_| !cell.starts_with(b"-"))?;
    Digit::new(digit - b'0')
}
