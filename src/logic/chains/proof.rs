//! The proofs that a search finds, and which of them it keeps.

use super::facts::Fact;
use super::graph::{Id, Ids, Links};
use crate::logic::scale::{Rating, Technique};

/// The tenths that a proof of `length` facts adds: one for each of 6, 8, 10, 14, 18, 26… that it exceeds.
fn length_bonus(length: usize) -> usize {
    (0..).take_while(|step| length > 2 + ((4 + step % 2 * 2) << (step / 2))).count()
}

/// A kind of search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    /// Cycles, and assumptions that imply their own opposite.
    Simple,
    /// Contradictions that one digit reaches by itself.
    Nishio,
    /// Static chains from every member of a group that agree.
    Multiple,
    /// Contradictions and agreement by dynamic chains, with this level of steps inside them.
    Dynamic(u8),
}

impl Family {
    pub fn technique(self) -> Technique {
        match self {
            Self::Simple => Technique::XCycle,
            Self::Nishio => Technique::Nishio,
            Self::Multiple => Technique::MultipleChains,
            Self::Dynamic(0) => Technique::DynamicChains,
            Self::Dynamic(1) => Technique::DynamicChainsPlus,
            Self::Dynamic(_) => Technique::NestedChains,
        }
    }

    /// What its shortest proofs would rate.
    pub fn rating(self) -> Rating {
        match self {
            Self::Dynamic(level) => Technique::DynamicChains.rating().plus(5 * usize::from(level)),
            _ => self.technique().rating(),
        }
    }
}

/// How a proof argues. Of two that are as long, the scale takes the one that comes first here.
#[derive(Clone, Copy)]
pub enum Claim {
    /// The target follows whether or not this candidate is true.
    EitherWay(Id),
    /// From a true `start`, `last` is true, which makes `closing` false and so `start` true again.
    Cycle { start: Id, last: Id, closing: Id, links: Links },
    /// The opposite of the target implies the target.
    Opposite(Links),
    /// The target follows from every member of this group.
    Group(usize),
    /// The opposite of the target makes this candidate both true and false.
    Absurd(Id),
}

impl Claim {
    fn precedence(self) -> u8 {
        match self {
            Self::EitherWay(_) => 1,
            Self::Cycle { links, .. } | Self::Opposite(links) => 2 + links as u8,
            Self::Group(..81) => 5,
            Self::Group(_) => 6,
            Self::Absurd(_) => 7,
        }
    }

    pub fn technique(self, family: Family) -> Technique {
        match self {
            Self::Cycle { links: Links::OneDigit, .. } => Technique::XCycle,
            Self::Cycle { links: Links::Cells, .. } => Technique::YCycle,
            Self::Cycle { links: Links::All, .. } => Technique::Cycle,
            Self::Opposite(Links::OneDigit) => Technique::XChain,
            Self::Opposite(_) => Technique::ForcingChain,
            _ => family.technique(),
        }
    }
}

/// The lowest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub rating: Rating,
    pub length: usize,
    precedence: u8,
    /// When its assumption was tried, and then when its target was found.
    turn: (usize, usize),
}

impl Rank {
    pub fn new(family: Family, claim: Claim, length: usize, turn: (usize, usize)) -> Self {
        let base = if family == Family::Simple { claim.technique(family).rating() } else { family.rating() };
        Self { rating: base.plus(length_bonus(length)), length, precedence: claim.precedence(), turn }
    }
}

#[derive(Clone)]
pub struct Proof<const W: usize> {
    pub rank: Rank,
    pub claim: Claim,
    /// What it proves; for a cycle, the first of its removals.
    pub target: Fact,
    pub removed: Ids<W>,
    /// The members of the groups that it counts, those that are already false included.
    pub relied: Ids<W>,
    /// The same for the same chains, so that they count once if several branches use them.
    pub fingerprint: u64,
}

/// Which proofs a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Best,
    /// The best of each fact, and every cycle.
    Each,
}

pub struct Proofs<const W: usize> {
    pub keep: Keep,
    kept: Vec<Proof<W>>,
    /// For each fact, the length of its proof and the place of that in `kept`, counted from 1.
    by_fact: Vec<(u32, u32)>,
}

impl<const W: usize> Proofs<W> {
    pub fn new(keep: Keep) -> Self {
        Self { keep, kept: Vec::new(), by_fact: Vec::new() }
    }

    #[inline(always)]
    fn slot(&self, target: Fact) -> usize {
        if self.keep == Keep::Best { 0 } else { target.id * 2 + usize::from(target.is_true) }
    }

    /// The length of the proof to beat, if the rating goes by length alone.
    #[inline(always)]
    pub fn length_to_beat(&self, target: Fact) -> usize {
        match self.by_fact.get(self.slot(target)) {
            Some(&(length, 1..)) => length as usize,
            _ => usize::MAX,
        }
    }

    /// The longest proof of a kind that could still be kept.
    pub fn longest(&self, family: Family, claim: Claim) -> usize {
        let Some(best) = self.kept.first().filter(|_| self.keep == Keep::Best) else { return usize::MAX };
        let could_win = |&length: &usize| Rank::new(family, claim, length, (0, 0)) < best.rank;
        (1..).map(|links| links * 2).take_while(could_win).last().unwrap_or(0)
    }

    /// Keeps the proof that `complete` makes, if one of this rank is better than what there is.
    pub fn offer(&mut self, rank: Rank, claim: Claim, target: Fact, complete: impl FnOnce() -> Proof<W>) {
        if self.keep == Keep::Each && matches!(claim, Claim::Cycle { .. }) {
            return self.kept.push(complete());
        }
        let slot = self.slot(target);
        self.by_fact.resize(if self.keep == Keep::Best { 1 } else { W * 128 }, (0, 0));
        let (length, place) = &mut self.by_fact[slot];
        match (*place as usize).checked_sub(1) {
            Some(index) if self.kept[index].rank <= rank => return,
            Some(index) => self.kept[index] = complete(),
            None => {
                self.kept.push(complete());
                *place = self.kept.len() as u32;
            }
        }
        *length = rank.length as u32;
    }

    /// Best first.
    pub fn into_sorted(mut self) -> Vec<Proof<W>> {
        self.kept.sort_by_key(|proof| proof.rank);
        self.kept
    }
}
