//! Any sum with factors: no cell may use up more than the others leave.

use crate::solve::general::state::{State, Step, ensure, highest, lowest, span};

pub fn revise<const W: usize, const N: usize>(
    state: &mut State<'_, W, N>,
    cells: &[u16],
    factors: &[i32],
    total: i32,
) -> Step {
    let ends = |set: u32, factor: i32| {
        let [a, b] = [lowest(set), highest(set)].map(|value| i64::from(value) * i64::from(factor));
        (a.min(b), a.max(b))
    };
    let (mut above_least, mut below_most) = (i64::from(total), -i64::from(total));
    for (&cell, &factor) in cells.iter().zip(factors) {
        let (least, most) = ends(state.get(cell), factor);
        (above_least, below_most) = (above_least - least, below_most + most);
    }
    ensure(above_least >= 0 && below_most >= 0)?;
    cells.iter().zip(factors).try_for_each(|(&cell, &factor)| {
        let set = state.get(cell);
        let room = if factor > 0 { [above_least, below_most] } else { [below_most, above_least] };
        let [up, down] = room.map(|room| (room / i64::from(factor.abs())).min(32) as i32);
        state.keep(cell, span(highest(set) - down, lowest(set) + up))
    })
}
