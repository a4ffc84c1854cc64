//! `ninefold shuffle`.

use super::generate::random_seed;
use crate::cli::args::ShuffleArgs;
use crate::cli::exit::Exit;
use crate::cli::records::{Record, RecordChunk, Rewrite, Rewritten, disguise, disguise_answers, write_back};
use crate::cli::status::Status;
use crate::cli::verdict::Verdict;
use ninefold::{Format, Grid, Transform};

struct Shuffle {
    seed: u64,
    copies: u64,
}

pub fn run(arguments: &ShuffleArgs) -> anyhow::Result<Exit> {
    let shuffle = Shuffle { seed: arguments.seed.unwrap_or_else(random_seed), copies: arguments.count.get() };
    Ok(write_back(&arguments.records, arguments.fields.read_options(), shuffle, ())?.0.exit())
}

impl Rewrite for Shuffle {
    type Memory = ();
    type Judge = ();

    fn copies(&self) -> u64 {
        self.copies
    }

    fn rewrite(&self, chunk: &RecordChunk, (): &mut (), out: &mut Rewritten) {
        for record in chunk.records() {
            out.add(&record, record.before, |text, page| {
                let start = text.len();
                let outcome = write(&record, &Transform::random(self.seed, record.number), text);
                page.totals
                    .add_status(outcome.as_ref().map_or_else(|verdict| verdict.status, |()| Status::Solved));
                if let Err(verdict) = outcome {
                    text.truncate(start);
                    if record.copy == 0 {
                        text.extend_from_slice(record.text);
                        page.complain_about(&chunk.name, &verdict);
                    }
                }
            });
        }
    }

    fn keeps((): &mut (), (): &mut (), _: usize) -> anyhow::Result<bool> {
        Ok(true)
    }
}

fn write<'a>(record: &Record<'a>, transform: &Transform, out: &mut Vec<u8>) -> Result<(), Box<Verdict<'a>>> {
    let (grid, puzzle) =
        (Verdict::plain_grid(record.entry, "shuffle")?, Verdict::classic(record.entry, "shuffle")?);
    let solution = puzzle.stored_solution.as_ref().and_then(|solution| solution.digits());
    let mut grids: Vec<Grid> = [grid].into_iter().chain(solution).collect();
    let in_line = record.places_in_line(&grids);
    let places = match &in_line {
        Some(places) => places,
        None if *record.format == Format::Text => {
            let lines: Vec<String> = grids.iter().map(|grid| transform.apply(grid).to_string()).collect();
            out.extend_from_slice(lines.join(",").as_bytes());
            return Ok(());
        }
        None => record.grids,
    };
    let cause = "shuffle cannot write this record's grids back as they are spelt; give each as 81 characters";
    let refusal = || Box::new(Verdict::refused(puzzle.line, cause.into()));
    if places.is_empty() {
        return Err(refusal());
    }
    let mut end = 0;
    for place in places {
        let field = &record.text[place.clone()];
        disguise_answers(&record.text[end..place.start], &grid, transform, out);
        end = place.end;
        // Trying the right grid first is faster.
        grids.rotate_left(usize::from(place != &places[0]));
        if !grids.iter().any(|grid| disguise(field, grid, transform, out)) {
            // Only an empty field for a solution may stay as it is.
            out.extend_from_slice(
                Some(field).filter(|field| !field.iter().any(u8::is_ascii_digit)).ok_or_else(refusal)?,
            );
        }
    }
    disguise_answers(&record.text[end..], &grid, transform, out);
    Ok(())
}
