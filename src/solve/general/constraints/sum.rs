//! A sum of added and subtracted digits up to 9, which makes use of the cells that differ.

use super::cage;
use super::groups::Group;
use super::tables::{least, mirrored, most, partners};
use crate::solve::general::state::{State, Step, ensure, is_single, lowest, span};

const MOST_CELLS: usize = 16;

#[derive(Clone)]
pub struct Sum {
    groups: Vec<Group>,
    /// With 10 − d in place of each subtracted digit d.
    total: i32,
}

/// The open cells of a group: where they are among all open cells, and all their digits.
#[derive(Clone, Copy, Default)]
struct Open {
    start: u8,
    count: u8,
    is_subtracted: bool,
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

    pub fn is_one_group(&self) -> bool {
        self.groups.len() == 1
    }

    /// Its total, if nothing is subtracted.
    pub fn plain_total(&self) -> Option<i32> {
        self.groups.iter().all(|group| group.factor > 0).then_some(self.total)
    }

    #[inline(always)]
    pub fn revise<const W: usize, const N: usize>(&self, state: &mut State<'_, W, N>, cells: &[u16]) -> Step {
        let (mut open, mut count) = ([0; MOST_CELLS], 0);
        let (mut groups, mut live) = ([Open::default(); MOST_CELLS], 0);
        let (mut total, mut low, mut high, mut done) = (self.total, 0, 0, 0);
        for &Group { end, factor } in &self.groups {
            let is_subtracted = factor < 0;
            let (start, mut digits) = (count, 0);
            for &cell in &cells[done..end] {
                let set = signed(state.get(cell), is_subtracted);
                let is_open = !is_single(set);
                total -= std::hint::select_unpredictable(is_open, 0, lowest(set));
                digits |= std::hint::select_unpredictable(is_open, set, 0);
                open[count % MOST_CELLS] = cell;
                count += usize::from(is_open);
            }
            let own = count - start;
            groups[live % MOST_CELLS] =
                Open { start: start as u8, count: own as u8, is_subtracted, digits: digits as u16 };
            (live, done) = (live + usize::from(own > 0), end);
            (low, high) = (low + least(digits, own), high + most(digits, own));
        }
        ensure(low <= total && total <= high)?;
        match (&groups[..live], count) {
            ([], _) => Ok(()),
            ([only], 1) => state.keep(open[0], signed(span(total, total), only.is_subtracted)),
            ([only], _) => {
                let total = if only.is_subtracted { 10 * count as i32 - total } else { total };
                cage::revise(state, &open[..count], total)
            }
            ([a, b], 2) => {
                state.keep(open[0], signed(partners(b.digits.into(), total), a.is_subtracted))?;
                state.keep(open[1], signed(partners(a.digits.into(), total), b.is_subtracted))
            }
            (groups, _) => {
                for group in groups {
                    let (digits, count) = (u32::from(group.digits), usize::from(group.count));
                    let top = total - low + least(digits, count) - least(digits, count - 1);
                    let bottom = total - high + most(digits, count) - most(digits, count - 1);
                    if digits & !span(bottom, top) != 0 {
                        let allowed = signed(span(bottom, top), group.is_subtracted);
                        state.keep_each(&open[group.start.into()..][..count], std::iter::repeat(allowed))?;
                    }
                }
                Ok(())
            }
        }
    }
}
