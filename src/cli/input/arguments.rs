//! What the arguments stand for: files, directories, standard input or puzzles.

use super::feed::first_puzzle;
use super::source::{Origin, Source, pair_answers};
use super::walk::walk;
use ninefold::{Board, ReadOptions, Reader};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// The sources that INPUT arguments stand for.
pub fn sources_of(inputs: &[PathBuf]) -> Vec<Source> {
    if inputs.is_empty() {
        return vec![standard_input()];
    }
    let mut sources = Vec::new();
    for input in inputs {
        match input.metadata() {
            _ if input.as_os_str() == "-" => sources.push(standard_input()),
            Ok(metadata) if metadata.is_dir() => sources.extend(walk(input)),
            Err(_) if input.to_str().is_some_and(is_puzzle_argument) => {
                sources.push(Source::text("argument", input.as_os_str().as_encoded_bytes()))
            }
            _ => sources.push(Source::named(input, Origin::File)),
        }
    }
    pair_answers(sources)
}

/// The first puzzle of one INPUT argument.
pub fn board_of(input: &Path, options: ReadOptions) -> anyhow::Result<Board> {
    Ok(first_puzzle(sources_of(&[input.into()]), options)?.board)
}

fn standard_input() -> Source {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        crate::cli::output::remark(&format!("Type or paste a puzzle, then press {end} on an empty line."));
    }
    Source::stdin(io::stdin())
}

/// Whether the reader finds a puzzle in `text`, or a part of one, and no file has that name.
pub fn is_puzzle_text(text: &str) -> bool {
    Reader::new(text.as_bytes()).next().is_some() && !Path::new(text).exists()
}

/// A link is never a path, and what is shorter than the smallest puzzle is more likely a mistyped one.
fn is_puzzle_argument(text: &str) -> bool {
    text.contains("://") || (text.len() >= 16 && is_puzzle_text(text))
}
