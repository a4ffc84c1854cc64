//! `ninefold rate`.

use super::advice::{Adviser, advise};
use crate::cli::args::StepsArgs;
use crate::cli::exit::Exit;
use crate::cli::input::sources_of;
use crate::cli::report::record::Record;
use ninefold::{Board, Difficulty, NoSteps, Technique};

pub struct Rate;

pub fn run(arguments: &StepsArgs) -> anyhow::Result<Exit> {
    advise(Rate, None, sources_of(&arguments.inputs.inputs), arguments)
}

impl Adviser for Rate {
    type Advice = Difficulty;
    const COMMAND: &str = "rate";
    const MOST: usize = 256;
    const NAMES_PLACE: bool = false;

    fn about(&self, board: &Board) -> Result<Difficulty, NoSteps> {
        Ok(board.steps()?.rate())
    }

    fn text(&self, difficulty: &Difficulty) -> String {
        format!("{difficulty}\n")
    }

    fn write_json(&self, difficulty: Option<&Difficulty>, record: &mut Record<'_>) {
        let rating = difficulty.map(|difficulty| difficulty.rating);
        record.json("rating", rating.map(|rating| rating.value()));
        record.json("beyond", rating.map(|rating| rating.is_beyond()));
        record.json("level", rating.map(|rating| rating.level().to_string()));
        record.json("technique", difficulty.and_then(|difficulty| difficulty.hardest).map(Technique::name));
    }
}
