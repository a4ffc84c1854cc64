//! Any sum with factors: no group of cells may use up more than the others leave.

use super::groups::Group;
use crate::grid::Bits;
use crate::solve::general::state::{State, Step, ensure, highest, lowest, span};

/// The lowest and the highest digits that cells which differ can have together.
fn extremes(sets: impl Iterator<Item = u32>) -> [u32; 2] {
    let (mut low, mut high) = (0_u64, 0_u64);
    for set in sets {
        // Adding a bit carries it up to the first digit that is still free.
        low |= low + (1 << set.trailing_zeros());
        high |= high + (1 << set.leading_zeros());
    }
    [low as u32, (high as u32).reverse_bits()]
}

pub fn revise<const W: usize, const N: usize>(
    state: &mut State<'_, W, N>,
    cells: &[u16],
    groups: &[Group],
    total: i32,
) -> Step {
    let starts = std::iter::once(0).chain(groups.iter().map(|group| group.end));
    let parts = starts.zip(groups).map(|(start, group)| (&cells[start..group.end], i64::from(group.factor)));
    let value = |set: u32| set.ones().map(|digit| digit as i64 + 1).sum::<i64>();
    let (mut above_least, mut below_most) = (i64::from(total), -i64::from(total));
    for (cells, factor) in parts.clone() {
        let [a, b] = extremes(cells.iter().map(|&cell| state.get(cell))).map(|set| value(set) * factor);
        (above_least, below_most) = (above_least - a.min(b), below_most + a.max(b));
    }
    ensure(above_least >= 0 && below_most >= 0)?;
    for (cells, factor) in parts {
        let room = if factor > 0 { [above_least, below_most] } else { [below_most, above_least] };
        let [up, down] = room.map(|room| (room / factor.abs()).min(25) as i32);
        if up.min(down) >= state.size() as i32 {
            continue;
        }
        let [low, high] = extremes(cells.iter().map(|&cell| state.get(cell)));
        let raised = (0..=up).fold(0, |all, shift| all | low << shift);
        let lowered = (0..=down).fold(0, |all, shift| all | high >> shift);
        state.keep_each(cells, std::iter::repeat(raised & lowered))?;
        // Without one of the lowest digits, the total rises at least to the next digit that is free.
        let once = cells.iter().fold(0, |all, &cell| all | state.get(cell));
        let (mut first, mut last) = (once, once);
        for _ in cells {
            first &= first.wrapping_sub(1);
            last &= span(1, highest(last) - 1);
        }
        let spare = |bound: u32, digits: u32, room: i32| room + (value(bound) - value(digits)).abs() as i32;
        let too_low = span(1, lowest(first) - spare(low, once & !first, up) - 1) & !first;
        let too_high = span(highest(last) + spare(high, once & !last, down) + 1, 31) & !last;
        state.require(cells, once & (too_low | too_high))?;
    }
    Ok(())
}
