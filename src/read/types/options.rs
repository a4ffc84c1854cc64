//! What a reader can be told.

use crate::grid::{Rule, Shape, Symbols};

/// What a [`Reader`](crate::Reader) would otherwise work out. Start from the default, and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size and boxes of every puzzle.
    pub shape: Option<Shape>,
    /// What single symbols stand for above 9×9.
    pub symbols: Option<Symbols>,
    /// Rules to add to every puzzle.
    pub rules: Vec<Rule>,
    /// The field of a record that holds its puzzle.
    pub puzzle_field: Option<Field>,
    /// The field of a record that holds its stored solution.
    pub solution_field: Option<Field>,
    /// Whether a puzzle is still read if its stored solution is damaged or incomplete.
    pub keeps_bad_solutions: bool,
    /// Whether the input's text is kept, for a [`Cutter`](crate::write::Cutter) to take.
    pub keeps_text: bool,
    /// Words that take a puzzle's place in a list. A line with one, alone or before a grid, is an error.
    pub placeholders: &'static [&'static str],
}

impl ReadOptions {
    /// The same options, with this shape for every puzzle.
    pub fn with_shape(self, shape: impl Into<Option<Shape>>) -> Self {
        Self { shape: shape.into(), ..self }
    }
}

/// A column of a table, a key in JSON, or an attribute or element in XML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(crate) name: String,
    pub(crate) index: Option<usize>,
}

impl Field {
    /// The field with this name in any letter case or, for a number, at this place counting from 1.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), index: name.parse().ok().and_then(|number: usize| number.checked_sub(1)) }
    }

    pub(crate) fn is(&self, name: &[u8], index: usize) -> bool {
        self.index.map_or_else(|| self.name.as_bytes().eq_ignore_ascii_case(name), |own| own == index)
    }
}
