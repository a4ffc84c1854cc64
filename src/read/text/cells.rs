//! Splits one piece of text into cells, whatever separates them.

use super::chars::Classes;
use crate::grid::{Board, Shape};
use crate::read::Cause;
use crate::read::error::excerpt;
use crate::read::mark::{Boards, Mark, Spelling};

/// The cells of a row or of a one-line puzzle, and what stood among them that is no cell.
#[derive(Default)]
pub struct Cells {
    /// The first cells; `count` goes on past what any grid needs.
    pub marks: Vec<Mark>,
    pub count: usize,
    pub empty: usize,
    pub bad: usize,
    /// Of the bad ones: those that list candidates, and those that are words.
    pub pencilled: usize,
    pub words: usize,
    pub spelling: Spelling,
    /// The first thing that is wrong, whatever the count. Pencil marks come last, since they are
    /// wrong only if the grid has no others.
    pub fault: Option<Cause>,
}

/// The stretches between separators. A short quoted string is one token, even if it is empty.
fn tokens(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let ends_token = |byte: &u8| Classes::of_byte(*byte).intersects(Classes::SEPARATOR | Classes::QUOTE);
    let mut in_long_quote = false;
    std::iter::from_fn(move || {
        loop {
            let (first, rest) = text.split_first()?;
            if !ends_token(first) {
                return text.split_off(..text.iter().position(ends_token).unwrap_or(text.len()));
            }
            text = rest;
            if Classes::of_byte(*first) == Classes::QUOTE {
                match rest.iter().take(4).position(|byte| byte == first) {
                    Some(length) if !in_long_quote => {
                        text = &rest[length + 1..];
                        return Some(rest[..length].trim_ascii());
                    }
                    _ => in_long_quote = !in_long_quote,
                }
            }
        }
    })
}

fn fields(text: &[u8], separator: Classes) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(move |&byte| Classes::of_byte(byte) == separator)
}

/// The cells of compact text: each a character, or a digit with the `+` of a player's entry.
fn compact_cells(token: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    token.chunk_by(|&sign, next| sign == b'+' && matches!(next, b'1'..=b'9'))
}

/// The characters of compact text, less the `+` of entries.
pub fn characters(token: &[u8]) -> impl Iterator<Item = u8> + Clone {
    compact_cells(token).map(|cell| cell[cell.len() - 1])
}

/// Whether its digits ascend, as candidates do and the rows of a grid do not.
fn is_ascending(token: &[u8]) -> bool {
    token.iter().filter(|byte| matches!(byte, b'1'..=b'9')).is_sorted()
}

/// Whether the characters are all the same, as a sign for blanks that we do not know would be.
pub fn is_one_character(mut characters: impl Iterator<Item = u8>) -> bool {
    characters.next().is_some_and(|first| characters.all(|other| other == first))
}

impl Cells {
    /// Reads `text`, which holds `classes`, by the first of these that fits: commas, white space,
    /// spaces as blanks between bars, bars or tabs around empty cells, compact text.
    pub fn split(&mut self, text: &[u8], classes: Classes, shape: Shape) {
        let size = shape.size();
        if !classes.intersects(Classes::SEPARATOR | Classes::QUOTE | Classes::RULE) && text.len() == size {
            self.fill(text.chunks(1), size);
            self.spelling |= Spelling::COMPACT;
            if self.bad == 0 {
                return;
            }
        }
        if classes.contains(Classes::COMMA) {
            self.read_fields(text, Classes::COMMA, size);
        } else {
            self.fill(tokens(text), size);
            if self.count == size && self.bad == 0 {
                return;
            }
            let unframed = text.trim_ascii().strip_prefix(b"|").and_then(|inner| inner.strip_suffix(b"|"));
            let field_count = |separator: Classes| fields(text, separator).count();
            let is_table = |separator: Classes| {
                classes.contains(separator)
                    && field_count(separator) + 1 >= size
                    && fields(text, separator).all(|field| tokens(field).nth(1).is_none())
            };
            if classes.contains(Classes::BAR) && self.read_by_position(text, unframed, shape) {
                return;
            } else if is_table(Classes::BAR) && field_count(Classes::BAR) > shape.box_width() + 2 {
                let inner = unframed.filter(|_| field_count(Classes::BAR) != size);
                return self.read_fields(inner.unwrap_or(text), Classes::BAR, size);
            } else if is_table(Classes::TAB) {
                return self.read_fields(text, Classes::TAB, size);
            }
        }
        if (self.count < size || self.bad > 0) && size <= 16 && self.empty <= 1 {
            self.read_if_compact(text, shape);
        }
    }

    /// Reads one character a cell.
    pub fn read_compact<'a>(&mut self, groups: impl Iterator<Item = &'a [u8]>, size: usize) {
        self.fill(groups.flat_map(compact_cells), size);
        self.spelling |= Spelling::COMPACT;
    }

    /// Reads text that has a place for each candidate of each cell, and says whether `text` is that.
    pub fn read_candidates(&mut self, text: &[u8], shape: Shape) -> bool {
        let size = shape.size();
        let are_candidates = text.len() == shape.area() * size
            && text.chunks(size).all(|cell| Mark::of_set(cell, size).is_some() && is_ascending(cell))
            && text.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count() >= shape.area();
        if are_candidates {
            self.fill(text.chunks(size), size);
        }
        are_candidates
    }

    /// The board that the cells are, if there are just enough. They may have one trailing separator.
    pub fn board(&self, boards: &mut Boards) -> Result<Board, Cause> {
        let expected = boards.shape.area();
        let has_other_blanks = self.empty == 1 && self.marks.iter().any(|mark| mark.is_written_blank());
        let trails = self.marks.last() == Some(&Mark::EMPTY) && (self.count > expected || has_other_blanks);
        let found = self.count - usize::from(trails);
        let are_pencil_marks = self.pencilled > 1 && self.pencilled == self.bad;
        match self.fault.as_ref().filter(|_| !are_pencil_marks) {
            Some(fault) => Err(fault.clone()),
            None if found != expected => Err(Cause::LineLength { found, expected }),
            None => boards.make(&self.marks[..expected], self.spelling),
        }
    }

    fn fill<'a>(&mut self, tokens: impl Iterator<Item = &'a [u8]>, size: usize) {
        self.marks.clear();
        *self = Self { marks: std::mem::take(&mut self.marks), ..Self::default() };
        tokens.for_each(|token| self.push(token, size));
    }

    #[inline(always)]
    fn push(&mut self, token: &[u8], size: usize) {
        let mut mark = Mark::of_token(token, size);
        self.empty += usize::from(mark == Mark::EMPTY);
        if mark == Mark::BAD {
            mark = self.note_bad(token, size);
        } else if size > 9 && mark != Mark::BLANK {
            match token {
                [letter] if letter.is_ascii_alphabetic() => self.spelling |= Spelling::LETTERS,
                [_, b'0'..=b'9', ..] => self.spelling |= Spelling::TWO_DIGITS,
                _ => {}
            }
        }
        if self.count < size * size + 2 {
            self.marks.push(mark);
        }
        self.count += 1;
    }

    /// Counts a token that is no digit or blank, and returns its mark.
    #[cold]
    fn note_bad(&mut self, token: &[u8], size: usize) -> Mark {
        let (classes, set) = (Classes::of(token), Mark::of_set(token, size));
        if self.fault.is_none() || (set.is_none() && self.bad == self.pencilled) {
            self.fault = Some(Cause::BadCell { cell: self.count + 1, text: excerpt(token), size });
        }
        self.bad += 1;
        self.pencilled += usize::from(set.is_some());
        if token.len() > 1 && classes.intersects(Classes::SYMBOL) && !classes.contains(Classes::DIGIT) {
            self.words += usize::from(token.iter().any(|&byte| Mark::of_char(byte, size) == Mark::BAD));
        }
        set.unwrap_or(Mark::BAD)
    }

    fn read_fields(&mut self, text: &[u8], separator: Classes, size: usize) {
        self.fill([].into_iter(), size);
        for field in fields(text, separator) {
            let before = self.count;
            tokens(field).for_each(|token| self.push(token, size));
            if self.count == before {
                self.push(b"", size);
            }
        }
    }

    /// Reads `5 3   |   7   |`, where bars part only the boxes and a blank is a space.
    /// `unframed` is the text within its outer bars, if it starts and ends with one.
    fn read_by_position(&mut self, text: &[u8], unframed: Option<&[u8]>, shape: Shape) -> bool {
        let unframed = unframed.filter(|_| fields(text, Classes::BAR).count() > shape.box_height() + 1);
        let boxes: Vec<&[u8]> = fields(unframed.unwrap_or(text), Classes::BAR).collect();
        let (across, size) = (shape.box_width(), shape.size());
        let is_blank = |&mark: &Mark| mark == Mark::BLANK || (mark == Mark::ZERO && size <= 9);
        if self.bad > 0 || self.marks.iter().any(is_blank) || boxes.len() != shape.box_height() {
            return false;
        }
        // The width of a box, and of each cell in it. The outer boxes may have lost spaces.
        let width = boxes[1].len().max(if boxes.len() == 2 { boxes[0].len() } else { 0 });
        let pitch = (width + 1) / across;
        if !(1..=3).contains(&pitch) || width > pitch * across + 1 || (pitch == 1 && width != across) {
            return false;
        }
        // Cells sit at one offset within their slots, unless the padding is on one side only.
        let padding = width + pitch - 1 - pitch * across;
        let holds_numbers = size > 9 && pitch == 3;
        let mut slots = vec![Vec::new(); size];
        for (index, text) in boxes.iter().enumerate() {
            let least = match index {
                0 if unframed.is_none() => width - 1,
                _ if unframed.is_none() && index + 1 == boxes.len() => 0,
                _ => width,
            };
            if !(least..=width).contains(&text.len()) {
                return false;
            }
            let start = if index == 0 { width - text.len() } else { 0 };
            for (at, &byte) in (start..).zip(*text).filter(|&(_, &byte)| byte != b' ') {
                let slot = (at + usize::from(holds_numbers && width < pitch * across)) / pitch;
                let is_off_centre = padding % 2 == 0 && at % pitch != padding / 2 % pitch;
                if slot >= across
                    || (!holds_numbers && (is_off_centre || !slots[index * across + slot].is_empty()))
                {
                    return false;
                }
                slots[index * across + slot].push(byte);
            }
        }
        self.fill(slots.iter().map(Vec::as_slice), size);
        true
    }

    /// Reads again, a character a cell, if the text is a few groups or is mostly even groups.
    fn read_if_compact(&mut self, text: &[u8], shape: Shape) {
        let size = shape.size();
        let lengths = tokens(text).map(|token| characters(token).count());
        let (groups, total) = (lengths.clone().count(), lengths.clone().sum::<usize>());
        let of_length = |length: usize| lengths.clone().filter(|&own| own == length).count();
        let even = of_length(size).max(of_length(shape.box_width())).max(of_length(shape.box_height()));
        let is_full = total == size || total == shape.area();
        let is_whole = even == groups && is_full;
        let is_list = |token: &[u8]| {
            Classes::of(token) == Classes::DIGIT && Mark::of_set(token, size).is_some() && is_ascending(token)
        };
        let is_damaged = self.bad > 0
            && self.words == 0
            && (groups <= shape.box_width() + 1 || (even * 4 >= groups * 3 && !tokens(text).any(is_list)));
        let misfits =
            tokens(text).flat_map(characters).filter(|&byte| Mark::of_char(byte, size) == Mark::BAD);
        let has_unknown_blanks = || (is_whole || total == shape.area()) && is_one_character(misfits.clone());
        let are_cells = || misfits.clone().count() * 4 <= total || has_unknown_blanks();
        let digits = || text.iter().filter(|byte| matches!(byte, b'1'..=b'9')).count();
        let are_sets = [size, shape.area()].contains(&groups)
            && self.pencilled == groups
            && tokens(text).all(is_ascending)
            && digits() >= groups;
        if !(is_whole || is_damaged) || are_sets || !are_cells() {
            return;
        }
        self.read_compact(tokens(text), size);
        if groups > 1 && is_full && !is_whole {
            self.fault.get_or_insert(Cause::UnevenGroups);
        }
    }
}
