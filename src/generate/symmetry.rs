//! The symmetries that a puzzle's clues can have.

use crate::grid::{Cell, Shape};
use crate::name::{UnknownName, parse_name};
use std::fmt;
use std::str::FromStr;

/// How the clues of a generated puzzle are laid out. It displays as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// No pattern
    #[default]
    None,
    /// The same after a half turn
    Rotate180,
    /// The same after a quarter turn
    Rotate90,
    /// Left mirrors right
    Mirror,
    /// Top mirrors bottom
    Flip,
    /// Mirrored in the diagonal from top left to bottom right
    Diagonal,
}

impl Symmetry {
    /// All six.
    pub const ALL: [Self; 6] =
        [Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal];

    /// Whether these `cells` of a grid of this `shape` have it.
    pub fn holds(self, shape: Shape, cells: &[Cell]) -> bool {
        let has = |&index: &usize| cells.contains(&shape.cell(index));
        self.orbits(shape).iter().all(|orbit| orbit.iter().all(has) || !orbit.iter().any(has))
    }

    /// The groups of cells that are all clues or all blank, as places in reading order.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let (size, last) = (shape.size(), shape.size() - 1);
        let image = |index: usize| {
            let (row, column) = (index / size, index % size);
            let (row, column) = match self {
                Self::None => (row, column),
                Self::Rotate180 => (last - row, last - column),
                Self::Rotate90 => (column, last - row),
                Self::Mirror => (row, last - column),
                Self::Flip => (last - row, column),
                Self::Diagonal => (column, row),
            };
            row * size + column
        };
        let orbit_of = |first: usize| {
            std::iter::successors(Some(first), |&cell| Some(image(cell)).filter(|&next| next != first))
                .collect()
        };
        (0..shape.area())
            .map(orbit_of)
            .filter(|orbit: &Vec<usize>| orbit.iter().min() == orbit.first())
            .collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        parse_name(text, &Self::ALL)
    }
}
