//! `ninefold canon`.

use crate::cli::args::CanonArgs;
use crate::cli::chunked::write_pages;
use crate::cli::exit::Exit;
use crate::cli::input::sources_of;
use crate::cli::report::line;
use crate::cli::status::Status;
use crate::cli::verdict::Verdict;
use ninefold::{Entry, Grid, Minlex, Outcome};

pub fn run(arguments: &CanonArgs) -> anyhow::Result<Exit> {
    let (sources, options) = (sources_of(&arguments.inputs.inputs), arguments.fields.read_options());
    let totals =
        write_pages(sources, options, arguments.threads, 8192, |chunk, page, minlex: &mut Minlex| {
            page.for_each_entry(chunk, |page, name, entry| match form_of(entry, minlex, "canon") {
                Ok(form) => line::write_grid(page, Status::Solved, &form),
                Err(verdict) => page.refuse(name, &verdict),
            });
        })?;
    Ok(totals.exit())
}

/// The minlex form of an entry, or why `command` has none for it.
#[inline]
pub fn form_of<'a>(entry: &'a Entry, minlex: &mut Minlex, command: &str) -> Result<Grid, Box<Verdict<'a>>> {
    let form = minlex.of(&Verdict::plain_grid(entry, command)?);
    let puzzle = Verdict::classic(entry, command)?;
    form.map_err(|_| Verdict::of(puzzle, Ok(Outcome::Unsolvable)).into())
}
