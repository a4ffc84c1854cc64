//! `ninefold annotate`.

mod facts;
mod fields;

use crate::cli::args::{AnnotateArgs, Fact};
use crate::cli::exit::Exit;
use crate::cli::output::remark;
use crate::cli::records::{RecordChunk, Rewrite, Rewritten, write_back};
use crate::cli::status::Status;
use crate::cli::text::{counted, number};
use facts::{Check, Tools, Wanted};
use fields::Fields;

#[derive(Default)]
pub struct Memory {
    tools: Tools,
    /// For each record of a chunk: its check, and whether it stays.
    results: Vec<(Option<Check>, bool)>,
}

/// How many records had each result of a check.
type Scores = [u64; Check::WORDS.len()];

pub fn run(arguments: &AnnotateArgs) -> anyhow::Result<Exit> {
    let mut facts: Vec<Fact> = Vec::new();
    for &fact in &arguments.add {
        facts.extend(Some(fact).filter(|fact| !facts.contains(fact)));
    }
    let (mut options, checks) = (arguments.reading.read_options()?, facts.contains(&Fact::Check));
    options.keeps_bad_solutions = checks;
    let wanted = Wanted {
        facts,
        kept: arguments.keep.clone(),
        limit: arguments.limit.get(),
        timeout: arguments.reading.timeout(),
    };
    let (totals, scores) = write_back(&arguments.records, options, wanted, Scores::default())?;
    let has_statuses = arguments.add.contains(&Fact::Status) || !arguments.keep.is_empty();
    let mut summary = if has_statuses { totals.summary() } else { String::new() };
    let checked: u64 = scores.iter().sum();
    // Rounded down, so that 100% means all.
    if let Some(hundredths) = (scores[Check::Correct as usize] * 10_000).checked_div(checked) {
        let share = hundredths as f64 / 100.0;
        let parts = scores.into_iter().zip(Check::WORDS).filter(|&(count, _)| count > 0);
        let parts: Vec<String> = parts.map(|(count, word)| format!("{} {word}", number(count))).collect();
        summary += &format!("{share}% of {} correct: {}", counted(checked, "answer"), parts.join(", "));
    }
    if !summary.is_empty() {
        remark(console::strip_ansi_codes(&summary).trim_end());
    }
    Ok(totals.exit())
}

impl Rewrite for Wanted {
    type Memory = Memory;
    type Judge = Scores;

    fn rewrite(&self, chunk: &RecordChunk, memory: &mut Memory, out: &mut Rewritten) {
        let (fields, mut records) = (Fields::new(&self.facts, chunk), chunk.records());
        memory.results.clear();
        self.find(chunk.records().map(|record| record.entry), &mut memory.tools, |findings| {
            let Some(record) = records.next() else { return };
            out.add(&record, &fields.before(&record), |text, page| {
                fields.write(&record, findings, text);
                page.totals.add_status(findings.status());
                if let Some(verdict) =
                    findings.verdict.as_ref().filter(|verdict| verdict.status == Status::Unreadable)
                {
                    page.complain_about(&chunk.name, verdict);
                }
            });
            memory
                .results
                .push((findings.check, self.kept.is_empty() || self.kept.contains(&findings.status())));
        });
    }

    fn keeps(scores: &mut Scores, memory: &mut Memory, index: usize) -> anyhow::Result<bool> {
        let (check, stays) = memory.results[index];
        if let Some(check) = check {
            scores[check as usize] += 1;
        }
        Ok(stays)
    }
}
