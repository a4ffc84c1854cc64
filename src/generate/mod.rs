//! New puzzles.

mod cages;
mod dig;
mod dig_many;
mod fill;
mod order;
mod regions;
mod search;
mod symmetry;

pub use order::{Impossible, Order};
pub use symmetry::Symmetry;

use crate::grid::{Board, Grid, Shape};
use crate::logic::Level;
use crate::random;
use crate::solve::{Batch, Solver};
use dig_many::{Dig, dig_grids};
use fastrand::Rng;
use fill::complete_standard;
use std::ops::Range;
use std::time::Duration;

/// How many 9×9 grids are dug side by side.
const BATCH: usize = 4096;

/// An endless, numbered series of puzzles with exactly one solution.
///
/// A puzzle depends only on these settings and its number, not on the CPU or on which others are
/// asked for with it. Up to 9×9 it is minimal: no clue, or no group of symmetric clues, can go.
///
/// ```
/// use ninefold::{Generator, Level};
///
/// let generator = Generator::new(7).with_level(Level::Hard);
/// let puzzles = generator.grids(0..3);
/// assert_eq!(puzzles[2].rate()?.rating.level(), Level::Hard);
/// assert_eq!(puzzles[2..], generator.grids(2..3));
/// # Ok::<(), ninefold::Improper>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generator {
    /// Which series.
    pub seed: u64,
    /// How the clues are laid out.
    pub symmetry: Symmetry,
    /// The level that every puzzle rates as. Below 9×9 there are only easy and hard, and above it none.
    pub level: Option<Level>,
    /// What checks uniqueness, which changes only the speed.
    pub solver: Solver,
}

impl Generator {
    /// The series with this seed, of any level and with no symmetry.
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None, level: None, solver: Solver::new() }
    }

    /// The same series, with only puzzles of this level.
    pub fn with_level(self, level: impl Into<Option<Level>>) -> Self {
        Self { level: level.into(), ..self }
    }

    /// The same series, with clues in this symmetry.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The 9×9 puzzles with these numbers. Asking for thousands at once is fastest.
    pub fn grids(&self, numbers: Range<u64>) -> Vec<Grid> {
        let orbits = self.symmetry.orbits(Shape::CLASSIC);
        let mut draws: Vec<(Rng, Option<Grid>)> =
            numbers.map(|number| (random::series(self.seed, number), None)).collect();
        let mut batch = Batch::new(self.solver);
        for draws in draws.chunks_mut(BATCH) {
            // A puzzle of the wrong level is drawn again, from its own random numbers.
            let mut open: Vec<&mut (Rng, Option<Grid>)> = draws.iter_mut().collect();
            while !open.is_empty() {
                let mut digs: Vec<Dig<'_>> = open
                    .iter_mut()
                    .filter_map(|(rng, _)| {
                        Some(Dig::new(*complete_standard(Shape::CLASSIC, rng).as_grid()?, &orbits, rng))
                    })
                    .collect();
                dig_grids(&mut batch, &mut digs);
                for ((_, puzzle), dig) in open.iter_mut().zip(digs) {
                    *puzzle = Some(dig.grid).filter(|grid| self.has_level(grid));
                }
                open.retain(|(_, puzzle)| puzzle.is_none());
            }
        }
        draws.into_iter().filter_map(|(_, puzzle)| puzzle).collect()
    }

    /// The puzzles of any shape with these numbers. For 9×9 they are those of [`Generator::grids`].
    pub fn boards(&self, shape: Shape, numbers: Range<u64>) -> Result<Vec<Board>, Impossible> {
        Order::new(self.clone(), shape).boards(numbers, Duration::MAX)
    }

    fn has_level(&self, puzzle: &Grid) -> bool {
        self.level
            .is_none_or(|level| puzzle.rating_up_to(level.min(Level::Expert).ceiling()).level() == level)
    }
}

fn shuffled<'a>(orbits: &'a [Vec<usize>], rng: &mut Rng) -> Vec<&'a [usize]> {
    let mut order: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
    rng.shuffle(&mut order);
    order
}
