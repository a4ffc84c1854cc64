//! Rules, laid out for the search.

use super::constraints::{Propagator, Supports};
use super::innies;
use crate::grid::{Bits, Cell, Constraint, Relation, Rules, Shape};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// The cells that must differ from each cell, as `words` 64-bit words a cell.
#[derive(Clone)]
pub struct Peers {
    pub bits: Vec<u64>,
    words: usize,
}

/// A propagator, and the cells that it looks at.
#[derive(Clone)]
pub struct Watcher {
    pub propagator: Propagator,
    pub cells: Vec<u16>,
}

#[derive(Clone)]
pub struct Model {
    pub shape: Shape,
    pub peers: Peers,
    /// Whether some rule makes fewer cells differ than a house has.
    pub has_loose_peers: bool,
    /// Cheapest first. The queue has 128 slots, each for `per_slot` of them.
    pub watchers: Vec<Watcher>,
    pub per_slot: usize,
    /// For each cell, the slots that look at it.
    pub slots: Vec<u128>,
    /// How much each cell is worth guessing at first.
    pub weights: Vec<f32>,
    /// Up to 9×9: the plain sums, from which more can be derived.
    pub cages: Vec<(u128, i32)>,
}

impl Peers {
    fn join(&mut self, cells: &[u16]) {
        let mut group = [0; 10];
        for cell in cells.iter().map(|&cell| usize::from(cell)) {
            group[cell / 64] |= 1 << (cell % 64);
        }
        for cell in cells.iter().map(|&cell| usize::from(cell)) {
            for (word, peers) in self.bits[cell * self.words..][..self.words].iter_mut().enumerate() {
                *peers |= group[word] & !(u64::from(word == cell / 64) << (cell % 64));
            }
        }
    }

    pub fn differ(&self, a: u16, b: u16) -> bool {
        self.bits[usize::from(a) * self.words + usize::from(b) / 64].has(usize::from(b) % 64)
    }
}

impl Model {
    /// The model of `rules`. The last one is kept, since puzzles in a row mostly have the same.
    pub fn shared(rules: &Rules) -> Rc<Self> {
        thread_local!(static LAST: RefCell<Option<(Rules, Rc<Model>)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| match last {
            Some((known, model)) if known == rules => model.clone(),
            _ => last.insert((rules.clone(), Self::of(rules).into())).1.clone(),
        })
    }

    fn of(rules: &Rules) -> Self {
        let shape = rules.shape();
        let indexes =
            |cells: &[Cell]| -> Vec<u16> { cells.iter().map(|&cell| shape.index(cell) as u16).collect() };
        let mut constraints: Vec<_> = rules.extra().iter().flat_map(|rule| rule.constraints(rules)).collect();
        constraints.extend(rules.houses().into_iter().map(|(_, cells)| Constraint::Different(cells)));

        let words = shape.area().div_ceil(64).max(if shape.size() > 9 { 4 } else { 1 });
        let mut peers = Peers { bits: vec![0; shape.area() * words], words };
        let mut watchers = Vec::with_capacity(constraints.len());
        let mut has_loose_peers = false;
        constraints.retain(|constraint| {
            let Constraint::Different(cells) = constraint else { return true };
            let cells = indexes(cells);
            peers.join(&cells);
            has_loose_peers |= cells.len() < shape.size();
            watchers.extend(
                (cells.len() == shape.size()).then_some(Watcher { propagator: Propagator::House, cells }),
            );
            false
        });
        let (mut cages, mut supports) = (Vec::new(), HashMap::<Relation, Rc<Supports>>::new());
        for constraint in constraints {
            let cells = indexes(&constraint.cells());
            let propagator = match constraint {
                Constraint::Different(_) => continue,
                Constraint::Sum(terms, total) => {
                    let terms =
                        cells.iter().zip(&terms).map(|(&cell, &(_, factor))| (cell, factor)).collect();
                    let watcher = Watcher::sum(terms, total, shape, &peers);
                    cages.extend(watcher.as_cage());
                    watchers.push(watcher);
                    continue;
                }
                Constraint::Pair(_, relation) => {
                    let of = |relation: &Relation| Supports::of(relation, shape.size()).into();
                    Propagator::Pair(supports.entry(relation).or_insert_with_key(of).clone())
                }
                Constraint::Run(_) => Propagator::Run,
                Constraint::Contains(_, digits) => Propagator::Contains(digits),
                Constraint::Between(_) => Propagator::Between,
                Constraint::Sandwich(_, total) => Propagator::Sandwich(total),
            };
            watchers.push(Watcher { propagator, cells });
        }
        Self { has_loose_peers, ..Self::arranged(shape, peers, watchers, cages) }
    }

    /// The same, with the sums that follow from its cages.
    pub fn with_innies(&self, rules: &Rules) -> Self {
        let derived = innies::derive(rules, &self.cages).into_iter();
        let room = 128_usize.saturating_sub(self.watchers.len()).max(32);
        let sums =
            derived.take(room).map(|(terms, total)| Watcher::sum(terms, total, self.shape, &self.peers));
        Self::arranged(
            self.shape,
            self.peers.clone(),
            self.watchers.iter().cloned().chain(sums).collect(),
            Vec::new(),
        )
    }

    fn arranged(shape: Shape, peers: Peers, mut watchers: Vec<Watcher>, cages: Vec<(u128, i32)>) -> Self {
        watchers.sort_by_key(|watcher| (watcher.propagator.rank(), watcher.cells.len()));
        let per_slot = watchers.len().div_ceil(128);
        let (mut slots, mut weights) = (vec![0; shape.area()], vec![0.0; shape.area()]);
        for (index, watcher) in watchers.iter().enumerate() {
            let (slot, weight) = (1 << (index / per_slot), 1.0 / (watcher.cells.len() as f32).powi(2));
            for &cell in &watcher.cells {
                slots[usize::from(cell)] |= slot;
                weights[usize::from(cell)] += weight;
            }
        }
        Self { shape, peers, has_loose_peers: true, watchers, per_slot, slots, weights, cages }
    }

    /// Whether all it asks is that cells differ.
    pub fn is_only_houses(&self) -> bool {
        self.watchers.iter().all(|watcher| watcher.propagator.is_house())
    }
}
