//! The grammar of plain text: a line is a puzzle, a row, a separator or a title.

mod block;
mod cells;
mod chars;
mod hodoku;
mod layout;
mod margin;
mod row;

pub use cells::{Cells, characters};
pub use chars::Classes;

use super::Cause;
use super::error::excerpt;
use super::input::{Line, Place};
use super::mark::Mark;
use super::results::{Candidate, MOST_AT_ONCE, Results};
use super::value::{self, Resemblance};
use crate::grid::{Board, Shape};
use block::Block;
use row::{LineKind, Row, RowKind, Separator, classify, fewest_for_puzzle};

#[derive(Default)]
pub struct Text {
    /// Words that stand for a puzzle that is not there.
    placeholders: &'static [&'static str],
    block: Block,
    cells: Cells,
    /// The values of a list that has been opened with `[` and goes on over lines.
    list: Option<(Vec<u8>, Place)>,
    /// A number that is a title, unless more like it make a small grid.
    number: Option<Row>,
    /// What the last line with cells was.
    last: Last,
    /// Once a `[Puzzle]` section has been seen: how many lines of another section are still to come.
    section_lines: Option<usize>,
    /// How many well-formed rows there have been, which tells how well the size fits.
    pub rows: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Nothing,
    Puzzle,
    Row {
        count: usize,
        is_number: bool,
    },
    /// Titles that follow each other and each hide a row.
    HiddenRows {
        count: usize,
        first: Place,
    },
}

impl Text {
    pub fn new(placeholders: &'static [&'static str]) -> Self {
        Self { placeholders, ..Self::default() }
    }

    /// Whether it holds nothing that more lines could make a grid of.
    pub fn is_idle(&self) -> bool {
        self.block.is_empty() && self.list.is_none()
    }

    /// Reads a line whose `cells` are known, if it is a row of a 9×9 grid.
    #[inline]
    pub fn read_row(&mut self, line: Line<'_>, cells: [Mark; 9], results: &mut Results) {
        let is_between_rows = self.list.is_none() && self.number.is_none() && self.section_lines.is_none();
        let is_doubtful = cells == [Mark::EMPTY; 9] || Mark::count_up(cells.into_iter());
        if !is_between_rows || is_doubtful || results.shape() != Shape::CLASSIC {
            return self.read(line, results);
        }
        self.rows += 1;
        self.last = Last::Row {
            count: 9,
            is_number: line.text.len() == 9 && line.text.iter().all(u8::is_ascii_digit),
        };
        self.block.push(Row::of_nine(cells, line.place), results);
    }

    pub fn read(&mut self, line: Line<'_>, results: &mut Results) {
        let classes = Classes::of(line.text);
        if classes.contains(Classes::FOREIGN) {
            let text = &chars::made_plain(line.text);
            self.read_plain(Line { text, ..line }, Classes::of(text), results);
        } else {
            self.read_plain(line, classes, results);
        }
    }

    /// Ends the grid that is open, as a title does.
    pub fn finish(&mut self, results: &mut Results) {
        self.number = None;
        self.close_list(results);
        self.block.finish(results);
    }

    fn read_plain(&mut self, mut line: Line<'_>, mut classes: Classes, results: &mut Results) {
        let (shape, length) = (results.shape(), line.text.len());
        line.text = margin::without_margin(line.text, shape.size());
        if line.text.len() < length {
            classes = Classes::of(line.text);
        }
        let trimmed = line.text.trim_ascii();
        if margin::has_hashes_for_blanks(trimmed, classes, shape) {
            classes -= Classes::HASH;
        } else if trimmed.starts_with(b"#") || trimmed.starts_with(b"//") {
            return self.separate(Separator::COMMENT, results);
        }
        if self.skips_section(trimmed, classes, results) {
            return;
        }
        if value::is_rounded(trimmed) {
            return self.add_puzzle(Err(Cause::Rounded(excerpt(trimmed))), line.place, results);
        }
        if classes.contains(Classes::LETTER) && self.is_placeholder(trimmed) {
            return self.add_puzzle(
                Err(Cause::NotAGrid(excerpt(trimmed.split(|&byte| byte == b' ').next().unwrap_or(trimmed)))),
                line.place,
                results,
            );
        }
        if self.read_puzzles(line, classes, results) {
            return;
        }
        if let Some(comment) =
            classes.contains(Classes::HASH).then(|| memchr::memchr(b'#', line.text)).flatten()
        {
            line.text = &line.text[..comment];
            classes = Classes::of(line.text);
        }
        let is_read = (self.list.is_some() && self.extend_list(line.text, line.place, results))
            || (classes.contains(Classes::BRACKET) && self.read_lists(line.text, line.place, results));
        if !is_read {
            let kind = classify(line.text, classes, shape, &mut self.cells);
            self.add(kind, line, classes, results);
        }
    }

    /// Follows the sections of an `.sdk` file, in which those after `[Puzzle]` hold a game's state.
    fn skips_section(&mut self, text: &[u8], classes: Classes, results: &mut Results) -> bool {
        let is_heading = (classes - Classes::SPACE) == Classes::BRACKET | Classes::LETTER
            && matches!(text, [b'[', first, .., b']'] if !b"xXNn ".contains(first) || text.starts_with(b"[Note"));
        if is_heading {
            self.finish(results);
            let is_puzzle = text.eq_ignore_ascii_case(b"[puzzle]");
            self.section_lines =
                if is_puzzle { Some(0) } else { self.section_lines.map(|_| results.shape().size()) };
        } else if let Some(lines @ 1..) = &mut self.section_lines {
            let is_row = classes.intersects(Classes::DIGIT | Classes::DOT | Classes::COMMA);
            *lines = if value::has_long_run(text) { 0 } else { *lines - usize::from(is_row) };
            return true;
        }
        is_heading
    }

    fn is_placeholder(&self, text: &[u8]) -> bool {
        let mut rests = self.placeholders.iter().filter_map(|word| text.strip_prefix(word.as_bytes()));
        rests.any(|rest| rest.is_empty() || (rest[0] == b' ' && value::is_grid(rest.trim_ascii())))
    }

    /// Reads the compact puzzles and quoted ones among the fields of a line, and says whether it has any.
    fn read_puzzles(&mut self, line: Line<'_>, classes: Classes, results: &mut Results) -> bool {
        let shape = results.shape();
        // In a list, a few cells beside an id are what is left of a puzzle.
        let in_list = self.last == Last::Puzzle;
        let shortest = if in_list { shape.size() + 1 } else { fewest_for_puzzle(shape) };
        if line.text.len() < shortest
            || classes == Classes::DIGIT | Classes::SPACE && !value::has_run(line.text, shortest)
        {
            return false;
        }
        let (mut grids, mut answers, mut near_miss) = (Vec::new(), Vec::new(), None);
        for field in value::fields_of_line(line.text, shortest).take(MOST_AT_ONCE + 1) {
            let candidate = |board| Candidate { board, line: line.place.line };
            match value::read_run(field, &mut self.cells, &mut results.boards) {
                None => {}
                Some((Ok(board), _)) => {
                    grids.push(candidate(hodoku::with_deletions(board, field, line.text)))
                }
                Some((Err(cause), Resemblance::Answer)) => answers.push(Some(Err(cause))),
                // A stray character breaks one puzzle into two damaged stretches.
                Some((Err(_), Resemblance::Puzzle))
                    if grids.last().is_some_and(|last| last.board.is_err()) => {}
                Some((Err(cause), Resemblance::Puzzle)) => grids.push(candidate(Err(cause))),
                Some((Err(cause), _)) if field.len() >= fewest_for_puzzle(shape).max(shape.area() / 3) => {
                    near_miss = near_miss.or(Some(cause));
                }
                Some(_) => {}
            }
        }
        if grids.iter().all(Candidate::is_complete) {
            let damage = near_miss.or_else(|| answers.pop_if(|_| grids.is_empty())??.err());
            grids.extend(damage.map(|cause| Candidate { board: Err(cause), line: line.place.line }));
        }
        if grids.is_empty() {
            return false;
        }
        self.finish(results);
        results.pair(&mut grids, &mut answers, line.place);
        self.last = Last::Puzzle;
        true
    }

    /// Reads each innermost pair of brackets as a line of its own, if any of them holds a row or more.
    fn read_lists(&mut self, text: &[u8], place: Place, results: &mut Results) -> bool {
        let (mut open, mut has_cells, first) = (None, false, results.found.len());
        for (at, &byte) in text.iter().enumerate() {
            match (byte, open) {
                (b'[' | b'{' | b'(', _) => open = Some(at),
                (b']' | b'}' | b')', Some(start)) => {
                    let (text, place) =
                        (&text[start + 1..at], Place { start: place.start + start as u64, ..place });
                    let classes = Classes::of(text);
                    let kind = classify(text, classes, results.shape(), &mut self.cells);
                    has_cells |= match kind {
                        LineKind::Row(_) => {
                            self.cells.count >= 4
                                && (classes.intersects(Classes::SEPARATOR)
                                    || self.cells.count == results.shape().size())
                        }
                        kind => kind == LineKind::Puzzle,
                    };
                    if has_cells {
                        self.add(kind, Line { text, ending: 1, place }, classes | Classes::BRACKET, results);
                    }
                    open = None;
                }
                (b']', None) if has_cells || !Classes::of(&text[..at.min(256)]).contains(Classes::DIGIT) => {
                    self.block.finish(results)
                }
                _ => {}
            }
        }
        results.pair_since(first, place);
        if let Some(start) = open.filter(|&start| text[start] == b'[') {
            self.list = Some((Vec::new(), place));
            return self.extend_list(&text[start + 1..], place, results) || has_cells;
        }
        has_cells
    }

    /// Adds a line to the open list if it has only values, and closes the list otherwise. A list that
    /// starts with a whole row is read line by line.
    fn extend_list(&mut self, text: &[u8], place: Place, results: &mut Results) -> bool {
        let (values, rest) = text.split_at(memchr::memchr(b']', text).unwrap_or(text.len()));
        let (classes, shape) = (Classes::of(values), results.shape());
        self.cells.split(values.trim_ascii().strip_suffix(b",").unwrap_or(values), classes, shape);
        let Some((list, start)) = self.list.as_mut().filter(|(list, _)| {
            let is_row = list.is_empty() && self.cells.count == shape.size();
            !is_row
                && !classes.contains(Classes::BRACKET)
                && self.cells.words == 0
                && list.len() < 64 * shape.area()
        }) else {
            self.close_list(results);
            return false;
        };
        if !values.trim_ascii().is_empty() {
            *start = Place { end: place.end, ..if list.is_empty() { place } else { *start } };
            list.extend(values.trim_ascii().iter().chain(b" "));
        }
        if let [_, rest @ ..] = rest {
            self.close_list(results);
            self.read_lists(rest, place, results);
        }
        true
    }

    fn close_list(&mut self, results: &mut Results) {
        if let Some((text, place)) = self.list.take().filter(|(text, _)| !text.is_empty()) {
            let classes = Classes::of(&text) | Classes::BRACKET;
            let kind = classify(&text, classes, results.shape(), &mut self.cells);
            self.add(kind, Line { text: &text, ending: 1, place }, classes, results);
        }
    }

    /// Takes the line that has just been classified.
    #[inline]
    fn add(&mut self, kind: LineKind, line: Line<'_>, classes: Classes, results: &mut Results) {
        let shape = results.shape();
        let is_dotted =
            classes - Classes::SPACE == Classes::DOT && self.cells.count != shape.size() && line.ending > 0;
        let follows_rows = matches!(self.last, Last::Row { .. });
        match kind {
            LineKind::Empty => self.separate(Separator::EMPTY_LINE, results),
            LineKind::Rule => self.separate(Separator::RULE, results),
            LineKind::Title => self.add_title(line, results),
            _ if is_dotted
                && self.last != Last::Puzzle
                && self.cells.count * 3 < shape.area() * 2
                && (follows_rows || self.cells.count > shape.size() + 1) =>
            {
                self.separate(Separator::RULE, results)
            }
            LineKind::Puzzle => {
                let board = self.cells.board(&mut results.boards);
                self.add_puzzle(board, line.place, results);
            }
            LineKind::Row(kind) => self.add_row(kind, line, classes, results),
        }
    }

    /// Ends the open grid. As many titles as a grid has rows are damage, if each hides a row.
    fn add_title(&mut self, line: Line<'_>, results: &mut Results) {
        self.finish(results);
        let size = results.shape().size();
        self.last = match (self.last, margin::hides_row(line.text, size)) {
            (Last::HiddenRows { count, first }, true) if count + 1 == size => {
                results.push(Err(Cause::TextInRows.at(first.line)), Place { end: line.place.end, ..first });
                Last::Nothing
            }
            (Last::HiddenRows { count, first }, true) => Last::HiddenRows { count: count + 1, first },
            (_, true) => Last::HiddenRows { count: 1, first: line.place },
            (Last::HiddenRows { .. }, false) => Last::Nothing,
            (last, false) => last,
        };
    }

    #[inline]
    fn add_row(&mut self, mut kind: RowKind, line: Line<'_>, classes: Classes, results: &mut Results) {
        let (size, count) = (results.shape().size(), self.cells.count);
        let is_cut_off = line.ending == 0 && count < size;
        if is_cut_off && kind == RowKind::Cells && !self.block.is_inside_grid(results.shape()) {
            kind = RowKind::Scrap;
        }
        let row = Row::new(kind, line.text, classes, &self.cells, line.place);
        let is_compact = line.text.trim_ascii().len() == count && !classes.contains(Classes::COMMA);
        let is_number = classes - Classes::SPACE == Classes::DIGIT && !line.text.trim_ascii().contains(&b' ');
        if let Some(number) = self.number.take() {
            if number.count == count && count >= 4 && count != size {
                self.last = Last::Row { count, is_number };
                self.block.push(number, results);
            } else {
                self.finish(results);
            }
        }
        if is_number && count != size && self.is_title(line.text.trim_ascii(), is_cut_off, results) {
            self.number = Some(row);
        } else if self.last == Last::Puzzle
            && (kind == RowKind::Scrap || is_compact)
            && (count == 16 || Shape::of_size(count).is_err())
        {
            let board = self.cells.board(&mut results.boards);
            self.add_puzzle(board, line.place, results);
        } else {
            self.rows +=
                usize::from(row.fault.is_none() && (count == size || row.problem(size, false).is_none()));
            self.last = Last::Row { count, is_number };
            self.block.push(row, results);
        }
    }

    /// Whether a line of digits is a count or a title, rather than what is left of a puzzle or a row.
    fn is_title(&self, digits: &[u8], is_cut_off: bool, results: &Results) -> bool {
        let (length, size) = (digits.len(), results.shape().size());
        let is_most_of_row = length * 3 >= size * 2;
        match self.last {
            _ if length > 14 || (length > 4 && digits[0] == b'0') => false,
            Last::Nothing | Last::HiddenRows { .. } => true,
            Last::Puzzle => length < 9 && !(is_cut_off && is_most_of_row),
            Last::Row { is_number, .. } if is_cut_off => !is_number && !is_most_of_row,
            Last::Row { count, .. } if count == length && count != size => false,
            Last::Row { .. } => !(is_most_of_row && self.block.is_inside_grid(results.shape())),
        }
    }

    fn separate(&mut self, separator: Separator, results: &mut Results) {
        if self.number.is_some() {
            self.finish(results);
        }
        self.block.separate(separator, results);
    }

    fn add_puzzle(&mut self, board: Result<Board, Cause>, place: Place, results: &mut Results) {
        self.finish(results);
        results.push(board.map_err(|cause| cause.at(place.line)), place);
        self.last = Last::Puzzle;
    }
}
