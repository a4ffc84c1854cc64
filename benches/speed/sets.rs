//! The puzzles that are timed.

use anyhow::Context;
use fastrand::Rng;
use ninefold::{Board, Generator, Grid, Level, Reader, Transform};
use std::path::Path;

/// Smaller sets are filled up to this with more shuffled copies, so that no predictor learns them.
const FEWEST: usize = 10_000;

pub struct Set {
    pub name: String,
    pub puzzles: Vec<Grid>,
}

impl Set {
    fn of(name: &str, originals: &[Grid]) -> Self {
        let count = FEWEST.next_multiple_of(originals.len());
        let mut puzzles: Vec<Grid> = originals
            .iter()
            .cycle()
            .take(count)
            .zip(0..)
            .map(|(puzzle, number)| Transform::random(1, number).apply(puzzle))
            .collect();
        Rng::with_seed(1).shuffle(&mut puzzles);
        Self { name: name.into(), puzzles }
    }

    pub fn read(file: &Path) -> anyhow::Result<Self> {
        let read = || -> anyhow::Result<Vec<Grid>> {
            let grids: anyhow::Result<Vec<Grid>> = Reader::new(std::fs::File::open(file)?)
                .map(|entry| entry?.board.as_grid().copied().context("not 9×9"))
                .collect();
            Some(grids?).filter(|grids| !grids.is_empty()).context("no puzzle found")
        };
        let originals = read().with_context(|| file.display().to_string())?;
        Ok(Self::of(&file.file_stem().unwrap_or_default().to_string_lossy(), &originals))
    }
}

pub fn generated() -> Vec<Set> {
    let extreme = Generator::new(2).with_level(Level::Extreme);
    vec![
        Set::of("minimal", &Generator::new(1).grids(0..50_000)),
        Set::of("extreme", &extreme.grids(0..2_000)),
    ]
}

pub fn validate(puzzle: &Grid, solution: &Grid) -> anyhow::Result<()> {
    Board::from(*puzzle)
        .check_answer(&(*solution).into())
        .with_context(|| format!("wrong answer to {puzzle}"))
}
