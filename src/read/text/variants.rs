//! Takes the lines of variants out of the text, and gives their rules to the grids below them.

use super::block::{Block, Found};
use super::chars::{Line, to_ascii};
use super::lines::LineKind;
use super::runs;
use crate::read::variant::{self, Heading, Typed, iss};

#[derive(Default)]
pub struct Variants {
    /// A variant that may have more lines.
    pub open: Option<Typed>,
    /// Whether it has had a grid of givens.
    has_givens: bool,
    follows_gap: bool,
}

impl Variants {
    /// Takes `line` if it is a variant's own, and not its givens.
    pub fn take(&mut self, line: Line<'_>, block: &mut Block) -> bool {
        let (first, asked) = (block.found.len(), block.options.shape);
        let whole = String::from_utf8_lossy(line.text);
        let text = whole.trim_matches(|own: char| own.is_whitespace() || own == '\u{feff}');
        let is_indented = whole.starts_with([' ', '\t']);
        let open = self.open.as_mut().filter(|_| !self.has_givens && block.rows.is_empty());
        if let Some(heading) = Heading::of(text, open.is_some()) {
            if !open.is_some_and(|open| open.takes(heading)) {
                self.finish(first, block);
            }
            self.open.get_or_insert_with(|| Typed::new(line.number, asked)).start(heading, text, line.number);
        } else if let Some(count) = iss::count_constraints(text) {
            let is_below_text = open.as_ref().is_some_and(|open| open.headings.is_empty());
            if !open.is_some_and(|open| open.takes_constraints(text, count, is_indented, self.follows_gap)) {
                self.finish(first, block);
                self.open.insert(Typed::new(line.number, asked)).is_read_apart = is_below_text;
            }
            self.open.iter_mut().for_each(|open| open.add_constraints(text, count, line.number));
        } else if let Some((entry, rest)) = variant::find(text, line.number, asked) {
            self.finish(first, block);
            block.add_line(entry, line.number);
            // What else is on its line may be its solution.
            runs::read(block, Line { text: &to_ascii(rest.as_bytes()), ..line });
        } else if !open.is_some_and(|open| open.take(text, line.number, self.follows_gap)) {
            return false;
        }
        self.follows_gap = false;
        true
    }

    /// Follows a line of this `kind` that was not its own, and has given the results from `first` on.
    pub fn follow(&mut self, kind: LineKind, first: usize, block: &mut Block) {
        let Some(open) = &self.open else { return };
        self.follows_gap = kind == LineKind::Apart(super::frame::GAP);
        if open.headings.is_empty() && (self.follows_gap || open.is_whole()) {
            return self.close(first, block);
        }
        let can_lack_givens = open.can_lack_givens();
        self.add_rules(&mut block.found[first..]);
        if kind == LineKind::Title && (can_lack_givens || self.has_givens) {
            self.close(first, block);
        }
    }

    /// Ends the text, or the part of it above another variant. The results from `first` on are new.
    pub fn finish(&mut self, first: usize, block: &mut Block) {
        block.end();
        self.add_rules(&mut block.found[first..]);
        self.close(first, block);
    }

    /// Gives the open variant's rules to `grids`, up to an empty line between two.
    fn add_rules(&mut self, grids: &mut [Found]) {
        for found in grids {
            self.open.take_if(|open| (self.has_givens && found.follows_gap) || open.is_title());
            let Some(open) = &self.open else { return };
            let (start, end) = (found.lines.start, found.lines.end);
            found.lines.start = if self.has_givens { start } else { start.min(open.lines.start) };
            found.entry = open.puzzle(Some((found.entry.clone(), start..=end - 1)), found.lines.start);
            found.cells.clear();
            self.has_givens = true;
        }
    }

    /// A variant that has had no givens is a puzzle by itself, before the results from `first` on.
    fn close(&mut self, first: usize, block: &mut Block) {
        let has_givens = std::mem::take(&mut self.has_givens);
        if let Some(open) = self.open.take().filter(|open| !has_givens && !open.is_title()) {
            block.found.insert(first, Found::new(open.puzzle(None, open.lines.start), open.lines));
        }
    }
}
