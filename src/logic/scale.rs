//! Techniques and their ratings, on the scale of Sudoku Explainer 1.2.1.

use crate::name::{UnknownName, parse_name};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// How hard a step or a puzzle is. It displays as `7.2`, or as `9.0+` if it is only known to be higher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating {
    tenths: u8,
    is_beyond: bool,
}

impl Rating {
    pub(crate) const fn of(tenths: u8) -> Self {
        Self { is_beyond: false, tenths }
    }

    pub(crate) const fn plus(self, tenths: usize) -> Self {
        Self { tenths: self.tenths + tenths as u8, ..self }
    }

    /// Anything higher than this.
    pub(crate) const fn beyond(self) -> Self {
        Self { is_beyond: true, ..self }
    }

    /// How many tenths it lies outside `range`.
    pub(crate) fn distance(self, range: &RangeInclusive<Self>) -> usize {
        let own = self.tenths.saturating_add(self.is_beyond.into());
        own.abs_diff(own.clamp(range.start().tenths, range.end().tenths)).into()
    }

    /// Whether a puzzle can have some rating in `range`.
    pub(crate) fn occurs_in(range: &RangeInclusive<Self>) -> bool {
        let with_bonuses = (45..=54).chain(56..=60).chain(65..=119).map(Self::of);
        Technique::ALL
            .iter()
            .map(|technique| technique.rating())
            .chain(with_bonuses)
            .any(|rating| range.contains(&rating))
    }

    /// The figure, such as 7.2.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// Whether the figure is only a lower bound.
    pub const fn is_beyond(self) -> bool {
        self.is_beyond
    }

    /// The level that it falls in.
    pub fn level(self) -> Level {
        Level::ALL.into_iter().find(|level| self <= level.ceiling()).unwrap_or(Level::Extreme)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}{}", self.tenths / 10, self.tenths % 10, if self.is_beyond { "+" } else { "" }))
    }
}

/// Text is not a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rating is a number from 0.0 to 20.0 with at most one decimal, such as 7.2")]
pub struct NotARating;

impl FromStr for Rating {
    type Err = NotARating;

    fn from_str(text: &str) -> Result<Self, NotARating> {
        let tenths = text.parse::<f64>().map_err(|_| NotARating)? * 10.0;
        let is_rating = (0.0..=200.0).contains(&tenths) && (tenths - tenths.round()).abs() < 1e-6;
        if is_rating { Ok(Self::of(tenths.round() as u8)) } else { Err(NotARating) }
    }
}

/// A range of ratings. It displays as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Rated up to 1.5: hidden singles
    Easy,
    /// Up to 2.8: naked singles, pointing and claiming
    Medium,
    /// Up to 4.4: pairs, triples, fish and wings
    Hard,
    /// Up to 7.0: uniqueness patterns and short chains
    Expert,
    /// Above 7.0: long chains
    Extreme,
}

impl Level {
    /// All five, easiest first.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The ratings in it.
    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        let below = Self::ALL.into_iter().rfind(|&level| level < self);
        below.map_or(Rating::default(), |below| below.ceiling().plus(1))..=self.ceiling()
    }

    /// The highest rating in it.
    pub(crate) const fn ceiling(self) -> Rating {
        match self {
            Self::Easy => Rating::of(15),
            Self::Medium => Rating::of(28),
            Self::Hard => Rating::of(44),
            Self::Expert => Rating::of(70),
            Self::Extreme => Rating { is_beyond: true, tenths: u8::MAX },
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert", "extreme"][*self as usize])
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, &Self::ALL)
    }
}

macro_rules! techniques {
    ($($variant:ident $tenths:literal $name:literal,)*) => {
        /// A way to make a step. It displays as its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("The ", $name, ".")] $variant,)*
        }

        impl Technique {
            /// All of them, in the order in which they are tried, which is also how they compare.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its name, in lower case unless it is a proper name.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The rating of its simplest form.
            pub const fn rating(self) -> Rating {
                let tenths = match self { $(Self::$variant => $tenths,)* };
                Rating { is_beyond: matches!(self, Self::Trial), tenths }
            }
        }
    };
}

techniques! {
    LastCell 10 "last cell",
    HiddenSingleInBox 12 "hidden single in a box",
    HiddenSingleInLine 15 "hidden single in a line",
    DirectPointing 17 "direct pointing",
    DirectHiddenPair 20 "direct hidden pair",
    NakedSingle 23 "naked single",
    DirectHiddenTriple 25 "direct hidden triple",
    Pointing 26 "pointing",
    Claiming 28 "claiming",
    NakedPair 30 "naked pair",
    XWing 32 "X-Wing",
    HiddenPair 34 "hidden pair",
    NakedTriple 36 "naked triple",
    Swordfish 38 "Swordfish",
    HiddenTriple 40 "hidden triple",
    XyWing 42 "XY-Wing",
    XyzWing 44 "XYZ-Wing",
    UniqueRectangle 45 "unique rectangle",
    UniqueLoop 46 "unique loop",
    NakedQuad 50 "naked quad",
    Jellyfish 52 "Jellyfish",
    HiddenQuad 54 "hidden quad",
    Bug 56 "bivalue universal grave",
    AlignedPairExclusion 62 "aligned pair exclusion",
    Skyscraper 66 "Skyscraper",
    TwoStringKite 66 "2-String Kite",
    RemotePair 66 "Remote Pair",
    EmptyRectangle 75 "Empty Rectangle",
    WWing 70 "W-Wing",
    FinnedXWing 75 "Finned X-Wing",
    SashimiXWing 75 "Sashimi X-Wing",
    SimpleColouring 66 "Simple Colouring",
    FinnedSwordfish 75 "Finned Swordfish",
    WxyzWing 80 "WXYZ-Wing",
    XyChain 70 "XY-Chain",
    SueDeCoq 80 "Sue de Coq",
    AlsXz 80 "ALS-XZ",
    XCycle 65 "X-cycle",
    YCycle 65 "Y-cycle",
    XChain 66 "forcing X-chain",
    Cycle 70 "cycle",
    ForcingChain 70 "forcing chain",
    AlignedTripletExclusion 75 "aligned triplet exclusion",
    Nishio 75 "Nishio",
    MultipleChains 80 "multiple forcing chains",
    DynamicChains 85 "dynamic forcing chains",
    DynamicChainsPlus 90 "dynamic forcing chains plus",
    NestedChains 95 "nested forcing chains",
    Trial 119 "trial",
}

impl Technique {
    /// Whether ratings know it. The named patterns and trials are only taught.
    pub(super) fn is_rated(self) -> bool {
        !(Self::Skyscraper..=Self::AlsXz).contains(&self) && self != Self::Trial
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, Self::ALL)
    }
}
