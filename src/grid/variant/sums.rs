//! Totals of cages that cannot be right, whatever the digits.

use crate::grid::{Board, Cell, Rule, RuleKind};

/// A total that arithmetic alone shows to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum WrongSum {
    /// The cages cover the grid, so their totals must add up to all its digits.
    #[error("the sums add up to {found}, not {expected}")]
    Total { found: i32, expected: i32 },
    /// No set of different digits has this total.
    #[error("the cage at {at} has the sum {total}, but its cells make only {least} to {most}")]
    Cage { at: Cell, total: i32, least: i32, most: i32 },
}

impl Board {
    /// The totals that rule out every solution, found without a search.
    pub fn wrong_sums(&self) -> Vec<WrongSum> {
        let size = self.shape().size() as i32;
        let mut wrong = Vec::new();
        let (mut covered, mut found) = (Vec::new(), 0);
        for (_, cage) in self.summed_cages() {
            let (total, (least, most)) = (cage.numbers[0], cage.reach(size));
            if !(least..=most).contains(&total) {
                wrong.push(WrongSum::Cage { at: cage.cells[0], total, least, most });
            }
            covered.extend_from_slice(&cage.cells);
            found += total;
        }
        covered.sort();
        let expected = size * size * (size + 1) / 2;
        if found != expected && covered.into_iter().eq(self.shape().cells()) {
            wrong.insert(0, WrongSum::Total { found, expected });
        }
        wrong
    }

    /// The cages that have a total and no cell twice, each with its place among the rules.
    pub(crate) fn summed_cages(&self) -> impl Iterator<Item = (usize, &Rule)> {
        self.rules().extra().iter().enumerate().filter(|(_, rule)| {
            rule.kind == RuleKind::Cage
                && rule.numbers != [0]
                && rule.distinct_cells().len() == rule.cells.len()
        })
    }
}

impl Rule {
    /// The least and the greatest total of its cells, if they differ.
    pub(crate) fn reach(&self, size: i32) -> (i32, i32) {
        let count = self.cells.len() as i32;
        let least = count * (count + 1) / 2;
        (least, least + count * (size - count))
    }
}
