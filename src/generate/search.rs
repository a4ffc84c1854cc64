//! Searches for a puzzle to order, by changing a few clues of the nearest miss so far.

use super::dig::dig_board;
use super::fill::complete_board;
use super::order::Order;
use super::{cages, regions, shuffled};
use crate::grid::{Board, Digit, Shape};
use crate::logic::{Level, Technique};
use crate::solve::{Count, Limit};
use fastrand::Rng;

/// The changes without a gain after which the search starts afresh.
const PATIENCE: u32 = 3000;
/// A change that takes more guesses to judge is not made.
const GUESSES: u64 = 2000;
/// Puzzles of a pattern that have more solutions than this are all equally far from proper.
const MOST_SOLUTIONS: u64 = 5000;
/// One clue or solution too many weighs as much as this many tenths of a rating.
const CLUE_WEIGHT: usize = 10;
const SOLUTION_WEIGHT: usize = 200;

pub struct Search<'a> {
    order: &'a Order,
    empty: &'a Board,
    orbits: Vec<Vec<usize>>,
    rng: Rng,
    /// Digging stops at this many clues.
    floor: usize,
}

impl<'a> Search<'a> {
    pub fn new(order: &'a Order, empty: &'a Board, mut rng: Rng) -> Self {
        let floor = order.clues.as_ref().and_then(|_| rng.choice(order.clue_counts())).unwrap_or(0);
        Self { order, empty, orbits: order.generator.symmetry.orbits(order.shape), rng, floor }
    }

    /// The puzzle, unless `limit` is reached first.
    pub fn run(mut self, limit: &Limit) -> Option<Board> {
        let (mut best, mut least, mut misses) = (self.empty.clone(), usize::MAX, PATIENCE);
        while least > 0 {
            if limit.is_reached() {
                return None;
            }
            if misses >= PATIENCE {
                least = usize::MAX;
            }
            misses += 1;
            let next = if least == usize::MAX { self.draw() } else { self.vary(&best) };
            let Some((distance, next)) =
                next.and_then(|next| Some((self.distance(&next, least, limit)?, next)))
            else {
                continue;
            };
            if distance < least {
                misses = 0;
            }
            // Taking a puzzle that is only as good lets the search wander.
            if distance <= least {
                (best, least) = (next, distance);
            }
        }
        Some(best)
    }

    /// A puzzle from a new solution, unless the rules made that too hard to find this time.
    fn draw(&mut self) -> Option<Board> {
        let rules =
            if self.order.has_regions { &regions::draw(self.empty, &mut self.rng)? } else { self.empty };
        let solution = complete_board(rules, &mut self.rng)?;
        match &self.order.pattern {
            _ if self.order.has_cages => cages::draw(&solution, &mut self.rng),
            Some(pattern) => Some(
                pattern.iter().fold(rules.clone(), |board, &cell| board.with_given(cell, solution.get(cell))),
            ),
            None => Some(self.fit_clues(&solution, &solution)),
        }
    }

    /// Takes one or two groups of clues out, and puts a random one in. In a pattern, that is all.
    /// Otherwise the clues are then made proper again.
    fn vary(&mut self, puzzle: &Board) -> Option<Board> {
        let (shape, mut values) = (self.order.shape, puzzle.values().to_vec());
        let is_pattern = self.order.pattern.is_some();
        let mut redrawn = Vec::new();
        for _ in 0..self.rng.u8(1..=2) {
            let clue =
                self.rng.choice(Vec::from_iter((0..values.len()).filter(|&index| values[index] != 0)))?;
            let cells = if is_pattern { &[clue] } else { self.orbit_of(clue) };
            cells.iter().for_each(|&index| values[index] = 0);
            redrawn.push(clue);
        }
        if !is_pattern {
            let blank =
                self.rng.choice(Vec::from_iter((0..values.len()).filter(|&index| values[index] == 0)))?;
            redrawn = self.orbit_of(blank).into();
        }
        let mut board = puzzle.with_values(&values);
        for cell in redrawn.into_iter().map(|index| shape.cell(index)) {
            let digits: Vec<Digit> = board.candidates(cell).iter().collect();
            board = board.with_given(cell, Some(self.rng.choice(digits)?));
        }
        if is_pattern { Some(board) } else { self.make_proper(board) }
    }

    fn orbit_of(&self, index: usize) -> &[usize] {
        self.orbits.iter().find(|orbit| orbit.contains(&index)).map_or(&[], Vec::as_slice)
    }

    /// Adds clues where two solutions differ until one is left, and then digs.
    fn make_proper(&mut self, mut board: Board) -> Option<Board> {
        loop {
            let found = board.first_solutions(2, GUESSES)?;
            let [first, second] = &found[..] else { return Some(self.fit_clues(&board, found.first()?)) };
            let differing =
                (0..first.values().len()).filter(|&index| first.values()[index] != second.values()[index]);
            let (index, mut values) = (self.rng.choice(Vec::from_iter(differing))?, board.values().to_vec());
            self.orbit_of(index).iter().for_each(|&index| values[index] = first.values()[index]);
            board = board.with_values(&values);
        }
    }

    /// Digs a proper puzzle down to the floor, or fills it up to that.
    fn fit_clues(&mut self, puzzle: &Board, solution: &Board) -> Board {
        let orbits = shuffled(&self.orbits, &mut self.rng);
        let dug = dig_board(puzzle, solution, &orbits, self.floor);
        let (mut values, mut clues) = (dug.values().to_vec(), dug.clues());
        for orbit in orbits {
            if clues < self.floor && values[orbit[0]] == 0 {
                orbit.iter().for_each(|&index| values[index] = solution.values()[index]);
                clues += orbit.len();
            }
        }
        dug.with_values(&values)
    }

    /// How far `puzzle` is from the order: 0 if it meets it. Once that is known to be more than
    /// `least`, or if it has no solution, there is no need to know.
    fn distance(&self, puzzle: &Board, least: usize, limit: &Limit) -> Option<usize> {
        let (order, clues) = (self.order, puzzle.clues());
        if order.pattern.is_some() {
            let most = (least / SOLUTION_WEIGHT + 2).min(MOST_SOLUTIONS as usize) as u64;
            let (Count::Exactly(count) | Count::AtLeast(count)) = puzzle.count(most, limit.clone()).ok()?;
            if count != 1 {
                return count.checked_sub(1).map(|spare| spare as usize * SOLUTION_WEIGHT);
            }
        }
        let allowed = order.clues.as_ref().map_or(clues, |range| clues.clamp(*range.start(), *range.end()));
        // Without its highest symbol, a 16×16 could be read as a hexadoku.
        let is_ambiguous = order.shape.size() == 16 && !puzzle.values().contains(&16);
        let distance = clues.abs_diff(allowed) * CLUE_WEIGHT + usize::from(is_ambiguous);
        (distance <= least).then(|| distance + self.distance_in_difficulty(puzzle))
    }

    fn distance_in_difficulty(&self, puzzle: &Board) -> usize {
        let Some(grid) = puzzle.as_grid().filter(|_| self.order.shape == Shape::CLASSIC) else {
            return self.order.generator.level.map_or(0, |level| usize::from(puzzle.level() != Ok(level)));
        };
        let ratings = self.order.ratings();
        let of_technique = self.order.technique.map_or(0, |wanted| match grid.steps_up_to(wanted) {
            (latest, finishes) if latest == Some(wanted) => usize::from(!finishes && ratings.is_none()),
            // A puzzle that singles finish seldom turns into one that needs much more.
            (latest, true) if latest < Some(Technique::Pointing) && wanted > Technique::Claiming => 3,
            _ => 2,
        });
        let of_rating = ratings.map_or(0, |ratings| {
            let is_open = *ratings.end() == Level::Extreme.ceiling();
            grid.rating_up_to(if is_open { Level::Expert.ceiling() } else { *ratings.end() })
                .distance(&ratings)
        });
        of_technique + of_rating
    }
}
