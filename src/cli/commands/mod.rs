//! A file for each command. The menu calls the same functions.

pub mod bare;
pub mod count;
pub mod manual;
pub mod solve;
pub mod watch;
