//! The kinds of rule, and their names.

use std::fmt;

/// What a [`Rule`](super::Rule) says of its numbers and cells. Neighbours share a side.
///
/// It displays as people call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleKind {
    /// A long diagonal has every digit once: the rising one for the number 1, the falling one for -1.
    Diagonal,
    /// Each region has every digit once. The numbers are each cell's region, counted from 0.
    Jigsaw,
    /// Boxes may repeat digits.
    NoBoxes,
    /// The windows between the boxes have every digit once.
    Windoku,
    /// Cells at the same place in their boxes differ.
    DisjointSets,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Neighbours are not consecutive.
    AntiConsecutive,
    /// Neighbours without a dot are neither consecutive nor one twice the other.
    StrictKropki,
    /// Neighbours without an X or a V add up to neither 10 nor 5.
    StrictXV,
    /// The cells differ.
    AllDifferent,
    /// The cells differ and add up to the number, unless that is 0.
    Cage,
    /// The cells add up to the first number. Further numbers are a factor for each cell.
    Sum,
    /// The diagonal that runs clockwise from the cell on the edge adds up to the number.
    LittleKiller,
    /// The first cell is the sum of the others.
    Arrow,
    /// As many cells as the number says spell the sum of the others, in reading order.
    PillArrow,
    /// The cells increase.
    Thermo,
    /// Neighbours among the cells are consecutive.
    WhiteDot,
    /// Of neighbours among the cells, one is twice the other.
    BlackDot,
    /// Neighbours among the cells add up to 10.
    X,
    /// Neighbours among the cells add up to 5.
    V,
    /// Of neighbours among the cells, the earlier one is greater.
    GreaterThan,
    /// Each cell differs from the next by at least the number.
    Whisper,
    /// The cells are consecutive digits, in any order.
    Renban,
    /// The cells read the same backwards.
    Palindrome,
    /// The inner cells lie strictly between the first and the last.
    Between,
    /// Each stretch of the line within one box or region has the same sum.
    RegionSumLine,
    /// The 2×2 square whose top left is the cell holds all the numbers.
    Quad,
    /// In the cells, a row or a column, those between the lowest and highest digit add up to the number.
    Sandwich,
    /// Each cell and the next are a pair that the numbers allow: six bits each, one for every pair of digits.
    Pair,
}

const NAMES: [(RuleKind, &str, &str); 30] = [
    (RuleKind::Diagonal, "Diagonal", "diagonal"),
    (RuleKind::Jigsaw, "Jigsaw", "jigsaw"),
    (RuleKind::NoBoxes, "NoBoxes", "no boxes"),
    (RuleKind::Windoku, "Windoku", "windoku"),
    (RuleKind::DisjointSets, "DisjointSets", "disjoint"),
    (RuleKind::AntiKnight, "AntiKnight", "anti-knight"),
    (RuleKind::AntiKing, "AntiKing", "anti-king"),
    (RuleKind::AntiConsecutive, "AntiConsecutive", "non-consecutive"),
    (RuleKind::StrictKropki, "StrictKropki", "all dots given"),
    (RuleKind::StrictXV, "StrictXV", "all X and V given"),
    (RuleKind::AllDifferent, "AllDifferent", "extra region"),
    (RuleKind::Cage, "Cage", "cage"),
    (RuleKind::Sum, "Sum", "sum"),
    (RuleKind::LittleKiller, "LittleKiller", "little killer"),
    (RuleKind::Arrow, "Arrow", "arrow"),
    (RuleKind::PillArrow, "PillArrow", "pill arrow"),
    (RuleKind::Thermo, "Thermo", "thermometer"),
    (RuleKind::WhiteDot, "WhiteDot", "white dot"),
    (RuleKind::BlackDot, "BlackDot", "black dot"),
    (RuleKind::X, "X", "X"),
    (RuleKind::V, "V", "V"),
    (RuleKind::GreaterThan, "GreaterThan", "greater-than"),
    (RuleKind::Whisper, "Whisper", "whisper"),
    (RuleKind::Renban, "Renban", "renban"),
    (RuleKind::Palindrome, "Palindrome", "palindrome"),
    (RuleKind::Between, "Between", "between line"),
    (RuleKind::RegionSumLine, "RegionSumLine", "region sum line"),
    (RuleKind::Quad, "Quad", "quadruple"),
    (RuleKind::Sandwich, "Sandwich", "sandwich"),
    (RuleKind::Pair, "Pair", "pair"),
];

impl RuleKind {
    /// The kind that goes by `keyword` in Interactive Sudoku Solver's text.
    pub(crate) fn of_keyword(keyword: &str) -> Option<Self> {
        NAMES.iter().find(|names| names.1.eq_ignore_ascii_case(keyword)).map(|names| names.0)
    }

    pub(crate) fn keyword(self) -> &'static str {
        NAMES[self as usize].1
    }
}

impl fmt::Display for RuleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].2)
    }
}
