//! Splits one piece of text into cells, whatever separates them.

use super::Cause;
use super::chars::Kinds;
use super::mark::{Mark, Spelling};
use crate::Shape;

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
    /// Whether a `-` is a cell by itself, and not just the start of `-1`.
    pub has_dash: bool,
    pub spelling: Spelling,
    /// The first thing that is wrong, whatever the count.
    pub fault: Option<Cause>,
}

/// The stretches between separators. A short quoted string is one token, even if it is empty.
fn tokens(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    const ENDS: Kinds = Kinds::SEPARATOR.and(Kinds::QUOTE);
    let mut in_long_quote = false;
    std::iter::from_fn(move || {
        loop {
            let (&first, rest) = text.split_first()?;
            let kind = Kinds::of_byte(first);
            if !kind.any(ENDS) {
                let length = text.iter().position(|&byte| Kinds::of_byte(byte).any(ENDS));
                return text.split_off(..length.unwrap_or(text.len()));
            }
            text = rest;
            if kind == Kinds::QUOTE {
                match rest.iter().take(4).position(|&byte| byte == first) {
                    Some(length) if !in_long_quote => {
                        text = &rest[length + 1..];
                        return Some(rest[..length].trim_ascii());
                    }
                    _ => in_long_quote ^= true,
                }
            }
        }
    })
}

fn count_of(text: &[u8], kind: Kinds) -> usize {
    text.iter().filter(|&&byte| Kinds::of_byte(byte) == kind).count()
}

fn fields(text: &[u8], kind: Kinds) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(move |&byte| Kinds::of_byte(byte) == kind)
}

/// The characters of compact text, less the `+` that HoDoKu puts before a placed digit.
pub fn characters(token: &[u8]) -> impl Iterator<Item = u8> + Clone {
    let is_placed_sign = |at: usize| token[at] == b'+' && matches!(token.get(at + 1), Some(b'1'..=b'9'));
    (0..token.len()).filter(move |&at| !is_placed_sign(at)).map(|at| token[at])
}

/// Whether the characters are all the same, as a sign for blanks that we do not know would be.
pub fn is_one_character(mut characters: impl Iterator<Item = u8>) -> bool {
    characters.next().is_some_and(|first| characters.all(|other| other == first))
}

impl Cells {
    /// Reads `text`, which holds `kinds`, by the first of these that fits: commas, white space,
    /// bars or tabs around empty cells, spaces as blanks between bars, compact text.
    pub fn split(&mut self, text: &[u8], kinds: Kinds, shape: Shape) {
        let size = shape.size();
        if size <= 9 && self.read_plain_row(text, kinds, size) {
            return;
        }
        if kinds.any(Kinds::COMMA) {
            self.read_fields(text, Kinds::COMMA, size);
        } else {
            self.clear();
            tokens(text).for_each(|token| self.push(token, size));
            if self.count == size && self.bad == 0 {
                return;
            }
            let inner = text.trim_ascii();
            let inner = inner.strip_prefix(b"|").and_then(|inner| inner.strip_suffix(b"|"));
            let is_table = |kind: Kinds| {
                kinds.any(kind)
                    && count_of(text, kind) + 2 >= size
                    && fields(text, kind).all(|field| tokens(field).nth(1).is_none())
            };
            if kinds.any(Kinds::BAR) && self.read_by_position(text, inner, shape) {
                return;
            } else if is_table(Kinds::BAR) && count_of(text, Kinds::BAR) > shape.box_width() + 1 {
                let is_framed = count_of(text, Kinds::BAR) + 1 != size;
                return self.read_fields(inner.filter(|_| is_framed).unwrap_or(text), Kinds::BAR, size);
            } else if is_table(Kinds::TAB) {
                return self.read_fields(text, Kinds::TAB, size);
            }
        }
        if self.count < size || self.bad > 0 {
            self.read_if_compact(text, shape);
        }
    }

    /// A short cut, with no branch to mispredict, for the rows that large files are made of: just
    /// enough cells of one character or `-1`, all apart or all together.
    fn read_plain_row(&mut self, text: &[u8], kinds: Kinds, size: usize) -> bool {
        if text.len() >= 63 || kinds.any(Kinds::BRACKET.and(Kinds::QUOTE)) {
            return false;
        }
        // A bit for each character of a kind.
        let mask = |kind: Kinds| {
            let text = if kinds.any(kind) { text } else { &[] };
            text.iter().rev().fold(0_u64, |mask, &byte| mask * 2 + u64::from(Kinds::of_byte(byte).any(kind)))
        };
        let (gaps, commas, end) =
            (mask(Kinds::SPACE.and(Kinds::BAR).and(Kinds::TAB)), mask(Kinds::COMMA), 1 << text.len());
        let written = (end - 1) ^ gaps ^ commas;
        let seconds = if gaps | commas == 0 { 0 } else { written & written << 1 };
        // Adding carries the start of each field over its gaps; an empty one ends there.
        let empties = if commas == 0 { 0 } else { ((commas << 1 | 1) + gaps) & (commas | end) };
        let mut starts = written ^ seconds | empties;
        if starts.count_ones() as usize != size || seconds & seconds << 1 != 0 {
            return false;
        }
        self.clear();
        self.marks.resize(size, Mark::EMPTY);
        let (mut is_plain, mut has_dash) = (true, false);
        for mark in &mut self.marks {
            let at = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let (first, is_long) = (text[at.min(text.len() - 1)], seconds >> at & 2 != 0);
            *mark = std::hint::select_unpredictable(
                empties >> at & 1 == 1,
                Mark::EMPTY,
                Mark::of_char(first, size),
            );
            is_plain &= (*mark != Mark::BAD)
                & (!is_long | ((first == b'-') & (text[(at + 1).min(text.len() - 1)] == b'1')));
            has_dash |= !is_long & (first == b'-');
        }
        self.has_dash = has_dash;
        (self.count, self.empty) = (size, empties.count_ones() as usize);
        self.spelling.compact = gaps | commas == 0;
        is_plain
    }

    /// Reads one character a cell.
    pub fn read_compact<'a>(&mut self, groups: impl Iterator<Item = &'a [u8]>, size: usize) {
        self.clear();
        groups.flat_map(characters).for_each(|byte| self.push(&[byte], size));
        self.spelling.compact = true;
    }

    fn clear(&mut self) {
        self.marks.clear();
        (self.count, self.empty, self.bad, self.pencilled, self.words) = (0, 0, 0, 0, 0);
        (self.has_dash, self.spelling, self.fault) = (false, Spelling::default(), None);
    }

    #[inline]
    fn push(&mut self, token: &[u8], size: usize) {
        let mark = Mark::of_token(token, size);
        self.has_dash |= token == b"-";
        match mark {
            Mark::BAD => self.note_bad(token, size),
            Mark::EMPTY => self.empty += 1,
            _ if size > 9 && mark != Mark::BLANK => {
                self.spelling.letters |= token[0].is_ascii_alphabetic();
                self.spelling.two_digit_numbers |= token.len() > 1 && token[1].is_ascii_digit();
            }
            _ => {}
        }
        if self.count < size * size + 2 {
            self.marks.push(mark);
        }
        self.count += 1;
    }

    #[cold]
    fn note_bad(&mut self, token: &[u8], size: usize) {
        let kinds = Kinds::of(token);
        self.bad += 1;
        self.pencilled += usize::from(
            size <= 9
                && token.len() > 1
                && kinds == Kinds::DIGIT
                && token[0] != b'0'
                && token.is_sorted_by(|a, b| a < b),
        );
        self.words += usize::from(
            token.len() > 1
                && kinds.any(Kinds::LETTER.and(Kinds::FOREIGN))
                && !kinds.any(Kinds::DIGIT)
                && token.iter().any(|&byte| Mark::of_char(byte, size) == Mark::BAD),
        );
        self.fault.get_or_insert_with(|| Cause::bad_cell(self.count, token, size));
    }

    fn read_fields(&mut self, text: &[u8], separator: Kinds, size: usize) {
        self.clear();
        for field in fields(text, separator) {
            let before = self.count;
            tokens(field).for_each(|token| self.push(token, size));
            if self.count == before {
                self.push(b"", size);
            }
        }
    }

    /// Reads `5 3   |   7   |`, where bars part only the boxes and a blank is a space.
    /// `inner` is the text within its frame, if it starts and ends with a bar.
    fn read_by_position(&mut self, text: &[u8], inner: Option<&[u8]>, shape: Shape) -> bool {
        let inner = inner.filter(|_| count_of(text, Kinds::BAR) > shape.box_height());
        let (text, is_framed) = (inner.unwrap_or(text), inner.is_some());
        let (across, size) = (shape.box_width(), shape.size());
        if self.bad > 0
            || self.marks.iter().any(|&mark| mark == Mark::BLANK || (mark == Mark::ZERO && size <= 9))
            || count_of(text, Kinds::BAR) + 1 != shape.box_height()
        {
            return false;
        }
        let boxes: Vec<&[u8]> = fields(text, Kinds::BAR).collect();
        let width = boxes[1].len().max(if boxes.len() == 2 { boxes[0].len() } else { 0 });
        let pitch = (width + 1) / across;
        if !(1..=3).contains(&pitch) || width > pitch * across + 1 || (pitch == 1 && width != across) {
            return false;
        }
        // Cells sit at one offset within their slots, unless the padding is on one side only.
        let padding = width + pitch - 1 - pitch * across;
        let mut slots = vec![Vec::new(); size];
        let holds_numbers = size > 9 && pitch == 3;
        for (index, text) in boxes.iter().enumerate() {
            let is_fitting = if index == 0 {
                text.len() + 1 >= width
            } else {
                index + 1 == boxes.len() || text.len() == width
            };
            if !is_fitting || text.len() > width || (is_framed && text.len() != width) {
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
        self.clear();
        slots.iter().for_each(|slot| self.push(slot, size));
        true
    }

    /// Reads again, a character a cell, if the text is a few groups or is mostly even groups.
    fn read_if_compact(&mut self, text: &[u8], shape: Shape) {
        let size = shape.size();
        let lengths = tokens(text).map(|token| characters(token).count());
        let (groups, total) = (lengths.clone().count(), lengths.clone().sum::<usize>());
        let of_length = |length: usize| lengths.clone().filter(|&own| own == length).count();
        let even =
            [size, shape.box_width(), shape.box_height()].map(of_length).into_iter().max().unwrap_or(0);
        let is_whole = even == groups && (total == size || total == shape.area());
        let is_damaged = self.bad > 0
            && self.words == 0
            && (groups <= shape.box_width() + 1 || (even * 4 >= groups * 3 && self.pencilled == 0));
        let misfits =
            tokens(text).flat_map(characters).filter(|&byte| Mark::of_char(byte, size) == Mark::BAD);
        let are_cells = misfits.clone().count() * 4 <= total || (is_whole && is_one_character(misfits));
        if size > 16 || self.empty > 1 || !(is_whole || is_damaged) || !are_cells {
            return;
        }
        self.read_compact(tokens(text), size);
        let in_own_place = |token: &[u8]| {
            (b'1'..).zip(token).all(|(digit, &byte)| byte == digit || !(b'1'..=b'9').contains(&byte))
        };
        if groups == size
            && total == shape.area()
            && tokens(text).all(in_own_place)
            && self.marks.iter().filter(|mark| !mark.is_written_blank()).count() >= size
        {
            self.pencilled = size;
            self.count = size;
        } else if groups > 1 && !is_whole && (total == size || total == shape.area()) {
            self.fault.get_or_insert(Cause::UnevenGroups);
        }
    }
}
