//! Text in Helvetica, which every PDF reader has, in its Windows-1252 encoding.

use anyhow::{bail, ensure};
use unicode_normalization::UnicodeNormalization;

const LONGEST_TITLE: usize = 100;

/// The bytes of a title, or the first character that the font lacks.
pub fn encode_title(title: &str) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Some systems type an accent as a character of its own.
    for character in title.nfc() {
        let text = character.to_string();
        let (encoded, _, is_missing) = encoding_rs::WINDOWS_1252.encode(&text);
        if is_missing || character.is_control() {
            bail!(
                "--title has {character:?} (U+{:04X}), which the sheet's font lacks; it has the Western European letters",
                u32::from(character)
            );
        }
        bytes.extend_from_slice(&encoded);
    }
    ensure!(bytes.len() <= LONGEST_TITLE, "--title is longer than {LONGEST_TITLE} characters");
    Ok(bytes)
}

/// The width of `text` at size 1: exact for the symbols of a grid, and otherwise not too small.
pub fn width(text: &[u8]) -> f32 {
    let width = |byte: &u8| match byte {
        b'0'..=b'9' => 0.556,
        b'A' | b'B' | b'E' => 0.667,
        b'C' | b'D' => 0.722,
        b'F' => 0.611,
        b' ' | b'i' | b'j' | b'l' | b'f' | b't' | b'.' | b',' | b'I' => 0.333,
        b'm' | b'w' | b'M' | b'W' | b'@' | b'%' | 0x80..=0xc6 | 0xe6 => 1.0,
        b'a'..=b'z' | 0xe0.. => 0.611,
        _ => 0.778,
    };
    text.iter().map(width).sum()
}
