//! What is on a page, whatever file it goes to. Lengths are in points, from the top left.

use super::font::Font;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// How lines are drawn. A gray goes from 0 for black to 1 for white.
#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub gray: f32,
    /// The length of its dashes and gaps, if it has any.
    pub dash: Option<f32>,
}

pub struct Label {
    pub text: String,
    pub font: Font,
    pub size: f32,
    pub gray: f32,
    /// On its baseline: its start, or else its middle.
    pub at: Point,
    pub is_centred: bool,
}

pub enum Mark {
    Lines(Pen, Vec<[Point; 2]>),
    /// A gray between a top left and a bottom right corner.
    Patch(f32, [Point; 2]),
    Label(Label),
}

pub struct Drawing {
    pub width: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
}

impl Label {
    /// Black, and starting `at` a point.
    pub fn new(text: impl Into<String>, font: Font, size: f32, at: Point) -> Self {
        Self { text: text.into(), font, size, gray: 0.0, at, is_centred: false }
    }

    pub fn width(&self) -> f32 {
        self.size * self.font.width(&self.text)
    }

    /// Made smaller, if that is what it takes to fit in `room`.
    pub fn within(self, room: f32) -> Self {
        Self { size: self.size.min(room / self.font.width(&self.text)), ..self }
    }
}

/// Finer than any printer, and short in a file.
pub fn rounded(length: f32) -> f32 {
    (length * 100.0).floor() / 100.0
}
