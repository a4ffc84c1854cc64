//! Lays puzzles out on pages. Lengths are in points, from the bottom left.

use super::{Printed, font};
use crate::cli::args::{Paper, SheetArgs};
use ninefold::Board;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};

const MARGIN: f32 = 48.0;
/// The room for a heading, for the caption above a grid, and between grids.
const HEADING: f32 = 36.0;
const CAPTION: f32 = 18.0;
const GUTTER: f32 = 24.0;
/// The height of Helvetica's digits at size 1.
const DIGIT_HEIGHT: f32 = 0.703;
const REGULAR: Name<'_> = Name(b"Helvetica");
const BOLD: Name<'_> = Name(b"Helvetica-Bold");

/// The file, and its number of pages.
pub fn render(puzzles: &[Printed], title: Option<&[u8]>, arguments: &SheetArgs) -> (Vec<u8>, usize) {
    let (width, height) = match arguments.paper {
        Paper::A4 => (595.28, 841.89),
        Paper::Letter => (612.0, 792.0),
    };
    let size = puzzles.iter().map(|printed| printed.puzzle.shape().size()).max().unwrap_or(0);
    // Answers are only read, so they can be smaller.
    let (usual, answers_per_page) = match size {
        ..=9 => (4, 6),
        10..=16 => (2, 4),
        17.. => (1, 2),
    };
    let per_page =
        arguments.per_page.unwrap_or(if puzzles.len() > 2 { usual } else { usual.min(puzzles.len()) });
    let answers_heading = title.map_or(b"Solutions".to_vec(), |title| [title, b": solutions"].concat());
    let parts =
        [(false, per_page, title), (true, answers_per_page.max(per_page), Some(&answers_heading[..]))];

    let mut contents = Vec::new();
    for &(are_answers, per_page, heading) in &parts[..1 + usize::from(arguments.solutions)] {
        for (page, on_page) in puzzles.chunks(per_page).enumerate() {
            let mut sheet = Sheet { content: Content::new(), width, height };
            sheet.heading_and_number(heading, contents.len() + 1);
            for (slot, printed) in on_page.iter().enumerate() {
                let square = sheet.square(slot, per_page, heading.is_some());
                sheet.caption(square, page * per_page + slot + 1, printed);
                sheet.grid(
                    square,
                    if are_answers { &printed.solution } else { &printed.puzzle },
                    &printed.puzzle,
                );
            }
            contents.push(sheet.content.finish().into_vec());
        }
    }
    (assemble(&contents, Rect::new(0.0, 0.0, width, height)), contents.len())
}

fn assemble(contents: &[Vec<u8>], paper: Rect) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalog, tree, fonts) = (next.bump(), next.bump(), [(REGULAR, next.bump()), (BOLD, next.bump())]);
    let pages: Vec<Ref> = contents.iter().map(|_| next.bump()).collect();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(pages.iter().copied()).count(pages.len() as i32);
    for (name, font) in fonts {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for (&id, content) in pages.iter().zip(contents) {
        let (stream, mut page) = (next.bump(), pdf.page(id));
        page.parent(tree).media_box(paper).contents(stream).resources().fonts().pairs(fonts);
        page.finish();
        pdf.stream(stream, content);
    }
    pdf.finish()
}

/// Where a grid goes.
#[derive(Clone, Copy)]
struct Square {
    left: f32,
    top: f32,
    side: f32,
}

struct Sheet {
    content: Content,
    width: f32,
    height: f32,
}

impl Sheet {
    fn text(&mut self, font: Name<'_>, size: f32, gray: f32, (x, y): (f32, f32), text: &[u8]) {
        let round = |length: f32| (length * 100.0).round() / 100.0;
        self.content
            .set_fill_gray(gray)
            .begin_text()
            .set_font(font, round(size))
            .next_line(round(x), round(y))
            .show(Str(text))
            .end_text();
    }

    fn heading_and_number(&mut self, heading: Option<&[u8]>, page: usize) {
        if let Some(heading) = heading {
            let size = ((self.width - 2.0 * MARGIN) / font::width(heading)).min(20.0);
            self.text(BOLD, size, 0.0, (MARGIN, self.height - MARGIN - 14.0), heading);
        }
        let number = page.to_string().into_bytes();
        self.text(
            REGULAR,
            9.0,
            0.4,
            ((self.width - 9.0 * font::width(&number)) / 2.0, MARGIN / 2.0),
            &number,
        );
    }

    fn square(&self, slot: usize, per_page: usize, has_heading: bool) -> Square {
        let columns = if per_page > 2 { 2 } else { 1 };
        let top = self.height - MARGIN - if has_heading { HEADING } else { 0.0 };
        let across = (self.width - 2.0 * MARGIN + GUTTER) / columns as f32;
        let down = (top - MARGIN + GUTTER) / (per_page / columns) as f32;
        let side = (across - GUTTER).min(down - GUTTER - CAPTION);
        let left = MARGIN + (slot % columns) as f32 * across + (across - GUTTER - side) / 2.0;
        Square {
            left,
            top: top - (slot / columns) as f32 * down - CAPTION - (down - GUTTER - CAPTION - side) / 4.0,
            side,
        }
    }

    fn caption(&mut self, square: Square, number: usize, printed: &Printed) {
        let (number, y) = (format!("{number}").into_bytes(), square.top + 7.0);
        let size = printed.puzzle.shape().size().to_string().into_bytes();
        let kind = printed
            .level
            .map_or_else(|| [&size[..], b"\xd7", &size].concat(), |level| level.to_string().into_bytes());
        self.text(BOLD, 12.0, 0.0, (square.left, y), &number);
        self.text(REGULAR, 11.0, 0.3, (square.left + 12.0 * font::width(&number) + 7.0, y), &kind);
    }

    fn grid(&mut self, Square { left, top, side }: Square, board: &Board, givens: &Board) {
        let shape = board.shape();
        let cell = side / shape.size() as f32;
        self.content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        for is_heavy in [false, true] {
            self.content
                .set_line_width(if is_heavy { (side / 110.0).clamp(2.0, 3.0) } else { 0.5 })
                .set_stroke_gray(if is_heavy { 0.0 } else { 0.45 });
            for (line, offset) in (0..=shape.size()).map(|line| (line, line as f32 * cell)) {
                if (line % shape.box_height() == 0) == is_heavy {
                    self.content.move_to(left, top - offset).line_to(left + side, top - offset);
                }
                if (line % shape.box_width() == 0) == is_heavy {
                    self.content.move_to(left + offset, top).line_to(left + offset, top - side);
                }
            }
            self.content.stroke();
        }
        let size = cell * if board.symbols() == ninefold::Symbols::Numbers { 0.55 } else { 0.62 };
        for at in shape.cells().filter(|&at| board.get(at).is_some()) {
            let symbol = board.symbol(at).as_bytes();
            let x = left + (at.column() as f32 + 0.5) * cell - size * font::width(symbol) / 2.0;
            let y = top - (at.row() as f32 + 0.5) * cell - size * DIGIT_HEIGHT / 2.0;
            let is_given = givens.is_given(at);
            self.text(
                if is_given && board != givens { BOLD } else { REGULAR },
                size,
                if is_given { 0.0 } else { 0.35 },
                (x, y),
                symbol,
            );
        }
    }
}
