//! A file for each command. The menu calls the same functions.

pub mod advice;
pub mod analyse;
pub mod annotate;
pub mod bare;
pub mod canon;
pub mod count;
pub mod dedupe;
pub mod explain;
pub mod generate;
pub mod hint;
pub mod manual;
pub mod play;
pub mod rate;
pub mod sheet;
pub mod shuffle;
pub mod solve;
pub mod watch;
