//! A relation between two cells: each keeps the digits that have a partner in the other.

use crate::grid::{Bits, Relation};
use crate::solve::general::state::{State, Step};

/// For each direction, each five digits and each set of those: all their partners.
pub struct Supports([[[u32; 32]; 5]; 2]);

impl Supports {
    pub fn of(relation: &Relation, size: usize) -> Self {
        let backwards = Relation::of(size, |first, second| relation.allows(second, first));
        Self([relation, &backwards].map(|Relation(partners)| {
            std::array::from_fn(|part| {
                std::array::from_fn(|set| {
                    (set as u32).ones().fold(0, |all, at| all | partners[part * 5 + at].bits())
                })
            })
        }))
    }

    #[inline(always)]
    pub fn revise<const W: usize, const N: usize>(&self, state: &mut State<'_, W, N>, cells: &[u16]) -> Step {
        let partners = |side: usize, set: u32| {
            (0..N.div_ceil(5))
                .fold(0, |all, part| all | self.0[side][part][(set >> (5 * part)) as usize % 32])
        };
        state.keep(cells[1], partners(0, state.get(cells[0])))?;
        state.keep(cells[0], partners(1, state.get(cells[1])))
    }
}
