//! `ninefold rate`.

use super::advice::{Advice, Subject};
use ninefold::{Difficulty, Grid, Improper, Technique};
use serde::Serialize;

pub struct Rate;

#[derive(Default, Serialize)]
pub struct Rated {
    rating: Option<f64>,
    /// Whether the rating has a plus.
    beyond: Option<bool>,
    level: Option<String>,
    technique: Option<&'static str>,
}

impl From<Difficulty> for Rated {
    fn from(Difficulty { rating, hardest }: Difficulty) -> Self {
        Self {
            rating: Some(rating.value()),
            beyond: Some(rating.is_beyond()),
            level: Some(rating.level().to_string()),
            technique: hardest.map(Technique::name),
        }
    }
}

impl Advice for Rate {
    const COMMAND: &str = "rate";
    const MOST: usize = 256;
    type Details = Rated;

    fn text(subject: Subject<'_>) -> Result<String, Improper> {
        Ok(format!("{}\n", subject.grid.rate()?))
    }

    fn details(grid: &Grid) -> Result<Rated, Improper> {
        Ok(grid.rate()?.into())
    }
}
