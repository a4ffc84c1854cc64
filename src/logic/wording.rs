//! Puts a step into words that a player can check on paper.

use super::scale::Technique;
use super::step::{Argument, Branch, Escape, Link, Pattern, Reason, Step};
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet};
use std::fmt::{self, Display};

/// `a`, `a and b`, `a, b and c`.
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// `a`, `a or b`, `a, b or c`.
pub fn any_of(items: impl IntoIterator<Item = impl Display>) -> String {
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
pub fn with_candidates(&(cell, digits): &(Cell, DigitSet)) -> String {
    format!("{cell} ({})", any_of(digits.iter()))
}

/// The sentence that leads from "one of these cells has the digit" to a removal.
pub fn one_holds(cells: CellSet, digit: Digit) -> String {
    let all = if cells.len() == 2 { "both" } else { "them all" };
    format!("{} is {digit}, and a cell that sees {all} cannot be.", any_of(cells.iter()))
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = self.reason();
        let joint = if reason.ends_with('.') { " So" } else { ", so" };
        write!(f, "{reason}{joint} {}.", self.conclusion())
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

    /// Why, as a clause or as whole sentences.
    fn reason(&self) -> String {
        let subject = self.subject();
        let Candidate { cell, digit } = subject;
        match &self.pattern {
            Pattern::HiddenSingle(house, _) if self.technique == Technique::LastCell => {
                format!("Only one cell of {house} is blank, and only {digit} is missing")
            }
            Pattern::HiddenSingle(house, _) => format!("In {house}, {digit} has only one place left"),
            Pattern::NakedSingle(_) => format!("Every other digit is ruled out at {cell}"),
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
                let assumption = format!("If {cell} were {}", any_of(self.removed_digits().iter()));
                let result =
                    format!("each candidate of {other} would clash or leave one of those cells no digit");
                format!("{cell} and {other} both see {excluders}. {assumption}, {result}.")
            }
            Pattern::Chain(argument, branches) => chain(*argument, branches, subject),
            Pattern::Named(_, reason) => reason.clone(),
            Pattern::Trial(_, digits) => {
                let start = "No technique applies, so this is a trial, not a deduction";
                let digits = all_of(digits.iter());
                format!("{start}: trying {digits} at {cell} to the end shows that only {digit} works")
            }
        }
    }
}

fn wing(pivot: (Cell, DigitSet), pincers: &[(Cell, DigitSet); 2], digit: Digit) -> String {
    let holders = [pivot].into_iter().chain(*pincers).filter(|(_, digits)| digits.contains(digit));
    let result = one_holds(holders.map(|(cell, _)| cell).collect(), digit);
    let pincers = all_of(pincers.iter().map(with_candidates));
    format!("{} sees {pincers}. Whichever digit it takes, {result}", with_candidates(&pivot))
}

fn deadly(cells: CellSet, digits: DigitSet, extras: &[Candidate], escape: &Escape) -> String {
    let owners: CellSet = extras.iter().map(|extra| extra.cell).collect();
    let extras_of =
        |cell: Cell| extras.iter().filter(move |extra| extra.cell == cell).map(|extra| extra.digit);
    let danger = if digits.is_empty() {
        let extras = all_of(owners.iter().map(|cell| format!("{} at {cell}", all_of(extras_of(cell)))));
        let pairs = "every blank would have two candidates, and every candidate two places";
        let result = "Such a grid never has just one solution.";
        format!("Without {extras}, {pairs} in each row, column and box. {result}")
    } else {
        let (cells, digits) = (all_of(cells.iter()), all_of(digits.iter()));
        format!("If {cells} held only {digits}, those could swap and give a second solution.")
    };
    let extra_digits: DigitSet = extras.iter().map(|extra| extra.digit).collect();
    let choices = any_of(owners.iter().map(|cell| with_candidates(&(cell, extras_of(cell).collect()))));
    let must = format!("To prevent that, {choices} must take one of its extra candidates.");
    let way_out = match escape {
        Escape::OneCell => {
            let cell = extras[0].cell;
            format!("To prevent that, {cell} must be {}.", any_of(extras_of(cell)))
        }
        Escape::OneDigit => format!("To prevent that, {}", one_holds(owners, extras[0].digit)),
        Escape::NakedSet { house, others, digits } => {
            let (others, digits) = (all_of(others.iter()), all_of(digits.iter()));
            format!("{must} Together with {others}, that cell uses up {digits} in {house}.")
        }
        Escape::HiddenSet { house, others, digits } => {
            let (others, digits) = (all_of(others.iter()), all_of(digits.iter()));
            format!("{must} In {house}, that leaves {digits} only the other of the two and {others}.")
        }
        Escape::Locked { house, digit } => {
            let start = format!("In {house}, {digit} must be at {}.", any_of(owners.iter()));
            format!(
                "{start} To prevent a second solution, the other of the two must be {}.",
                any_of(extra_digits.iter())
            )
        }
    };
    format!("{danger} {way_out}")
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
            let cases = "Either all the digits that it places are right, or all that it rules out are.";
            let result = "A candidate that clashes with one of each is wrong in both cases.";
            format!("The chain from {} closes into a loop. {cases} {result}", branches[0].assumed.cell)
        }
        Argument::Ends(Candidate { cell, digit }) => {
            let ends = branches.iter().map(|branch| branch.assumed.cell).collect::<CellSet>() | cell;
            format!(
                "Each cell of the chain below has two candidates. At its ends, {}",
                one_holds(ends, digit)
            )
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

    /// The branch in words: a sentence for its assumption, and then one for each further link and
    /// inner step.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter((!self.is_true).then(|| format!("If {}:", self.assumption())));
        for place in 0..=self.links.len() {
            let inner = self.inner.iter().filter(|&&(before, _)| before == place);
            sentences.extend(inner.map(|(_, step)| format!("Now, by {}: {step}", step.name())));
            sentences.extend(self.links.get(place).map(Link::to_string));
        }
        sentences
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
