//! A variant that takes several lines: sections, lines of constraints, and then givens.

use super::draft::{Draft, number};
use super::map::Map;
use super::{Form, LONGEST, invalid, iss};
use crate::grid::{Board, Rule, RuleKind, Shape};
use crate::read::error::excerpt;
use crate::read::input::Place;
use crate::read::{Cause, Entry, Puzzle, ReadError, ReadOptions, Reader};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Rules,
    Regions,
    Cages,
    Sums,
    Givens,
}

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
    follows_gap: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|character: char| character.is_whitespace() || ",;:\"".contains(character))
        .filter(|word| !word.is_empty())
}

/// The section that a line starts. Prose that happens to begin with its name starts none.
fn heading(text: &str) -> Option<Section> {
    let mut rest = words(text);
    let first = rest.next()?.to_ascii_lowercase();
    let count = rest.clone().count();
    match &*first {
        "rules" | "rule" if count <= 1 || (count < 8 && rest.any(|word| Rule::named(word).is_ok())) => {
            Some(Section::Rules)
        }
        "regions" if count == 0 => Some(Section::Regions),
        "cages" if count == 0 => Some(Section::Cages),
        "sums" if rest.next().is_none_or(|word| word == "?" || number(word).is_ok()) => Some(Section::Sums),
        _ => None,
    }
}

/// How many constraints a line has, if it is Interactive Sudoku Solver's text and nothing else.
fn constraint_count(text: &str) -> Option<usize> {
    let is_text = text.starts_with('.') && words(text).all(|word| word.starts_with(['.', '~']));
    (is_text && iss::is_text(words(text).next()?.as_bytes()))
        .then(|| text.split('.').filter(|part| !part.is_empty()).count())
}

fn is_title(text: &str) -> bool {
    let is_word =
        |word: &str| word.bytes().filter(|&byte| byte.is_ascii_lowercase() && byte != b'x').count() > 2;
    words(text).any(|word| is_word(word) && !word.contains(".."))
}

impl Block {
    /// The block that this line starts. Several constraints on a line are a whole puzzle, and start none.
    pub fn start(text: &str, place: Place, options: &ReadOptions) -> Option<Self> {
        let mut block = Self { place, ..Self::default() };
        let is_start = heading(text).is_some() || constraint_count(text) == Some(1);
        (is_start && block.take(text, place, options)).then_some(block)
    }

    /// Takes a line, unless it is no longer part of this puzzle.
    pub fn take(&mut self, text: &str, place: Place, options: &ReadOptions) -> bool {
        let is_comment = text.starts_with("//") || text.starts_with("# ") || text == "#";
        if is_comment || words(text).next().is_none() {
            self.follows_gap |= !is_comment;
            return true;
        }
        let is_taken =
            self.place.end - self.place.start <= LONGEST as u64 && self.add(text, place.line, options);
        if is_taken {
            (self.place.end, self.follows_gap) = (place.end, false);
        }
        is_taken
    }

    fn add(&mut self, text: &str, line: u64, options: &ReadOptions) -> bool {
        let numbered = |word: &str| (word.to_owned(), line);
        let (open, has_givens) = (self.sections.last().copied(), !self.givens.is_empty());
        let has_listed_givens = self.constraints.iter().any(|(text, _)| text.starts_with(".~"));
        if let Some(section) = heading(text) {
            let is_repeat =
                self.sections.contains(&section) && (section != Section::Rules || open != Some(section));
            if self.stray.take().is_some() || is_repeat || has_givens || (open.is_none() && self.follows_gap)
            {
                return false;
            }
            self.sections.push(section);
            match section {
                Section::Regions => self.regions = Some(Map::new(line)),
                Section::Cages => self.cages = Some(Map::new(line)),
                Section::Rules => self.rule_names.extend(words(text).skip(1).map(numbered)),
                _ => self.sums.extend(words(text).skip(1).map(numbered)),
            }
        } else if let Some(count) = constraint_count(text) {
            let is_typed = open.is_some() && !(count > 1 && self.follows_gap);
            if !is_typed && (count > 1 || self.follows_gap || (text.starts_with(".~") && has_listed_givens)) {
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
        } else if open == Some(Section::Sums) && self.needs_sums() && !text.contains('.') && !is_title(text) {
            self.sums.extend(words(text).map(numbered));
        } else if open == Some(Section::Rules) && words(text).all(|word| Rule::named(word).is_ok()) {
            self.rule_names.extend(words(text).map(numbered));
        } else if self.is_title() {
            return false;
        } else if ["givens", "grid", "puzzle"]
            .iter()
            .any(|word| text.trim_end_matches(':').eq_ignore_ascii_case(word))
        {
            return !has_givens;
        } else if is_title(text) {
            if self.follows_gap || has_givens || open.is_none() {
                return false;
            }
            self.stray.get_or_insert_with(|| Cause::UnknownRule(excerpt(text.as_bytes())).at(line));
        } else if (open.is_none() && has_listed_givens)
            || (self.follows_gap && self.has_whole_givens(options))
        {
            return false;
        } else {
            self.sections.extend((!has_givens).then_some(Section::Givens));
            self.givens.resize((line - self.place.line) as usize, String::new());
            self.givens.push(text.into());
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
        let rows = self.givens.iter().filter(|row| !row.is_empty()).count();
        self.read_givens(options)
            .iter()
            .any(|entry| entry.is_ok() || rows > 25 || rows == self.size().unwrap_or(9))
    }

    fn read_givens(&self, options: &ReadOptions) -> Vec<Entry> {
        let shape = options.shape.or(self.size().and_then(|size| Shape::of_size(size).ok()));
        let text = self.givens.join("\n") + "\n";
        let above = self.place.line - 1;
        let moved = |entry: Entry| match entry {
            Ok(puzzle) => Ok(Puzzle { line: puzzle.line + above, ..puzzle }),
            Err(error) => Err(invalid(format!("in the givens, {}", error.cause)).at(error.line + above)),
        };
        Reader::with_options(text.as_bytes(), &options.clone().with_shape(shape)).map(moved).collect()
    }

    /// Whether it is only the word that starts the rules, which is then a title.
    pub fn is_title(&self) -> bool {
        self.sections == [Section::Rules] && self.rule_names.is_empty() && self.constraints.is_empty()
    }

    /// A puzzle for each grid of givens, or one without any.
    pub fn finish(self, options: &ReadOptions) -> Vec<Entry> {
        let line = self.place.line;
        if self.place.end - self.place.start > LONGEST as u64 {
            return vec![Err(Cause::VariantTooLong.at(line))];
        }
        let mut entries = self.read_givens(options);
        if entries.is_empty() {
            let is_bare = self.sections == [Section::Rules] && self.constraints.is_empty();
            let is_lost = self.givens.iter().any(|row| row.bytes().any(|byte| byte.is_ascii_digit()));
            return vec![self.board(None, options).and_then(|board| match board {
                _ if is_bare || is_lost => Err(invalid("no grid of givens follows these rules").at(line)),
                board => Ok(Puzzle::new(line, board)),
            })];
        }
        if let Some(Ok(first)) = entries.first_mut() {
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
            draft.allow(cell, [digit.get().into()]).map_err(|cause| cause.at(line))?;
        }
        self.stray.clone().map_or_else(|| draft.board(), Err)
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
