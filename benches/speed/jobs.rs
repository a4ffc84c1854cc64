//! Times everything but solving classic puzzles, on puzzles that it generates.

use crate::micros_each;
use ninefold::{Board, Generator, Grid, Level, Limit, Minlex, Order, Shape, Solver, Transform};
use std::hint::black_box;
use std::time::Duration;

/// Arto Inkala's puzzle, which rates 10.7.
const HARDEST: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Prints a table with the best of `rounds` times for each job.
pub fn print(solver: Solver, rounds: usize) -> anyhow::Result<()> {
    let row = |name: &str, count: usize, work: &mut dyn FnMut()| {
        let best = (0..rounds).map(|_| micros_each(count, &mut *work)).fold(f64::INFINITY, f64::min);
        println!("| {name} | {best:.2} |");
    };
    let on_grids = |name: &str, grids: &[Grid], work: &mut dyn FnMut(&Grid)| {
        row(name, grids.len(), &mut || grids.iter().for_each(&mut *work));
    };
    println!("\n| Job | µs a puzzle |\n|---|--:|");

    let mut generator = Generator::new(3);
    generator.solver = solver;
    row("Generate", 10_000, &mut || drop(black_box(generator.grids(0..10_000))));
    for level in Level::ALL {
        let generator = generator.clone().with_level(level);
        row(&format!("Generate, {level}"), 500, &mut || drop(black_box(generator.grids(0..500))));
    }

    let puzzles = generator.grids(0..3_000);
    let solutions: Vec<Grid> =
        puzzles.iter().filter_map(|puzzle| puzzle.solve().solution().copied()).collect();
    let hardest: Grid = HARDEST.parse()?;
    let disguises: Vec<Grid> = (0..4).map(|number| Transform::random(1, number).apply(&hardest)).collect();
    on_grids("Rate", &puzzles, &mut |puzzle| _ = black_box(puzzle.rate()));
    on_grids("Rate, at 10.7", &disguises, &mut |puzzle| _ = black_box(puzzle.rate()));
    on_grids("Take every step", &puzzles, &mut |puzzle| _ = black_box(puzzle.steps().map(Iterator::count)));
    on_grids("Hint", &puzzles, &mut |&puzzle| _ = black_box(Board::from(puzzle).hints()));
    let mut minlex = Minlex::default();
    on_grids("Minlex", &puzzles, &mut |puzzle| _ = black_box(minlex.of(puzzle)));
    on_grids("Minlex, complete grids", &solutions, &mut |grid| _ = black_box(minlex.of(grid)));

    let order = |size: usize| Shape::of_size(size).map(|shape| Order::new(generator.clone(), shape));
    let (mut killer, mut jigsaw) = (order(9)?, order(9)?);
    (killer.has_cages, jigsaw.has_regions) = (true, true);
    for (name, order, count) in
        [("6×6", order(6)?, 5_000), ("16×16", order(16)?, 50), ("killer", killer, 50), ("jigsaw", jigsaw, 50)]
    {
        let boards = order.boards(0..count, Duration::MAX)?;
        row(&format!("Generate, {name}"), boards.len(), &mut || {
            drop(black_box(order.boards(0..count, Duration::MAX)))
        });
        row(&format!("Solve, {name}"), boards.len(), &mut || {
            boards.iter().for_each(|board| _ = black_box(board.solve(Limit::none())));
        });
    }
    Ok(())
}
