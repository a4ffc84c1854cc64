//! Two or more open cells that differ and have a total: tries each set of digits that makes it.

use super::house::place_hidden;
use super::tables::{combinations, partners};
use crate::grid::Bits;
use crate::solve::general::state::{State, Step, ensure};

#[inline(always)]
pub fn revise<const W: usize, const N: usize>(
    state: &mut State<'_, W, N>,
    cells: &[u16],
    total: i32,
) -> Step {
    // All ways are tested side by side, which compiles to vector instructions.
    let (mut ways, mut once, mut twice) = (combinations(cells.len(), total), 0, 0);
    for &cell in cells {
        let set = state.get(cell) as u16;
        (twice, once) = (twice | once & set, once | set);
        ways.iter_mut().for_each(|way| *way = if *way & set != 0 { *way } else { 0 });
    }
    ways.iter_mut().for_each(|way| *way = if *way & !once == 0 { *way } else { 0 });
    let allowed = u32::from(ways.iter().fold(0, |any, way| any | way));
    let required =
        u32::from(ways.iter().fold(u16::MAX, |all, &way| all & if way == 0 { u16::MAX } else { way }));
    ensure(allowed != 0)?;
    match *cells {
        [a, b] => {
            let first = state.get(a) & allowed & partners(state.get(b), total);
            state.keep(a, first)?;
            state.keep(b, partners(first, total))?;
        }
        [a, b, c] => {
            let (sets, mut kept) = ([state.get(a), state.get(b)], [0; 3]);
            for digit in (state.get(c) & allowed).ones() {
                let (bit, rest) = (1 << digit, total - 1 - digit as i32);
                let half = if rest & 1 == 0 { 1 << (rest / 2).clamp(0, 20) >> 1 } else { 0 };
                let first = sets[0] & !bit & !half & partners(sets[1] & !bit, rest);
                kept = [
                    kept[0] | first,
                    kept[1] | partners(first, rest),
                    kept[2] | if first == 0 { 0 } else { bit },
                ];
            }
            state.keep_each(cells, kept)?;
        }
        _ => place_hidden(state, cells, required & !u32::from(twice), allowed)?,
    }
    state.require(cells, required)
}
