//! Cells that lie between two ends: tries each end as the lower one.

use crate::solve::general::state::{State, Step, highest, lowest, span};

pub fn revise<const W: usize, const N: usize>(state: &mut State<'_, W, N>, cells: &[u16]) -> Step {
    let (ends, inner) = ([cells[0], cells[cells.len() - 1]], &cells[1..cells.len() - 1]);
    let (mut for_ends, mut for_inner) = ([0; 2], 0);
    for (lower, upper) in [(0, 1), (1, 0)] {
        let room = span(lowest(state.get(ends[lower])) + 1, highest(state.get(ends[upper])) - 1);
        let sets = inner.iter().map(|&cell| state.get(cell) & room);
        if sets.clone().all(|set| set != 0) {
            for_inner |= room;
            for_ends[lower] |= span(1, sets.clone().map(highest).fold(32, i32::min) - 1);
            for_ends[upper] |= span(sets.map(lowest).fold(0, i32::max) + 1, 31);
        }
    }
    state.keep_each(&ends, for_ends)?;
    state.keep_each(inner, std::iter::repeat(for_inner))
}
