//! The constraints that all rules come down to, and what each asks of a complete grid.

use crate::grid::{Cell, Digit, DigitSet};

/// For each digit of one cell, the digits that another may have.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Relation(pub [DigitSet; 25]);

pub enum Constraint {
    Different(Vec<Cell>),
    /// The cells, each times its factor, add up to the total.
    Sum(Vec<(Cell, i32)>, i32),
    Pair([Cell; 2], Relation),
    /// The cells, which differ, are consecutive in some order.
    Run(Vec<Cell>),
    /// The cells hold these digits, each as often as it is listed.
    Contains(Vec<Cell>, Vec<Digit>),
    /// The inner cells lie strictly between the ends.
    Between(Vec<Cell>),
    /// In a house, the cells between its lowest and its highest digit add up to the total.
    Sandwich(Vec<Cell>, i32),
}

impl Relation {
    /// The pairs of values up to `size` that it `allows`.
    pub fn of(size: usize, allows: impl Fn(i32, i32) -> bool) -> Self {
        let digits = || (1..=size as u8).filter_map(Digit::new);
        let mut relation = [DigitSet::EMPTY; 25];
        for (first, partners) in digits().zip(&mut relation) {
            *partners = digits().filter(|second| allows(first.get().into(), second.get().into())).collect();
        }
        Self(relation)
    }

    pub fn allows(&self, first: i32, second: i32) -> bool {
        Digit::new(second as u8).is_some_and(|second| self.0[first as usize - 1].contains(second))
    }
}

impl Constraint {
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Sum(terms, _) => terms.iter().map(|&(cell, _)| cell).collect(),
            Self::Pair(cells, _) => cells.to_vec(),
            Self::Different(cells)
            | Self::Run(cells)
            | Self::Contains(cells, _)
            | Self::Between(cells)
            | Self::Sandwich(cells, _) => cells.clone(),
        }
    }

    /// Whether it holds for these `values` of all its cells.
    pub fn holds(&self, values: &[i32]) -> bool {
        let (low, high) = (values.iter().min().unwrap_or(&0), values.iter().max().unwrap_or(&0));
        let count = |value: i32| values.iter().filter(|&&other| other == value).count();
        match self {
            Self::Different(_) => values.iter().all(|&value| count(value) == 1),
            Self::Sum(terms, total) => {
                terms.iter().zip(values).map(|((_, factor), value)| factor * value).sum::<i32>() == *total
            }
            Self::Pair(_, relation) => relation.allows(values[0], values[1]),
            Self::Run(_) => high - low + 1 == values.len() as i32,
            Self::Contains(_, digits) => digits.iter().all(|digit| {
                count(digit.get().into()) >= digits.iter().filter(|&other| other == digit).count()
            }),
            Self::Between(_) => {
                let (first, last) = (values[0], values[values.len() - 1]);
                values[1..values.len() - 1].iter().all(|&value| (value - first) * (last - value) > 0)
            }
            Self::Sandwich(_, total) => {
                let filling = values.split(|value| value == low || value == high).nth(1);
                filling.is_some_and(|filling| filling.iter().sum::<i32>() == *total)
            }
        }
    }
}
