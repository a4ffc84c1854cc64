//! The sheet's font, DejaVu Sans, whose licence allows embedding it.

use anyhow::{bail, ensure};
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId};
use unicode_normalization::UnicodeNormalization;

const LONGEST_TITLE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Font {
    Regular,
    Bold,
}

impl Font {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn name(self) -> &'static str {
        ["DejaVuSans", "DejaVuSans-Bold"][self as usize]
    }

    pub fn file(self) -> &'static [u8] {
        [dejavu::sans::regular(), dejavu::sans::bold()][self as usize]
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
            Font::ALL.map(|font| Face::parse(font.file(), 0).expect("the built-in font is whole"))
        });
        &FACES[self as usize]
    }

    /// A length in the font's own units, at size 1.
    pub fn scaled(self, length: impl Into<f32>) -> f32 {
        length.into() / f32::from(self.face().units_per_em())
    }

    pub fn advance(self, glyph: GlyphId) -> f32 {
        self.scaled(self.face().glyph_hor_advance(glyph).unwrap_or(0))
    }

    /// The width of `text` at size 1. A character that the font lacks counts as a square.
    pub fn width(self, text: &str) -> f32 {
        text.chars()
            .map(|character| self.face().glyph_index(character).map_or(1.0, |glyph| self.advance(glyph)))
            .sum()
    }

    /// The height of its digits and capitals at size 1.
    pub fn digit_height(self) -> f32 {
        let bounds = self.face().glyph_index('1').and_then(|glyph| self.face().glyph_bounding_box(glyph));
        self.scaled(bounds.map_or(0, |bounds| bounds.y_max))
    }
}

/// A title as it is set. A PDF takes only what the font has and can be set letter by letter.
pub fn checked_title(title: &str, is_for_pdf: bool) -> anyhow::Result<String> {
    // Some systems type an accent as a character of its own.
    let title: String = title.nfc().collect();
    for character in title.chars() {
        let is_right_to_left = matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefe}');
        let is_lacking = is_right_to_left || Font::Bold.face().glyph_index(character).is_none();
        if character.is_control()
            || matches!(character, '\u{fffe}' | '\u{ffff}')
            || (is_for_pdf && is_lacking)
        {
            let code = u32::from(character);
            bail!(
                "--title has {character:?} (U+{code:04X}), which a sheet cannot show; it has Latin, Greek and Cyrillic"
            );
        }
    }
    ensure!(title.chars().count() <= LONGEST_TITLE, "--title is longer than {LONGEST_TITLE} characters");
    Ok(title)
}
