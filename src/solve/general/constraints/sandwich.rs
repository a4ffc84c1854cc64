//! The sum between a house's lowest and highest digit, its crusts: tries each pair of places for them.

use super::tables::combinations;
use crate::solve::general::state::{State, Step, highest, lowest, span};

pub fn revise<const W: usize, const N: usize>(
    state: &mut State<'_, W, N>,
    cells: &[u16],
    total: i32,
) -> Step {
    let size = state.size();
    let (crusts, fillings) = (1 | 1 << (size - 1), span(2, size as i32 - 1));
    let mut sets = [0; N];
    sets.iter_mut().zip(cells).for_each(|(set, &cell)| *set = state.get(cell));
    let (sets, mut allowed) = (&sets[..size], [0; N]);
    let other_crust = |set: u32| set >> (size - 1) | (set & 1) << (size - 1);
    let pairs = (0..size).flat_map(|last| (0..last).map(move |first| (first, last)));
    for (first, last) in pairs.filter(|&(first, last)| sets[first] & other_crust(sets[last]) & crusts != 0) {
        let (inside, is_crust) = (&sets[first + 1..last], |at: usize| at == first || at == last);
        let (mut for_inside, mut for_outside) = (fillings, fillings);
        if size <= 9 && !inside.is_empty() {
            let once = inside.iter().fold(0, |all, set| all | set) & fillings;
            let ways = combinations(inside.len(), total).map(u32::from).into_iter();
            let ways = ways.filter(|way| way & !once == 0 && inside.iter().all(|set| set & way != 0));
            (for_inside, for_outside) =
                ways.fold((0, 0), |(ins, outs), way| (ins | way, outs | fillings & !way));
        }
        let mut kept = [0; N];
        for at in (0..size).filter(|&at| !is_crust(at)) {
            kept[at] = sets[at] & if (first..last).contains(&at) { for_inside } else { for_outside };
        }
        kept[first] = sets[first] & other_crust(sets[last]);
        kept[last] = sets[last] & other_crust(sets[first]);
        let inside = &mut kept[first + 1..last];
        let above_least = total - inside.iter().map(|&set| lowest(set)).sum::<i32>();
        let below_most = inside.iter().map(|&set| highest(set)).sum::<i32>() - total;
        inside
            .iter_mut()
            .for_each(|set| *set &= span(highest(*set) - below_most, lowest(*set) + above_least));
        if above_least >= 0 && below_most >= 0 && !kept[..size].contains(&0) {
            allowed.iter_mut().zip(kept).for_each(|(allowed, kept)| *allowed |= kept);
        }
    }
    state.keep_each(cells, allowed)
}
