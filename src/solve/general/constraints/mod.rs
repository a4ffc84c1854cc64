//! How each constraint narrows candidates. That cells differ is left to their peers.
//!
//! A propagator may leave candidates that cannot work, but it must find the dead end once each of its
//! cells has one candidate. It runs again when something else narrows one of its cells, and when one
//! of them is placed.

mod between;
mod cage;
mod contains;
mod groups;
mod house;
mod linear;
mod pair;
mod run;
mod sandwich;
mod sum;
mod tables;

pub use pair::Supports;

use super::model::{Peers, Watcher};
use super::state::{State, Step};
use crate::grid::{Digit, Shape};
use groups::Group;
use std::rc::Rc;
use sum::Sum;

#[derive(Clone)]
pub enum Propagator {
    House,
    Sum(Sum),
    /// Any other sum, and its total.
    Linear(Vec<Group>, i32),
    Pair(Rc<Supports>),
    Run,
    Contains(Vec<Digit>),
    Between,
    Sandwich(i32),
}

impl Propagator {
    pub fn is_house(&self) -> bool {
        matches!(self, Self::House)
    }

    pub fn is_sum(&self) -> bool {
        matches!(self, Self::Sum(_) | Self::Linear(..))
    }

    /// Propagators of a lower rank run first.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Sandwich(_) => 2,
            Self::House => 1,
            _ => 0,
        }
    }
}

impl Watcher {
    /// The best propagator for a sum of cells with factors.
    pub fn sum(mut terms: Vec<(u16, i32)>, total: i32, shape: Shape, peers: &Peers) -> Self {
        terms.sort_unstable();
        terms.dedup_by(|term, earlier| {
            earlier.1 += if term.0 == earlier.0 { term.1 } else { 0 };
            term.0 == earlier.0
        });
        terms.retain(|&(_, factor)| factor != 0);
        let (groups, cells) = groups::groups(&terms, peers);
        let sum = Sum::of(&terms, &groups, total).filter(|_| shape.size() <= 9);
        Self { propagator: sum.map_or(Propagator::Linear(groups, total), Propagator::Sum), cells }
    }

    /// Its cells and their total, if it is a plain sum in a grid up to 9×9.
    pub fn as_cage(&self) -> Option<(u128, i32)> {
        let Propagator::Sum(sum) = &self.propagator else { return None };
        sum.plain_total().map(|total| (self.cells.iter().map(|&cell| 1 << cell).sum(), total))
    }

    #[inline(always)]
    pub fn revise<const W: usize, const N: usize>(&self, state: &mut State<'_, W, N>) -> Step {
        let cells = &self.cells[..];
        match &self.propagator {
            Propagator::House => house::revise(state, cells),
            Propagator::Sum(sum) => sum.revise(state, cells),
            Propagator::Linear(groups, total) => linear::revise(state, cells, groups, *total),
            Propagator::Pair(supports) => supports.revise(state, cells),
            Propagator::Run => run::revise(state, cells),
            Propagator::Contains(digits) => contains::revise(state, cells, digits),
            Propagator::Between => between::revise(state, cells),
            Propagator::Sandwich(total) => sandwich::revise(state, cells, *total),
        }
    }
}
