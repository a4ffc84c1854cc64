//! Removes clues from complete grids for as long as the solution stays unique.
//!
//! Each orbit is tried once. A clue that had to stay has to stay in any sparser puzzle too, so what
//! is left is minimal.

use crate::grid::Board;
use crate::solve::{Outcome, general};

/// The guesses that proving a clue needless may take above 9×9; a clue that takes more stays.
const PATIENCE: u64 = 4;
/// The same for a variant.
const VARIANT_PATIENCE: u64 = 300;

/// Digs one proper puzzle of any size and rules, but not below `floor` clues.
pub fn dig_board(puzzle: &Board, solution: &Board, orbits: &[&[usize]], floor: usize) -> Board {
    let patience = match solution.shape().size() {
        10.. => PATIENCE,
        _ if solution.is_variant() => VARIANT_PATIENCE,
        _ => u64::MAX / 2,
    };
    let (mut puzzle, mut clues) = (puzzle.clone(), puzzle.clues());
    for orbit in orbits {
        if puzzle.values()[orbit[0]] == 0 || clues < floor + orbit.len() {
            continue;
        }
        let mut values = puzzle.values().to_vec();
        orbit.iter().for_each(|&index| values[index] = 0);
        let sparser = solution.with_values(&values);
        let is_proper = match sparser.as_grid() {
            Some(grid) => matches!(grid.solve(), Outcome::Unique(_)),
            None => orbit
                .iter()
                .all(|&index| general::forces(&sparser, index, solution.values()[index], patience)),
        };
        if is_proper {
            puzzle = sparser;
            clues -= orbit.len();
        }
    }
    puzzle
}
