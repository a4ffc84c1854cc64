//! Draws complete grids.

use crate::grid::{Board, Rules, Shape, Symbols, Transform};
use crate::solve::Limit;
use fastrand::Rng;
use std::ops::ControlFlow;

/// A complete board. Boxes that share no line are filled at random and the solver does the rest;
/// shuffling values and lines then hides the solver's taste for low values in early cells.
pub fn complete_board(shape: Shape, rng: &mut Rng) -> Board {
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
