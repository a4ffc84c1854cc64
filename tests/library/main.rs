//! The library, through its public interface. Random tests are seeded.

mod constraints;
mod disguises;
mod generate;
mod layouts;
mod logic;
mod model;
mod naive;
mod orders;
mod positions;
mod reader;
mod reader_laws;
mod reader_properties;
mod records;
mod repairs;
mod sizes;
mod solver;
mod variants;

use ninefold::{Entry, Grid, Puzzle, Reader};

const CLASSIC: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const ANSWER: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// By Arto Inkala.
const INKALA: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
/// From Wikipedia. Its first row is empty.
const SPARSE: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// Each entry as its one-line puzzle, or as its error.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    Reader::new(text.as_ref())
        .map(|entry| entry.map_or_else(|error| error.to_string(), |puzzle| puzzle.board.to_string()))
        .collect()
}

/// Each entry as its puzzle and any stored solution, or as `!` if it is an error.
fn outline(entries: impl IntoIterator<Item = Entry>) -> Vec<String> {
    let line = |puzzle: Puzzle| match puzzle.stored_solution {
        Some(solution) => format!("{}={solution}", puzzle.board),
        None => puzzle.board.to_string(),
    };
    entries.into_iter().map(|entry| entry.map_or("!".into(), line)).collect()
}

/// Hands out a few bytes at a time, as a slow pipe does.
struct Dribble<'a>(&'a [u8], usize);

impl std::io::Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}
