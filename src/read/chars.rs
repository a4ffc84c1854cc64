//! What characters mean: look-alikes made plain, and the kinds that a line contains.

/// A set of kinds of character.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Kinds(u16);

impl Kinds {
    pub const DIGIT: Self = Self(1);
    pub const LETTER: Self = Self(1 << 1);
    pub const DASH: Self = Self(1 << 2);
    pub const UNDERSCORE: Self = Self(1 << 3);
    pub const STAR: Self = Self(1 << 4);
    /// `.` and `?`.
    pub const DOT: Self = Self(1 << 5);
    /// What only rules are drawn with.
    pub const RULE: Self = Self(1 << 6);
    /// `,` and `;`.
    pub const COMMA: Self = Self(1 << 7);
    pub const BAR: Self = Self(1 << 8);
    pub const TAB: Self = Self(1 << 9);
    pub const BRACKET: Self = Self(1 << 10);
    pub const QUOTE: Self = Self(1 << 11);
    pub const HASH: Self = Self(1 << 12);
    pub const SPACE: Self = Self(1 << 13);
    /// Not ASCII, or a control character.
    pub const FOREIGN: Self = Self(1 << 14);

    /// The blanks that rules are also drawn with.
    pub const FAINT: Self = Self::DASH.and(Self::UNDERSCORE).and(Self::STAR);
    /// What a one-line puzzle, or any other word, is made of.
    pub const WORD: Self = Self::DIGIT.and(Self::LETTER).and(Self::FAINT).and(Self::DOT).and(Self::FOREIGN);
    /// What ends a cell.
    pub const SEPARATOR: Self = Self::SPACE.and(Self::TAB).and(Self::BAR).and(Self::COMMA).and(Self::BRACKET);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn of_byte(byte: u8) -> Self {
        static TABLE: [Kinds; 256] = {
            let (mut table, mut byte) = ([Kinds(0); 256], 0);
            while byte < 256 {
                table[byte] = match byte as u8 {
                    b'0'..=b'9' => Kinds::DIGIT,
                    b'a'..=b'z' | b'A'..=b'Z' => Kinds::LETTER,
                    b'-' => Kinds::DASH,
                    b'_' => Kinds::UNDERSCORE,
                    b'*' => Kinds::STAR,
                    b'.' | b'?' => Kinds::DOT,
                    b'=' | b'+' | b'~' | b':' => Kinds::RULE,
                    b',' | b';' => Kinds::COMMA,
                    b'|' | b'!' => Kinds::BAR,
                    b'\t' => Kinds::TAB,
                    b'[' | b']' | b'{' | b'}' | b'(' | b')' => Kinds::BRACKET,
                    b'"' | b'\'' | b'`' => Kinds::QUOTE,
                    b'#' => Kinds::HASH,
                    b' ' | b'/' => Kinds::SPACE,
                    ..0x20 | 0x7f.. => Kinds::FOREIGN,
                    _ => Kinds(0),
                };
                byte += 1;
            }
            table
        };
        TABLE[usize::from(byte)]
    }

    #[inline]
    pub fn of(text: &[u8]) -> Self {
        text.iter().fold(Self(0), |kinds, &byte| kinds.and(Self::of_byte(byte)))
    }
}

/// Copies `text` with the ASCII character in place of each that editors and tables use for it.
/// The copy is never longer.
pub fn make_plain(text: &[u8], plain: &mut Vec<u8>) {
    plain.clear();
    plain.reserve_exact(text.len());
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            let mut same = [0; 4];
            plain.extend_from_slice(match character {
                '\t' => b"\t",
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => b"",
                _ if character.is_whitespace() => b" ",
                '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '｜' => b"|",
                '\u{2500}'..='\u{257f}' => b"=",
                '−' | '‐' | '‑' | '–' | '—' => b"-",
                '·' | '•' | '∙' | '⋅' => b".",
                '…' => b"...",
                '‘' | '’' | '“' | '”' => b"\"",
                '\u{ff01}'..='\u{ff5e}' => {
                    same[0] = (u32::from(character) - 0xfee0) as u8;
                    &same[..1]
                }
                _ => character.encode_utf8(&mut same).as_bytes(),
            });
        }
        // 0xA0 is the non-breaking space of the Windows and Latin code pages.
        plain.extend(chunk.invalid().iter().map(|&byte| if byte == 0xa0 { b' ' } else { byte }));
    }
}
