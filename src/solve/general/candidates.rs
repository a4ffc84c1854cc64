//! Candidates and singles for boards of any size.

use crate::grid::Shape;

/// A value for a cell.
#[derive(Clone, Copy)]
pub struct Choice {
    pub cell: usize,
    /// The value's bit, bit 0 standing for 1.
    pub bit: u32,
}

/// The row, column and box of each cell, numbered through: rows, then columns, then boxes.
pub struct Layout {
    pub size: usize,
    pub units: Vec<[u8; 3]>,
}

impl Layout {
    pub fn of(shape: Shape) -> Self {
        let size = shape.size();
        let units = shape.cells().map(|cell| {
            shape.houses_of(cell).map(|house| (house.kind as usize * size + house.number()) as u8)
        });
        Self { size, units: units.collect() }
    }

    fn all_values(&self) -> u32 {
        (1 << self.size) - 1
    }
}

/// The values that each cell can still take, as bits.
#[derive(Clone)]
pub struct Candidates(pub Vec<u32>);

impl Candidates {
    pub fn of(values: &[u8], layout: &Layout) -> Self {
        Self(
            values
                .iter()
                .map(|&value| if value == 0 { layout.all_values() } else { 1 << (value - 1) })
                .collect(),
        )
    }

    /// The values, once every cell has one candidate.
    pub fn values(&self) -> Vec<u8> {
        self.0.iter().map(|set| set.trailing_zeros() as u8 + 1).collect()
    }

    /// Applies naked and hidden singles until none is left. Returns false on a contradiction.
    pub fn settle(&mut self, layout: &Layout) -> bool {
        loop {
            // For each unit: the values that are placed, and those with at least one and two cells.
            let (mut placed, mut once, mut twice, mut clashes) = ([0; 256], [0; 256], [0; 256], 0);
            for (&set, units) in self.0.iter().zip(&layout.units) {
                let single = if set & set.wrapping_sub(1) == 0 { set } else { 0 };
                for unit in units.map(usize::from) {
                    clashes |= placed[unit] & single;
                    placed[unit] |= single;
                    twice[unit] |= once[unit] & set;
                    once[unit] |= set;
                }
            }
            if clashes != 0 || once[..3 * layout.size].iter().any(|&values| values != layout.all_values()) {
                return false;
            }
            let mut changed = false;
            for (set, units) in self.0.iter_mut().zip(&layout.units).filter(|(set, _)| !set.is_power_of_two())
            {
                let [a, b, c] = units.map(usize::from);
                let open = *set & !(placed[a] | placed[b] | placed[c]);
                let hidden = open & !(twice[a] & twice[b] & twice[c]);
                if open == 0 || hidden & hidden.wrapping_sub(1) != 0 {
                    return false;
                }
                let narrowed = if hidden == 0 { open } else { hidden };
                changed |= narrowed != *set;
                *set = narrowed;
            }
            if !changed {
                return true;
            }
        }
    }

    /// The first value of the open cell with the fewest, unless every cell is decided.
    pub fn best_guess(&self) -> Option<Choice> {
        let open = self.0.iter().enumerate().filter(|(_, set)| !set.is_power_of_two());
        open.min_by_key(|(_, set)| set.count_ones())
            .map(|(cell, set)| Choice { cell, bit: set & set.wrapping_neg() })
    }
}
