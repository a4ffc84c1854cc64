//! The grid that every screen shows, between a heading and a few lines of text.

use super::span;
use crate::cli::draw::{CellText, Piece, column_labels, frame, inked};
use crate::cli::output::Ink;
use ninefold::Shape;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

/// A cell's text, between two marks that say without colour what its ink says with it.
#[derive(Clone)]
pub struct CellView {
    pub text: CellText,
    pub marks: [(Ink, char); 2],
}

impl CellView {
    pub fn new(symbol: impl ToString, ink: Ink, marks: [char; 2]) -> Self {
        Self { text: inked(ink, &symbol.to_string()), marks: marks.map(|mark| (ink, mark)) }
    }

    pub fn unmarked(symbol: impl ToString, ink: Ink) -> Self {
        Self::new(symbol, ink, [' ', ' '])
    }
}

pub struct GridView {
    pub heading: Line<'static>,
    pub shape: Shape,
    pub has_column_labels: bool,
    /// Text that is too wide for the window goes on in more lines if there is room, and is else cut.
    pub cells: Vec<CellView>,
    /// What stands to the right of each row, if anything.
    pub row_notes: Vec<Line<'static>>,
    /// The cell that stays in view in a window that is too small.
    pub focus: usize,
    pub footer: Text<'static>,
}

/// What is at a place on the screen.
pub enum Spot {
    Cell(usize),
    /// Counted from the footer's top left.
    Footer(Position),
}

/// A view, laid out for one window.
struct Page {
    lines: Vec<Line<'static>>,
    /// Where among `lines` each cell is.
    places: Vec<Rect>,
    scroll: Position,
    /// Those of the heading, the grid and the footer.
    areas: [Rect; 3],
}

impl GridView {
    pub fn spot(&self, area: Rect, at: Position) -> Option<Spot> {
        let Page { places, scroll, areas: [_, grid, footer], .. } = self.page(area);
        if footer.contains(at) {
            return Some(Spot::Footer(Position::new(at.x, at.y - footer.y)));
        }
        let at = Position::new(at.x + scroll.x, at.y.checked_sub(grid.y)? + scroll.y);
        places.iter().position(|place| place.contains(at)).map(Spot::Cell)
    }

    /// The width of a cell's text and the lines of each row, within `columns` and `lines`.
    fn cell_sizes(&self, columns: usize, lines: usize) -> (usize, Vec<usize>) {
        let size = self.shape.size();
        let longest = |cells: &[CellView]| cells.iter().map(|cell| cell.text.len()).max().unwrap_or(0).max(1);
        let bars_and_notes = self.shape.box_height() + 1 + 3;
        let widest = (columns.saturating_sub(bars_and_notes) / size).saturating_sub(2);
        // A digit is never cut; the grid scrolls instead.
        let width = longest(&self.cells).min(widest.max(2));
        let heights: Vec<usize> = self.cells.chunks(size).map(|row| longest(row).div_ceil(width)).collect();
        let rules = self.shape.box_width() + 1 + usize::from(self.has_column_labels);
        (width, if heights.iter().sum::<usize>() + rules <= lines { heights } else { vec![1; size] })
    }

    fn page(&self, area: Rect) -> Page {
        let footer_height: usize =
            self.footer.iter().map(|line| line.width().div_ceil(area.width.max(1).into()).max(1)).sum();
        let room = usize::from(area.height).saturating_sub(1 + footer_height);
        let (width, heights) = self.cell_sizes(area.width.into(), room);
        let widths = vec![width + 2; self.shape.size()];
        let labels =
            self.has_column_labels.then(|| span(Ink::Faint, column_labels(self.shape, &widths)).into());
        let (mut lines, mut line, mut places) = (Vec::from_iter(labels), Line::default(), Vec::new());
        let draw = |piece: Piece<'_>| match piece {
            Piece::Rule(text) => line.push_span(span(Ink::Faint, text)),
            Piece::Cell { index, line: part } => {
                let height = heights[index / self.shape.size()];
                if part == 0 {
                    places.push(Rect::new(
                        line.width() as u16,
                        lines.len() as u16,
                        width as u16 + 2,
                        height as u16,
                    ));
                }
                line.extend(
                    cell_line(&self.cells[index], part, width, height)
                        .map(|(ink, character)| span(ink, character)),
                );
            }
            Piece::LineEnd { row } => {
                line.extend(row.and_then(|row| self.row_notes.get(row)).cloned().unwrap_or_default());
                lines.push(std::mem::take(&mut line));
            }
        };
        frame(self.shape, &widths, 0, |row| heights[row], draw);
        let parts = [
            Constraint::Length(1),
            Constraint::Max(lines.len() as u16),
            Constraint::Min(footer_height as u16),
        ];
        let areas: [Rect; 3] = Layout::vertical(parts).areas(area);
        let (focus, grid) = (places[self.focus], areas[1]);
        let scroll = Position::new(
            (focus.right() + 1).saturating_sub(grid.width),
            (focus.bottom() + 1).saturating_sub(grid.height),
        );
        Page { lines, places, scroll, areas }
    }
}

/// One of the `height` lines of a cell, with its marks.
fn cell_line(cell: &CellView, line: usize, width: usize, height: usize) -> impl Iterator<Item = (Ink, char)> {
    const SPACE: (Ink, char) = (Ink::Plain, ' ');
    let mut text = cell.text.chunks(width).nth(line).unwrap_or_default().to_vec();
    if cell.text.len() > width * height {
        text[width - 1].1 = '…';
    }
    let [left, right] = if line == 0 { cell.marks } else { [SPACE; 2] };
    let spare = width - text.len();
    let padding = |count: usize| std::iter::repeat_n(SPACE, count);
    padding(spare.div_ceil(2)).chain([left]).chain(text).chain([right]).chain(padding(spare / 2))
}

impl Widget for &GridView {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Page { lines, scroll, areas: [heading, grid, footer], .. } = self.page(area);
        (&self.heading).render(heading, buffer);
        Paragraph::new(lines).scroll((scroll.y, scroll.x)).render(grid, buffer);
        Paragraph::new(self.footer.clone()).wrap(Wrap { trim: false }).render(footer, buffer);
    }
}
