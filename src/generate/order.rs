//! Puzzles to order, and the orders that are known to be impossible.

use super::search::Search;
use super::{Generator, Symmetry};
use crate::grid::{Board, Cell, Rule, RuleError, Rules, Shape, Symbols};
use crate::logic::{Level, Rating, Technique};
use crate::random;
use crate::solve::Limit;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

/// The guesses for finding out that no grid obeys some rules.
const RULE_GUESSES: u64 = 20_000;

/// A [`Generator`]'s series, with more asked of each puzzle. Start from [`Order::new`], and set fields.
///
/// ```
/// use ninefold::{Generator, Order, Shape, Technique};
///
/// let mut order = Order::new(Generator::new(1), Shape::CLASSIC);
/// order.technique = Some(Technique::XWing);
/// order.clues = Some(28..=30);
/// let puzzles = order.boards(0..2, std::time::Duration::from_secs(60))?;
/// assert!(puzzles[1].steps()?.any(|step| step.technique == Technique::XWing));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Order {
    /// The seed, the symmetry and the level.
    pub generator: Generator,
    /// The size and boxes.
    pub shape: Shape,
    /// How many clues a puzzle has. It need not be minimal then.
    pub clues: Option<RangeInclusive<usize>>,
    /// What it rates as.
    pub rating: Option<RangeInclusive<Rating>>,
    /// A technique that its steps use, since those before it do not suffice. It needs no later one,
    /// unless a level or a rating is asked for too.
    pub technique: Option<Technique>,
    /// The cells of its clues. It need not be minimal then.
    pub pattern: Option<Vec<Cell>>,
    /// Its extra rules.
    pub rules: Vec<Rule>,
    /// Whether it is a jigsaw, with regions of its own.
    pub has_regions: bool,
    /// Whether it is a killer, with cages and no clues.
    pub has_cages: bool,
}

/// Why no puzzle can be made to an [`Order`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(String);

impl From<RuleError> for Impossible {
    fn from(error: RuleError) -> Self {
        Self(error.to_string())
    }
}

fn require(holds: bool, why_not: impl Into<String>) -> Result<(), Impossible> {
    if holds { Ok(()) } else { Err(Impossible(why_not.into())) }
}

impl Order {
    /// Asks for no more than `generator` does.
    pub fn new(generator: Generator, shape: Shape) -> Self {
        let (clues, rating, technique, pattern, rules) = Default::default();
        Self {
            generator,
            shape,
            clues,
            rating,
            technique,
            pattern,
            rules,
            has_regions: false,
            has_cages: false,
        }
    }

    /// The puzzles with these numbers, up to the first that is not found within `patience`.
    pub fn boards(&self, numbers: Range<u64>, patience: Duration) -> Result<Vec<Board>, Impossible> {
        let empty = self.check()?;
        if !self.needs_search() {
            return Ok(self.generator.grids(numbers).into_iter().map(Board::from).collect());
        }
        let find = |number| {
            Search::new(self, &empty, random::series(self.generator.seed, number)).run(&Limit::from(patience))
        };
        Ok(numbers.map_while(find).collect())
    }

    /// Whether puzzles are searched for one by one, rather than drawn by the hundred.
    pub fn needs_search(&self) -> bool {
        let has_wishes = self.clues.is_some()
            || self.rating.is_some()
            || self.technique.is_some()
            || self.pattern.is_some();
        has_wishes || self.is_variant() || self.shape != Shape::CLASSIC
    }

    fn is_variant(&self) -> bool {
        !self.rules.is_empty() || self.has_regions || self.has_cages
    }

    /// The ratings that both the level and the range allow, if either is asked for.
    pub(super) fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        let ranges = self.generator.level.map(Level::ratings).into_iter().chain(self.rating.clone());
        ranges.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    /// The numbers of clues that the range, the symmetry and the size allow.
    pub(super) fn clue_counts(&self) -> Vec<usize> {
        let mut is_sum = vec![false; self.shape.area() + 1];
        is_sum[0] = true;
        for orbit in self.generator.symmetry.orbits(self.shape) {
            for count in (orbit.len()..is_sum.len()).rev() {
                is_sum[count] |= is_sum[count - orbit.len()];
            }
        }
        let is_asked = |count: &usize| self.clues.as_ref().is_none_or(|clues| clues.contains(count));
        (self.fewest_clues()..is_sum.len()).filter(|&count| is_sum[count]).filter(is_asked).collect()
    }

    /// Proved by exhaustive search up to 9×9. Above, all digits but one have to appear.
    fn fewest_clues(&self) -> usize {
        match self.shape.size() {
            _ if self.is_variant() => 0,
            4 => 4,
            6 => 8,
            8 => 14,
            9 => 17,
            size => size - 1,
        }
    }

    /// The board without clues, unless the order is known to be impossible.
    fn check(&self) -> Result<Board, Impossible> {
        let (shape, fewest) = (self.shape, self.fewest_clues());
        let rules = Rules::standard(shape).with(self.rules.clone())?;
        let symbols = if shape.size() > 16 { Symbols::Numbers } else { Symbols::FromOne };
        let empty = Board::of(rules, symbols, &vec![0; shape.area()]);
        let is_refuted = || empty.first_solutions(1, RULE_GUESSES).is_some_and(|found| found.is_empty());
        require(
            self.rules.is_empty() || self.has_regions || !is_refuted(),
            format!("no {shape} grid obeys these rules"),
        )?;
        require(!self.is_variant() || shape.size() <= 9, "variants are made up to 9×9")?;
        let has_layout =
            self.clues.is_some() || self.pattern.is_some() || self.generator.symmetry != Symmetry::None;
        require(
            !(self.has_cages && has_layout),
            "a killer has no clues, and so no number, pattern or symmetry of them",
        )?;
        let most = self.pattern.as_ref().map(Vec::len).or(self.clues.as_ref().map(|clues| *clues.end()));
        require(
            most.is_none_or(|most| most >= fewest),
            format!("a {shape} puzzle needs at least {fewest} clues"),
        )?;
        if self.clues.is_some() {
            let symmetry = self.generator.symmetry;
            require(
                !self.clue_counts().is_empty(),
                format!("no {shape} grid with the symmetry {symmetry} has that many clues"),
            )?;
        }
        self.pattern.as_deref().map_or(Ok(()), |pattern| self.check_pattern(pattern))?;
        self.check_difficulty().map(|()| empty)
    }

    fn check_pattern(&self, pattern: &[Cell]) -> Result<(), Impossible> {
        let (shape, symmetry) = (self.shape, self.generator.symmetry);
        require(
            pattern.iter().all(|&cell| shape.contains(cell)),
            format!("the pattern does not fit a {shape} grid"),
        )?;
        require(
            symmetry.holds(shape, pattern),
            format!("the pattern does not have the symmetry {symmetry}"),
        )?;
        let count = pattern.len();
        require(
            self.clues.as_ref().is_none_or(|clues| clues.contains(&count)),
            format!("the pattern has {count} clues"),
        )?;
        let has_twins = |line_of: fn(Cell) -> usize, group: usize| {
            let empty: Vec<usize> =
                (0..shape.size()).filter(|&line| pattern.iter().all(|&cell| line_of(cell) != line)).collect();
            empty.windows(2).any(|lines| lines[0] / group == lines[1] / group)
        };
        let can_swap = has_twins(Cell::row, shape.box_height()) || has_twins(Cell::column, shape.box_width());
        require(
            self.is_variant() || !can_swap,
            "the pattern leaves two lines through the same boxes empty, and these could swap",
        )
    }

    fn check_difficulty(&self) -> Result<(), Impossible> {
        let (shape, level) = (self.shape, self.generator.level);
        let is_rated = self.rating.is_some() || self.technique.is_some();
        require(!self.is_variant() || !(is_rated || level.is_some()), "variants have no difficulty")?;
        require(
            !is_rated || shape == Shape::CLASSIC,
            format!("ratings and techniques are for 9×9 puzzles, not {shape}"),
        )?;
        match (shape.size(), level) {
            (9, _) | (_, None) | (..9, Some(Level::Easy)) | (6 | 8, Some(Level::Hard)) => {}
            (4, Some(Level::Hard)) => {
                return require(false, "singles solve every 4×4 puzzle, so none is hard");
            }
            (..9, _) => return require(false, format!("{shape} puzzles are easy or hard")),
            _ => return require(false, format!("difficulty is for puzzles up to 9×9, not {shape}")),
        }
        let ratings = self.ratings();
        let at_level = level.map(|level| format!(" and is {level}")).unwrap_or_default();
        require(
            ratings.as_ref().is_none_or(Rating::occurs_in),
            format!("no puzzle has such a rating{at_level}"),
        )?;
        let Some(technique) = self.technique else { return Ok(()) };
        require(technique != Technique::YCycle, "a Y-cycle is always taught as an XY-Chain")?;
        require(technique != Technique::Trial, "a trial is no technique to ask for")?;
        // The scale takes a chain, of any family, where a named pattern is taught.
        let is_named = (Technique::Skyscraper..Technique::XCycle).contains(&technique);
        let least = if is_named { Technique::XCycle } else { technique }.rating();
        require(
            ratings.is_none_or(|ratings| least <= *ratings.end()),
            format!("with {technique}, a puzzle rates at least {least}"),
        )
    }
}
