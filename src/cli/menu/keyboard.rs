//! Lines from the menu's input, and a look at those that are already waiting.

use crate::cli::terminal;
use std::io::{self, BufRead, BufReader, Read};

/// Longer lines are refused. The longest useful one is a 25×25 puzzle with its solution.
const LONGEST_LINE: usize = 1 << 20;

pub struct Keyboard {
    input: BufReader<Box<dyn Read>>,
    /// Lines that were read and put back, the next one last.
    returned: Vec<String>,
    after_return: bool,
}

impl Keyboard {
    pub fn new(input: impl Read + 'static) -> Self {
        // No smaller than the standard library's buffer, so that this one alone holds what is unread.
        Self {
            input: BufReader::with_capacity(64 << 10, Box::new(input)),
            returned: Vec::new(),
            after_return: false,
        }
    }

    /// The next line, or `None` at the end of input. What is typed ahead during a prompt that reads
    /// single keys ends in CR rather than LF.
    pub fn line(&mut self) -> io::Result<Option<String>> {
        if let Some(line) = self.returned.pop() {
            return Ok(Some(line));
        }
        let mut line = Vec::new();
        while let Some(&byte) = self.input.fill_buf()?.first() {
            self.input.consume(1);
            match (byte, std::mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => return Ok(Some(decoded(&line))),
                _ if line.len() == LONGEST_LINE => {
                    return Err(io::Error::other("a line of the menu's input is longer than 1 MiB"));
                }
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then(|| decoded(&line)))
    }

    pub fn put_back(&mut self, line: String) {
        self.returned.push(line);
    }

    /// The next line, if it has already been sent. It stays unread.
    pub fn peek(&mut self) -> io::Result<Option<&str>> {
        if self.is_line_waiting()
            && let Some(line) = self.line()?
        {
            self.put_back(line);
        }
        Ok(self.returned.last().map(String::as_str))
    }

    /// Whether another line has already been sent.
    pub fn is_line_waiting(&self) -> bool {
        let buffer = self.input.buffer();
        !self.returned.is_empty()
            || buffer.len() > usize::from(self.after_return && buffer.starts_with(b"\n"))
            || terminal::is_input_waiting()
    }

    /// Takes all that has been typed or pasted at the terminal and not been read.
    pub fn take_rest(&mut self) -> io::Result<String> {
        let mut rest = self.input.buffer().to_vec();
        self.input.consume(rest.len());
        rest.extend(terminal::take_waiting_input()?);
        Ok(decoded(&rest))
    }
}

fn decoded(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()
}
