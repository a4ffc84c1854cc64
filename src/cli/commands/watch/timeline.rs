//! The moves of a plain search so far, told a step at a time, forwards and backwards.

use super::Counters;
use ninefold::backtrack::Move;
use ninefold::{Cell, Digit, Grid, House, Shape};
use std::collections::VecDeque;

/// How far back one can step.
const MOST_MOVES: usize = 100_000;

/// What the picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    Start,
    /// A digit does not fit in `cell`, since `by` has it in `house`.
    Rejected {
        cell: Cell,
        digit: Digit,
        by: Cell,
        house: House,
    },
    /// No digit, or no other, fits in this cell.
    DeadEnd(Cell),
    Moved(Move),
}

pub struct Timeline {
    pub grid: Grid,
    pub counters: Counters,
    moves: VecDeque<Move>,
    /// How many of the moves the grid has.
    position: usize,
    /// How many of the reasons for the next move have been shown.
    reasons_shown: usize,
}

impl Timeline {
    pub fn new(puzzle: &Grid) -> Self {
        Self {
            grid: *puzzle,
            counters: Counters::default(),
            moves: VecDeque::new(),
            position: 0,
            reasons_shown: 0,
        }
    }

    pub fn push(&mut self, step: Move) {
        if self.moves.len() == MOST_MOVES {
            self.moves.pop_front();
            self.position -= 1;
        }
        self.moves.push_back(step);
    }

    /// Whether every move has been shown.
    pub fn is_at_end(&self) -> bool {
        self.position == self.moves.len()
    }

    pub fn scene(&self) -> Scene {
        match self.reasons_shown.checked_sub(1) {
            Some(index) => self.reasons()[index],
            None => self.last_move().map_or(Scene::Start, Scene::Moved),
        }
    }

    /// Goes to the next scene or, without `reasons`, to the next move.
    pub fn forward(&mut self, reasons: bool) {
        if reasons && self.reasons_shown < self.reasons().len() {
            self.reasons_shown += 1;
        } else if let Some(&step) = self.moves.get(self.position) {
            match step {
                Move::Place(cell, digit) => {
                    self.grid.set(cell, Some(digit));
                    self.counters.placements += 1;
                }
                Move::Undo(cell, _) => {
                    self.grid.set(cell, None);
                    self.counters.backtracks += 1;
                }
            }
            self.position += 1;
            self.reasons_shown = 0;
        }
    }

    pub fn back(&mut self) {
        if self.reasons_shown > 0 {
            self.reasons_shown -= 1;
        } else if let Some(step) =
            self.last_move().filter(|_| self.position > 1 || self.moves.len() < MOST_MOVES)
        {
            match step {
                Move::Place(cell, _) => {
                    self.grid.set(cell, None);
                    self.counters.placements -= 1;
                }
                Move::Undo(cell, digit) => {
                    self.grid.set(cell, Some(digit));
                    self.counters.backtracks -= 1;
                }
            }
            self.position -= 1;
            self.reasons_shown = self.reasons().len();
        }
    }

    fn last_move(&self) -> Option<Move> {
        self.moves.get(self.position.checked_sub(1)?).copied()
    }

    /// What leads to the next move: the digits that the first empty cell rejects, and its dead end.
    fn reasons(&self) -> Vec<Scene> {
        let first_empty = Cell::classic().find(|&cell| self.grid.get(cell).is_none());
        let (Some(cell), Some(&next)) = (first_empty, self.moves.get(self.position)) else {
            return Vec::new();
        };
        let is_untried =
            |digit: &Digit| !matches!(self.last_move(), Some(Move::Undo(_, tried)) if *digit <= tried);
        let rejection = |digit: Digit| {
            let holders = Cell::classic().filter(|&by| self.grid.get(by) == Some(digit));
            let mut houses = Shape::CLASSIC.houses_of(cell).into_iter().rev();
            houses.find_map(|house| {
                let by = holders.clone().find(|&by| Shape::CLASSIC.houses_of(by).contains(&house))?;
                Some(Scene::Rejected { cell, digit, by, house })
            })
        };
        let rejections = Digit::classic().filter(is_untried).map_while(rejection);
        rejections.chain(matches!(next, Move::Undo(..)).then_some(Scene::DeadEnd(cell))).collect()
    }
}
