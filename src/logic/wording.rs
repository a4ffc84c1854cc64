//! Puts a step into words that a player can check on paper.

use super::cells::CellSet;
use super::notes::Candidate;
use super::step::{Argument, Branch, Cause, Escape, Pattern, Step};
use crate::{Digit, DigitSet};
use std::fmt::{self, Display};

/// `a`, `a and b`, `a, b and c`.
fn list(items: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_joint} {last}", items.join(", ")) }
}

fn all(cells: CellSet) -> String {
    list(cells.iter(), "and")
}

fn any(digits: DigitSet) -> String {
    list(digits.iter(), "or")
}

fn each(digits: DigitSet) -> String {
    list(digits.iter(), "and")
}

fn is(Candidate { cell, digit }: &Candidate) -> String {
    format!("{cell} is {digit}")
}

fn is_not(Candidate { cell, digit }: &Candidate) -> String {
    format!("{cell} is not {digit}")
}

impl Step {
    /// What the step does, as in `r4c7 is 5` or `remove 3 from r1c1 and r1c2`.
    fn conclusion(&self) -> String {
        if let Some(placed) = &self.placed {
            return is(placed);
        }
        let cells_of = |digit: Digit| {
            self.removed
                .iter()
                .filter(|removed| removed.digit == digit)
                .map(|removed| removed.cell)
                .collect::<CellSet>()
        };
        let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
        for (digit, cells) in
            Digit::all().map(|digit| (digit, cells_of(digit))).filter(|(_, cells)| !cells.is_empty())
        {
            match groups.iter_mut().find(|group| group.1 == cells) {
                Some(group) => group.0 = group.0 | digit,
                None => groups.push((digit.into(), cells)),
            }
        }
        let groups: Vec<String> = groups
            .into_iter()
            .map(|(digits, cells)| format!("{} from {}", each(digits), all(cells)))
            .collect();
        format!("remove {}", groups.join("; "))
    }

    /// Why, as a clause that "so" can follow.
    fn reason(&self) -> String {
        let subject = self.placed.or(self.removed.first().copied());
        let Some(Candidate { cell, digit }) = subject else { return String::new() };
        match &self.pattern {
            Pattern::LastCell(house) => format!("Only one cell of {house} is blank, and only {digit} is missing"),
            Pattern::HiddenSingle(house) => format!("In {house}, {digit} has only one place left"),
            Pattern::NakedSingle => format!("Every other digit is ruled out at {cell}"),
            Pattern::Locked { digit, cells, house, crossing, then } => {
                let then = then.map(|then| format!("; that leaves it one place in {then}")).unwrap_or_default();
                format!("In {house}, {digit} can only be at {}, which keeps it out of the rest of {crossing}{then}", list(cells.iter(), "or"))
            }
            Pattern::NakedSet { house, cells, digits } => format!("In {house}, {} can only hold {}, and use them up", all(*cells), each(*digits)),
            Pattern::HiddenSet { house, cells, digits } => {
                let then = if self.placed.is_some() { format!("; that leaves {digit} one place in {house}") } else { String::new() };
                format!("In {house}, {} can only be at {}, and fill them{then}", each(*digits), all(*cells))
            }
            Pattern::Fish { digit, base, cover, .. } => format!("In {}, {digit} can only be in {}, and takes each of those once", list(base, "and"), list(cover, "and")),
            Pattern::Wing { pivot, pincers: [(a, a_digits), (b, b_digits)], pivot_digits } => {
                let holders = if pivot_digits.contains(digit) { format!("{pivot}, {a} or {b}") } else { format!("{a} or {b}") };
                format!("{pivot} ({}) sees {a} ({}) and {b} ({}); whichever it takes, {holders} is {digit}", any(*pivot_digits), any(*a_digits), any(*b_digits))
            }
            Pattern::Deadly { cells, digits, extras, escape } => deadly(*cells, *digits, extras, escape),
            Pattern::AlignedPair { pair, excluders } => {
                let excluders = list(excluders.iter().map(|(cell, digits)| format!("{cell} ({})", any(*digits))), "and");
                let other = if pair[0] == cell { pair[1] } else { pair[0] };
                format!("{cell} and {other} both see {excluders}; with {} at {cell}, each candidate of {other} clashes or empties one of those cells", any(self.removed.iter().map(|removed| removed.digit).collect()))
            }
            Pattern::Chain(Argument::Contradiction(absurd), branches) => {
                let assumption = list(branches.iter().map(|branch| if branch.is_true { is(&branch.assumed) } else { is_not(&branch.assumed) }), "and");
                if Some(*absurd) == subject {
 format!("Assuming that {assumption} leads to the opposite")
} else {
format!("Assuming that {assumption} makes {} both {1} and not {1}", absurd.cell, absurd.digit)
}
            }
            Pattern::Chain(Argument::Cycle, _) => "These links form a loop that holds either way round, which makes one candidate true in each pair of a placed digit and the one it rules out".into(),
            Pattern::Chain(Argument::Cell(cell), _) => format!("Every candidate of {cell} leads to the same end"),
            Pattern::Chain(Argument::Place(digit, house), _) => format!("Every place for {digit} in {house} leads to the same end"),
            Pattern::Chain(Argument::EitherWay(candidate), _) => format!("Whether or not {}, the end is the same", is(candidate)),
            Pattern::Trial(digits) => format!("No technique applies, so this is a trial, not a deduction: trying {} at {cell} to the end shows that only {digit} works", each(*digits)),
        }
    }

    /// The links of a chain, a sentence each, and nothing for other steps. A sentence that starts
    /// with "If" opens a branch.
    pub fn links(&self) -> Vec<String> {
        match &self.pattern {
            Pattern::Chain(_, branches) => branches.iter().flat_map(sentences).collect(),
            _ => Vec::new(),
        }
    }
}

fn deadly(cells: CellSet, digits: DigitSet, extras: &[Candidate], escape: &Escape) -> String {
    let way_out = list(extras.iter().map(is), "or");
    let start = if digits.is_empty() {
        format!(
            "Unless {way_out}, every blank has two candidates and every candidate two places in each unit, which never has just one solution"
        )
    } else {
        format!(
            "Unless {way_out}, {} hold only {}, which could swap to give a second solution",
            all(cells),
            each(digits)
        )
    };
    let owners = all(extras.iter().map(|extra| extra.cell).collect());
    match escape {
        Escape::OneCell | Escape::OneDigit => start,
        Escape::NakedSet { house, others, digits } => format!(
            "{start}; in {house}, one of {owners} uses up {} together with {}",
            each(*digits),
            all(*others)
        ),
        Escape::HiddenSet { house, others, digits } => format!(
            "{start}; in {house}, {owners} take only one of {}, and the rest fill {}",
            each(*digits),
            all(*others)
        ),
        Escape::Locked { house, digit } => {
            format!("{start}; in {house}, {digit} can only be in those two cells, {owners}")
        }
    }
}

fn sentences(branch: &Branch) -> impl Iterator<Item = String> {
    let denial = (!branch.is_true).then(|| format!("If {}:", is_not(&branch.assumed)));
    denial.into_iter().chain(branch.links.iter().map(|link| {
        let (fact, effects) = (is(&link.candidate), list(link.rules_out.iter().map(is_not), "and"));
        let (start, joint) = match link.cause {
            Cause::Assumed => (format!("If {fact}"), ", then"),
            Cause::LastDigit => (format!("{fact} (its last candidate)"), ", so"),
            Cause::LastPlace(house) => (format!("{fact} (the last place in {house})"), ", so"),
        };
        if effects.is_empty() { format!("{start}.") } else { format!("{start}{joint} {effects}.") }
    }))
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, so {}.", self.reason(), self.conclusion())
    }
}
