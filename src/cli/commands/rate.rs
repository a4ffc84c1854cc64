//! `ninefold rate`.

use super::advice::{Adviser, advise};
use crate::cli::args::RateArgs;
use crate::cli::exit::Exit;
use crate::cli::input::sources_of;
use crate::cli::report::record::Record;
use ninefold::{Board, Difficulty, NoSteps, Rating, Technique};

struct Rate {
    cap: Option<Rating>,
}

pub fn run(arguments: &RateArgs) -> anyhow::Result<Exit> {
    advise(Rate { cap: arguments.cap }, None, sources_of(&arguments.steps.inputs.inputs), &arguments.steps)
}

impl Adviser for Rate {
    type Advice = Difficulty;
    const COMMAND: &str = "rate";
    // Chunks shrink to one puzzle when those are slow. This bounds the first slow one.
    const MOST: usize = 16;
    const NAMES_PLACE: bool = false;

    fn about(&self, board: &Board) -> Result<Difficulty, NoSteps> {
        let steps = board.steps()?;
        Ok(self.cap.map_or_else(|| steps.rate(), |cap| steps.rate_up_to(cap)))
    }

    fn text(&self, difficulty: &Difficulty) -> String {
        format!("{difficulty}\n")
    }

    fn write_json(&self, difficulty: Option<&Difficulty>, record: &mut Record<'_>) {
        write_difficulty(difficulty, record);
    }
}

pub fn write_difficulty(difficulty: Option<&Difficulty>, record: &mut Record<'_>) {
    let rating = difficulty.map(|difficulty| difficulty.rating);
    record.json("rating", rating.map(|rating| rating.value()));
    record.json("beyond", rating.map(|rating| rating.is_beyond()));
    record.json("level", difficulty.and_then(Difficulty::level).map(|level| level.to_string()));
    record.json("technique", difficulty.and_then(|difficulty| difficulty.hardest).map(Technique::name));
    record.json("pearl", difficulty.map(|difficulty| difficulty.pearl.value()));
    record.json("diamond", difficulty.map(|difficulty| difficulty.diamond.value()));
}
