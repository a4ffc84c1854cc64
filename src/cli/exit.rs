//! Exit codes.

use crate::cli::status::Status;
use std::process::ExitCode;

/// How a run went. The greatest that any part earns is the program's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every puzzle was solved.
    #[default]
    Success = 0,
    /// Some puzzle was not proper, or its stored solution was wrong.
    Improper = 1,
    /// Something could not be read, written or understood.
    Error = 2,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Success,
            Status::Unreadable => Self::Error,
            _ => Self::Improper,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
