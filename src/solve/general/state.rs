//! The candidates of a search, and how a change to them spreads.

use super::model::{Model, Watcher};
use crate::grid::{Bits, Board};

/// The candidates left some cell or constraint without a way.
pub struct Dead;

pub type Step = Result<(), Dead>;

#[inline(always)]
pub fn ensure(is_alive: bool) -> Step {
    if is_alive { Ok(()) } else { Err(Dead) }
}

/// Whether `set` has at most one digit.
#[inline(always)]
pub fn is_single(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// The lowest value in `set`.
#[inline(always)]
pub fn lowest(set: u32) -> i32 {
    set.trailing_zeros() as i32 + 1
}

/// The highest value in `set`.
#[inline(always)]
pub fn highest(set: u32) -> i32 {
    32 - set.leading_zeros() as i32
}

/// The values from `low` to `high`.
#[inline(always)]
pub fn span(low: i32, high: i32) -> u32 {
    ((1 << high.clamp(0, 31)) - 1) & !((1 << (low - 1).clamp(0, 31)) - 1)
}

/// All that a guess saves, for up to 64 × `W` cells and `N` digits.
#[derive(Clone, Copy)]
pub struct Node<const W: usize, const N: usize> {
    sets: [[u32; 64]; W],
    /// For each digit, the cells that have it and some that no longer do. Placing a digit visits only these.
    places: [[u64; W]; N],
    /// The cells whose digit has not been placed.
    pub open: [u64; W],
}

pub struct State<'a, const W: usize, const N: usize> {
    pub node: Node<W, N>,
    model: &'a Model,
    peers: &'a [[u64; W]],
    slots: &'a [u128],
    /// The cells with one candidate that is yet to be placed.
    singles: [u64; W],
    /// The slots whose cells have changed.
    dirty: u128,
}

impl<'a, const W: usize, const N: usize> State<'a, W, N> {
    /// The state with the givens of `board` placed, unless that leaves a cell without a candidate.
    #[inline(always)]
    pub fn new(model: &'a Model, board: &Board) -> Option<Self> {
        let (peers, all) = (model.peers.bits.as_chunks::<W>().0, model.shape.digits().bits());
        let mut node = Node { sets: [[0; 64]; W], places: [[0; W]; N], open: [0; W] };
        let (sets, area) = (node.sets.as_flattened_mut(), model.shape.area());
        // For each value, the cells that see it. Blanks write to the first entry, which spares a branch.
        let mut seeing = [[0; W]; 26];
        for (cell, &value) in board.values().iter().enumerate() {
            sets[cell] = std::hint::select_unpredictable(value == 0, all, 1 << value >> 1);
            seeing[usize::from(value)] = seeing[usize::from(value)].or(peers[cell]);
            node.open[cell / 64] |= u64::from(value == 0) << (cell % 64);
        }
        sets.iter_mut().zip(board.all_marks()).for_each(|(set, marks)| *set &= marks.bits());
        for (digit, seeing) in seeing[1..=model.shape.size()].iter().enumerate() {
            node.places[digit] = node.open.and_not(*seeing);
            // Eight cells at a time, in a form that compiles to vector instructions.
            for (at, sets) in sets.as_chunks_mut::<8>().0.iter_mut().take(area.div_ceil(8)).enumerate() {
                let eight = (seeing[at / 8] >> (at % 8 * 8)) as u32;
                *sets = std::array::from_fn(|cell| {
                    sets[cell] & if eight & 1 << cell == 0 { all } else { !(1 << digit) }
                });
            }
        }
        let (mut singles, mut is_alive) = ([0; W], true);
        for (cell, &set) in sets[..area].iter().enumerate() {
            singles[cell / 64] |= u64::from(is_single(set)) << (cell % 64);
            is_alive &= set != 0;
        }
        let dirty = u128::MAX >> (128 - model.watchers.len().div_ceil(model.per_slot));
        is_alive.then(|| Self {
            singles: singles.and(node.open),
            node,
            model,
            peers,
            slots: &model.slots,
            dirty,
        })
    }

    pub fn size(&self) -> usize {
        self.model.shape.size()
    }

    pub fn sets(&self) -> &[u32] {
        &self.node.sets.as_flattened()[..self.slots.len()]
    }

    #[inline(always)]
    pub fn get(&self, cell: u16) -> u32 {
        self.node.sets.as_flattened()[usize::from(cell) % (64 * W)]
    }

    /// Leaves `cell` only candidates that are `allowed`.
    #[inline(always)]
    pub fn keep(&mut self, cell: u16, allowed: u32) -> Step {
        let cell = usize::from(cell) % (64 * W);
        let set = &mut self.node.sets.as_flattened_mut()[cell];
        // Whether anything changes is too random to branch on.
        let has_changed = *set & !allowed != 0;
        *set &= allowed;
        self.dirty |= self.slots[cell] & 0_u128.wrapping_sub(has_changed.into());
        self.singles[cell / 64] |= u64::from(has_changed & is_single(*set)) << (cell % 64);
        ensure(*set != 0)
    }

    /// Some of `cells` must hold each of the `required` digits, so it leaves every cell that sees all
    /// its places among them.
    #[inline(always)]
    pub fn require(&mut self, cells: &[u16], required: u32) -> Step {
        for digit in required.ones() {
            let mut seeing = self.node.places[digit];
            for &cell in cells {
                let lacks = u64::from(self.get(cell) >> digit & 1).wrapping_sub(1);
                seeing = seeing.and(self.peers[usize::from(cell)].or([lacks; W]));
            }
            self.remove(digit, seeing)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn remove(&mut self, digit: usize, cells: [u64; W]) -> Step {
        self.node.places[digit] = self.node.places[digit].and_not(cells);
        for cell in cells.ones() {
            self.keep(cell as u16, !(1 << digit))?;
        }
        Ok(())
    }

    /// Narrows each of `cells` to what is `allowed` for it.
    #[inline(always)]
    pub fn keep_each(&mut self, cells: &[u16], allowed: impl IntoIterator<Item = u32>) -> Step {
        for (&cell, allowed) in cells.iter().zip(allowed) {
            self.keep(cell, allowed)?;
        }
        Ok(())
    }

    /// Draws all conclusions. At a dead end, it gives the watcher that found it, if any did.
    pub fn settle(&mut self) -> Result<(), Option<&'a Watcher>> {
        let outcome = self.spread();
        (self.singles, self.dirty) = ([0; W], 0);
        outcome
    }

    #[inline(always)]
    fn spread(&mut self) -> Result<(), Option<&'a Watcher>> {
        let Model { watchers, per_slot, .. } = self.model;
        loop {
            while let Some(cell) = self.singles.ones().next() {
                self.place(cell).map_err(|Dead| None)?;
            }
            if self.dirty == 0 {
                return Ok(());
            }
            let first = self.dirty.trailing_zeros() as usize * per_slot;
            let slot = self.dirty & self.dirty.wrapping_neg();
            for watcher in &watchers[first..watchers.len().min(first + per_slot)] {
                watcher.revise(self).map_err(|Dead| Some(watcher))?;
            }
            // Its own changes seldom give it more to do. It runs again when a cell of it is placed.
            self.dirty &= !slot;
        }
    }

    #[inline(always)]
    fn place(&mut self, cell: usize) -> Step {
        let digit = self.get(cell as u16).trailing_zeros() as usize;
        self.singles[cell / 64] &= !(1 << (cell % 64));
        self.dirty |= self.slots[cell];
        self.node.open[cell / 64] &= !(1 << (cell % 64));
        self.remove(digit, self.node.places[digit].and(self.peers[cell]))
    }
}
