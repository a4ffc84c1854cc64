//! What characters mean: their classes, and look-alikes made plain.

bitflags::bitflags! {
    /// A set of classes of character.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Classes: u16 {
        const DIGIT = 1;
        const LETTER = 1 << 1;
        const DASH = 1 << 2;
        const UNDERSCORE = 1 << 3;
        const STAR = 1 << 4;
        /// `.` and `?`.
        const DOT = 1 << 5;
        /// What only rules are drawn with.
        const RULE = 1 << 6;
        /// `,` and `;`.
        const COMMA = 1 << 7;
        const BAR = 1 << 8;
        const TAB = 1 << 9;
        const BRACKET = 1 << 10;
        const QUOTE = 1 << 11;
        const HASH = 1 << 12;
        const SPACE = 1 << 13;
        /// Not ASCII, or a control character.
        const FOREIGN = 1 << 14;

        /// The blanks that rules are also drawn with.
        const STROKE = Self::DASH.bits() | Self::UNDERSCORE.bits() | Self::STAR.bits();
        const SYMBOL = Self::DIGIT.bits() | Self::LETTER.bits() | Self::FOREIGN.bits();
        /// What a one-line puzzle, or any other word, is made of.
        const WORD = Self::SYMBOL.bits() | Self::STROKE.bits() | Self::DOT.bits();
        const GAP = Self::SPACE.bits() | Self::TAB.bits() | Self::BAR.bits();
        /// What ends a cell.
        const SEPARATOR = Self::GAP.bits() | Self::COMMA.bits() | Self::BRACKET.bits();
    }
}

impl Classes {
    #[inline]
    pub fn of_byte(byte: u8) -> Self {
        static TABLE: [Classes; 256] = {
            let (mut table, mut byte) = ([Classes::empty(); 256], 0);
            while byte < 256 {
                table[byte] = match byte as u8 {
                    b'0'..=b'9' => Classes::DIGIT,
                    b'a'..=b'z' | b'A'..=b'Z' => Classes::LETTER,
                    b'-' => Classes::DASH,
                    b'_' => Classes::UNDERSCORE,
                    b'*' => Classes::STAR,
                    b'.' | b'?' => Classes::DOT,
                    b'=' | b'+' | b'~' | b':' => Classes::RULE,
                    b',' | b';' => Classes::COMMA,
                    b'|' | b'!' => Classes::BAR,
                    b'\t' => Classes::TAB,
                    b'[' | b']' | b'{' | b'}' | b'(' | b')' => Classes::BRACKET,
                    b'"' | b'\'' | b'`' => Classes::QUOTE,
                    b'#' => Classes::HASH,
                    b' ' | b'/' => Classes::SPACE,
                    ..0x20 | 0x7f.. => Classes::FOREIGN,
                    _ => Classes::empty(),
                };
                byte += 1;
            }
            table
        };
        TABLE[usize::from(byte)]
    }

    #[inline]
    pub fn of(text: &[u8]) -> Self {
        text.iter().map(|&byte| Self::of_byte(byte)).collect()
    }
}

/// `text` with the ASCII character in place of each that editors and tables use for it.
pub fn made_plain(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\t' => plain.push(b'\t'),
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => {}
                _ if character.is_whitespace() => plain.push(b' '),
                '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '｜' => {
                    plain.push(b'|')
                }
                '\u{2500}'..='\u{257f}' => plain.push(b'='),
                '−' | '‐' | '‑' | '–' | '—' => plain.push(b'-'),
                '·' | '•' | '∙' | '⋅' | '☐' | '■'..='◿' => plain.push(b'.'),
                '…' => plain.extend(b"..."),
                '‘' | '’' | '“' | '”' => plain.push(b'"'),
                '\u{ff01}'..='\u{ff5e}' => plain.push((u32::from(character) - 0xfee0) as u8),
                _ => plain.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        // 0xA0 is the non-breaking space of the Windows and Latin code pages.
        plain.extend(chunk.invalid().iter().map(|&byte| if byte == 0xa0 { b' ' } else { byte }));
    }
    plain
}
