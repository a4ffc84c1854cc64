//! The puzzles that are built into the binary.

use super::source::{Origin, Source, pair_answers};
use include_dir::{Dir, include_dir};
use std::path::Path;

static PUZZLES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

/// The files of `puzzles/`, as a sweep of that directory finds them.
pub fn bundled_puzzles() -> Vec<Source> {
    let mut sources: Vec<Source> = PUZZLES
        .files()
        .map(|file| {
            Source::found(Path::new("puzzles").join(file.path()), Origin::Text(file.contents().into()))
        })
        .collect();
    sources.sort_by_cached_key(|source| super::walk::sort_key(&source.path));
    pair_answers(sources)
}
