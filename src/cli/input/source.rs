//! Where puzzles come from, and which files are the answers to which.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub type Stream = Box<dyn Read + Send>;

pub enum Origin {
    /// The file at the source's path.
    File,
    /// Text in memory.
    Text(Cow<'static, [u8]>),
    /// Standard input.
    Stream(Stream),
    /// Something that a sweep found and does not open, and why.
    Skipped(&'static str),
    /// Something that a sweep could not get at, and why.
    Failed(String),
}

pub struct Source {
    /// The path of a file, or what to call any other source.
    pub path: PathBuf,
    pub origin: Origin,
    /// Whether a sweep found it, so that having no puzzle in it is no error.
    pub is_found: bool,
    /// The file of its stored solutions.
    pub answers: Option<Box<Source>>,
}

impl Source {
    pub fn named(path: impl Into<PathBuf>, origin: Origin) -> Self {
        Self { path: path.into(), origin, is_found: false, answers: None }
    }

    pub fn found(path: PathBuf, origin: Origin) -> Self {
        Self { is_found: true, ..Self::named(path, origin) }
    }

    pub fn text(name: &str, text: impl Into<Vec<u8>>) -> Self {
        Self::named(name, Origin::Text(text.into().into()))
    }

    pub fn stdin(stream: impl Read + Send + 'static) -> Self {
        // A pipe usually holds 800 puzzles, too few to keep the batch solver's lanes busy. If this is no
        // pipe, or may not grow, it is read all the same.
        #[cfg(target_os = "linux")]
        let _ = nix::fcntl::fcntl(io::stdin(), nix::fcntl::FcntlArg::F_SETPIPE_SZ(512 << 10));
        Self::named("stdin", Origin::Stream(Box::new(stream)))
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.path.to_string_lossy()
    }

    /// Its path, if it is a regular file.
    pub fn file(&self) -> Option<&Path> {
        Some(self.path.as_path()).filter(|path| matches!(self.origin, Origin::File) && path.is_file())
    }

    /// Whether reading it may have to wait for another program.
    pub fn may_wait(&self) -> bool {
        !self.is_found && !matches!(self.origin, Origin::Text(_)) && self.file().is_none()
    }

    /// Its size in bytes, if it is a regular file.
    pub fn size(&self) -> Option<u64> {
        Some(self.file()?.metadata().ok()?.len())
    }

    pub fn open(self) -> io::Result<Stream> {
        match self.origin {
            Origin::File => Ok(Box::new(File::open(self.path)?)),
            Origin::Text(text) => Ok(Box::new(io::Cursor::new(text))),
            Origin::Stream(stream) => Ok(stream),
            Origin::Skipped(reason) => Err(io::Error::other(reason)),
            Origin::Failed(reason) => Err(io::Error::other(reason)),
        }
    }
}

/// Makes each `NAME_solution.EXT` the answers of `NAME.EXT`, if both are among the sources.
pub fn pair_answers(sources: Vec<Source>) -> Vec<Source> {
    let is_readable = |source: &Source| !matches!(source.origin, Origin::Skipped(_) | Origin::Failed(_));
    let here = std::env::current_dir().unwrap_or_default();
    let plain = |path: &Path| here.join(path);
    let mut wanted: HashMap<PathBuf, usize> = HashMap::new();
    for (index, source) in sources.iter().enumerate().filter(|(_, source)| is_readable(source)) {
        wanted.extend(puzzles_of(&source.path).map(|path| (plain(&path), index)));
    }
    if wanted.is_empty() {
        return sources;
    }
    let mut slots: Vec<Option<Source>> = sources.into_iter().map(Some).collect();
    for index in 0..slots.len() {
        let answers = slots[index]
            .as_ref()
            .filter(|source| is_readable(source))
            .and_then(|source| wanted.remove(&plain(&source.path)));
        // A file that has answers of its own stays a puzzle.
        let answers = answers.and_then(|answers| slots[answers].take_if(|source| source.answers.is_none()));
        if let Some(source) = &mut slots[index] {
            source.answers = answers.map(Box::new);
        }
    }
    slots.into_iter().flatten().collect()
}

/// `NAME.EXT`, if `path` is `NAME_solution.EXT`.
fn puzzles_of(path: &Path) -> Option<PathBuf> {
    let stem = path.file_stem()?.as_encoded_bytes().strip_suffix(b"_solution")?;
    #[cfg(unix)]
    let mut name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(stem).to_owned();
    #[cfg(not(unix))]
    let mut name = std::ffi::OsString::from(str::from_utf8(stem).ok()?);
    if let Some(extension) = path.extension() {
        name.extend([".".as_ref(), extension]);
    }
    Some(path.with_file_name(name))
}
