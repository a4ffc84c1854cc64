//! `ninefold rate`.

use super::advice::Advice;
use crate::cli::report::record::Record;
use ninefold::{Difficulty, Grid, Improper, Technique};

impl Advice for Difficulty {
    const COMMAND: &str = "rate";
    const MOST: usize = 256;
    const NAMES_PLACE: bool = false;

    fn about(grid: &Grid) -> Result<Self, Improper> {
        grid.rate()
    }

    fn text(&self) -> String {
        format!("{self}\n")
    }

    fn write_json(difficulty: Option<&Self>, record: &mut Record<'_>) {
        let rating = difficulty.map(|difficulty| difficulty.rating);
        record.json("rating", rating.map(|rating| rating.value()));
        record.json("beyond", rating.map(|rating| rating.is_beyond()));
        record.json("level", rating.map(|rating| rating.level().to_string()));
        record.json("technique", difficulty.and_then(|difficulty| difficulty.hardest).map(Technique::name));
    }
}
