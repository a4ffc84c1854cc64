//! The SAT solver, whose learnt clauses get through grids of houses that stall backtracking. It only
//! says whether a branch has a solution, so it does not slow down as solutions are counted.

use super::model::Model;
use super::state::is_single;
use crate::grid::Bits;
use crate::solve::Limit;
use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};

/// Candidates that a guess took from a cell.
pub struct Removal {
    pub cell: u16,
    pub digits: u32,
}

pub struct Oracle {
    solver: BasicSolver,
    /// For each cell that was open, its digits and their variables.
    variables: Vec<Vec<(usize, Lit)>>,
}

impl Oracle {
    /// For the settled candidates `sets` of a model that is only houses.
    pub fn new(model: &Model, sets: &[u32], limit: &Limit) -> Self {
        let mut callbacks = BasicCallbacks::new();
        let limit = limit.clone();
        callbacks.set_stop(move || limit.is_reached());
        let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);
        let mut variables_of = |&set: &u32| -> Vec<_> {
            let open = if is_single(set) { 0 } else { set };
            open.ones().map(|digit| (digit, Lit::new(solver.new_var_default(), true))).collect()
        };
        let variables: Vec<_> = sets.iter().map(&mut variables_of).collect();

        // Each open cell has exactly one digit, and each digit that a house lacks has exactly one cell.
        let mut clause = Vec::new();
        let mut add_exactly_one = |solver: &mut BasicSolver, mut group: Vec<Lit>| {
            for (at, &first) in group.iter().enumerate() {
                for &second in &group[..at] {
                    clause.splice(.., [!first, !second]);
                    solver.add_clause_reuse(&mut clause);
                }
            }
            if !group.is_empty() {
                solver.add_clause_reuse(&mut group);
            }
        };
        for own in &variables {
            add_exactly_one(&mut solver, own.iter().map(|&(_, literal)| literal).collect());
        }
        for house in &model.watchers {
            for digit in 0..model.shape.size() {
                let all = house.cells.iter().flat_map(|&cell| &variables[usize::from(cell)]);
                let places = all.filter(|variable| variable.0 == digit).map(|&(_, literal)| literal);
                add_exactly_one(&mut solver, places.collect());
            }
        }
        // Rules such as anti-knight make cells differ that share no house.
        let mut places: Vec<Vec<(u16, Lit)>> = vec![Vec::new(); model.shape.size()];
        for (cell, own) in (0..).zip(&variables).filter(|_| model.has_loose_peers) {
            for &(digit, literal) in own {
                for &(_, rival) in places[digit].iter().filter(|&&(other, _)| model.peers.differ(cell, other))
                {
                    solver.add_clause_reuse(&mut vec![!literal, !rival]);
                }
                places[digit].push((cell, literal));
            }
        }
        Self { solver, variables }
    }

    /// Each open cell's digit in a solution that has none of the `removed` candidates. It is empty if
    /// there is no such solution, and `None` if the limit was reached.
    pub fn solve(&mut self, removed: &[Removal]) -> Option<Vec<u32>> {
        let assumed = removed.iter().flat_map(|&Removal { cell, digits }| {
            let own = self.variables[usize::from(cell)].iter();
            own.filter(move |&&(digit, _)| digits.has(digit)).map(|&(_, literal)| !literal)
        });
        let answer = self.solver.solve_limited(&assumed.collect::<Vec<_>>());
        let digit_of = |own: &Vec<(usize, Lit)>| {
            let chosen = own.iter().find(|&&(_, literal)| self.solver.value_lit(literal) == lbool::TRUE);
            chosen.map_or(0, |&(digit, _)| 1 << digit)
        };
        let cells = if answer == lbool::TRUE { &self.variables[..] } else { &[] };
        (answer != lbool::UNDEF).then(|| cells.iter().map(digit_of).collect())
    }
}
