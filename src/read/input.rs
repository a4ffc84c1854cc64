//! The text of a stream, held in bounded memory.

use super::{Cause, IoError};
use std::io::{self, Read};
use std::ops::Range;

/// The most text that may be unread at once, and so the longest line.
const LONGEST_LINE: usize = 16 << 20;
/// The buffer starts small, since most inputs are, and grows to this while reads keep filling it.
const USUAL_BUFFER: usize = 512 << 10;
/// The most text that is kept after it has been read.
const MOST_KEPT: usize = 4 << 20;
/// A NUL this early marks the input as binary.
const BINARY_PROBE: usize = 512;
/// A line longer than this is not waited for byte by byte.
pub const LONG_LINE: usize = 64 << 10;

/// Where something stands in the text: its first line, counting from 1, and its bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub start: u64,
    pub end: u64,
}

/// A line without its ending, which is LF, CRLF or CR.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    /// The length of its ending. Only the last line can lack one.
    pub ending: usize,
    pub place: Place,
}

impl Line<'_> {
    pub fn length(&self) -> usize {
        self.text.len() + self.ending
    }
}

#[derive(Default)]
pub struct Input {
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// How many bytes came before the buffer.
    dropped: u64,
    lines_read: u64,
    is_mid_line: bool,
    pub has_ended: bool,
    /// Why the text has ended before the stream.
    pub fault: Option<Cause>,
}

impl Input {
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// The place of the next `length` bytes.
    #[inline]
    pub fn place(&self, length: usize) -> Place {
        let start = self.dropped + self.unread.start as u64;
        Place { line: self.lines_read + 1, start, end: start + length as u64 }
    }

    /// The line that starts `skip` bytes on, if all of it has arrived.
    #[inline]
    pub fn line(&self, skip: usize) -> Option<Line<'_>> {
        let text = &self.unread()[skip..];
        let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        let ending = match text[end..] {
            [] | [b'\r'] if !self.has_ended || text.is_empty() => return None,
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        Some(Line { text: &text[..end], ending, place: self.place(end) })
    }

    /// Passes over `bytes`, in which `lines` lines end.
    #[inline]
    pub fn consume(&mut self, bytes: usize, lines: usize) {
        self.unread.start += bytes;
        self.lines_read += lines as u64;
        self.is_mid_line = lines == 0 && (bytes > 0 || self.is_mid_line);
    }

    pub fn is_at_line_start(&self) -> bool {
        !self.is_mid_line
    }

    /// Goes back to the start of `place`, and says whether that text was still there.
    pub fn rewind(&mut self, place: Place) -> bool {
        let Some(start) = place.start.checked_sub(self.dropped) else { return false };
        self.unread.start = start as usize;
        self.lines_read = place.line - 1;
        true
    }

    /// The line ending at `offset`, if there is one.
    pub fn ending_at(&self, offset: u64) -> &'static [u8] {
        let at =
            offset.checked_sub(self.dropped).and_then(|at| self.buffer[..self.unread.end].get(at as usize..));
        match at.unwrap_or_default() {
            [b'\r', b'\n', ..] => b"\r\n",
            [b'\r', ..] => b"\r",
            [b'\n', ..] => b"\n",
            _ => b"",
        }
    }

    /// Whether the text at `place` is still all there.
    pub fn has(&self, place: Place) -> bool {
        place.start >= self.dropped
    }

    /// The text at `place`, or what is left of it.
    pub fn text(&self, place: Place) -> &[u8] {
        let index = |offset: u64| offset.saturating_sub(self.dropped) as usize;
        self.buffer.get(index(place.start)..index(place.end)).unwrap_or_default()
    }

    /// Waits for more text. What has been read is dropped, up to the offset `keep`.
    pub fn fill(&mut self, source: &mut impl Read, keep: u64) -> Result<(), Cause> {
        let waiting = self.unread.len();
        if waiting > LONGEST_LINE {
            return Err(Cause::TooLong);
        }
        if self.unread.end == self.buffer.len() {
            self.make_room(keep);
        }
        // Every call makes a parser look at all unread text again, so a long line must grow fast.
        let wanted = self.unread.end + if waiting > LONG_LINE { waiting / 2 } else { 1 };
        while !self.has_ended && self.unread.end < wanted.min(self.buffer.len()) {
            match source.read(&mut self.buffer[self.unread.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(length) => self.unread.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Cause::Io(IoError(error.into()))),
            }
        }
        if self.dropped == 0 {
            self.check_is_text();
        }
        Ok(())
    }

    fn make_room(&mut self, keep: u64) {
        let Range { start, end } = self.unread;
        let first =
            keep.saturating_sub(self.dropped).clamp(start.saturating_sub(MOST_KEPT) as u64, start as u64);
        self.dropped += first;
        let first = first as usize;
        self.buffer.copy_within(first..end, 0);
        self.unread = start - first..end - first;
        let usual = (self.buffer.len() * 4).clamp(BINARY_PROBE, USUAL_BUFFER);
        let size = (self.unread.end * 2).min(self.unread.start + LONGEST_LINE + 1).max(usual);
        self.buffer.reserve_exact(size.saturating_sub(self.buffer.len()));
        self.buffer.resize(size, 0);
    }

    /// Ends the text where it shows that it is none.
    fn check_is_text(&mut self) {
        let start = &self.buffer[..self.unread.end.min(BINARY_PROBE)];
        let (end, cause) = match start {
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => (0, Cause::Workbook),
            [b'%', b'P', b'D', b'F', ..] => (0, Cause::NotText),
            _ => match memchr::memchr(0, start) {
                Some(nul) => (nul, Cause::NotText),
                None => return,
            },
        };
        self.unread.end = end.max(self.unread.start);
        self.has_ended = true;
        self.fault = Some(cause);
    }
}
