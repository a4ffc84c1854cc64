//! Tells the files of a sweep that hold puzzles from source code, numbers and prose.

use ninefold::{Entry, ReadOptions, Reader};
use std::fs::File;
use std::path::Path;

const SOURCE_CODE: &str = "c cc cpp cs css go h hpp hs ipynb java js jsx kt lock lua php pl py pyi r rb rs scala sh svg swift ts tsx";

pub fn is_source_code(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| SOURCE_CODE.split(' ').any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Whether an entry is a puzzle or a damaged one, and not some numbers that happen to look like cells.
pub fn is_meant_as_puzzle(entry: &Entry) -> bool {
    entry.as_ref().err().is_none_or(|error| !error.cause.is_slight() && !error.cause.is_about_whole_input())
}

/// Whether a file has no such entry.
pub fn is_something_else(path: &Path, options: &ReadOptions) -> bool {
    File::open(path)
        .is_ok_and(|file| !Reader::with_options(file, options).any(|entry| is_meant_as_puzzle(&entry)))
}
