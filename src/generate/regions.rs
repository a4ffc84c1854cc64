//! Draws a jigsaw's regions: compact, and the same after a half turn, as people draw them.

use crate::grid::{Board, Cell, Rule, RuleKind, Shape};
use fastrand::Rng;

/// How many swaps are tried, for each cell.
const SWAPS: usize = 12;

/// `empty` with regions in place of its boxes. They may have no solution.
pub fn draw(empty: &Board, rng: &mut Rng) -> Option<Board> {
    let shape = empty.shape();
    let boxes: Vec<usize> = shape.cells().map(|cell| shape.houses_of(cell)[0].number()).collect();
    let mut regions = boxes.clone();
    for _ in 0..SWAPS * shape.area() {
        if let Some(swapped) = swap(shape, &regions, rng) {
            regions = swapped;
        }
    }
    let is_box = |region: usize| {
        regions.iter().zip(&boxes).all(|(&own, &of_box)| (own == region) == (of_box == region))
    };
    if (0..shape.size()).filter(|&region| is_box(region)).count() > 1 {
        return None;
    }
    let numbers: Vec<i32> = regions.into_iter().map(|region| region as i32).collect();
    empty.clone().with_rules([RuleKind::NoBoxes.into(), Rule::new(RuleKind::Jigsaw, numbers, [])]).ok()
}

/// Has two regions trade a cell each, and their opposites likewise, if all stay well shaped.
fn swap(shape: Shape, regions: &[usize], rng: &mut Rng) -> Option<Vec<usize>> {
    let region = |cell: Cell| regions[shape.index(cell)];
    let given = shape.cell(rng.usize(..shape.area()));
    let giver = region(given);
    let taker =
        rng.choice(Vec::from_iter(shape.neighbours(given).map(region).filter(|&other| other != giver)))?;
    let can_return =
        |&cell: &Cell| region(cell) == taker && shape.neighbours(cell).any(|next| region(next) == giver);
    let returned = rng.choice(Vec::from_iter(shape.cells().filter(can_return)))?;
    let mut swapped = regions.to_vec();
    for (cell, region) in [(given, taker), (returned, giver)] {
        swapped[shape.index(cell)] = region;
        swapped[shape.area() - 1 - shape.index(cell)] = shape.size() - 1 - region;
    }
    [giver, taker].into_iter().all(|region| is_well_shaped(shape, &swapped, region)).then_some(swapped)
}

/// Whether a region has the right size, is in one piece, and is neither a snake nor a line.
fn is_well_shaped(shape: Shape, regions: &[usize], region: usize) -> bool {
    let is_inside = |cell: &Cell| regions[shape.index(*cell)] == region;
    let cells: Vec<Cell> = shape.cells().filter(is_inside).collect();
    let joins: usize = cells.iter().map(|&cell| shape.neighbours(cell).filter(is_inside).count()).sum();
    let size = shape.size();
    let is_line = cells.iter().all(|cell| cell.row() == cells[0].row())
        || cells.iter().all(|cell| cell.column() == cells[0].column());
    // A snake has one join fewer than cells.
    cells.len() == size && !is_line && joins / 2 + 1 >= size + size / 6 && shape.is_connected(&cells)
}
