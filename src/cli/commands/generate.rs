//! `ninefold generate`.

use crate::cli::args::{FieldArgs, GenerateArgs, Kind, PuzzleFormat};
use crate::cli::exit::Exit;
use crate::cli::input::board_of;
use crate::cli::output::{complain, print};
use crate::cli::pipeline::{Pipeline, TASK_TIME};
use crate::cli::progress::Progress;
use crate::cli::text::{counted, duration, number};
use crate::cli::verdict::USUAL_TIMEOUT;
use crate::cli::{draw, variant};
use anyhow::ensure;
use ninefold::{Board, Generator, Order, Shape};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub fn run(arguments: &GenerateArgs) -> anyhow::Result<Exit> {
    generate(arguments).map(|(exit, _)| exit)
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// An order for each level.
fn orders(arguments: &GenerateArgs) -> anyhow::Result<Vec<Order>> {
    let asked = arguments.shape.shape()?;
    let options = FieldArgs::default().read_options().with_shape(asked);
    let pattern = arguments.pattern.as_deref().map(|path| board_of(path, options)).transpose()?;
    let has_clues = pattern.as_ref().is_none_or(|pattern| pattern.clues() > 0);
    ensure!(has_clues, "--pattern has no clues; mark each with a digit, since x and * are blanks");
    let generator =
        Generator::new(arguments.seed.unwrap_or_else(random_seed)).with_symmetry(arguments.symmetry);
    let mut order =
        Order::new(generator, asked.or(pattern.as_ref().map(Board::shape)).unwrap_or(Shape::CLASSIC));
    order.clues = arguments.clues.clone();
    order.rating = arguments.rating.clone();
    order.technique = arguments.technique;
    order.pattern = pattern.map(|pattern| pattern.filled_cells());
    for kind in &arguments.rules {
        match kind {
            Kind::Killer => order.has_cages = true,
            Kind::Jigsaw => order.has_regions = true,
            Kind::Rules(rules) => order.rules.extend_from_slice(rules),
        }
    }
    let mut orders = vec![order; arguments.difficulty.len().max(1)];
    for (order, &level) in orders.iter_mut().zip(&arguments.difficulty) {
        order.generator.level = Some(level);
    }
    Ok(orders)
}

/// Which order, and which of its puzzles.
#[derive(Default)]
struct Task {
    order: usize,
    numbers: Range<u64>,
}

struct Made {
    progress: Progress,
    count: u64,
    last: Option<Board>,
}

/// Prints the puzzles, and returns the last.
pub fn generate(arguments: &GenerateArgs) -> anyhow::Result<(Exit, Option<Board>)> {
    let (orders, each) = (orders(arguments)?, arguments.count);
    let (patience, format) = (arguments.timeout.unwrap_or(USUAL_TIMEOUT), arguments.format);
    for order in &orders {
        order.boards(0..0, patience)?;
    }
    let (total, searches) = (each.saturating_mul(orders.len() as u64), orders[0].needs_search());
    let progress = if searches { Progress::of_search(total) } else { Progress::new(|| Some(total)) };
    let has_given_up = Arc::new(AtomicBool::new(false));
    let (gives_up, mut next) = (has_given_up.clone(), 0);
    // Grids are dug side by side, and it takes thousands to keep the vector lanes busy.
    let (most, task_time) = if searches { (16, TASK_TIME) } else { (4096, TASK_TIME * 10) };
    let made = Pipeline { threads: arguments.threads, most, task_time }.run(
        move |task: &mut Task, most| {
            if next == total || has_given_up.load(Relaxed) {
                return false;
            }
            // Numbers run on from level to level, so a level that is named twice gets new puzzles.
            let end = next + (each - next % each).min(most as u64);
            *task = Task { order: (next / each) as usize, numbers: next..end };
            next = end;
            true
        },
        move |Task { order, numbers }, puzzles: &mut Vec<Board>| {
            *puzzles = orders[*order].boards(numbers.clone(), patience).unwrap_or_default();
            gives_up.fetch_or(numbers.start + (puzzles.len() as u64) < numbers.end, Relaxed);
        },
        Made { progress, count: 0, last: None },
        move |made, puzzles| {
            let mut out = Vec::new();
            for puzzle in puzzles.iter() {
                made.count += 1;
                write(&mut out, puzzle, made.count, format);
            }
            made.progress.suspend(|| print(out))?;
            made.progress.advance(puzzles.len() as u64, puzzles.len() as u64);
            made.last = puzzles.pop().or(made.last.take());
            Ok(())
        },
    )?;
    let Made { progress, count, last } = made;
    drop(progress);
    if count < total {
        let (time, asked) = (duration(patience), counted(total, "puzzle"));
        complain(&format!(
            "gave up after {time} without a new puzzle, with {} of {asked} made; --timeout allows more",
            number(count)
        ));
        return Ok((Exit::Improper, last));
    }
    Ok((Exit::Success, last))
}

fn write(out: &mut Vec<u8>, puzzle: &Board, number: u64, format: PuzzleFormat) {
    let mut text = String::new();
    match format {
        PuzzleFormat::Line if puzzle.as_grid().is_some() => puzzle.write_line(out),
        PuzzleFormat::Line => text = puzzle.to_puzzle_text(),
        PuzzleFormat::Grid if puzzle.is_only_digits() => draw::board(&mut text, puzzle, puzzle),
        PuzzleFormat::Grid => text = format!("No. {number}\n{}", variant::as_typed(puzzle)),
    }
    out.extend_from_slice(text.as_bytes());
    out.push(b'\n');
}
