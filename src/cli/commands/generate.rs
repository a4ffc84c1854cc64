//! `ninefold generate`.

use crate::cli::args::{GenerateArgs, PuzzleFormat};
use crate::cli::draw;
use crate::cli::exit::Exit;
use crate::cli::output::print;
use crate::cli::pipeline::Pipeline;
use crate::cli::progress::Progress;
use anyhow::Context;
use ninefold::{Board, Generator, Shape};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

pub fn run(arguments: &GenerateArgs) -> anyhow::Result<Exit> {
    generate(arguments).map(|_| Exit::Success)
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Prints the puzzles, and returns the last.
pub fn generate(arguments: &GenerateArgs) -> anyhow::Result<Option<Board>> {
    let (shape, count) = (arguments.shape.shape()?.unwrap_or(Shape::CLASSIC), arguments.count);
    let seed = arguments.seed.unwrap_or_else(random_seed);
    let generator = Generator::new(seed).with_level(arguments.difficulty).with_symmetry(arguments.symmetry);
    generator.boards(shape, 0..0).context("leave out --difficulty")?;
    let (mut next, format) = (0, arguments.format);
    let (_, last) = Pipeline { threads: arguments.threads, most: 256 }.run(
        move |numbers: &mut Range<u64>, most| {
            *numbers = next..next + (count - next).min(most as u64);
            next = numbers.end;
            !numbers.is_empty()
        },
        move |numbers, puzzles: &mut Vec<Board>| {
            *puzzles = generator.boards(shape, numbers.clone()).unwrap_or_default()
        },
        (Progress::new(|| Some(count)), None),
        move |(progress, last), puzzles| {
            let mut out = Vec::new();
            for puzzle in puzzles.iter() {
                write(&mut out, puzzle, format);
            }
            print(out)?;
            progress.advance(puzzles.len() as u64, puzzles.len() as u64);
            *last = puzzles.pop();
            Ok(())
        },
    )?;
    Ok(last)
}

fn write(out: &mut Vec<u8>, puzzle: &Board, format: PuzzleFormat) {
    match format {
        PuzzleFormat::Line => puzzle.write_line(out),
        PuzzleFormat::Grid => {
            let mut text = String::new();
            draw::board(&mut text, puzzle, puzzle);
            out.extend_from_slice(text.as_bytes());
        }
    }
    out.push(b'\n');
}
