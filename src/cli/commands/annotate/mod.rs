//! `ninefold annotate`.

mod facts;

use crate::cli::args::{AnnotateArgs, Fact};
use crate::cli::exit::Exit;
use crate::cli::input::Chunk;
use crate::cli::output::remark;
use crate::cli::report::Page;
use crate::cli::status::Status;
use crate::cli::text::{counted, number};
use crate::cli::write_back::{Desk, write_back};
use facts::{Check, Tools, Wanted};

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
    let rewrite =
        move |chunk: &Chunk, page: &mut Page, desk: &mut Desk<Memory>| rewrite(&wanted, chunk, page, desk);
    let (totals, scores) = write_back(&arguments.records, options, 4096, rewrite, Scores::default(), keeps)?;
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

fn rewrite(wanted: &Wanted, chunk: &Chunk, page: &mut Page, desk: &mut Desk<Memory>) {
    let names: Vec<String> = wanted.facts.iter().map(|fact| fact.name()).collect();
    let all = wanted.find(chunk.entries.iter(), &mut desk.own.tools);
    let (mut all, mut values) = (all.iter(), Vec::new());
    desk.own.results.clear();
    page.for_each_part(chunk, |page, part, entry| {
        values.clear();
        if let Some(((name, _), findings)) = entry.and_then(|entry| Some((entry, all.next()?))) {
            values.extend(wanted.facts.iter().map(|&fact| findings.value(fact)));
            let status = findings.status();
            page.totals.add_status(status);
            if let (Some(verdict), Status::Unreadable | Status::Timeout) = (&findings.verdict, status) {
                page.complain_about(name, verdict);
            }
            desk.own.results.push((findings.check, wanted.kept.is_empty() || wanted.kept.contains(&status)));
        }
        let entry = entry.map(|(_, entry)| entry);
        desk.written.add(part, |text| desk.rewriter.add_fields(part, entry, &names, &values, text));
    });
}

fn keeps(scores: &mut Scores, memory: &mut Memory, index: usize) -> anyhow::Result<bool> {
    let (check, stays) = memory.results[index];
    if let Some(check) = check {
        scores[check as usize] += 1;
    }
    Ok(stays)
}
