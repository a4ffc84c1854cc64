//! The words that reports give a puzzle. The reader knows them, so that pipelines stay aligned.

use super::chars::Kinds;

/// What became of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Status {
    /// All six.
    pub const ALL: [Self; 6] =
        [Self::Solved, Self::Multiple, Self::Unsolvable, Self::Mismatch, Self::Unreadable, Self::Timeout];

    /// Its name, in lower case.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Mismatch => "mismatch",
            Self::Unreadable => "unreadable",
            Self::Timeout => "timeout",
        }
    }

    /// The status that a line of a report gives in place of a puzzle. A line that goes on in words
    /// is prose, unless it is `in_list` of one-line puzzles.
    pub(super) fn of_line(text: &[u8], in_list: bool) -> Option<Self> {
        let mut words = text.split(u8::is_ascii_whitespace);
        let first = words.next()?;
        let status = Self::ALL.into_iter().find(|status| first == status.word().as_bytes());
        let is_prose = !in_list
            && words
                .next()
                .is_some_and(|word| Kinds::of(word).only(Kinds::LETTER.and(Kinds::DIGIT)) == Kinds::LETTER);
        let fields = [&br#""puzzle":null,"status":"unreadable""#[..], b",,unreadable,,,,"];
        let is_record =
            text.len() > 20 && fields.iter().any(|field| memchr::memmem::find(text, field).is_some());
        status.filter(|_| !is_prose).or(is_record.then_some(Self::Unreadable))
    }
}
