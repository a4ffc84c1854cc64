//! Backtracking with singles, which settles most boards and says where it got to if it stalls.

use super::candidates::{Candidates, Choice, Layout};
use std::ops::ControlFlow;

/// Why backtracking ended early.
pub enum Stop {
    /// The visitor had seen enough.
    Visitor,
    /// It guessed too long without a solution. `Backtracker::searched` says what it did cover.
    Stalled,
}

pub struct Backtracker<'a> {
    layout: &'a Layout,
    visit: &'a mut dyn FnMut(&Candidates) -> ControlFlow<()>,
    /// The guesses to allow before the first solution, and the guesses left.
    patience: u64,
    remaining: u64,
    /// The guesses that are being tried.
    assumed: Vec<Choice>,
    /// After a stall: sets of choices under which every solution has been visited.
    pub searched: Vec<Vec<Choice>>,
    pub guesses: u64,
}

impl<'a> Backtracker<'a> {
    pub fn new(
        layout: &'a Layout,
        patience: u64,
        visit: &'a mut dyn FnMut(&Candidates) -> ControlFlow<()>,
    ) -> Self {
        Self {
            layout,
            visit,
            patience,
            remaining: patience,
            assumed: Vec::new(),
            searched: Vec::new(),
            guesses: 0,
        }
    }

    pub fn descend(&mut self, mut node: Candidates) -> ControlFlow<Stop> {
        let mut exhausted = Vec::new();
        while node.settle(self.layout) {
            let Some(guess) = node.best_guess() else {
                // Each solution earns more patience, since counting is far faster here than by SAT.
                self.remaining = (self.remaining + self.patience).min(1 << 16);
                return (self.visit)(&node).map_break(|()| Stop::Visitor);
            };
            let flow = if self.remaining == 0 {
                ControlFlow::Break(Stop::Stalled)
            } else {
                self.try_guess(&node, guess)
            };
            if flow.is_break() {
                self.searched.extend(exhausted.iter().map(|guess| [&self.assumed[..], &[*guess]].concat()));
                return flow;
            }
            node.0[guess.cell] ^= guess.bit;
            exhausted.push(guess);
        }
        ControlFlow::Continue(())
    }

    fn try_guess(&mut self, node: &Candidates, guess: Choice) -> ControlFlow<Stop> {
        (self.guesses, self.remaining) = (self.guesses + 1, self.remaining - 1);
        let mut child = node.clone();
        child.0[guess.cell] = guess.bit;
        self.assumed.push(guess);
        let flow = self.descend(child);
        self.assumed.pop();
        flow
    }
}
