//! `ninefold explain`.

use super::advice::{Adviser, Help, advise};
use super::rate::write_difficulty;
use crate::cli::args::{PositionArgs, Reveal};
use crate::cli::draw;
use crate::cli::exit::Exit;
use crate::cli::input::{Source, sources_of};
use crate::cli::output::Ink;
use crate::cli::report::record::Record;
use crate::cli::report::step;
use ninefold::{Board, Difficulty, NoSteps, Step, Technique};
use std::collections::BTreeMap;

struct Explain;

struct Explanation {
    puzzle: Board,
    steps: Vec<Step>,
    solution: Board,
    difficulty: Difficulty,
    tally: BTreeMap<Technique, usize>,
}

pub fn run(arguments: &PositionArgs) -> anyhow::Result<Exit> {
    explain(sources_of(&arguments.steps.inputs.inputs), arguments)
}

pub fn explain(sources: Vec<Source>, arguments: &PositionArgs) -> anyhow::Result<Exit> {
    advise(Explain, Some(Help::new(arguments, Reveal::Step)?), sources, &arguments.steps)
}

impl Adviser for Explain {
    type Advice = Explanation;
    const COMMAND: &str = "explain";
    const MOST: usize = 16;

    fn about(&self, board: &Board) -> Result<Explanation, NoSteps> {
        let mut walk = board.steps()?;
        let (steps, difficulty) = walk.finish();
        let mut tally = BTreeMap::new();
        for step in &steps {
            *tally.entry(step.technique).or_default() += 1;
        }
        Ok(Explanation { puzzle: board.clone(), steps, solution: (*walk.grid()).into(), difficulty, tally })
    }

    fn text(&self, explanation: &Explanation) -> String {
        let Explanation { puzzle, steps, solution, difficulty, tally } = explanation;
        let mut text = String::new();
        draw::board(&mut text, puzzle, puzzle);
        for (number, step) in (1..).zip(steps) {
            text += &step::text(&format!("{number:>3}. "), step);
        }
        if steps.is_empty() {
            text += "The grid is already complete, and correct.\n";
        } else {
            text.push('\n');
            draw::board(&mut text, solution, puzzle);
        }
        text += &format!("Rating: {}\n", Ink::Strong.paint(&difficulty.to_string()));
        if difficulty.hardest.is_some_and(|hardest| !tally.contains_key(&hardest)) {
            text += "The scale knows no named chains, so it takes another way than these steps:\n";
        }
        text.extend(tally.iter().map(|(technique, count)| format!("{count:>5} × {technique}\n")));
        text + "\n"
    }

    fn write_json(&self, explain: Option<&Explanation>, record: &mut Record<'_>) {
        let by_name = |explain: &Explanation| -> BTreeMap<&str, usize> {
            explain.tally.iter().map(|(technique, &count)| (technique.name(), count)).collect()
        };
        record.board("solution", explain.map(|explain| &explain.solution));
        write_difficulty(explain.map(|explain| &explain.difficulty), record);
        record.json("steps", explain.map(|explain| step::records(&explain.steps)));
        record.json("tally", explain.map(by_name));
    }
}
