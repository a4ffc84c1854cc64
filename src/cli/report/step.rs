//! A step of a human solution, as text and as JSON.

use crate::cli::output::{Ink, wrapped};
use ninefold::{Branch, Candidate, Step};
use serde::Serialize;

/// The step's sentence and, below it, the links of a chain. `label` goes before it.
pub fn text(label: &str, step: &Step) -> String {
    let (first, rest) = step.technique.name().split_at(1);
    let heading = Ink::Strong.paint(&format!("{}{rest} ({})", first.to_uppercase(), step.rating));
    let mut text = wrapped(&format!("{label}{heading}. {step}"), label.len());
    for branch in step.branches() {
        for (index, sentence) in branch.sentences().iter().enumerate() {
            let indent = label.len() + if index == 0 { 2 } else { 4 };
            text += &wrapped(&format!("{:indent$}{sentence}", ""), indent + 2);
        }
    }
    text
}

pub fn records(steps: &[Step]) -> impl Serialize {
    steps.iter().map(StepRecord::from).collect::<Vec<_>>()
}

#[derive(Serialize)]
struct StepRecord {
    technique: &'static str,
    rating: f64,
    placed: Option<CandidateRecord>,
    removed: Vec<CandidateRecord>,
    cells: Vec<String>,
    text: String,
    links: Vec<String>,
}

#[derive(Serialize)]
struct CandidateRecord {
    cell: String,
    digit: u8,
}

impl From<&Step> for StepRecord {
    fn from(step: &Step) -> Self {
        let record = |candidate: &Candidate| CandidateRecord {
            cell: candidate.cell.to_string(),
            digit: candidate.digit.get(),
        };
        Self {
            technique: step.technique.name(),
            rating: step.rating.value(),
            placed: step.placed.as_ref().map(record),
            removed: step.removed.iter().map(record).collect(),
            cells: step.cells().iter().map(ToString::to_string).collect(),
            text: step.to_string(),
            links: step.branches().iter().flat_map(Branch::sentences).collect(),
        }
    }
}
