//! A sum of added and subtracted digits up to 9, which makes use of the cells that differ.

use super::cage;
use super::groups::Group;
use super::tables::{least, mirrored, most, partners, tally};
use crate::solve::general::state::{State, Step, ensure, highest, is_single, lowest, span};

const MOST_CELLS: usize = 16;

#[derive(Clone)]
pub struct Sum {
    groups: Vec<Group>,
    /// With 10 − d in place of each subtracted digit d.
    total: i32,
}

/// The open cells of a group: which group it is, how many they are, and all their digits.
#[derive(Clone, Copy, Default)]
struct Open {
    group: u8,
    count: u8,
    digits: u16,
}

#[inline(always)]
fn signed(set: u32, is_subtracted: bool) -> u32 {
    if is_subtracted { mirrored(set) } else { set }
}

impl Sum {
    /// The sum of these `groups`, if all factors are 1 or −1 and there are not too many cells.
    pub fn of(terms: &[(u16, i32)], groups: &[Group], total: i32) -> Option<Self> {
        let fits = terms.len() <= MOST_CELLS && terms.iter().all(|&(_, factor)| factor.abs() == 1);
        let subtracted = terms.iter().filter(|&&(_, factor)| factor < 0).count();
        fits.then(|| Self { groups: groups.into(), total: total + 10 * subtracted as i32 })
    }

    /// Its total, if nothing is subtracted.
    pub fn plain_total(&self) -> Option<i32> {
        self.groups.iter().all(|group| group.factor > 0).then_some(self.total)
    }

    #[inline(always)]
    pub fn revise<const W: usize, const N: usize>(&self, state: &mut State<'_, W, N>, cells: &[u16]) -> Step {
        let (mut groups, mut live) = ([Open::default(); MOST_CELLS], 0);
        let (mut total, mut low, mut high, mut start) = (self.total, 0, 0, 0);
        // The most that one cell can be above its group's least total, or below its greatest.
        let mut widest = 0;
        for (group, &Group { end, factor }) in (0..).zip(&self.groups) {
            let (mut tallies, mut digits) = (0, 0);
            for &cell in &cells[start..end] {
                let (own, open) = tally(state.get(cell));
                (tallies, digits) = (tallies + own, digits | open);
            }
            let (count, placed) = (usize::from(tallies >> 8), i32::from(tallies as u8));
            let digits = signed(digits.into(), factor < 0);
            total -= if factor < 0 { 10 * (end - start - count) as i32 - placed } else { placed };
            groups[live % MOST_CELLS] = Open { group, count: count as u8, digits: digits as u16 };
            (low, high) = (low + least(digits, count), high + most(digits, count));
            widest = widest.max(highest(digits) - lowest(digits) + 1 - count as i32);
            (live, start) = (live + usize::from(count > 0), end);
        }
        ensure(low <= total && total <= high)?;
        let is_subtracted = |open: &Open| self.groups[usize::from(open.group)].factor < 0;
        let members = |open: &Open| {
            let group = usize::from(open.group);
            &cells[if group == 0 { 0 } else { self.groups[group - 1].end }..self.groups[group].end]
        };
        match &groups[..live] {
            [] => Ok(()),
            [only] if only.count == 1 => {
                keep_open(state, members(only), signed(span(total, total), is_subtracted(only)))
            }
            [only] => {
                let (mut open, mut count) = ([0; MOST_CELLS], 0);
                for &cell in members(only) {
                    open[count % MOST_CELLS] = cell;
                    count += usize::from(!is_single(state.get(cell)));
                }
                let total = if is_subtracted(only) { 10 * count as i32 - total } else { total };
                cage::revise(state, &open[..count], total)
            }
            [a, b] if a.count + b.count == 2 => {
                keep_open(state, members(a), signed(partners(b.digits.into(), total), is_subtracted(a)))?;
                keep_open(state, members(b), signed(partners(a.digits.into(), total), is_subtracted(b)))
            }
            _ if widest <= (total - low).min(high - total) => Ok(()),
            groups => {
                for group in groups {
                    let (digits, count) = (u32::from(group.digits), usize::from(group.count));
                    let top = total - low + least(digits, count) - least(digits, count - 1);
                    let bottom = total - high + most(digits, count) - most(digits, count - 1);
                    if digits & !span(bottom, top) != 0 {
                        keep_open(state, members(group), signed(span(bottom, top), is_subtracted(group)))?;
                    }
                }
                Ok(())
            }
        }
    }
}

/// Narrows those of `cells` that are open.
#[inline(always)]
fn keep_open<const W: usize, const N: usize>(
    state: &mut State<'_, W, N>,
    cells: &[u16],
    allowed: u32,
) -> Step {
    for &cell in cells {
        state.keep(cell, std::hint::select_unpredictable(is_single(state.get(cell)), u32::MAX, allowed))?;
    }
    Ok(())
}
