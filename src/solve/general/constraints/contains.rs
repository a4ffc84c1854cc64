//! Cells that hold certain digits.

use crate::grid::{Digit, DigitSet};
use crate::solve::general::state::{State, Step, ensure};

pub fn revise<const W: usize, const N: usize>(
    state: &mut State<'_, W, N>,
    cells: &[u16],
    digits: &[Digit],
) -> Step {
    let all = digits.iter().copied().collect::<DigitSet>().bits();
    for &digit in digits {
        let needed = digits.iter().filter(|&&other| other == digit).count();
        reserve(state, cells, DigitSet::from(digit).bits(), needed)?;
    }
    reserve(state, cells, all, digits.len())?;
    state.require(cells, all)
}

/// So many cells are `needed` for `digits`. If no more can have them, those have nothing else.
fn reserve<const W: usize, const N: usize>(
    state: &mut State<'_, W, N>,
    cells: &[u16],
    digits: u32,
    needed: usize,
) -> Step {
    let places = cells.iter().filter(|&&cell| state.get(cell) & digits != 0).count();
    ensure(places >= needed)?;
    for &cell in cells.iter().filter(|_| places == needed) {
        if state.get(cell) & digits != 0 {
            state.keep(cell, digits)?;
        }
    }
    Ok(())
}
