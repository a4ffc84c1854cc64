//! Draws complete grids.

use crate::grid::{Board, Cell, Rules, Shape, Symbols, Transform};
use crate::solve::Limit;
use fastrand::Rng;
use std::ops::ControlFlow;

/// The guesses that completing a variant may take, each time that a digit is drawn.
const GUESSES: u64 = 1000;

/// A solution of a board without clues, unless its rules make that too hard to find this time.
pub fn complete_board(empty: &Board, rng: &mut Rng) -> Option<Board> {
    if !empty.is_variant() {
        return Some(empty.with_values(complete_standard(empty.shape(), rng).values()));
    }
    // No disguise keeps every rule, so random digits are fixed for as long as a solution is left.
    let (shape, mut board, mut solution) = (empty.shape(), empty.clone(), None);
    let mut cells: Vec<Cell> = shape.cells().collect();
    rng.shuffle(&mut cells);
    for &cell in &cells[..shape.size() * 2] {
        let fixed = board.with_given(cell, rng.choice(Vec::from_iter(board.candidates(cell).iter())));
        if let Some(found) = fixed.first_solutions(1, GUESSES).and_then(|mut found| found.pop()) {
            (board, solution) = (fixed, Some(found));
        }
    }
    solution
}

/// A complete board. Boxes that share no line are filled at random and the solver does the rest;
/// shuffling values and lines then hides the solver's taste for low values in early cells.
pub fn complete_standard(shape: Shape, rng: &mut Rng) -> Board {
    let (size, height, width) = (shape.size(), shape.box_height(), shape.box_width());
    let mut symbols: Vec<u8> = (1..=size as u8).collect();
    loop {
        let mut values = vec![0; shape.area()];
        for diagonal in 0..height.min(width) {
            rng.shuffle(&mut symbols);
            for (row, symbols) in symbols.chunks(width).enumerate() {
                values[(diagonal * height + row) * size + diagonal * width..][..width]
                    .copy_from_slice(symbols);
            }
        }
        let mut solution = None;
        let searched = Board::of(Rules::standard(shape), Symbols::FromOne, &values).for_each_solution(
            Limit::none(),
            |first| {
                solution = Some(first.clone());
                ControlFlow::Break(())
            },
        );
        // Small boards are not always completable from such a start.
        let (Ok(()), Some(solution)) = (searched, solution) else { continue };
        Transform::draw(shape, &symbols, rng).apply_to_values(size, solution.values(), &mut values);
        return Board::of(Rules::standard(shape), Symbols::FromOne, &values);
    }
}
