//! Lays puzzles out on the pages of a book, or each by itself.

use super::Printed;
use super::drawing::{Drawing, Label, Mark, Point};
use super::font::Font;
use super::grid::{self, Square};
use crate::cli::args::{Paper, SheetArgs};
use crate::cli::text::capitalised;

/// The room for a heading and between grids, and the side of a grid by itself.
const HEADING: f32 = 36.0;
const GUTTER: f32 = 22.0;
const LONE_SIDE: f32 = 450.0;

/// The size of the caption above a grid, which grows with that. It takes half as much room again.
fn caption_size(side: f32) -> f32 {
    (side / 22.0).max(9.0)
}

/// The pages: puzzles first, and then any answers.
pub fn book(puzzles: &[Printed], title: Option<&str>, arguments: &SheetArgs) -> Vec<Drawing> {
    let (width, height, margin) = match arguments.paper {
        Paper::A4 => (595.28, 841.89, 48.0),
        Paper::A5 => (419.53, 595.28, 42.0),
        Paper::Letter => (612.0, 792.0, 48.0),
        Paper::SixByNine => (432.0, 648.0, 42.0),
    };
    let size = puzzles.iter().map(|printed| printed.puzzle.shape().size()).max().unwrap_or(0);
    let usual = match (size, width > 500.0) {
        (..=9, true) => 4,
        (..=9, false) | (..=16, true) => 2,
        _ => 1,
    };
    let per_page =
        arguments.per_page.unwrap_or(if puzzles.len() > 2 { usual } else { usual.min(puzzles.len()) });
    // Answers are only read, so they can be one step smaller.
    let answers_per_page = (arguments.per_page.unwrap_or(usual) * 2).min(6);
    let heading = |part: Option<String>| match (title, part) {
        (Some(title), Some(part)) => Some(format!("{title}: {part}")),
        (title, part) => title.map(String::from).or(part.map(|part| capitalised(&part))),
    };
    let mut book = Book { width, height, margin, pages: Vec::new() };
    let sections = sections(puzzles);
    for section in &sections {
        let level = section[0].level.filter(|_| sections.len() > 1).map(|level| level.to_string());
        book.add_pages(section, per_page, heading(level).as_deref(), false);
    }
    if arguments.solutions {
        book.add_pages(puzzles, answers_per_page, heading(Some("solutions".into())).as_deref(), true);
    }
    book.pages
}

/// The runs of one level, unless the levels are just mixed.
fn sections(puzzles: &[Printed]) -> Vec<&[Printed]> {
    let runs: Vec<&[Printed]> = puzzles.chunk_by(|a, b| a.level == b.level).collect();
    let recurs = |at: usize| runs[..at].iter().any(|run| run[0].level == runs[at][0].level);
    let are_mixed = runs.iter().any(|run| run.len() == 1) && (0..runs.len()).any(recurs);
    if are_mixed { vec![puzzles] } else { runs }
}

struct Book {
    width: f32,
    height: f32,
    margin: f32,
    pages: Vec<Drawing>,
}

impl Book {
    fn add_pages(&mut self, puzzles: &[Printed], per_page: usize, heading: Option<&str>, are_answers: bool) {
        for on_page in puzzles.chunks(per_page) {
            let mut marks = Vec::from_iter(heading.map(|text| heading_of(text, self.margin, self.width)));
            let size = if per_page == 1 { 14.0 } else { 10.0 };
            let at = Point { x: self.width / 2.0, y: self.height - self.margin / 2.0 };
            let number = Label::new((self.pages.len() + 1).to_string(), Font::Regular, size, at);
            marks.push(Mark::Label(Label { is_centred: true, ..number }));
            for (slot, printed) in on_page.iter().enumerate() {
                draw_captioned(
                    &mut marks,
                    self.square(slot, per_page, heading.is_some()),
                    printed,
                    are_answers,
                );
            }
            self.pages.push(Drawing { width: self.width, height: self.height, marks });
        }
    }

    fn square(&self, slot: usize, per_page: usize, has_heading: bool) -> Square {
        let columns = if per_page > 2 { 2 } else { 1 };
        let top = self.margin + if has_heading { HEADING } else { 0.0 };
        let across = (self.width - 2.0 * self.margin + GUTTER) / columns as f32;
        let down = (self.height - self.margin - top + GUTTER) / (per_page / columns) as f32;
        let caption = 1.5 * caption_size(across.min(down) - GUTTER);
        let side = (across - GUTTER).min(down - GUTTER - caption);
        let x = self.margin + (slot % columns) as f32 * across + (across - GUTTER - side) / 2.0;
        let y = top + (slot / columns) as f32 * down + caption + (down - GUTTER - caption - side) / 4.0;
        Square { corner: Point { x, y }, side }
    }
}

/// One puzzle or its answer, with little round it.
pub fn alone(printed: &Printed, title: Option<&str>, is_answer: bool) -> Drawing {
    let (margin, width) = (GUTTER / 2.0, LONE_SIDE + GUTTER);
    let mut marks = Vec::from_iter(title.map(|text| heading_of(text, margin, width)));
    let top = margin + 1.5 * caption_size(LONE_SIDE) + if title.is_some() { HEADING } else { 0.0 };
    draw_captioned(
        &mut marks,
        Square { corner: Point { x: margin, y: top }, side: LONE_SIDE },
        printed,
        is_answer,
    );
    Drawing { width, height: top + LONE_SIDE + margin, marks }
}

fn heading_of(text: &str, margin: f32, width: f32) -> Mark {
    Mark::Label(
        Label::new(text, Font::Bold, 20.0, Point { x: margin, y: margin + 16.0 })
            .within(width - 2.0 * margin),
    )
}

fn draw_captioned(marks: &mut Vec<Mark>, square: Square, printed: &Printed, is_answer: bool) {
    let size = caption_size(square.side);
    let at = Point { y: square.corner.y - size * 0.6, ..square.corner };
    let number = Label::new(printed.number.to_string(), Font::Bold, size, at);
    let indent = number.width() + size * 0.6;
    let kind = Label::new(&printed.caption, Font::Regular, size * 0.9, Point { x: at.x + indent, ..at });
    marks.extend([Mark::Label(number), Mark::Label(kind.within(square.side - indent))]);
    grid::draw(marks, square, &printed.puzzle, if is_answer { &printed.solution } else { &printed.puzzle });
}
