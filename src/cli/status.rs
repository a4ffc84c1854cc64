//! The words that reports give a puzzle.

/// What became of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Status {
    /// It has exactly one solution.
    Solved,
    /// It has more.
    Multiple,
    /// It has none.
    Unsolvable,
    /// The solution stored with it is wrong.
    Mismatch,
    /// It is damaged.
    Unreadable,
    /// It was undecided when its time ran out.
    Timeout,
    /// Its givens are proper, but an entry or a pencil mark rules out the solution.
    #[value(skip)]
    Mistake,
}

impl Status {
    /// All seven.
    pub const ALL: [Self; 7] = [
        Self::Solved,
        Self::Multiple,
        Self::Unsolvable,
        Self::Mismatch,
        Self::Unreadable,
        Self::Timeout,
        Self::Mistake,
    ];

    /// Their names, in the same order.
    pub const WORDS: [&str; 7] =
        ["solved", "multiple", "unsolvable", "mismatch", "unreadable", "timeout", "mistake"];

    pub const fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}
