//! Writes an input back record by record, for `annotate`, `dedupe` and `shuffle`.

use super::args::RecordArgs;
use super::chunked::collect_pages;
use super::input::{Chunk, sources_of};
use super::report::{Page, Totals};
use ninefold::ReadOptions;
use ninefold::write::{Joiner, Rewriter, Written};

/// What a thread keeps from chunk to chunk. A command adds `own` tools and findings.
#[derive(Default)]
pub struct Desk<T> {
    pub rewriter: Rewriter,
    pub written: Written,
    pub own: T,
}

/// Has `rewrite` write the parts of chunks of up to `most` records, on all threads. Then `keeps` sees
/// each record in order, by its index in its chunk, and gathers what it needs in `state`.
pub fn write_back<T: Default + Send + 'static, S: Send + 'static>(
    arguments: &RecordArgs,
    mut options: ReadOptions,
    most: usize,
    rewrite: impl Fn(&Chunk, &mut Page, &mut Desk<T>) + Send + Sync + 'static,
    state: S,
    keeps: fn(&mut S, &mut T, usize) -> anyhow::Result<bool>,
) -> anyhow::Result<(Totals, S)> {
    anyhow::ensure!(
        !arguments.input.as_ref().is_some_and(|input| input.is_dir()),
        "give one file, not a directory"
    );
    options.keeps_text = true;
    let join = move |(joiner, state): &mut (Joiner, S), desk: &mut Desk<T>, page: &mut Page| {
        let (mut index, mut outcome) = (0, Ok(()));
        let is_kept = || {
            index += 1;
            keeps(state, &mut desk.own, index - 1).map_err(|error| outcome = Err(error)).unwrap_or(false)
        };
        joiner.join(&mut desk.written, is_kept, &mut page.out);
        outcome
    };
    let sources = sources_of(arguments.input.as_slice());
    let (totals, (_, state)) =
        collect_pages(sources, options, arguments.threads, most, rewrite, (Joiner::default(), state), join)?;
    Ok((totals, state))
}
