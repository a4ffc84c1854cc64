//! Chooses guesses: at the cells, and for some rules the digits, that have led to dead ends.

use super::model::{Model, Watcher};
use super::state::{State, is_single};
use crate::grid::Bits;

/// What a dead end adds to the weights of all cells of its constraint together.
const BLAME: f32 = 0.8;
/// The same for a house, in a puzzle without sums.
const HOUSE_BLAME: f32 = 3.0;
/// What it adds to the weight of the cell that was guessed.
const GUESS_BLAME: f32 = 0.05;
/// How strongly a digit that causes more than its share of dead ends draws guesses.
const DIGIT_PULL: f32 = 3.0;
/// A digit with this much more than its share is tried by itself.
const CLEAR_EXCESS: f32 = 0.3;
/// Every so many dead ends, the weights shrink to this part, if digits are weighed.
const FADING: (u64, f32) = (256, 0.9);
/// Easier puzzles are done before weighing digits would pay.
const DEAD_ENDS_BEFORE_DIGITS: u64 = 16;

pub struct Guesser<'a, const N: usize> {
    model: &'a Model,
    cells: Vec<f32>,
    digits: [f32; N],
    dead_ends: u64,
    /// Sums narrow most when a cell's range is halved. Other rules go wrong over single digits.
    has_sums: bool,
}

impl<'a, const N: usize> Guesser<'a, N> {
    pub fn new(model: &'a Model) -> Self {
        let has_sums = model.watchers.iter().any(|watcher| watcher.propagator.is_sum());
        Self { model, cells: model.weights.clone(), digits: [0.0; N], dead_ends: 0, has_sums }
    }

    fn weighs_digits(&self) -> bool {
        !self.has_sums && self.dead_ends >= DEAD_ENDS_BEFORE_DIGITS
    }

    /// Notes that leaving `cell` the digits `kept` led `watcher`, if any, to a dead end in `state`.
    pub fn blame<const W: usize>(
        &mut self,
        state: &State<'_, W, N>,
        cell: u16,
        kept: u32,
        watcher: Option<&Watcher>,
    ) {
        self.dead_ends += 1;
        self.cells[usize::from(cell)] += GUESS_BLAME;
        let cells = watcher.map_or(&[][..], |watcher| &watcher.cells);
        let is_house = watcher.is_some_and(|watcher| watcher.propagator.is_house());
        let share = if is_house && !self.has_sums { HOUSE_BLAME } else { BLAME } / cells.len() as f32;
        cells.iter().for_each(|&cell| self.cells[usize::from(cell)] += share);
        if self.has_sums {
            return;
        }
        let all = if is_house { self.model.shape.digits().bits() } else { 0 };
        let homeless = cells.iter().fold(all, |rest, &cell| rest & !state.get(cell));
        let guessed = if is_single(kept) { kept } else { 0 };
        homeless.ones().chain(guessed.ones()).for_each(|digit| self.digits[digit] += 1.0);
        if self.dead_ends.is_multiple_of(FADING.0) {
            self.cells.iter_mut().chain(&mut self.digits).for_each(|weight| *weight *= FADING.1);
        }
    }

    /// An open cell, and the candidates to try there first.
    #[inline(never)]
    pub fn choose<const W: usize>(&self, state: &State<'_, W, N>) -> (u16, u32) {
        if self.weighs_digits() {
            return self.choose_by_digits(state);
        }
        let cell = self.best_cell(state, |_, set| set.count_ones() as f32);
        (cell, lower_half(state.get(cell)))
    }

    /// A digit with two places in a house is as good a guess as a cell with two candidates.
    fn choose_by_digits<const W: usize>(&self, state: &State<'_, W, N>) -> (u16, u32) {
        let mut paired = [[0; 64]; W];
        let paired = paired.as_flattened_mut();
        for house in self.model.watchers.iter().filter(|watcher| watcher.propagator.is_house()) {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for set in house.cells.iter().map(|&cell| state.get(cell)) {
                (thrice, twice, once) = (thrice | twice & set, twice | once & set, once | set);
            }
            house.cells.iter().for_each(|&cell| paired[usize::from(cell) % (64 * W)] |= twice & !thrice);
        }
        let worst_of = |set: u32| set.ones().max_by_key(|&digit| self.digits[digit].to_bits()).unwrap_or(0);
        let worst = worst_of(self.model.shape.digits().bits());
        let mean = (self.digits.iter().sum::<f32>() + 1.0) / state.size() as f32;
        let excess = (self.digits[worst] / mean - 1.0).max(0.0);
        let discounts = [1.0, 1.0 / (1.0 + DIGIT_PULL * excess)];
        let cell = self.best_cell(state, |cell, set| {
            let ways = std::hint::select_unpredictable(paired[cell] & set == 0, set.count_ones(), 2);
            ways as f32 * discounts[usize::from(set.has(worst))]
        });
        let set = state.get(cell);
        let first = match paired[usize::from(cell)] & set {
            paired if paired != 0 && set.count_ones() > 2 => 1 << worst_of(paired),
            _ if excess > CLEAR_EXCESS && set.has(worst) => 1 << worst,
            _ => lower_half(set),
        };
        (cell, first)
    }

    /// The open cell with the most weight for its `cost`.
    #[inline(always)]
    fn best_cell<const W: usize>(&self, state: &State<'_, W, N>, cost: impl Fn(usize, u32) -> f32) -> u16 {
        // Positive floats order as their bits do, so one maximum gives both the score and the cell.
        let mut best = 0;
        for cell in state.node.open.ones() {
            let score = self.cells[cell] / cost(cell, state.get(cell as u16));
            best = best.max(u64::from(score.to_bits()) << 16 | u64::from(!(cell as u16)));
        }
        !(best as u16)
    }
}

fn lower_half(set: u32) -> u32 {
    set ^ (0..set.count_ones() / 2).fold(set, |set, _| set & (set - 1))
}
