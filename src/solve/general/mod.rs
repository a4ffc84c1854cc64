//! The solver for every other board: backtracking, and then SAT.

mod backtrack;
mod candidates;
mod sat;

use super::limit::{Limit, Stopped};
use super::outcome::{FirstOfTwo, Solved};
use crate::grid::{Board, Grid};
use backtrack::{Backtracker, Stop};
use candidates::{Candidates, Layout};
use std::ops::ControlFlow;

/// The guesses that backtracking gets before the SAT solver takes over.
const PATIENCE: u64 = 100;

/// Solves a 9×9 grid that the classic solver has given up on.
#[cold]
pub(super) fn solve_stubborn(puzzle: &Grid) -> Solved {
    let mut found = FirstOfTwo::new();
    let mut visit = |values: &[u8]| found.visit(|| Grid(std::array::from_fn(|cell| values[cell])));
    let guesses = search(&Board::from(*puzzle), &Limit::none(), &mut visit).unwrap_or_default();
    Solved { outcome: found.outcome(), guesses }
}

/// Calls `visit` with the values of each solution until it breaks, and returns the number of guesses.
pub(super) fn search(
    board: &Board,
    limit: &Limit,
    visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
) -> Result<u64, Stopped> {
    let layout = Layout::of(board.shape());
    let mut root = Candidates::of(board.values(), &layout);
    root.0.iter_mut().zip(board.all_marks()).for_each(|(set, marks)| *set &= marks.bits());
    if root.0.contains(&0) || !root.settle(&layout) {
        return Ok(0);
    }
    let (mut found, mut is_stopped) = (0, false);
    let mut visit_in_time = |solution: &Candidates| {
        visit(&solution.values())?;
        found += 1;
        is_stopped = found > 1 && limit.is_reached();
        if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut backtracker = Backtracker::new(&layout, PATIENCE, &mut visit_in_time);
    let flow = backtracker.descend(root.clone());
    let Backtracker { searched, guesses, .. } = backtracker;
    let more = match flow {
        ControlFlow::Break(Stop::Stalled) => {
            sat::search(&layout, &root, &searched, limit, &mut visit_in_time)
        }
        _ => Some(0),
    };
    more.filter(|_| !is_stopped).map(|more| guesses + more).ok_or(Stopped { found })
}

/// Whether backtracking proves within `patience` guesses that every solution has `value` in the
/// blank cell `index`.
pub(crate) fn forces(board: &Board, index: usize, value: u8, patience: u64) -> bool {
    let layout = Layout::of(board.shape());
    let mut root = Candidates::of(board.values(), &layout);
    root.0[index] &= !(1 << (value - 1));
    Backtracker::new(&layout, patience, &mut |_| ControlFlow::Break(())).descend(root).is_continue()
}
