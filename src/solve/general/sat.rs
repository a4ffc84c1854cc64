//! Hands a board to the SAT solver, whose learnt clauses get through grids that stall backtracking.

use super::candidates::{Candidates, Choice, Layout};
use crate::grid::Bits;
use crate::solve::Limit;
use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};
use std::ops::ControlFlow;

/// Visits the solutions of settled `candidates` that make none of the `searched` sets of choices.
/// Returns the number of guesses.
pub fn search(
    layout: &Layout,
    candidates: &Candidates,
    searched: &[Vec<Choice>],
    limit: &Limit,
    visit: &mut dyn FnMut(&Candidates) -> ControlFlow<()>,
) -> Option<u64> {
    let mut callbacks = BasicCallbacks::new();
    let limit = limit.clone();
    callbacks.set_stop(move || limit.is_reached());
    let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);

    // A variable for each candidate of an open cell. It is in four groups, of which each has
    // exactly one true: its cell's, and its value's in the cell's row, column and box.
    let (area, size) = (candidates.0.len(), layout.size);
    let mut groups: Vec<Vec<Lit>> = vec![Vec::new(); 4 * area];
    let mut variables: Vec<(Choice, Lit)> = Vec::new();
    for (cell, &set) in candidates.0.iter().enumerate().filter(|(_, set)| !set.is_power_of_two()) {
        for value in set.ones() {
            let literal = Lit::new(solver.new_var_default(), true);
            variables.push((Choice { cell, bit: 1 << value }, literal));
            groups[cell].push(literal);
            layout.units[cell]
                .iter()
                .for_each(|&unit| groups[area + usize::from(unit) * size + value].push(literal));
        }
    }
    let mut clause = Vec::new();
    for group in groups.iter_mut().filter(|group| !group.is_empty()) {
        for (index, &a) in group.iter().enumerate() {
            for &b in &group[..index] {
                clause.splice(.., [!a, !b]);
                solver.add_clause_reuse(&mut clause);
            }
        }
        solver.add_clause_reuse(group);
    }
    let literal_of = |choice: &Choice| {
        variables[variables.partition_point(|(known, _)| (known.cell, known.bit) < (choice.cell, choice.bit))]
            .1
    };
    for choices in searched {
        solver.add_clause_reuse(&mut choices.iter().map(|choice| !literal_of(choice)).collect());
    }

    loop {
        let answer = solver.solve_limited(&[]);
        if answer == lbool::UNDEF {
            return None;
        }
        if answer == lbool::FALSE {
            return Some(solver.num_decisions());
        }
        let mut solution = candidates.clone();
        clause.clear();
        for &(choice, literal) in
            variables.iter().filter(|&&(_, literal)| solver.value_lit(literal) == lbool::TRUE)
        {
            solution.0[choice.cell] = choice.bit;
            clause.push(!literal);
        }
        if visit(&solution).is_break() {
            return Some(solver.num_decisions());
        }
        solver.add_clause_reuse(&mut clause);
    }
}
