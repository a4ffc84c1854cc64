//! Cells that differ and are consecutive: tries all stretches of digits that they could be at once.

use crate::solve::general::state::{State, Step, ensure, highest, is_single, lowest, span};

#[inline(always)]
pub fn revise<const W: usize, const N: usize>(state: &mut State<'_, W, N>, cells: &[u16]) -> Step {
    // With a known length the loops unroll, and short runs are revised most.
    match cells.len() {
        2 => revise_stretches(state, &cells[..2]),
        3 => revise_stretches(state, &cells[..3]),
        _ => revise_stretches(state, cells),
    }
}

#[inline(always)]
fn revise_stretches<const W: usize, const N: usize>(state: &mut State<'_, W, N>, cells: &[u16]) -> Step {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for &cell in cells {
        let set = state.get(cell);
        (twice, once) = (twice | once & set, once | set);
        placed |= if is_single(set) { set } else { 0 };
    }
    // A stretch is known by its lowest digit. These are the stretches with one and with two of `set`.
    let meeting =
        |set: u32| (0..cells.len()).fold((0, 0), |(one, two), at| (one | set >> at, two | one & set >> at));
    let covered = |starts: u32| (0..cells.len()).fold(0, |all, at| all | starts << at);
    let mut starts = (0..cells.len()).fold(u32::MAX, |all, at| all & once >> at);
    for &cell in cells {
        let set = state.get(cell);
        starts &= meeting(set).0 & !meeting(set & !twice).1;
    }
    ensure(starts != 0)?;
    for &cell in cells {
        // In a stretch with a digit that no other cell has, that is the cell's digit.
        let own = state.get(cell) & !twice;
        state.keep(cell, covered(starts & !meeting(own).0) | covered(starts) & own)?;
    }
    state.require(cells, span(highest(starts), lowest(starts) + cells.len() as i32 - 1) & !placed)
}
