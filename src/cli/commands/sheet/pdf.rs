//! Writes drawings as the pages of a PDF, with the glyphs that they use embedded.

use super::drawing::{Drawing, Label, Mark, rounded};
use super::font::Font;
use anyhow::anyhow;
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

/// A character's code is the number of its glyph in the subset.
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF measures glyphs in thousandths of their size.
const GLYPH_UNITS: f32 = 1000.0;

/// The part of a font that has been used.
#[derive(Default)]
struct Subset {
    glyphs: GlyphRemapper,
    /// What each code stands for, so that the text can be searched and copied.
    characters: BTreeMap<u16, char>,
}

pub fn write(pages: &[Drawing], title: Option<&str>) -> anyhow::Result<Vec<u8>> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalog, tree) = (next.bump(), next.bump());
    let fonts = Font::ALL.map(|font| (Name(font.name().as_bytes()), next.bump()));
    let ids: Vec<Ref> = pages.iter().map(|_| next.bump()).collect();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(ids.iter().copied()).count(ids.len() as i32);
    if let Some(title) = title {
        pdf.document_info(next.bump()).title(TextStr(title));
    }
    let mut subsets = [Subset::default(), Subset::default()];
    for (&id, drawing) in ids.iter().zip(pages) {
        let (stream, mut page) = (next.bump(), pdf.page(id));
        let paper = Rect::new(0.0, 0.0, drawing.width, drawing.height);
        page.parent(tree).media_box(paper).trim_box(paper).contents(stream).resources().fonts().pairs(fonts);
        page.finish();
        pdf.stream(stream, &content(drawing, &mut subsets));
    }
    for font in Font::ALL {
        subsets[font as usize].embed(font, fonts[font as usize].1, &mut pdf, &mut next)?;
    }
    Ok(pdf.finish())
}

fn content(drawing: &Drawing, subsets: &mut [Subset; 2]) -> Vec<u8> {
    let mut content = Content::new();
    // PDF counts upwards.
    let up = |y: f32| rounded(drawing.height - y);
    for mark in &drawing.marks {
        match mark {
            Mark::Lines(pen, lines) => {
                let cap = if pen.dash.is_some() {
                    LineCapStyle::ButtCap
                } else {
                    LineCapStyle::ProjectingSquareCap
                };
                content.set_line_width(rounded(pen.width)).set_stroke_gray(pen.gray).set_line_cap(cap);
                content.set_dash_pattern(pen.dash.map(rounded), 0.0);
                for [from, to] in lines {
                    content.move_to(rounded(from.x), up(from.y)).line_to(rounded(to.x), up(to.y));
                }
                content.stroke();
            }
            Mark::Patch(gray, [from, to]) => {
                let (width, height) = (rounded(to.x - from.x), rounded(to.y - from.y));
                content.set_fill_gray(*gray).rect(rounded(from.x), up(to.y), width, height).fill_nonzero();
            }
            Mark::Label(label) => {
                let start = label.at.x - if label.is_centred { label.width() / 2.0 } else { 0.0 };
                content.set_fill_gray(label.gray).begin_text();
                content.set_font(Name(label.font.name().as_bytes()), rounded(label.size));
                content.next_line(rounded(start), up(label.at.y));
                content.show(Str(&subsets[label.font as usize].encode(label))).end_text();
            }
        }
    }
    content.finish().into_vec()
}

impl Subset {
    fn encode(&mut self, label: &Label) -> Vec<u8> {
        let encode = |character: char| {
            let code = self.glyphs.remap(label.font.face().glyph_index(character).unwrap_or_default().0);
            self.characters.insert(code, character);
            code.to_be_bytes()
        };
        label.text.chars().flat_map(encode).collect()
    }

    fn embed(&self, font: Font, id: Ref, pdf: &mut Pdf, next: &mut Ref) -> anyhow::Result<()> {
        let [glyphs, descriptor, to_unicode, file] = [(); 4].map(|()| next.bump());
        // Six capitals, which differ from subset to subset, mark the font as one.
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.characters);
        let tag: String = hash.to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        let name = format!("{tag}+{}", font.name());
        let name = Name(name.as_bytes());
        let mut outer = pdf.type0_font(id);
        outer
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);
        outer.finish();

        let mut inner = pdf.cid_font(glyphs);
        inner.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        inner.cid_to_gid_map_predefined(Name(b"Identity"));
        inner.widths().consecutive(
            0,
            self.glyphs.remapped_gids().map(|glyph| font.advance(GlyphId(glyph)) * GLYPH_UNITS),
        );
        inner.finish();

        let (face, scaled) = (font.face(), |length: i16| font.scaled(length) * GLYPH_UNITS);
        let bounds = face.global_bounding_box();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                scaled(bounds.x_min),
                scaled(bounds.y_min),
                scaled(bounds.x_max),
                scaled(bounds.y_max),
            ))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(font.digit_height() * GLYPH_UNITS)
            .stem_v(f32::from(face.weight().to_number()) / 4.0)
            .font_file2(file);

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().for_each(|(&code, &character)| map.pair(code, character));
        pdf.cmap(to_unicode, &map.finish());
        let subset = subsetter::subset(font.file(), 0, &self.glyphs)
            .map_err(|error| anyhow!("cannot embed the font: {error}"))?;
        pdf.stream(file, &subset).pair(Name(b"Length1"), subset.len() as i32);
        Ok(())
    }
}
