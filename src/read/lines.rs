//! Cuts a stream of bytes into lines, in bounded memory.

use super::Cause;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Read};

/// The longest line, in bytes.
const LONGEST_LINE: usize = 16 << 20;
/// The buffer starts small, since most inputs are, and grows to this while reads keep filling it.
const USUAL_BUFFER: usize = 512 << 10;
/// A NUL this early in the input marks it as binary.
const BINARY_PROBE: u64 = 512;

/// Turns UTF-16 with a byte order mark into UTF-8, drops a mark, and passes all else through.
pub fn decode<R: Read>(input: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Lines that end in LF, CRLF or CR.
pub struct Lines<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    /// `start..end` is unread, and `start..searched` holds no line end.
    buffer: Vec<u8>,
    start: usize,
    searched: usize,
    end: usize,
    total: u64,
    after_return: bool,
    at_end: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: decode(input),
            buffer: vec![0; 512],
            start: 0,
            searched: 0,
            end: 0,
            total: 0,
            after_return: false,
            at_end: false,
        }
    }

    /// What has arrived and is unread.
    #[inline]
    pub fn unread(&mut self) -> &[u8] {
        if self.after_return && self.start < self.end {
            let line_feed = self.buffer[self.start] == b'\n';
            self.after_return = false;
            self.skip(line_feed.into());
        }
        &self.buffer[self.start..self.end]
    }

    /// Passes over whole lines of [`Lines::unread`].
    #[inline]
    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
        self.searched = self.searched.max(self.start);
    }

    /// The next line, if all of it has arrived.
    pub fn next_line(&mut self) -> Option<&[u8]> {
        self.unread();
        let start = self.start;
        let Some(offset) = memchr::memchr2(b'\n', b'\r', &self.buffer[self.searched..self.end]) else {
            self.searched = self.end;
            if self.at_end {
                self.start = self.end;
            }
            return (start < self.start).then(|| &self.buffer[start..self.end]);
        };
        let end = self.searched + offset;
        self.after_return = self.buffer[end] == b'\r';
        self.skip(end + 1 - start);
        Some(&self.buffer[start..end])
    }

    /// The bytes that have been read as lines.
    pub fn offset(&self) -> u64 {
        self.total - (self.end - self.start) as u64
    }

    /// Whether the writer has stopped at the end of a line, perhaps to wait for an answer.
    pub fn has_paused(&self) -> bool {
        self.start == self.end && self.end < self.buffer.len()
    }

    pub fn at_end(&self) -> bool {
        self.at_end
    }

    /// Waits for more input.
    pub fn fill(&mut self) -> Result<(), Cause> {
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.end, self.searched, self.start) = (self.end - self.start, self.searched - self.start, 0);
        }
        if self.end > LONGEST_LINE {
            return Err(Cause::LineTooLong);
        }
        if was_full && (self.buffer.len() < USUAL_BUFFER || self.end == self.buffer.len()) {
            let size = (self.buffer.len() * 4).min(LONGEST_LINE + 1);
            self.buffer.reserve_exact(size - self.buffer.len());
            self.buffer.resize(size, 0);
        }
        let read = loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(|error| Cause::Io(error.kind(), error.to_string().into()))?,
            }
        };
        let early = &self.buffer[self.end..][..read.min(BINARY_PROBE.saturating_sub(self.total) as usize)];
        let is_binary = memchr::memchr(0, early).is_some();
        (self.end, self.total, self.at_end) = (self.end + read, self.total + read as u64, read == 0);
        match self.buffer[..self.end] {
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] if self.total == self.end as u64 => {
                Err(Cause::Workbook)
            }
            [b'%', b'P', b'D', b'F', ..] if self.total == self.end as u64 => Err(Cause::NotText),
            _ if is_binary => Err(Cause::NotText),
            _ => Ok(()),
        }
    }
}
