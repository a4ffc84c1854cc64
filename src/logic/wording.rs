//! Puts a step into words that a player can check on paper.

use super::step::{Argument, Branch, Escape, Link, Pattern, Reason, Step};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet};
use std::fmt::{self, Display};

/// `a`, `a and b`, `a, b and c`.
fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// `a`, `a or b`, `a, b or c`.
fn any_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_joint} {last}", items.join(", ")) }
}

fn is(Candidate { cell, digit }: &Candidate) -> String {
    format!("{cell} is {digit}")
}

fn is_not(Candidate { cell, digit }: &Candidate) -> String {
    format!("{cell} is not {digit}")
}

/// `r1c2 (3 or 7)`.
fn with_candidates(&(cell, digits): &(Cell, DigitSet)) -> String {
    format!("{cell} ({})", any_of(digits.iter()))
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, so {}.", self.reason(), self.conclusion())
    }
}

impl Step {
    /// What the step does, as in `r4c7 is 5` or `remove 3 from r1c1 and r1c2`.
    fn conclusion(&self) -> String {
        if let Some(placed) = &self.placed {
            return is(placed);
        }
        // Digits that leave the same cells are named together.
        let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
        for digit in self.removed_digits().iter() {
            let removals = self.removed.iter().filter(|removed| removed.digit == digit);
            let cells: CellSet = removals.map(|removed| removed.cell).collect();
            match groups.iter_mut().find(|(_, others)| *others == cells) {
                Some((digits, _)) => *digits |= digit,
                None => groups.push((digit.into(), cells)),
            }
        }
        let removal = |(digits, cells): (DigitSet, CellSet)| {
            format!("{} from {}", all_of(digits.iter()), all_of(cells.iter()))
        };
        format!("remove {}", groups.into_iter().map(removal).collect::<Vec<_>>().join("; "))
    }

    fn removed_digits(&self) -> DigitSet {
        self.removed.iter().map(|removed| removed.digit).collect()
    }

    /// Why, as a clause that "so" can follow.
    fn reason(&self) -> String {
        let Some(subject) = self.placed.or(self.removed.first().copied()) else { return String::new() };
        let Candidate { cell, digit } = subject;
        match &self.pattern {
            Pattern::LastCell(house) => {
                format!("Only one cell of {house} is blank, and only {digit} is missing")
            }
            Pattern::HiddenSingle(house) => format!("In {house}, {digit} has only one place left"),
            Pattern::NakedSingle => format!("Every other digit is ruled out at {cell}"),
            Pattern::Locked { cells, house, crossing, then } => {
                let start = format!("In {house}, {digit} can only be at {}", any_of(cells.iter()));
                let end =
                    then.map(|then| format!("; that leaves it one place in {then}")).unwrap_or_default();
                format!("{start}, which keeps it out of the rest of {crossing}{end}")
            }
            Pattern::NakedSet { house, cells, digits } => {
                let (cells, digits) = (all_of(cells.iter()), all_of(digits.iter()));
                format!("In {house}, {cells} can only hold {digits}, and use them up")
            }
            Pattern::HiddenSet { house, cells, digits } => {
                let (cells, digits) = (all_of(cells.iter()), all_of(digits.iter()));
                let end = self.placed.map(|_| format!("; that leaves {digit} one place in {house}"));
                format!(
                    "In {house}, {digits} can only be at {cells}, and fill them{}",
                    end.unwrap_or_default()
                )
            }
            Pattern::Fish { base, cover, .. } => {
                let (base, cover) = (all_of(base), all_of(cover));
                format!("In {base}, {digit} can only be in {cover}, and takes each of those once")
            }
            Pattern::Wing { pivot, pincers } => wing(*pivot, pincers, digit),
            Pattern::Deadly { cells, digits, extras, escape } => deadly(*cells, *digits, extras, escape),
            Pattern::AlignedPair { other, excluders } => {
                let excluders = all_of(excluders.iter().map(with_candidates));
                let assumption = format!("with {} at {cell}", any_of(self.removed_digits().iter()));
                let result = format!("each candidate of {other} clashes or empties one of those cells");
                format!("{cell} and {other} both see {excluders}; {assumption}, {result}")
            }
            Pattern::Chain(argument, branches) => chain(*argument, branches, subject),
            Pattern::Trial(digits) => {
                let start = "No technique applies, so this is a trial, not a deduction";
                let digits = all_of(digits.iter());
                format!("{start}: trying {digits} at {cell} to the end shows that only {digit} works")
            }
        }
    }
}

fn wing(pivot: (Cell, DigitSet), pincers: &[(Cell, DigitSet); 2], digit: Digit) -> String {
    let holders = [pivot].into_iter().chain(*pincers).filter(|(_, digits)| digits.contains(digit));
    let holders = any_of(holders.map(|(cell, _)| cell));
    let pincers = all_of(pincers.iter().map(with_candidates));
    format!("{} sees {pincers}; whichever it takes, {holders} is {digit}", with_candidates(&pivot))
}

fn deadly(cells: CellSet, digits: DigitSet, extras: &[Candidate], escape: &Escape) -> String {
    let danger = if digits.is_empty() {
        let pairs = "every blank has two candidates and every candidate two places in each unit";
        format!("{pairs}, which never has just one solution")
    } else {
        let (cells, digits) = (all_of(cells.iter()), all_of(digits.iter()));
        format!("{cells} hold only {digits}, which could swap to give a second solution")
    };
    let owners = all_of(extras.iter().map(|extra| extra.cell).collect::<CellSet>().iter());
    let end = match escape {
        Escape::OneCell | Escape::OneDigit => String::new(),
        Escape::NakedSet { house, others, digits } => {
            let (others, digits) = (all_of(others.iter()), all_of(digits.iter()));
            format!("; in {house}, one of {owners} uses up {digits} together with {others}")
        }
        Escape::HiddenSet { house, others, digits } => {
            let (others, digits) = (all_of(others.iter()), all_of(digits.iter()));
            format!("; in {house}, {owners} take only one of {digits}, and the rest fill {others}")
        }
        Escape::Locked { house, digit } => {
            format!("; in {house}, {digit} can only be in those two cells, {owners}")
        }
    };
    format!("Unless {}, {danger}{end}", any_of(extras.iter().map(is)))
}

fn chain(argument: Argument, branches: &[Branch], subject: Candidate) -> String {
    match argument {
        Argument::Contradiction(absurd) => {
            let assumption = all_of(branches.iter().map(Branch::assumption));
            let Candidate { cell, digit } = absurd;
            if absurd == subject {
                format!("Assuming that {assumption} leads to the opposite")
            } else {
                format!("Assuming that {assumption} makes {cell} both {digit} and not {digit}")
            }
        }
        Argument::Cycle => {
            let pairs = "one candidate true in each pair of a placed digit and the one it rules out";
            format!("These links form a loop that holds either way round, which makes {pairs}")
        }
        Argument::Cell(cell) => format!("Every candidate of {cell} leads to the same end"),
        Argument::Place(digit, house) => format!("Every place for {digit} in {house} leads to the same end"),
        Argument::EitherWay(candidate) => format!("Whether or not {}, the end is the same", is(&candidate)),
    }
}

impl Branch {
    fn assumption(&self) -> String {
        if self.is_true { is(&self.assumed) } else { is_not(&self.assumed) }
    }

    /// The branch in words: a sentence for its assumption, and then one for each further link.
    pub fn sentences(&self) -> Vec<String> {
        let denial = (!self.is_true).then(|| format!("If {}:", self.assumption()));
        denial.into_iter().chain(self.links.iter().map(Link::to_string)).collect()
    }
}

impl Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fact = is(&self.candidate);
        let (start, joint) = match self.reason {
            Reason::Assumed => (format!("If {fact}"), "then"),
            Reason::LastDigit => (format!("{fact} (its last candidate)"), "so"),
            Reason::LastPlace(house) => (format!("{fact} (the last place in {house})"), "so"),
        };
        if self.rules_out.is_empty() {
            return write!(f, "{start}.");
        }
        write!(f, "{start}, {joint} {}.", all_of(self.rules_out.iter().map(is_not)))
    }
}
