//! `ninefold hint`: the steps up to the next placed digit, on a marked grid.

use super::advice::{Advice, Subject};
use crate::cli::draw;
use crate::cli::output::{Ink, wrapped};
use crate::cli::report::step::{self, StepRecord};
use ninefold::{Candidate, Cell, DigitSet, Grid, Improper, Step, Steps};
use serde::Serialize;

pub struct Hint;

#[derive(Default, Serialize)]
pub struct Hinted {
    steps: Option<Vec<StepRecord>>,
}

fn up_to_a_digit(mut walk: Steps) -> Vec<Step> {
    let mut has_placed = false;
    std::iter::from_fn(|| {
        (!has_placed).then(|| walk.next()).flatten().inspect(|step| has_placed = step.placed.is_some())
    })
    .collect()
}

impl Advice for Hint {
    const COMMAND: &str = "hint";
    const MOST: usize = 64;
    type Details = Hinted;

    fn text(subject: Subject<'_>) -> Result<String, Improper> {
        let (before, mut text) = (subject.grid.steps()?, draw::place(subject.name, subject.line));
        let steps = up_to_a_digit(before.clone());
        if steps.is_empty() {
            return Ok(text + "The grid is already complete, and correct.\n\n");
        }
        draw_marked(&mut text, &before, &steps);
        text.extend(steps.iter().map(|step| step::text("", step)));
        Ok(text + "\n")
    }

    fn details(grid: &Grid) -> Result<Hinted, Improper> {
        Ok(Hinted { steps: Some(up_to_a_digit(grid.steps()?).iter().map(StepRecord::from).collect()) })
    }
}

/// Draws the grid as it is before `steps`, with marks that need no colour.
fn draw_marked(out: &mut String, before: &Steps, steps: &[Step]) {
    let shows_candidates = steps.iter().any(Step::needs_candidates);
    let used: Vec<Cell> = steps.iter().flat_map(Step::cells).collect();
    let removed: Vec<Candidate> = steps.iter().flat_map(|step| step.removed.clone()).collect();
    let placed = steps.iter().find_map(|step| step.placed);
    let cell_text = |cell: Cell| {
        let placed = placed.filter(|placed| placed.cell == cell).map(|placed| placed.digit);
        let spell =
            |ink: Ink, text: String| text.chars().map(|character| (ink, character)).collect::<Vec<_>>();
        let content = match (before.grid().get(cell), placed) {
            (Some(digit), _) => spell(Ink::Strong, digit.to_string()),
            (None, Some(digit)) if !shows_candidates => spell(Ink::Good, digit.to_string()),
            (None, None) if !shows_candidates => spell(Ink::Faint, ".".into()),
            (None, _) => {
                let gone: DigitSet =
                    removed.iter().filter(|gone| gone.cell == cell).map(|gone| gone.digit).collect();
                let chosen: DigitSet = placed.into_iter().collect();
                let parts = [
                    (Ink::Found, "", before.candidates(cell) - gone - chosen),
                    (Ink::Bad, "-", gone),
                    (Ink::Good, "+", chosen),
                ];
                let list =
                    |digits: DigitSet| digits.iter().map(|digit| digit.to_string()).collect::<String>();
                let parts = parts.into_iter().filter(|(.., digits)| !digits.is_empty());
                parts.flat_map(|(ink, sign, digits)| spell(ink, format!("{sign}{}", list(digits)))).collect()
            }
        };
        let [left, right] = match placed {
            Some(_) => ['[', ']'],
            None if used.contains(&cell) => ['(', ')'],
            None => [' ', ' '],
        };
        [vec![(Ink::Plain, left)], content, vec![(Ink::Plain, right)]].concat()
    };
    draw::wide_cells(out, &Cell::all().map(cell_text).collect::<Vec<_>>());
    let key = if shows_candidates {
        "( ) cells used   12-34 keep 1 and 2, remove 3 and 4   [+ ] the digit to place"
    } else {
        "( ) cells used   [ ] the digit to place"
    };
    out.push_str(&wrapped(&Ink::Faint.paint(key), 0));
}
