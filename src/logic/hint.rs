//! Hints: the steps that the next digit needs, each with what a picture of it shows.

use super::grounds::Grounds;
use super::scale::Technique;
use super::step::{Pattern, Step};
use super::techniques::singles;
use super::{NoSteps, Steps};
use crate::grid::{Board, Candidate, Cell, CellSet, Digit};

/// One step towards the next digit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// The board before the step, whose pencil marks have lost what the earlier hints removed.
    pub board: Board,
    /// The step.
    pub step: Step,
    /// For a single that shows without pencil marks: the digits that rule out everything else.
    pub blockers: Option<Vec<Cell>>,
}

impl Board {
    /// The steps that the next digit needs, of which the last places it. A complete board has none.
    ///
    /// Standard boards below 9×9 have hints too, but only singles and trials.
    pub fn hints(&self) -> Result<Vec<Hint>, NoSteps> {
        let steps = match self.shape().size() {
            ..9 if !self.is_variant() => Vec::from_iter(self.small_step(&self.only_solution()?)),
            _ => needed_steps(self.steps()?, self.has_marks()),
        };
        let mut board = self.clone();
        let hint = |step: Step| {
            let before = board.clone();
            for &Candidate { cell, digit } in &step.removed {
                board.mark(cell, board.marks(cell) - digit);
            }
            Hint { blockers: before.blockers(&step), board: before, step }
        };
        Ok(steps.into_iter().map(hint).collect())
    }

    fn small_step(&self, solution: &Self) -> Option<Step> {
        let mut singles = Vec::new();
        for (house, cells) in self.rules().houses() {
            let is_last = cells.iter().filter(|&&cell| self.get(cell).is_none()).count() == 1;
            for digit in self.shape().digits().iter() {
                let places: CellSet =
                    cells.iter().copied().filter(|&cell| self.candidates(cell).contains(digit)).collect();
                if let Some(cell) = places.only() {
                    let cells = cells.iter().copied().collect();
                    singles.push(Step::hidden_single(Candidate { cell, digit }, house, cells, is_last));
                }
            }
        }
        let blanks = self.shape().cells().filter(|&cell| self.get(cell).is_none());
        let cell = blanks.min_by_key(|&cell| self.candidates(cell).len())?;
        let (placed, own_box) =
            (Candidate { cell, digit: solution.get(cell)? }, self.shape().houses_of(cell)[0]);
        singles.push(match self.candidates(cell) {
            digits if digits.len() == 1 => Step::naked_single(placed, own_box),
            digits => Step::placing(Technique::Trial, placed, Pattern::Trial(own_box, digits)),
        });
        singles.into_iter().min_by_key(|step| step.rating)
    }

    fn blockers(&self, step: &Step) -> Option<Vec<Cell>> {
        let Candidate { cell, digit } = step.placed?;
        let holders = |cell: Cell, digit: Digit| {
            self.rules().peers(cell).filter(move |&peer| self.get(peer) == Some(digit))
        };
        match step.pattern {
            Pattern::NakedSingle(_) => {
                (self.shape().digits() - digit).iter().map(|other| holders(cell, other).next()).collect()
            }
            Pattern::HiddenSingle(_, cells) => {
                let mut open: CellSet =
                    (cells - cell).iter().filter(|&cell| self.get(cell).is_none()).collect();
                let reach = |blocker: Cell| self.rules().peers(blocker).collect::<CellSet>();
                let mut blockers = Vec::new();
                while let Some(blank) = open.first() {
                    let blocker =
                        holders(blank, digit).max_by_key(|&blocker| (reach(blocker) & open).len())?;
                    open = open - reach(blocker);
                    blockers.push(blocker);
                }
                Some(blockers)
            }
            _ => None,
        }
    }
}

/// The steps up to the next digit, less those whose removals no later one counts on.
fn needed_steps(mut all: Steps, has_marks: bool) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    while steps.last().is_none_or(|last| last.placed.is_none()) {
        // The scale is for people without pencil marks. With them, a naked single is in plain sight.
        let uses_marks = has_marks || !steps.is_empty();
        let naked = singles::naked(&all.position, &mut |_| true).filter(|_| uses_marks);
        let Some(step) = all.next() else { break };
        steps.push(naked.filter(|_| step.needs_candidates()).unwrap_or(step));
    }
    let (mut needed, mut grounds) = (Vec::new(), Vec::<Grounds>::new());
    for step in steps.into_iter().rev() {
        let is_counted_on =
            |&removed: &Candidate| grounds.iter().any(|later| later.needs_removal_of(removed));
        if step.placed.is_some() || step.removed.iter().any(is_counted_on) {
            grounds.push(step.grounds());
            needed.push(step);
        }
    }
    needed.reverse();
    needed
}
