//! What the lanes have found for each puzzle.

use crate::grid::Grid;
use crate::solve::Outcome;

/// A count that drags on with fewer solutions than this is abandoned.
pub const FEW: u64 = 1000;

pub struct Ledger<'a> {
    /// How many solutions of a puzzle are enough.
    most: u64,
    /// A search that drags on is abandoned while it has fewer solutions than this.
    few: u64,
    /// The solutions seen for each puzzle that has started, which can be more than enough.
    pub counts: Vec<u64>,
    /// Each puzzle's first solution, if those are wanted. It starts empty.
    outcomes: Option<&'a mut Vec<Outcome>>,
    /// Whether lanes may share a puzzle. That changes which solution is first, so where that is
    /// shown, it ends with the first puzzle that has several.
    pub may_share: bool,
    pub has_shared: bool,
    unsettled: Vec<usize>,
}

impl<'a> Ledger<'a> {
    /// Counts up to `most` solutions of each puzzle.
    pub fn counting(most: u64) -> Self {
        Self {
            most,
            few: FEW,
            counts: Vec::new(),
            outcomes: None,
            may_share: true,
            has_shared: false,
            unsettled: Vec::new(),
        }
    }

    /// As [`Self::counting`], but abandons nothing.
    pub fn counting_patiently(most: u64) -> Self {
        Self { few: 0, ..Self::counting(most) }
    }

    /// Looks for two solutions of each puzzle.
    pub fn solving(outcomes: &'a mut Vec<Outcome>) -> Self {
        Self { outcomes: Some(outcomes), ..Self::counting(2) }
    }

    /// Looks for one solution of each puzzle, in a lane that gets no help.
    pub fn first_alone(outcomes: &'a mut Vec<Outcome>) -> Self {
        Self { outcomes: Some(outcomes), may_share: false, ..Self::counting(1) }
    }

    /// How many puzzles have been given a lane.
    #[inline(always)]
    pub fn started(&self) -> usize {
        self.counts.len()
    }

    pub fn wants_solutions(&self) -> bool {
        self.outcomes.is_some()
    }

    /// Enters the next puzzles.
    pub fn start(&mut self, puzzles: usize) {
        self.counts.resize(self.counts.len() + puzzles, 0);
        if let Some(outcomes) = &mut self.outcomes {
            outcomes.extend((0..puzzles).map(|_| Outcome::Unsolvable));
        }
    }

    #[inline(always)]
    pub fn is_done(&self, puzzle: usize) -> bool {
        self.counts[puzzle] >= self.most
    }

    /// Counts a solution, which `spell` can write out.
    #[inline(always)]
    pub fn record(&mut self, puzzle: usize, spell: impl FnOnce(&mut Grid)) {
        self.counts[puzzle] += 1;
        let Some(outcomes) = &mut self.outcomes else { return };
        let outcome = &mut outcomes[puzzle];
        match outcome {
            Outcome::Unsolvable => {
                // Written where it stays: a copy would wait for the small writes that made it.
                *outcome = Outcome::Unique(Grid::EMPTY);
                if let Outcome::Unique(solution) = outcome {
                    spell(solution);
                }
            }
            Outcome::Unique(first) => {
                *outcome = Outcome::Multiple(*first);
                self.may_share = false;
                if self.has_shared {
                    self.unsettled.push(puzzle);
                }
            }
            Outcome::Multiple(_) => {}
        }
    }

    /// Hears that a lane has long found nothing for this puzzle, and says whether it is given up.
    pub fn abandons(&mut self, puzzle: usize) -> bool {
        let is_abandoned = self.counts[puzzle] < self.few;
        if is_abandoned {
            self.unsettled.push(puzzle);
        }
        is_abandoned
    }

    /// The puzzles that were abandoned, or whose first solution depends on other lanes.
    pub fn take_unsettled(&mut self) -> Vec<usize> {
        self.unsettled.sort_unstable();
        self.unsettled.dedup();
        std::mem::take(&mut self.unsettled)
    }
}
