//! `ninefold explain`.

use super::advice::{Advice, Subject};
use super::rate::Rated;
use crate::cli::draw;
use crate::cli::output::Ink;
use crate::cli::report::step::{self, StepRecord};
use ninefold::{Board, Difficulty, Grid, Improper, Step, Technique};
use serde::Serialize;
use std::collections::BTreeMap;

pub struct Explain;

#[derive(Default, Serialize)]
pub struct Explained {
    solution: Option<String>,
    #[serde(flatten)]
    difficulty: Rated,
    steps: Option<Vec<StepRecord>>,
    tally: Option<BTreeMap<&'static str, usize>>,
}

struct Explanation {
    steps: Vec<Step>,
    solution: Grid,
    difficulty: Difficulty,
    tally: BTreeMap<Technique, usize>,
}

fn explain(grid: &Grid) -> Result<Explanation, Improper> {
    let (mut walk, mut difficulty, mut tally) = (grid.steps()?, Difficulty::default(), BTreeMap::new());
    let steps: Vec<Step> = walk.by_ref().collect();
    for step in &steps {
        difficulty.include(step);
        *tally.entry(step.technique).or_default() += 1;
    }
    Ok(Explanation { steps, solution: *walk.grid(), difficulty, tally })
}

impl Advice for Explain {
    const COMMAND: &str = "explain";
    const MOST: usize = 16;
    type Details = Explained;

    fn text(subject: Subject<'_>) -> Result<String, Improper> {
        let Explanation { steps, solution, difficulty, tally } = explain(subject.grid)?;
        let (mut text, puzzle) = (draw::place(subject.name, subject.line), Board::from(*subject.grid));
        draw::board(&mut text, &puzzle, &puzzle);
        for (number, step) in (1..).zip(&steps) {
            text += &step::text(&format!("{number:>3}. "), step);
        }
        if steps.is_empty() {
            text += "The grid is already complete, and correct.\n";
        } else {
            text.push('\n');
            draw::board(&mut text, &solution.into(), &puzzle);
        }
        text += &format!("Rating: {}\n", Ink::Strong.paint(&difficulty.to_string()));
        text.extend(tally.iter().map(|(technique, count)| format!("{count:>5} × {technique}\n")));
        Ok(text + "\n")
    }

    fn details(grid: &Grid) -> Result<Explained, Improper> {
        let Explanation { steps, solution, difficulty, tally } = explain(grid)?;
        Ok(Explained {
            solution: Some(solution.to_string()),
            difficulty: difficulty.into(),
            steps: Some(steps.iter().map(StepRecord::from).collect()),
            tally: Some(tally.into_iter().map(|(technique, count)| (technique.name(), count)).collect()),
        })
    }
}
