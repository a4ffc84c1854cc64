//! Cells that differ and are consecutive: tries each stretch of digits that they could be.

use crate::grid::Bits;
use crate::solve::general::state::{State, Step, ensure, is_single, span};

pub fn revise<const W: usize, const N: usize>(state: &mut State<'_, W, N>, cells: &[u16]) -> Step {
    let (mut sets, mut once, mut twice, mut placed) = ([0; N], 0, 0, 0);
    for (set, &cell) in sets.iter_mut().zip(cells) {
        *set = state.get(cell);
        twice |= once & *set;
        once |= *set;
        placed |= if is_single(*set) { *set } else { 0 };
    }
    let sets = &sets[..cells.len()];
    // Bit `d` of `starts` stands for the stretch that begins with that digit.
    let shifts = || 0..cells.len();
    let mut starts = shifts().fold(u32::MAX, |all, shift| all & once >> shift);
    for set in sets {
        starts &= shifts().fold(0, |any, shift| any | set >> shift);
    }
    ensure(starts != 0)?;
    let (mut allowed, mut required) = ([0; N], !placed);
    for stretch in starts.ones().map(|start| span(1, cells.len() as i32) << start) {
        required &= stretch;
        for (allowed, set) in allowed.iter_mut().zip(sets) {
            let hidden = set & stretch & !twice;
            *allowed |= if hidden == 0 {
                stretch
            } else if is_single(hidden) {
                hidden
            } else {
                0
            };
        }
    }
    cells.iter().zip(allowed).try_for_each(|(&cell, allowed)| state.keep(cell, allowed))?;
    state.require(cells, required)
}
