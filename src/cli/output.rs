//! Standard output and standard error: colour, and what a failed write means.

use super::exit::Exit;
use super::pager;
use super::text::printable;
use crate::cli::status::Status;
use clap::ColorChoice;
use std::io::{self, IsTerminal};
use std::sync::LazyLock;

/// Results could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the output")]
pub struct WriteError {
    source: io::Error,
    /// How the run had gone until then.
    earned: Exit,
}

impl WriteError {
    pub fn after(self, earned: Exit) -> Self {
        Self { earned: earned.max(self.earned), ..self }
    }

    /// The exit code, if the reader has simply seen enough, as with `| head`.
    pub fn quiet_exit(&self) -> Option<Exit> {
        (self.source.kind() == io::ErrorKind::BrokenPipe).then_some(self.earned)
    }
}

/// Writes results, and flushes them.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), WriteError> {
    pager::write(&mut io::stdout(), text.as_ref())
        .map_err(|source| WriteError { source, earned: Exit::Success })
}

/// Writes a line to standard error. There is nowhere to report that failing.
pub fn remark(line: &str) {
    let width = console::Term::stderr().size_checked().map(|(_, columns)| columns.into());
    let text: String = line.split('\n').map(|line| wrapped_to(width, line, 2)).collect();
    let _ = pager::write(&mut io::stderr(), text.as_bytes());
}

/// The width of the terminal on standard output, if there is one.
pub fn columns() -> Option<usize> {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    IS_TERMINAL.then(|| console::Term::stdout().size_checked()).flatten().map(|(_, columns)| columns.into())
}

/// A line of prose with its ending. For a terminal it is broken at words, and goes on after `indent`.
pub fn wrapped(line: &str, indent: usize) -> String {
    wrapped_to(columns(), line, indent)
}

fn wrapped_to(width: Option<usize>, line: &str, indent: usize) -> String {
    let Some(width) = width else { return format!("{line}\n") };
    let indent = " ".repeat(indent);
    let options = textwrap::Options::new(width).subsequent_indent(&indent).break_words(false);
    textwrap::fill(line, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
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
    /// The digit that the cursor is on, wherever it stands.
    Alike,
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
        match text.as_bytes() {
            _ if console::colors_enabled() => self.write_styled(out, text),
            // Grids are written a cell at a time, and one byte is pushed far faster than it is copied.
            &[byte] => out.push(byte.into()),
            _ => out.push_str(text),
        }
    }

    fn write_styled(self, out: &mut String, text: &str) {
        let style = console::style(text);
        let style = match self {
            Self::Plain => style,
            Self::Strong => style.bold(),
            Self::Faint => style.dim(),
            Self::Found => style.cyan(),
            Self::Good => style.green().bold(),
            Self::Doubtful => style.yellow().bold(),
            Self::Alike => style.reverse(),
            Self::Bad => style.red().bold(),
        };
        out.push_str(&style.to_string());
    }

    pub fn paint(self, text: &str) -> String {
        let mut painted = String::new();
        self.write(&mut painted, text);
        painted
    }
}
