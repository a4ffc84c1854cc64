//! Finds the files under a directory.

use super::foreign::is_source_code;
use super::source::{Origin, Source};
use crate::cli::text::reason;
use std::path::Path;
use walkdir::WalkDir;

/// Everything under `directory` that is not hidden, in natural name order. Links are followed.
pub fn walk(directory: &Path) -> Vec<Source> {
    let is_hidden = |path: &Path| {
        path != directory && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let entries = WalkDir::new(directory)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden());
    let sources = entries.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if is_source_code(entry.path()) => {
            Some(Source::found(entry.into_path(), Origin::Skipped("source code")))
        }
        Ok(entry) if entry.file_type().is_file() => Some(Source::found(entry.into_path(), Origin::File)),
        // Opening a FIFO or a device could block for ever.
        Ok(entry) => Some(Source::found(entry.into_path(), Origin::Skipped("not a regular file"))),
        Err(error) => {
            let path = error.path().unwrap_or(directory);
            (!is_hidden(path)).then(|| Source::found(path.to_owned(), Origin::Failed(describe(&error, path))))
        }
    });
    let mut keyed: Vec<(Vec<u8>, Source)> = sources.map(|source| (sort_key(&source.path), source)).collect();
    keyed.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.path.cmp(&b.1.path)));
    keyed.into_iter().map(|(_, source)| source).collect()
}

/// Bytes that sort paths folder by folder, whatever their case, with numbers by their value.
pub fn sort_key(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes();
    let mut key = Vec::with_capacity(bytes.len() + 8);
    for run in bytes.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match run[0] {
            b'0'..=b'9' => {
                let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                key.extend([b'0', digits.len() as u8]);
                key.extend(digits);
            }
            byte if std::path::is_separator(byte.into()) => key.push(0),
            byte => key.push(byte.to_ascii_lowercase()),
        }
    }
    key
}

fn describe(error: &walkdir::Error, path: &Path) -> String {
    match error.io_error() {
        None => "a link that loops back to a folder above it".into(),
        Some(cause) if path.is_symlink() => format!("a broken link: {}", reason(cause)),
        Some(cause) => reason(cause),
    }
}
