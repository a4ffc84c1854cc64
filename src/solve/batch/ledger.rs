//! What has been found for each puzzle, and which of its open branches still matter.
//!
//! Lanes explore one puzzle's branches in an order that depends on the vector width and on the other
//! puzzles. For a result that does not, the solution kept is the leftmost in the search tree. A
//! node's *path* orders it: as in a binary search tree, the root is the middle of the `u16` range,
//! and a child lies half its parent's lowest bit to one side.

use crate::Grid;

/// The path of a root.
pub const ROOT: u16 = 0x8000;

/// The findings for one puzzle.
#[derive(Clone, Copy)]
pub struct Finding {
    /// The solutions seen, which can be more than the limit.
    pub count: u64,
    /// The path of the leftmost.
    leftmost: u16,
}

impl Finding {
    /// Whether the leftmost solution lies so deep that others can share its path.
    pub fn is_too_deep_to_order(self) -> bool {
        self.leftmost & 1 == 1
    }
}

pub struct Ledger<'a> {
    limit: u64,
    pub findings: Vec<Finding>,
    /// The leftmost solution of each puzzle. Empty if only counts are wanted.
    solutions: &'a mut [Grid],
    /// For each puzzle, the path from which nodes no longer matter.
    cutoffs: Vec<u16>,
    /// Whether any puzzle has reached the limit.
    pub has_cutoffs: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(puzzles: usize, limit: u64, solutions: &'a mut [Grid]) -> Self {
        let findings = vec![Finding { count: 0, leftmost: u16::MAX }; puzzles];
        Self { limit, findings, solutions, cutoffs: vec![u16::MAX; puzzles], has_cutoffs: false }
    }

    pub fn wants_solutions(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// The greatest path that still matters to a puzzle.
    #[inline(always)]
    pub fn cutoff(&self, owner: u16) -> u16 {
        self.cutoffs.get(usize::from(owner)).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn record(&mut self, owner: u16, path: u16, solution: &Grid) {
        let owner = usize::from(owner);
        let (finding, kept) = (&mut self.findings[owner], self.solutions.get_mut(owner));
        finding.count += 1;
        match kept {
            Some(kept) if path <= finding.leftmost => (finding.leftmost, *kept) = (path, *solution),
            Some(_) => {}
            None => finding.leftmost = 1,
        }
        if finding.count >= self.limit {
            self.cutoffs[owner] = finding.leftmost - 1;
            self.has_cutoffs = true;
        }
    }
}
