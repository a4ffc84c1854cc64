//! A variant that takes several lines: sections, lines of constraints, and then givens.

use super::draft::{Draft, number};
use super::line::{
    Section, constraint_count, has_words, heading, is_givens_label, is_map_row, is_rule_list,
    is_short_number, rule_names, words,
};
use super::map::Map;
use super::{Form, LONGEST, invalid, iss};
use crate::grid::{Board, Rule, RuleKind, Shape};
use crate::read::error::excerpt;
use crate::read::input::{Line, Place};
use crate::read::{Cause, Entry, Puzzle, ReadError, ReadOptions, Reader};

#[derive(Default)]
pub struct Block {
    pub place: Place,
    /// Those that it has had, the open one last.
    sections: Vec<Section>,
    rule_names: Vec<(String, u64)>,
    regions: Option<Map>,
    cages: Option<Map>,
    sums: Vec<(String, u64)>,
    constraints: Vec<(String, u64)>,
    /// The lines of its givens, each at its place from the block's first line on.
    givens: Vec<String>,
    /// Words that are the next puzzle's title, or else something that is not understood.
    stray: Option<ReadError>,
    /// What makes it unreadable, whatever follows.
    fault: Option<ReadError>,
    follows_gap: bool,
}

impl Block {
    /// The block that this line starts. Several constraints on a line are a whole puzzle, and start none.
    pub fn start(text: &str, line: Line<'_>, options: &ReadOptions) -> Option<Self> {
        let mut block = Self { place: line.place, ..Self::default() };
        if is_map_row(text) {
            block.fault =
                Some(invalid("this map needs `regions` or `cages` on the line above it").at(line.place.line));
            (block.sections, block.regions) = (vec![Section::Regions], Some(Map::new(line.place.line)));
        } else if heading(text).is_none() && constraint_count(text) != Some(1) {
            return None;
        }
        block.take(text, line, options).then_some(block)
    }

    /// Takes a `line`, of which `text` is what counts, unless it is no longer part of this puzzle.
    pub fn take(&mut self, text: &str, line: Line<'_>, options: &ReadOptions) -> bool {
        if line.place.end - self.place.start > LONGEST as u64 {
            self.fault = Some(Cause::VariantTooLong.at(self.place.line));
            return false;
        }
        let is_in_map = self.open_map().is_some() && !text.starts_with("# ");
        if text.starts_with("//") || (text.starts_with('#') && !is_in_map) {
            return true;
        }
        if words(text).next().is_none() {
            // A spreadsheet's row of blanks looks the same as its empty line.
            self.keep_givens(line);
            self.follows_gap = true;
            return true;
        }
        let is_taken = self.add(text, line, options);
        if is_taken {
            (self.place.end, self.follows_gap) = (line.place.end, false);
            if !self.has_givens() {
                self.givens.clear();
            }
        }
        is_taken
    }

    fn has_givens(&self) -> bool {
        self.sections.contains(&Section::Givens)
    }

    fn keep_givens(&mut self, line: Line<'_>) {
        self.givens.resize((line.place.line - self.place.line) as usize, String::new());
        self.givens.push(String::from_utf8_lossy(line.text).into());
    }

    /// Starts a section, unless that is the next puzzle's.
    fn open(&mut self, section: Section, text: &str, line: u64) -> bool {
        let open = self.sections.last().copied();
        let is_repeat =
            self.sections.contains(&section) && (section != Section::Rules || open != Some(section));
        if self.stray.take().is_some() || self.has_givens() || (open.is_none() && self.follows_gap) {
            return false;
        }
        if is_repeat && open == Some(Section::Rules) {
            let message = "these rules stand between two puzzles; put a title above each";
            self.fault = Some(invalid(message).at(self.rule_names.last().map_or(line, |name| name.1)));
            self.sections.clear();
        } else if is_repeat {
            return false;
        }
        self.sections.push(section);
        match section {
            Section::Regions => self.regions = Some(Map::new(line)),
            Section::Cages => self.cages = Some(Map::new(line)),
            Section::Rules => {
                self.rule_names.extend(rule_names(text).into_iter().skip(1).map(|name| (name, line)))
            }
            _ => self.sums.extend(words(text).skip(1).map(|word| (word.into(), line))),
        }
        true
    }

    fn add(&mut self, text: &str, whole: Line<'_>, options: &ReadOptions) -> bool {
        let line = whole.place.line;
        let numbered = |word: &str| (word.to_owned(), line);
        let (open, has_givens) = (self.sections.last().copied(), self.has_givens());
        let has_listed_givens = || self.constraints.iter().any(|(text, _)| text.starts_with(".~"));
        let is_listed =
            open.is_none() && (text.starts_with(".~") || !text.contains('~')) && has_listed_givens();
        if let Some(section) = heading(text) {
            return self.open(section, text, line);
        } else if let Some(count) = constraint_count(text) {
            let is_typed = open.is_some() && !(count > 1 && self.follows_gap);
            if !is_typed && (count > 1 || self.follows_gap || (text.starts_with(".~") && is_listed)) {
                return false;
            }
            self.constraints.push(numbered(text));
        } else if let Some((last, _)) = self.constraints.last_mut().filter(|_| text.starts_with("~R")) {
            last.push_str(text);
        } else if words(text).any(|word| Form::of(word.as_bytes()).is_some()) {
            return false;
        } else if let Some(map) = self.open_map() {
            if !text.chars().all(|character| "-+=| ".contains(character)) {
                map.push(text, line);
            }
        } else if open == Some(Section::Sums)
            && !text.contains('.')
            && !has_words(text)
            && (self.needs_sums() || (!self.follows_gap && is_short_number(text)))
        {
            self.sums.extend(words(text).map(numbered));
        } else if is_rule_list(text) && open == Some(Section::Rules) {
            self.rule_names.extend(rule_names(text).into_iter().map(|name| (name, line)));
        } else if is_rule_list(text) {
            let message = "this names a rule outside the `rules` section, which comes before the givens";
            self.stray = Some(invalid(message).at(line));
        } else if self.is_title() {
            return false;
        } else if is_givens_label(text) {
            return !has_givens;
        } else if has_words(text) || (self.follows_gap && is_short_number(text) && !has_givens) {
            if self.follows_gap || has_givens || open.is_none() {
                return false;
            }
            self.stray.get_or_insert_with(|| Cause::UnknownRule(excerpt(text.as_bytes())).at(line));
        } else if is_listed || (self.follows_gap && self.has_whole_givens(options)) {
            return false;
        } else {
            self.sections.extend((!has_givens).then_some(Section::Givens));
            self.keep_givens(whole);
        }
        true
    }

    fn open_map(&mut self) -> Option<&mut Map> {
        let map = match self.sections.last()? {
            Section::Regions => &mut self.regions,
            Section::Cages => &mut self.cages,
            _ => return None,
        };
        map.as_mut().filter(|map| !map.is_full())
    }

    fn size(&self) -> Option<usize> {
        self.regions.iter().chain(&self.cages).find_map(Map::size)
    }

    fn needs_sums(&self) -> bool {
        let cages = self.cages.as_ref().and_then(|map| map.patches(Shape::of_size(map.size()?).ok()?).ok());
        cages.is_none_or(|cages| self.sums.len() < cages.len())
    }

    fn has_whole_givens(&self, options: &ReadOptions) -> bool {
        let rows = self.givens.iter().filter(|row| !row.trim().is_empty()).count();
        self.read_givens(options)
            .iter()
            .any(|entry| entry.is_ok() || rows > 25 || rows == self.size().unwrap_or(9))
    }

    fn read_givens(&self, options: &ReadOptions) -> Vec<Entry> {
        let shape = options.shape.or(self.size().and_then(|size| Shape::of_size(size).ok()));
        let text = if self.has_givens() { self.givens.join("\n") + "\n" } else { String::new() };
        let above = self.place.line - 1;
        let moved = |entry: Entry| match entry {
            Ok(puzzle) => Ok(Puzzle { line: puzzle.line + above, ..puzzle }),
            Err(error) => Err(invalid(format!("in the givens, {}", error.cause)).at(error.line + above)),
        };
        Reader::with_options(text.as_bytes(), &options.clone().with_shape(shape)).map(moved).collect()
    }

    /// Whether it is only the word that starts the rules, which is then a title.
    pub fn is_title(&self) -> bool {
        self.fault.is_none()
            && self.sections == [Section::Rules]
            && self.rule_names.is_empty()
            && self.constraints.is_empty()
    }

    /// A puzzle for each grid of givens, or one without any.
    pub fn finish(self, options: &ReadOptions) -> Vec<Entry> {
        let line = self.place.line;
        if let Some(fault) = self.fault {
            return vec![Err(fault)];
        }
        let mut entries = self.read_givens(options);
        if entries.is_empty() {
            let is_bare = self.cages.is_none() && self.constraints.is_empty();
            let is_lost = self.givens.iter().any(|row| row.bytes().any(|byte| byte.is_ascii_digit()));
            return vec![self.board(None, options).and_then(|board| match board {
                _ if is_bare || is_lost => Err(invalid("no grid of givens follows these rules").at(line)),
                board => Ok(Puzzle::new(line, board)),
            })];
        }
        if let Some(Ok(first)) = entries.first_mut() {
            first.givens_lines = self.cages.is_some().then(|| {
                (
                    first.line,
                    line + self.givens.iter().rposition(|row| !row.trim().is_empty()).unwrap_or(0) as u64,
                )
            });
            first.line = line;
        }
        let ruled =
            |puzzle: Puzzle| Ok(Puzzle { board: self.board(Some(&puzzle.board), options)?, ..puzzle });
        entries.into_iter().map(|entry| entry.and_then(ruled)).collect()
    }

    fn board(&self, givens: Option<&Board>, options: &ReadOptions) -> Result<Board, ReadError> {
        let (line, size) = (self.place.line, givens.map(|givens| givens.shape().size()).or(self.size()));
        let lines: Vec<_> = self.constraints.iter().map(|(text, line)| (&text[..], *line)).collect();
        let mut draft = iss::read(&[&[("", line)], &lines[..]].concat(), size, options.shape)?;
        let shape = draft.shape;
        for (name, line) in &self.rule_names {
            let rules =
                Rule::named(name).map_err(|_| Cause::UnknownRule(excerpt(name.as_bytes())).at(*line))?;
            draft.rules.extend(rules.into_iter().map(|rule| (rule, *line)));
        }
        if let Some(map) = &self.regions {
            let (symbols, patches) = (map.symbols(shape)?, map.patches(shape)?);
            let mut regions = iss::regions(symbols.into_iter());
            if patches.len() == shape.size() {
                regions = iss::regions(
                    shape.cells().map(|cell| patches.iter().position(|patch| patch.contains(&cell))),
                );
            }
            draft.rules.extend(
                [RuleKind::NoBoxes.into(), Rule::new(RuleKind::Jigsaw, regions, [])]
                    .map(|rule| (rule, map.line)),
            );
        }
        self.add_cages(&mut draft)?;
        for (cell, digit) in shape.cells().filter_map(|cell| Some((cell, givens?.get(cell)?))) {
            if givens.is_some_and(|givens| givens.is_given(cell)) {
                draft.allow(cell, [digit.get().into()]).map_err(|cause| cause.at(line))?;
            }
        }
        let mut board = self.stray.clone().map_or_else(|| draft.board(), Err)?;
        for (cell, digit) in shape.cells().filter_map(|cell| Some((cell, givens?.get(cell)?))) {
            board.enter(cell, Some(digit));
        }
        Ok(board)
    }

    fn add_cages(&self, draft: &mut Draft) -> Result<(), ReadError> {
        let cages = self.cages.as_ref().map_or(Ok(Vec::new()), |map| map.patches(draft.shape))?;
        if cages.len() != self.sums.len() {
            let line = self.sums.first().map_or(self.place.line, |sum| sum.1);
            return Err(
                invalid(format!("there are {} cages, but {} sums", cages.len(), self.sums.len())).at(line)
            );
        }
        let Some(map) = &self.cages else { return Ok(()) };
        for (cells, (total, line)) in cages.into_iter().zip(&self.sums) {
            let total = match number(total) {
                _ if total == "?" => 0,
                Ok(0) => {
                    return Err(invalid("no cage adds up to 0; write ? for one without a total").at(*line));
                }
                total => total.map_err(|cause| cause.at(*line))?,
            };
            let line = if total < 0 { *line } else { map.line_of(cells[0]) };
            draft.rules.push((Rule::new(RuleKind::Cage, [total], cells), line));
        }
        Ok(())
    }
}
