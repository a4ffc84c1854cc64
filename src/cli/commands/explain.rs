//! `ninefold explain`.

use super::advice::Advice;
use crate::cli::draw;
use crate::cli::output::Ink;
use crate::cli::report::record::Record;
use crate::cli::report::step;
use ninefold::{Board, Difficulty, Grid, Improper, Step, Technique};
use std::collections::BTreeMap;

pub struct Explain {
    puzzle: Board,
    steps: Vec<Step>,
    solution: Board,
    difficulty: Difficulty,
    tally: BTreeMap<Technique, usize>,
}

impl Advice for Explain {
    const COMMAND: &str = "explain";
    const MOST: usize = 16;

    fn about(grid: &Grid) -> Result<Self, Improper> {
        let mut walk = grid.steps()?;
        let steps: Vec<Step> = walk.by_ref().collect();
        let (mut difficulty, mut tally) = (Difficulty::default(), BTreeMap::new());
        for step in &steps {
            difficulty.include(step);
            *tally.entry(step.technique).or_default() += 1;
        }
        Ok(Self { puzzle: (*grid).into(), steps, solution: (*walk.grid()).into(), difficulty, tally })
    }

    fn text(&self) -> String {
        let mut text = String::new();
        draw::board(&mut text, &self.puzzle, &self.puzzle);
        for (number, step) in (1..).zip(&self.steps) {
            text += &step::text(&format!("{number:>3}. "), step);
        }
        if self.steps.is_empty() {
            text += "The grid is already complete, and correct.\n";
        } else {
            text.push('\n');
            draw::board(&mut text, &self.solution, &self.puzzle);
        }
        text += &format!("Rating: {}\n", Ink::Strong.paint(&self.difficulty.to_string()));
        text.extend(self.tally.iter().map(|(technique, count)| format!("{count:>5} × {technique}\n")));
        text + "\n"
    }

    fn write_json(explain: Option<&Self>, record: &mut Record<'_>) {
        let by_name = |explain: &Self| -> BTreeMap<&str, usize> {
            explain.tally.iter().map(|(technique, &count)| (technique.name(), count)).collect()
        };
        record.board("solution", explain.map(|explain| &explain.solution));
        Difficulty::write_json(explain.map(|explain| &explain.difficulty), record);
        record.json("steps", explain.map(|explain| step::records(&explain.steps)));
        record.json("tally", explain.map(by_name));
    }
}
