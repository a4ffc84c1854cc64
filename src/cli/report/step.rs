//! A step of a human solution, as text and as JSON.

use crate::cli::args::Reveal;
use crate::cli::output::{Ink, wrapped};
use crate::cli::text::capitalised;
use ninefold::{Candidate, Step};
use serde::Serialize;

/// The step's sentence and, below it, the links of a chain. `label` goes before it.
pub fn text(label: &str, step: &Step) -> String {
    let mut text = wrapped(&format!("{label}{}. {step}", Ink::Strong.paint(&heading(step))), label.len());
    for (indent, sentence) in links(step) {
        let indent = label.len() + indent;
        text += &wrapped(&format!("{:indent$}{sentence}", ""), indent + 2);
    }
    text
}

/// Such as `Unique rectangle type 1 (4.5)`.
pub fn heading(step: &Step) -> String {
    format!("{} ({})", capitalised(&step.name()), step.rating)
}

/// The sentences of a chain's branches, each with its indent. A chain inside one gets one sentence.
pub fn links(step: &Step) -> Vec<(usize, String)> {
    let sentences = step.branches().iter().flat_map(|branch| branch.sentences().into_iter().enumerate());
    sentences.map(|(index, sentence)| (if index == 0 { 2 } else { 4 }, sentence)).collect()
}

/// What a hint says before it gives the step away.
pub fn pointer(step: &Step, reveal: Reveal) -> String {
    match reveal {
        Reveal::Where => format!("Look at {}.", step.house()),
        _ => format!("Look at {}. The technique: {}.", step.house(), step.name()),
    }
}

pub fn records<'a>(steps: impl IntoIterator<Item = &'a Step>) -> impl Serialize {
    steps.into_iter().map(StepRecord::from).collect::<Vec<_>>()
}

#[derive(Serialize)]
struct StepRecord {
    technique: &'static str,
    #[serde(rename = "type")]
    type_number: Option<u8>,
    rating: f64,
    placed: Option<CandidateRecord>,
    removed: Vec<CandidateRecord>,
    cells: Vec<String>,
    text: String,
    links: Vec<String>,
    /// The steps inside its chains, in the order in which `links` names them.
    inner: Vec<StepRecord>,
}

#[derive(Serialize)]
pub struct CandidateRecord {
    cell: String,
    digit: u8,
}

impl From<&Candidate> for CandidateRecord {
    fn from(candidate: &Candidate) -> Self {
        Self { cell: candidate.cell.to_string(), digit: candidate.digit.get() }
    }
}

impl From<&Step> for StepRecord {
    fn from(step: &Step) -> Self {
        Self {
            technique: step.technique.name(),
            type_number: step.type_number(),
            rating: step.rating.value(),
            placed: step.placed.as_ref().map(CandidateRecord::from),
            removed: step.removed.iter().map(CandidateRecord::from).collect(),
            cells: step.cells().iter().map(ToString::to_string).collect(),
            text: step.to_string(),
            links: links(step).into_iter().map(|(_, sentence)| sentence).collect(),
            inner: step
                .branches()
                .iter()
                .flat_map(|branch| &branch.inner)
                .map(|(_, step)| step.into())
                .collect(),
        }
    }
}
