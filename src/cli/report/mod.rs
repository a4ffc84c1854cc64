//! Turns verdicts into output. A file for each format.

pub mod grid;
pub mod line;
mod page;
pub mod record;
pub mod step;
pub mod table;
mod totals;

pub use page::Page;
pub use totals::Totals;
