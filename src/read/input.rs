//! The text of a stream, held in bounded memory.

use super::types::Cause;
use std::io::{self, Read};
use std::ops::Range;

/// The most text that may be unread at once, and so the longest line or record.
pub const LONGEST: usize = 16 << 20;
/// The most puzzles or fields of one line or record.
pub const MOST_ITEMS: usize = 200_000;
/// A NUL this early marks the input as binary.
const BINARY_PROBE: usize = 512;

/// What a stretch of the input is, for writing it back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The text of one entry.
    Record,
    Header,
    /// The brackets around records in JSON.
    Open,
    Close,
    Other,
}

/// The text that has been read and not yet written back, and the roles of its bytes or, in plain text,
/// of its lines.
#[derive(Default)]
pub struct Log {
    pub text: Vec<u8>,
    pub spans: Vec<(Role, Range<u64>)>,
}

/// The stream is the last field, so that the stages can take any kind of it as an [`Input`].
pub struct Buffered<R: ?Sized> {
    /// The line that the unread text starts on, counting from 1.
    pub line: u64,
    /// Why the text has ended before the stream.
    pub fault: Option<Cause>,
    pub log: Option<Log>,
    pub has_ended: bool,
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// How many bytes came before the buffer.
    dropped: u64,
    source: R,
}

pub type Input<'a> = Buffered<dyn Read + 'a>;

impl<R> Buffered<R> {
    pub fn new(source: R, log: Option<Log>) -> Self {
        Self { line: 1, fault: None, log, buffer: vec![], unread: 0..0, dropped: 0, has_ended: false, source }
    }
}

impl<R: Read + ?Sized> Buffered<R> {
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    pub fn offset(&self) -> u64 {
        self.dropped + self.unread.start as u64
    }

    /// Whether a stage is likely to get on without waiting for the stream.
    pub fn is_ready(&self) -> bool {
        self.has_ended || self.unread.len() > 4096 || self.unread().trim_ascii_start().contains(&b'\n')
    }

    /// Where the line that starts at `start` ends and where the next one starts, once it has arrived.
    pub fn line_at(&mut self, start: usize) -> Option<(usize, usize)> {
        loop {
            let text = self.unread();
            let end = memchr::memchr2(b'\n', b'\r', text.get(start..)?).map_or(text.len(), |at| start + at);
            match text[end..] {
                [b'\r', b'\n', ..] => return Some((end, end + 2)),
                [] | [b'\r'] if !self.has_ended => self.fill(),
                [] => return (end > start).then_some((end, end)),
                _ => return Some((end, end + 1)),
            };
        }
    }

    /// The first byte from `at` on that is not `passed`, and its place, once it has arrived.
    pub fn skip(&mut self, mut at: usize, passed: &[u8]) -> Option<(usize, u8)> {
        loop {
            match self.unread().get(at).copied() {
                Some(byte) if passed.contains(&byte) => at += 1,
                Some(byte) => return Some((at, byte)),
                None if self.fill() => {}
                None => return None,
            }
        }
    }

    /// Passes over `length` bytes, in which so many `lines` end.
    pub fn pass(&mut self, length: usize, lines: u64) {
        if let Some(log) = &mut self.log {
            log.text.extend_from_slice(&self.buffer[self.unread.start..][..length]);
        }
        self.unread.start += length;
        self.line += lines;
    }

    /// Passes over the text up to the end of `place`, which has this `role`.
    pub fn pass_as(&mut self, role: Role, place: Range<usize>) {
        let offset = self.offset();
        if let Some(log) = &mut self.log {
            log.spans.push((role, offset + place.start as u64..offset + place.end as u64));
        }
        self.pass(place.end, count_lines(&self.unread()[..place.end]));
    }

    /// Waits for more text, unless it has ended. A fault may drop the unread text.
    pub fn fill(&mut self) -> bool {
        let waiting = self.unread.len();
        if self.has_ended {
            return false;
        } else if waiting > LONGEST || self.log.as_ref().is_some_and(|log| log.text.len() > 2 * LONGEST) {
            self.end_at(0, Cause::TooLong);
        } else if self.unread.end == self.buffer.len() {
            // The buffer starts small, since most inputs are.
            let usual = (self.buffer.len() * 4).clamp(BINARY_PROBE, 512 << 10);
            self.buffer.copy_within(self.unread.clone(), 0);
            (self.dropped, self.unread) = (self.offset(), 0..waiting);
            self.buffer.resize((waiting * 2).clamp(usual, LONGEST + 1), 0);
        }
        // Every call makes a stage look at all unread text again, so a long record must grow fast.
        let wanted = self.unread.end + if waiting > 64 << 10 { waiting / 2 } else { 1 };
        while !self.has_ended && self.unread.end < wanted.min(self.buffer.len()) {
            match self.source.read(&mut self.buffer[self.unread.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(length) => self.unread.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.end_at(0, Cause::Io(error.kind(), error.to_string().into())),
            }
        }
        let start = &self.buffer[..self.unread.end.min(BINARY_PROBE.saturating_sub(self.dropped as usize))];
        match (start, memchr::memchr(0, start)) {
            ([b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..], _) => self.end_at(0, Cause::Workbook),
            ([b'%', b'P', b'D', b'F', ..], _) => self.end_at(0, Cause::NotText),
            (_, Some(nul)) => self.end_at(nul, Cause::NotText),
            (_, None) => {}
        }
        true
    }

    /// Ends the text at this place in the buffer, or where it has been read to.
    pub fn end_at(&mut self, end: usize, fault: Cause) {
        (self.unread.end, self.has_ended, self.fault) = (end.max(self.unread.start), true, Some(fault));
    }
}

/// How many lines end in `text`, by LF, CRLF or CR.
pub fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}
