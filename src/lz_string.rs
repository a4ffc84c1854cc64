//! Undoes lz-string's Base64 compression, which links to puzzles use. It is written out because the
//! crates for it take no limit on their output, which can grow with the square of the input.

use crate::grid::KEY_LETTERS;

pub enum Unpacked {
    Text(Vec<u8>),
    TooLong,
}

/// The text, if it has at most about `longest` characters. It is `None` if `packed` is damaged.
pub fn unpack(packed: &str, longest: usize) -> Option<Unpacked> {
    let six_bits = |letter: u8| match letter {
        b'+' | b' ' => Some(62),
        b'/' => Some(63),
        _ => KEY_LETTERS[..62].iter().position(|&own| own == letter),
    };
    let letters = packed.bytes().map_while(six_bits);
    let mut bits = letters.flat_map(|six| (0..6).rev().map(move |at| six >> at & 1));
    let mut take = |count: u32| (0..count).try_fold(0, |all, at| Some(all | bits.next()? << at));
    // Codes from 3 on stand for stretches of the text so far.
    let (mut text, mut words, mut last) = (Vec::<u16>::new(), Vec::new(), 0..0);
    while text.len() <= longest {
        let (start, highest) = (text.len(), words.len() + 2 + usize::from(!text.is_empty()));
        let word = match take(highest.ilog2() + 1)? {
            2 => return Some(Unpacked::Text(String::from_utf16_lossy(&text).into())),
            width @ (0 | 1) => {
                text.push(take(8 << width)? as u16);
                words.push(start..start + 1);
                0..0
            }
            code if code == highest && code == words.len() + 3 => last.start..start + 1,
            code => words.get(code - 3).cloned()?,
        };
        word.for_each(|at| text.push(text[at]));
        words.extend((start > 0).then_some(last.start..start + 1));
        last = start..text.len();
    }
    Some(Unpacked::TooLong)
}
