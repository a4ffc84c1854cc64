//! A variant that takes several lines: sections and constraint text, and then perhaps a grid of givens.

use super::draft::{Draft, Item, LONGEST, number};
use super::iss;
use super::map::Map;
use crate::grid::{Board, Rule, RuleKind, Shape};
use crate::read::types::{Cause, Entry, Note, ReadError, excerpt, invalid};
use std::ops::{Range, RangeInclusive};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Heading {
    Regions,
    Cages,
    Rules,
    Sums,
    #[default]
    Givens,
}

/// What people write after `rules`. Those that `--rules` lacks are refused, and never taken for a title.
const RULE_WORDS: &str =
    "diagonal windoku antiknight antiking nonconsecutive disjoint sandwich thermo arrow kropki";

/// The words of a line in lower case. The name of a rule may have a space for its hyphen.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("anti ", "anti-").replace("non ", "non-");
    let words = text.split(|own: char| own.is_whitespace() || ",;:\"".contains(own));
    words.filter(|&word| !word.is_empty() && word != "and").map(String::from).collect()
}

fn is_nearly_a_rule(word: &str) -> bool {
    let is_near = |known: &str| strsim::damerau_levenshtein(&word.replace('-', ""), known) <= known.len() / 4;
    word.len() < 20 && RULE_WORDS.split(' ').any(is_near)
}

fn is_sum(word: &str) -> bool {
    word == "?" || number(word).is_ok()
}

impl Heading {
    /// The section that `text` starts, by whether a variant `is_open`. Any other words are a title.
    pub fn of(text: &str, is_open: bool) -> Option<Self> {
        let words = words(&text.chars().take(200).collect::<String>());
        let (first, rest) = words.split_first()?;
        let has_rules = || rest.is_empty() || rest.iter().any(|word| is_nearly_a_rule(word));
        match first.as_str() {
            "rules" | "rule" if has_rules() => Some(Self::Rules),
            "regions" | "region" if rest.is_empty() => Some(Self::Regions),
            "cages" | "cage" if rest.is_empty() => Some(Self::Cages),
            "sums" if rest.first().map_or(is_open, |word| is_sum(word)) => Some(Self::Sums),
            "givens" | "clues" if rest.is_empty() && is_open => Some(Self::Givens),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Typed {
    pub lines: Range<u64>,
    pub is_read_apart: bool,
    asked: Option<Shape>,
    /// It is only constraint text if it has none.
    pub headings: Vec<Heading>,
    section: Heading,
    names: Vec<Item>,
    sums: Vec<Item>,
    constraints: Vec<Item>,
    /// How many constraints the last such line has.
    count: usize,
    regions: Option<Map>,
    cages: Option<Map>,
    length: usize,
}

impl Typed {
    pub fn new(line: u64, asked: Option<Shape>) -> Self {
        Self { lines: line..line, asked, ..Self::default() }
    }

    /// Whether it is only the word `rules`.
    pub fn is_title(&self) -> bool {
        self.headings == [Heading::Rules] && self.names.is_empty() && self.constraints.is_empty()
    }

    pub fn can_lack_givens(&self) -> bool {
        self.cages.is_some() || !self.constraints.is_empty() || self.is_title()
    }

    pub fn is_in_map(&self) -> bool {
        let map = if self.section == Heading::Regions { &self.regions } else { &self.cages };
        self.section <= Heading::Cages && map.as_ref().is_some_and(|map| !map.is_full())
    }

    /// Whether its constraint text is a puzzle by itself, which takes no grid below it.
    pub fn is_whole(&self) -> bool {
        self.count > 1 || self.repeats(".~")
    }

    /// Whether it has givens or a size in its constraint text, and so has `text`.
    fn repeats(&self, text: &str) -> bool {
        let has = |part: &str| self.constraints.iter().any(|(own, _)| own.contains(part));
        [".~", ".Shape~"].into_iter().any(|part| text.contains(part) && has(part))
    }

    /// Whether such a section is its own. Rules may be listed on several lines in a row.
    pub fn takes(&self, heading: Heading) -> bool {
        !self.headings.contains(&heading) || [heading, self.section] == [Heading::Rules; 2]
    }

    /// Whether a line with `count` constraints is its own.
    pub fn takes_constraints(&self, text: &str, count: usize, is_indented: bool, follows_gap: bool) -> bool {
        let goes_on = is_indented || count == 0 || (self.count.min(count) <= 1 && !self.repeats(text));
        if self.headings.is_empty() { goes_on } else { !follows_gap || count <= 1 }
    }

    /// Counts `text` as its line, and says whether there is still room for it.
    fn has_room(&mut self, text: &str, line: u64) -> bool {
        (self.length, self.lines.end) = (self.length + text.len() + 1, line + 1);
        self.length <= LONGEST
    }

    pub fn start(&mut self, heading: Heading, text: &str, line: u64) {
        self.headings.extend((!self.headings.contains(&heading)).then_some(heading));
        self.section = heading;
        let rest = words(text).into_iter().skip(1).map(|word| (word, line));
        match heading {
            _ if !self.has_room(text, line) => {}
            Heading::Regions => self.regions = Some(Map { line, rows: Vec::new() }),
            Heading::Cages => self.cages = Some(Map { line, rows: Vec::new() }),
            Heading::Rules => self.names.extend(rest),
            Heading::Sums | Heading::Givens => self.sums.extend(rest),
        }
    }

    pub fn add_constraints(&mut self, text: &str, count: usize, line: u64) {
        self.count = if count == 0 { self.count } else { count };
        match (self.has_room(text, line), self.constraints.last_mut()) {
            (false, _) => {}
            (_, Some((last, _))) if count == 0 => last.push_str(text),
            _ => self.constraints.push((text.into(), line)),
        }
    }

    /// Takes a line that has no heading, if it belongs to the open section or names rules.
    pub fn take(&mut self, text: &str, line: u64, follows_gap: bool) -> bool {
        let (words, open) = (words(text), self.section);
        let lacks_sums = || self.cages.iter().all(|map| map.has_more_patches(self.sums.len()));
        let are_sums = open == Heading::Sums && words.iter().all(|word| is_sum(word));
        let are_rules = words.iter().all(|word| is_nearly_a_rule(word));
        if words.is_empty() {
            return false;
        } else if self.is_in_map() {
            let map = if open == Heading::Regions { &mut self.regions } else { &mut self.cages };
            map.iter_mut().for_each(|map| map.push(text, line));
        } else if are_rules && (!follows_gap || Rule::named(&words[0]).is_ok()) {
            self.names.extend(words.into_iter().map(|word| (word, line)));
        } else if are_sums && ((!follows_gap && text.len() < 3) || lacks_sums()) {
            self.sums.extend(words.into_iter().map(|word| (word, line)));
        } else {
            return false;
        }
        self.has_room(text, line)
    }

    /// The puzzle that starts on `line`, with the `givens` on these lines if a grid followed.
    pub fn puzzle(&self, givens: Option<(Entry, RangeInclusive<u64>)>, line: u64) -> Entry {
        let (givens, lines) = givens.unzip();
        let in_givens = |error: ReadError| invalid(format!("in the givens, {}", error.cause)).at(error.line);
        let givens = givens.transpose().map_err(in_givens)?.map(|puzzle| puzzle.board);
        if self.length > LONGEST {
            return Err(Cause::VariantTooLong.at(line));
        } else if givens.is_none() && !self.can_lack_givens() {
            return Err(invalid("no grid of givens follows these rules").at(line));
        }
        let maps = self.regions.iter().chain(&self.cages).filter_map(Map::shape);
        let size = givens.iter().map(Board::shape).chain(maps).next().map(Shape::size);
        let mut draft = iss::read(&self.constraints, line, size, self.asked)?;
        for (name, line) in &self.names {
            draft.add(Rule::named(name).map_err(|_| Cause::UnknownRule(excerpt(name)).at(*line))?, *line);
        }
        if let Some(map) = &self.regions {
            draft.add([RuleKind::NoBoxes.into(), map.regions(draft.shape)?], map.line);
        }
        self.add_cages(&mut draft)?;
        draft.notes.extend(self.is_read_apart.then_some(Note::ReadApart));
        draft.notes.extend(lines.filter(|_| self.cages.is_some()).map(Note::GivensLines));
        draft.puzzle(givens.as_ref(), line)
    }

    fn add_cages(&self, draft: &mut Draft) -> Result<(), ReadError> {
        let cages = self.cages.as_ref().map_or(Ok(Vec::new()), |map| map.patches(draft.shape))?;
        if cages.len() != self.sums.len() {
            let cause = invalid(format!("there are {} cages, but {} sums", cages.len(), self.sums.len()));
            return Err(cause.at(self.sums.first().map_or(self.lines.start, |sum| sum.1)));
        }
        for (cells, (total, line)) in cages.into_iter().zip(&self.sums) {
            let total = match number(total) {
                _ if total == "?" => Ok(0),
                Ok(0) => Err(invalid("no cage adds up to 0; write ? for one without a total")),
                total => total,
            };
            draft.add([Rule::new(RuleKind::Cage, [total.map_err(|cause| cause.at(*line))?], cells)], *line);
        }
        Ok(())
    }
}
