//! Standard output and standard error: colour, and what a failed write means.

use super::text::printable;
use crate::cli::status::Status;
use clap::ColorChoice;
use std::io::{self, IsTerminal, Write};

/// Results could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the output")]
pub struct WriteError(#[from] io::Error);

impl WriteError {
    /// Whether the reader has simply seen enough, as with `| head`.
    pub fn is_closed_pipe(&self) -> bool {
        self.0.kind() == io::ErrorKind::BrokenPipe
    }
}

/// Writes results, and flushes them.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), WriteError> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_ref())?;
    Ok(stdout.flush()?)
}

/// Writes a line to standard error. There is nowhere to report that failing.
pub fn remark(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Reports an error. Each line of `message` may hold text from outside.
pub fn complain(message: &str) {
    remark(&complaint(message));
}

pub fn complaint(message: &str) -> String {
    let lines: Vec<_> = message.lines().map(printable).collect();
    format!("{} {}", console::style("ninefold:").red().for_stderr(), lines.join("\n"))
}

pub fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Decides once, for our own output and for the menu's and the progress bar's.
pub fn choose_colour(choice: ColorChoice) {
    let is_unwanted =
        std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) || is_dumb_terminal();
    let decide = |is_terminal: bool| {
        choice == ColorChoice::Always || (choice == ColorChoice::Auto && is_terminal && !is_unwanted)
    };
    console::set_colors_enabled(decide(io::stdout().is_terminal()));
    console::set_colors_enabled_stderr(decide(io::stderr().is_terminal()));
}

/// A colour or emphasis on standard output, by its meaning.
#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Plain,
    Strong,
    Faint,
    /// A digit that was not given.
    Found,
    Good,
    Doubtful,
    Bad,
}

impl From<Status> for Ink {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Good,
            Status::Multiple | Status::Timeout => Self::Doubtful,
            _ => Self::Bad,
        }
    }
}

impl Ink {
    /// Appends `text`, in this ink if colour is on.
    #[inline]
    pub fn write(self, out: &mut String, text: &str) {
        let code = match self {
            _ if !console::colors_enabled() => return out.push_str(text),
            Self::Plain => return out.push_str(text),
            Self::Strong => "\x1b[1m",
            Self::Faint => "\x1b[2m",
            Self::Found => "\x1b[36m",
            Self::Good => "\x1b[1;32m",
            Self::Doubtful => "\x1b[1;33m",
            Self::Bad => "\x1b[1;31m",
        };
        out.extend([code, text, "\x1b[0m"]);
    }

    pub fn paint(self, text: &str) -> String {
        let mut painted = String::new();
        self.write(&mut painted, text);
        painted
    }
}
