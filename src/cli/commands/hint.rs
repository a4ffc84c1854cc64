//! `ninefold hint`: the steps up to the next placed digit, on a marked grid.

use super::advice::Advice;
use crate::cli::draw;
use crate::cli::output::{Ink, wrapped};
use crate::cli::report::record::Record;
use crate::cli::report::step;
use ninefold::{Candidate, Cell, DigitSet, Grid, Improper, Step, Steps};

pub struct Hint {
    before: Steps,
    steps: Vec<Step>,
}

impl Advice for Hint {
    const COMMAND: &str = "hint";
    const MOST: usize = 64;

    fn about(grid: &Grid) -> Result<Self, Improper> {
        let before = grid.steps()?;
        let mut steps = Vec::new();
        for step in before.clone() {
            let places_digit = step.placed.is_some();
            steps.push(step);
            if places_digit {
                break;
            }
        }
        Ok(Self { before, steps })
    }

    fn text(&self) -> String {
        if self.steps.is_empty() {
            return "The grid is already complete, and correct.\n\n".into();
        }
        let mut text = String::new();
        draw_marked(&mut text, &self.before, &self.steps);
        text.extend(self.steps.iter().map(|step| step::text("", step)));
        text + "\n"
    }

    fn write_json(hint: Option<&Self>, record: &mut Record<'_>) {
        record.json("steps", hint.map(|hint| step::records(&hint.steps)));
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
    draw::wide_cells(out, &Cell::classic().map(cell_text).collect::<Vec<_>>());
    let key = if shows_candidates {
        "( ) cells used   12-34 keep 1 and 2, remove 3 and 4   [+ ] the digit to place"
    } else {
        "( ) cells used   [ ] the digit to place"
    };
    out.push_str(&wrapped(&Ink::Faint.paint(key), 0));
}
