//! A house holds every digit, so a digit with one place goes there.

use crate::solve::general::state::{State, Step, ensure, is_single, span};

#[inline(always)]
pub fn revise<const W: usize, const N: usize>(state: &mut State<'_, W, N>, cells: &[u16]) -> Step {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for &cell in cells {
        let set = state.get(cell);
        twice |= once & set;
        once |= set;
        placed |= if is_single(set) { set } else { 0 };
    }
    ensure(once == span(1, cells.len() as i32))?;
    let hidden = once & !twice & !placed;
    if hidden == 0 { Ok(()) } else { place_hidden(state, cells, hidden, u32::MAX) }
}

/// Gives each of the `hidden` digits to the one cell that has it, and narrows the rest to `allowed`.
#[inline(always)]
pub fn place_hidden<const W: usize, const N: usize>(
    state: &mut State<'_, W, N>,
    cells: &[u16],
    hidden: u32,
    allowed: u32,
) -> Step {
    for &cell in cells {
        let own = state.get(cell) & hidden;
        ensure(is_single(own))?;
        state.keep(cell, std::hint::select_unpredictable(own == 0, allowed, own))?;
    }
    Ok(())
}
