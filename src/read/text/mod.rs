//! Reads text a line at a time, whether that is a whole file's or one field's.

mod block;
mod cells;
mod chars;
mod frame;
mod lines;
mod lists;
mod mark;
mod runs;
mod variants;

pub use block::Found;
pub use chars::{Line, has_words, is_comment, is_rule};
pub use mark::is_missing_word;
pub use runs::{is_rounded, plain_line};

use super::input::MOST_ITEMS;
use super::types::{Cause, Entry, Puzzle, ReadOptions, excerpt, invalid};
use super::variant::{Typed, fpuzzles};
use crate::grid::{Grid, Shape};
use block::Block;
use chars::{Classes, to_ascii, without_comment};
use mark::{Kind, Mark};

/// The sections of an `.sdk` file that come after its `[Puzzle]`, and hold a player's work.
const PASSED_SECTIONS: [&[u8]; 4] = [b"[State]", b"[PencilMarks]", b"[Colours]", b"[PencilMarkColours]"];

#[derive(Default)]
pub struct Text {
    variants: variants::Variants,
    lists: lists::Lists,
    pub block: Block,
    has_puzzle_section: bool,
    is_passing: bool,
}

impl Text {
    pub fn new(options: &ReadOptions) -> Self {
        let mut text = Self::default();
        text.block.options = options.clone();
        text
    }

    /// Whether a line of 81 plain cells would now be a classic puzzle, and nothing more.
    pub fn is_between_puzzles(&self) -> bool {
        let is_idle = self.variants.open.is_none() && self.lists.held.is_empty() && !self.is_passing;
        is_idle && self.block.rows.is_empty() && self.block.options.shape.is_none_or(|own| own.size() == 9)
    }

    pub fn take(&mut self, line: Line<'_>) {
        let classes = Classes::of(line.text);
        let is_only_cells = !classes.intersects(Classes::BESIDE_CELLS);
        if is_only_cells && self.variants.open.is_none() && self.lists.held.is_empty() && !self.is_passing {
            lines::read(&mut self.block, line, classes);
        } else if self.is_passed_over(line.text.trim_ascii()) {
            self.block.set_apart(frame::RULE);
        } else {
            self.take_any(Line { text: without_comment(line.text), ..line });
        }
    }

    fn is_passed_over(&mut self, text: &[u8]) -> bool {
        self.has_puzzle_section |= text == b"[Puzzle]";
        if text.starts_with(b"[") {
            self.is_passing = self.has_puzzle_section && PASSED_SECTIONS.contains(&text);
        }
        // A map may have `#` as a symbol.
        let is_in_map = self.variants.open.as_ref().is_some_and(Typed::is_in_map);
        self.is_passing || (is_comment(text) && (!is_in_map || has_words(text)))
    }

    fn take_any(&mut self, line: Line<'_>) {
        let (first, block) = (self.block.found.len(), &mut self.block);
        if self.variants.take(line, block) {
            return;
        }
        let line = Line { text: &to_ascii(line.text), ..line };
        let mut words = line.text.trim_ascii().split(u8::is_ascii_whitespace);
        let (first_word, classes) = (words.next().unwrap_or_default(), Classes::of(line.text));
        let is_placeholder = block.options.placeholders.iter().any(|own| own.as_bytes() == first_word);
        if is_placeholder && words.all(|grid| grid.len() >= 16 && !has_words(grid)) {
            let cause = invalid(format!("{:?} stands in place of a grid", excerpt(first_word)));
            return block.add_line(Err(cause.at(line.number)), line.number);
        }
        let has_list = classes.contains(Classes::WRAPPER) && runs::runs(line.text).next().is_none();
        let is_list = has_list || !self.lists.held.is_empty();
        let kind = if is_list { self.lists.read(block, line) } else { lines::read(block, line, classes) };
        self.variants.follow(kind, first, block);
    }

    pub fn finish(&mut self) {
        let first = self.block.found.len();
        self.lists.finish(&mut self.block);
        self.variants.finish(first, &mut self.block);
        (self.has_puzzle_section, self.is_passing) = (false, false);
    }

    /// The grids in the whole `text` of a field, all of which counts as being on `line`.
    pub fn read_field(&mut self, text: &[u8], line: u64) -> Vec<Entry> {
        if let Some(grid) = Grid::of_plain_text(text).filter(|_| self.is_between_puzzles()) {
            return vec![Ok(Puzzle::new(line, grid.into()))];
        } else if fpuzzles::is_puzzle(text) {
            return vec![fpuzzles::read(text, line, self.block.options.shape)];
        }
        let entries = self.read_whole(text).into_iter().map(|found| found.entry);
        entries.map(|entry| Ok(Puzzle { line, ..entry.map_err(|error| error.cause.at(line))? })).collect()
    }

    /// The grids in the whole `text`, with their lines.
    pub fn read_whole(&mut self, text: &[u8]) -> Vec<Found> {
        let ending = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        let is_one_list = text.starts_with(b"[") && text.ends_with(b"]") && !has_words(text);
        for (text, number) in text.split(|&byte| byte == ending && !is_one_list).zip(1..) {
            self.take(Line { text, number, column: 0 });
            self.block.found.truncate(MOST_ITEMS);
        }
        self.finish();
        std::mem::take(&mut self.block.found)
    }
}

pub fn grids_in(text: &[u8]) -> Vec<Entry> {
    Text::default().read_field(text, 1)
}

/// The cells of `line` as a row of a grid of this `shape`, or what is wrong with it. A blank is `.`, or
/// `0` where that may be a symbol. A title, a rule, an empty line or a whole puzzle is no row.
pub fn row_of(line: &str, shape: Shape) -> Option<Result<Vec<String>, Cause>> {
    let (mut reader, size) = (Text::new(&ReadOptions::default().with_shape(shape)), shape.size());
    reader.take(Line { text: line.as_bytes(), number: 1, column: 0 });
    let (row, text) = (reader.block.rows.pop()?, to_ascii(line.as_bytes()));
    let mut marks = reader.block.marks;
    marks.pop_if(|last| last.kind == Kind::Empty && row.marks.len() == size + 1);
    let written = |mark: &Mark| excerpt(cells::trimmed(&text[row.column..][mark.place()]));
    let symbol = |mark: &Mark| match mark.kind {
        kind if kind < Kind::Digit || (mark.value == 0 && size <= 9) => ".".into(),
        Kind::Letter => written(mark).to_uppercase(),
        _ => mark.value.to_string(),
    };
    Some(match marks.iter().position(|mark| !mark.is_value(size)) {
        _ if marks.len() != size && row.is_empty && row.has_dash => return None,
        _ if marks.len() != size => Err(Cause::RowLength { found: marks.len(), expected: size }),
        Some(index) => Err(Cause::BadCell { cell: index + 1, text: written(&marks[index]), size }),
        None => Ok(marks.iter().map(symbol).collect()),
    })
}
