//! The grid that every screen shows, between a heading and a few lines of text.

use super::span;
use crate::cli::draw::{Piece, frame};
use crate::cli::output::Ink;
use ninefold::Shape;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

/// A cell's symbol, between two marks that say without colour what its ink says with it.
#[derive(Clone)]
pub struct CellView {
    pub symbol: String,
    pub ink: Ink,
    pub marks: [char; 2],
}

impl CellView {
    pub fn new(symbol: impl ToString, ink: Ink, marks: [char; 2]) -> Self {
        Self { symbol: symbol.to_string(), ink, marks }
    }

    pub fn unmarked(symbol: impl ToString, ink: Ink) -> Self {
        Self::new(symbol, ink, [' ', ' '])
    }
}

pub struct GridView {
    pub heading: Line<'static>,
    pub shape: Shape,
    pub cells: Vec<CellView>,
    /// What stands to the right of each row, if anything.
    pub row_notes: Vec<Line<'static>>,
    /// The cell that stays in view in a window that is too small.
    pub focus: usize,
    pub footer: Text<'static>,
}

impl Widget for &GridView {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let symbol_width = if self.shape.size() > 9 { 2 } else { 1 };
        let widths = vec![symbol_width + 2; self.shape.size()];
        let (mut lines, mut line) = (Vec::new(), Line::default());
        let (mut focus_line, mut focus_end) = (0, 0);
        frame(
            self.shape,
            &widths,
            0,
            |_| 1,
            |piece| match piece {
                Piece::Rule(text) => line.push_span(span(Ink::Faint, text)),
                Piece::Cell { index, .. } => {
                    let CellView { symbol, ink, marks: [left, right] } = &self.cells[index];
                    line.push_span(span(*ink, format!("{left}{symbol:>symbol_width$}{right}")));
                    if index == self.focus {
                        (focus_line, focus_end) = (lines.len(), line.width());
                    }
                }
                Piece::LineEnd { row } => {
                    line.extend(row.and_then(|row| self.row_notes.get(row)).cloned().unwrap_or_default());
                    lines.push(std::mem::take(&mut line));
                }
            },
        );
        let footer_height: usize =
            self.footer.iter().map(|line| line.width().div_ceil(area.width.max(1).into()).max(1)).sum();
        let heights = [
            Constraint::Length(1),
            Constraint::Max(lines.len() as u16),
            Constraint::Min(footer_height as u16),
        ];
        let [heading, grid, footer] = Layout::vertical(heights).areas(area);
        let scroll = |end: usize, room: u16| (end as u16).saturating_sub(room);
        (&self.heading).render(heading, buffer);
        Paragraph::new(lines)
            .scroll((scroll(focus_line + 2, grid.height), scroll(focus_end + 1, grid.width)))
            .render(grid, buffer);
        Paragraph::new(self.footer.clone()).wrap(Wrap { trim: false }).render(footer, buffer);
    }
}
