//! What became of a puzzle: its status, and the reason if that is not `solved`.

use crate::cli::args::Reveal;
use crate::cli::input::Name;
use crate::cli::status::Status;
use crate::cli::text::counted;
use crate::cli::trouble::Trouble;
use ninefold::read::Note;
use ninefold::{Board, Cause, Entry, Grid, Outcome, Puzzle, ReadError, Rule, Solver, Stopped};
use std::borrow::Cow;
use std::time::{Duration, Instant};

const MULTIPLE: &str = "more than one solution, so not a proper Sudoku";

/// The time that a variant or a large puzzle gets, unless an option says otherwise.
pub const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// How long to search on, for the sake of a better message.
pub const ADVICE_TIME: Duration = Duration::from_secs(1);

/// The time that a board gets. Standard ones up to 9×9 are always seen through.
pub fn time_for(board: &Board, timeout: Duration) -> Duration {
    if board.shape().size() > 9 || !board.is_plain() { timeout } else { Duration::MAX }
}

/// The search that one puzzle took, the proof of uniqueness included.
#[derive(Clone, Copy)]
pub struct Effort {
    pub guesses: Option<u64>,
    pub elapsed: Duration,
}

pub struct Verdict<'a> {
    pub line: u64,
    /// Absent if it was unreadable.
    pub puzzle: Option<&'a Puzzle>,
    pub status: Status,
    pub solution: Option<Board>,
    /// Absent if it was unreadable, or solved in a batch.
    pub effort: Option<Effort>,
    pub message: Option<Cow<'static, str>>,
}

impl<'a> Verdict<'a> {
    /// Solves an entry by itself, and times that.
    #[inline]
    pub fn timed(entry: &'a Entry, timeout: Duration) -> Self {
        let puzzle = match entry {
            Ok(puzzle) => puzzle,
            Err(error) => return Self::unreadable(error),
        };
        let start = Instant::now();
        let solved = puzzle.board.solve(time_for(&puzzle.board, timeout));
        let effort =
            Effort { elapsed: start.elapsed(), guesses: solved.as_ref().ok().map(|solved| solved.guesses) };
        Self { effort: Some(effort), ..Self::of(puzzle, solved.map(|solved| solved.outcome)) }
    }

    pub fn untimed(puzzle: &'a Puzzle, timeout: Duration) -> Self {
        Self::of(puzzle, puzzle.board.solve(time_for(&puzzle.board, timeout)).map(|solved| solved.outcome))
    }

    pub fn unreadable(error: &ReadError) -> Self {
        let advice = match error.cause {
            Cause::AmbiguousSymbols => "; say which with --symbols",
            Cause::OtherSize { .. } => {
                "; a grid may not be smaller than one before it, nor differ from --size"
            }
            _ => "",
        };
        Self::refused(error.line, format!("{}{advice}", error.cause))
    }

    pub fn refused(line: u64, message: String) -> Self {
        Self {
            line,
            puzzle: None,
            status: Status::Unreadable,
            solution: None,
            effort: None,
            message: Some(message.into()),
        }
    }

    /// The classic 9×9 puzzle of an entry. To a `command` that takes no other, those are unreadable.
    pub fn classic(entry: &'a Entry, command: &str) -> Result<&'a Puzzle, Box<Self>> {
        let (line, kind) = match entry {
            Ok(puzzle) if puzzle.board.digits().is_some() => return Ok(puzzle),
            Ok(puzzle) if puzzle.board.is_variant() => return Err(Self::not_plain(puzzle, command).into()),
            Ok(puzzle) => (puzzle.line, puzzle.board.shape().to_string()),
            Err(error) if error.cause == Cause::AmbiguousSymbols => (error.line, "16×16".into()),
            Err(error) => return Err(Self::unreadable(error).into()),
        };
        Err(Self::refused(line, format!("{command} is for 9×9 puzzles, and this one is {kind}")).into())
    }

    /// Refuses a puzzle to a `command` that would leave out its rules or its pencil marks.
    pub fn not_plain(puzzle: &Puzzle, command: &str) -> Self {
        let more = if puzzle.board.is_variant() { "is a variant" } else { "has pencil marks" };
        Self::refused(puzzle.line, format!("{command} is for classic puzzles, and this one {more}"))
    }

    /// The grid of an entry, for a `command` that takes only the digits of a classic 9×9.
    pub fn plain_grid(entry: &'a Entry, command: &str) -> Result<Grid, Box<Self>> {
        let puzzle = Self::classic(entry, command)?;
        let grid = puzzle.board.digits().filter(|_| puzzle.board.is_plain());
        grid.ok_or_else(|| Self::not_plain(puzzle, command).into())
    }

    /// Judges what solving `puzzle` found.
    #[inline]
    pub fn of(puzzle: &'a Puzzle, outcome: Result<Outcome<Board>, Stopped>) -> Self {
        let stored = puzzle.stored_solution.as_deref();
        let mismatch = outcome.as_ref().ok().and_then(|outcome| outcome.judge(&puzzle.board, stored?).err());
        let (status, solution, mut message) = match (outcome, mismatch) {
            (Ok(Outcome::Unique(solution) | Outcome::Multiple(solution)), Some(mismatch)) => {
                (Status::Mismatch, Some(solution), Some(mismatch.to_string().into()))
            }
            (Ok(Outcome::Unique(solution)), None) => (Status::Solved, Some(solution), None),
            (Ok(Outcome::Multiple(solution)), None) => {
                (Status::Multiple, Some(solution), Some(why_multiple(&puzzle.board)))
            }
            (Ok(Outcome::Unsolvable), _) => (Status::Unsolvable, None, Some(why_unsolvable(puzzle).into())),
            (Err(stopped), _) => {
                let found = format!(", with {} found", counted(stopped.found, "solution"));
                let found = if stopped.found == 0 { "" } else { &found };
                (Status::Timeout, None, Some(format!("{stopped}{found}; --timeout allows more").into()))
            }
        };
        if let Some(unread) = unread_rules(puzzle) {
            message = Some(message.map_or(unread.clone(), |message| format!("{message}; {unread}")).into());
        }
        Self { line: puzzle.line, puzzle: Some(puzzle), status, solution, effort: None, message }
    }

    /// For a person: what to fix in a puzzle that has no solution. It takes about a thousand solves.
    pub fn trouble(&self) -> Option<String> {
        let board = &self.puzzle.filter(|_| self.status == Status::Unsolvable)?.board;
        Some(Trouble::of(board)?.describe(board, Reveal::Technique))
    }

    /// What to call its puzzle. Damage always comes with its line.
    pub fn place(&self, name: &Name) -> String {
        if self.puzzle.is_some() { name.of_puzzle(self.line) } else { name.at_line(self.line) }
    }

    pub fn has_note(&self, note: &Note) -> bool {
        self.puzzle.is_some_and(|puzzle| puzzle.notes.contains(note))
    }

    /// Whether a stored solution was compared and found right.
    pub fn confirms_stored_solution(&self) -> bool {
        self.status == Status::Solved && self.puzzle.is_some_and(|puzzle| puzzle.stored_solution.is_some())
    }

    /// The message, or what else there is to say.
    pub fn note(&self) -> Option<&str> {
        match self.puzzle {
            _ if self.message.is_some() => self.message.as_deref(),
            _ if self.confirms_stored_solution() => Some("matches the stored solution"),
            Some(puzzle) if puzzle.board.is_complete() => Some("already complete, and correct"),
            _ => None,
        }
    }
}

/// What to say of a puzzle that came with something that was not read.
#[inline]
pub fn unread_rules(puzzle: &Puzzle) -> Option<String> {
    puzzle.notes.iter().find_map(|note| match note {
        Note::UnreadRules(what) => Some(format!("its {what} were not read, and may hold more rules")),
        _ => None,
    })
}

fn why_multiple(board: &Board) -> Cow<'static, str> {
    let diagonal = Rule::named("diagonal").ok().filter(|_| board.is_plain() && board.shape().size() <= 9);
    let solved = diagonal.and_then(|rules| board.clone().with_rules(rules).ok()?.solve(ADVICE_TIME).ok());
    match solved.map(|solved| solved.outcome) {
        Some(Outcome::Unique(_)) => format!("{MULTIPLE}; it has just one with --rules diagonal").into(),
        _ => MULTIPLE.into(),
    }
}

fn why_unsolvable(puzzle: &Puzzle) -> String {
    let board = &puzzle.board;
    let wrong_sums: Vec<String> = board.wrong_sums().iter().map(ToString::to_string).collect();
    let mut reason = match board.clash() {
        _ if !wrong_sums.is_empty() => wrong_sums.join("; "),
        Some(clash) => clash.to_string(),
        None if board.has_marks() => "no digits clash, but no choice among the pencil marks works".into(),
        None => "no givens clash, but no way of filling the blanks works".into(),
    };
    for note in &puzzle.notes {
        if let Note::GivensLines(lines) = note {
            reason +=
                &format!("; lines {} to {} were taken as this killer's givens", lines.start(), lines.end());
        }
    }
    let turned = board.shape().turned();
    if turned != board.shape()
        && board.is_plain()
        && board
            .with_turned_boxes()
            .solve(ADVICE_TIME)
            .is_ok_and(|solved| solved.outcome.solution().is_some())
    {
        reason += &format!(
            "; it works with its boxes turned, so try --box {}x{}",
            turned.box_height(),
            turned.box_width()
        );
    }
    reason
}

/// Runs the solver once on a grid that is not reported, so that the first time shown is that of a
/// search and not that of loading the solver's code from disk.
pub fn warm_up() {
    std::hint::black_box(Solver::new().solve(&Grid::EMPTY));
}
