//! Recursive backtracking.

use super::Visit;
use super::guess::Guesser;
use super::model::Model;
use super::sat::{Oracle, Removal};
use super::state::{Node, State, is_single, lowest};
use crate::grid::Board;
use crate::solve::Limit;

/// The guesses without a solution after which a puzzle that is only houses asks the SAT solver.
const PATIENCE: u64 = 1000;

/// Why a search ended before it had seen every solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Visitor,
    Limit,
    Guesses,
    /// It starts again, with the SAT solver as its guide.
    Restart,
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub board: &'a Board,
    /// A cell, and a value that it must not have.
    pub excluded: Option<(usize, u8)>,
    pub limit: Option<&'a Limit>,
    pub most_guesses: u64,
}

#[derive(Default)]
pub struct Report {
    pub stop: Option<Stop>,
    pub guesses: u64,
    pub found: u64,
}

struct Search<'a, 'v, const W: usize, const N: usize> {
    job: Job<'a>,
    model: &'a Model,
    visit: Visit<'v>,
    state: State<'a, W, N>,
    report: Report,
    /// The candidates before any guess, and what each open guess took from them.
    root: Vec<u32>,
    path: Vec<Removal>,
    /// The candidates before each open guess.
    saved: Vec<Node<W, N>>,
    oracle: Option<Box<Oracle>>,
    /// The number of guesses from which on the oracle is asked.
    patience: u64,
    /// A solution that the oracle has found and the search is on its way to, or nothing.
    guide: Vec<u32>,
}

impl Job<'_> {
    pub fn run(self, model: &Model, visit: Visit<'_>) -> Report {
        match model.shape.size() {
            ..=8 => self.run_sized::<1, 8>(model, visit),
            9 => self.run_sized::<2, 9>(model, visit),
            10..=16 => self.run_sized::<4, 16>(model, visit),
            _ => self.run_sized::<10, 25>(model, visit),
        }
    }

    fn run_sized<const W: usize, const N: usize>(self, model: &Model, visit: Visit<'_>) -> Report {
        let Some(state) = State::new(model, self.board) else { return Report::default() };
        let mut search = Search::<W, N> {
            job: self,
            model,
            visit,
            state,
            report: Report::default(),
            root: Vec::new(),
            path: Vec::new(),
            saved: Vec::new(),
            oracle: None,
            patience: PATIENCE,
            guide: Vec::new(),
        };
        let excluded = self.excluded.map(|(cell, value)| search.state.keep(cell as u16, !(1 << value >> 1)));
        if excluded.is_none_or(|step| step.is_ok()) && search.state.settle().is_ok() {
            search.report.stop = search.start().err();
        }
        search.report
    }
}

impl<const W: usize, const N: usize> Search<'_, '_, W, N> {
    fn start(&mut self) -> Result<(), Stop> {
        if self.state.node.open == [0; W] {
            return self.visit_solution();
        }
        self.root = self.state.sets().into();
        let (root, mut guesser) = (self.state.node, Guesser::new(self.model));
        match self.descend(&mut guesser) {
            Err(Stop::Restart) => {
                (self.state.node, self.path, self.saved) = (root, Vec::new(), Vec::new());
                self.descend(&mut guesser)
            }
            outcome => outcome,
        }
    }

    /// Visits the solutions of the settled state. The second side of a guess takes no recursion.
    fn descend(&mut self, guesser: &mut Guesser<'_, N>) -> Result<(), Stop> {
        let depth = self.path.len();
        while self.state.node.open != [0; W] {
            if !self.is_worth_a_guess()? {
                self.path.truncate(depth);
                return Ok(());
            }
            let (cell, first) = guesser.choose(&self.state);
            let is_guided_off = self.guide.get(usize::from(cell)).is_some_and(|digit| digit & first == 0);
            let first = if is_guided_off { !first } else { first };
            self.save();
            if self.narrow(guesser, cell, first) {
                self.descend(guesser)?;
            }
            self.restore();
            if !self.narrow(guesser, cell, !first) {
                self.path.truncate(depth);
                return Ok(());
            }
        }
        self.path.truncate(depth);
        self.visit_solution()
    }

    // A large grid can be thousands of guesses deep, so nothing big may be inlined into `descend`.
    #[inline(never)]
    fn save(&mut self) {
        self.saved.push(self.state.node);
    }

    #[inline(never)]
    fn restore(&mut self) {
        self.path.pop();
        self.state.node = self.saved.pop().unwrap_or(self.state.node);
    }

    /// Narrows a cell, and says whether that is no dead end.
    #[inline(never)]
    fn narrow(&mut self, guesser: &mut Guesser<'_, N>, cell: u16, allowed: u32) -> bool {
        let set = self.state.get(cell);
        self.path.push(Removal { cell, digits: set & !allowed });
        let outcome = self.state.keep(cell, allowed).map_err(|_| None).and_then(|()| self.state.settle());
        outcome.map_err(|watcher| guesser.blame(&self.state, cell, set & allowed, watcher)).is_ok()
    }

    /// Counts a guess, and says whether the state may still have a solution.
    #[inline(never)]
    fn is_worth_a_guess(&mut self) -> Result<bool, Stop> {
        if self.report.guesses == self.job.most_guesses {
            return Err(Stop::Guesses);
        }
        self.report.guesses += 1;
        let Some(limit) = self.job.limit else { return Ok(true) };
        if self.report.guesses.is_multiple_of(64) && limit.is_reached() {
            return Err(Stop::Limit);
        }
        if self.report.guesses < self.patience || !self.guide.is_empty() {
            return Ok(true);
        }
        if !self.model.is_only_houses() {
            self.patience = u64::MAX;
            return Ok(true);
        }
        // Finding any solution is far easier than refuting the guesses so far.
        if self.report.found == 0 && !self.path.is_empty() {
            return Err(Stop::Restart);
        }
        let oracle = self.oracle.get_or_insert_with(|| Oracle::new(self.model, &self.root, limit).into());
        self.guide = oracle.solve(&self.path).ok_or(Stop::Limit)?;
        Ok(!self.guide.is_empty())
    }

    #[inline(never)]
    fn visit_solution(&mut self) -> Result<(), Stop> {
        let (sets, mut values) = (self.state.sets(), [[0; 64]; W]);
        debug_assert!(sets.iter().all(|&set| is_single(set)));
        let values = &mut values.as_flattened_mut()[..sets.len()];
        values.iter_mut().zip(sets).for_each(|(value, &set)| *value = lowest(set) as u8);
        self.report.found += 1;
        self.guide.clear();
        self.patience = self.report.guesses + PATIENCE;
        if (self.visit)(values).is_break() { Err(Stop::Visitor) } else { Ok(()) }
    }
}
