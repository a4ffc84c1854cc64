//! What one line of a typed variant is.

use super::draft::number;
use super::iss;
use crate::grid::Rule;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Rules,
    Regions,
    Cages,
    Sums,
    Givens,
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |character: char| character.is_whitespace() || ",;:\"".contains(character);
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The words of a list of rules, in which a name may have a space for its hyphen.
pub fn rule_names(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("anti ", "anti-").replace("non ", "non-");
    words(&text).filter(|&word| word != "and").map(String::from).collect()
}

pub fn is_rule_list(text: &str) -> bool {
    let names = rule_names(text);
    !names.is_empty() && names.iter().all(|name| Rule::named(name).is_ok())
}

/// The section that a line starts. Prose that happens to begin with its name starts none.
pub fn heading(text: &str) -> Option<Section> {
    let mut rest = words(text);
    let first = rest.next()?.to_ascii_lowercase();
    let (count, second) = (rest.clone().count(), rest.next());
    let is_prose =
        second.is_some_and(|word| ["of", "for", "are"].iter().any(|own| own.eq_ignore_ascii_case(word)));
    let has_rule = || rule_names(text).iter().any(|name| Rule::named(name).is_ok());
    match &*first {
        "rules" | "rule" if !is_prose && (count <= 4 || (count < 12 && has_rule())) => Some(Section::Rules),
        "regions" if count == 0 => Some(Section::Regions),
        "cages" if count == 0 => Some(Section::Cages),
        "sums" if second.is_none_or(|word| word == "?" || number(word).is_ok()) => Some(Section::Sums),
        _ => None,
    }
}

pub fn is_givens_label(text: &str) -> bool {
    let is_label =
        |word: &str| ["givens", "clues", "grid", "puzzle"].iter().any(|own| own.eq_ignore_ascii_case(word));
    words(text).count() == 1 && words(text).all(is_label)
}

/// How many constraints a line has, if it is Interactive Sudoku Solver's text and nothing else.
pub fn constraint_count(text: &str) -> Option<usize> {
    let is_text = text.starts_with('.') && words(text).all(iss::is_part);
    (is_text && iss::is_text(words(text).next()?.as_bytes()))
        .then(|| text.split('.').filter(|part| !part.is_empty()).count())
}

/// Whether a line is letters of which neighbours repeat, as in a map and in no row of givens.
pub fn is_map_row(text: &str) -> bool {
    let is_letter = |word: &str| matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic() && !b"xXoO".contains(letter));
    let neighbours = || words(text).zip(words(text).skip(1));
    words(text).all(is_letter)
        && neighbours().count() >= 5
        && neighbours().any(|(a, b)| a == b)
        && neighbours().any(|(a, b)| a != b)
}

/// Whether a line has words, and so is no row of cells. Above 9×9, cells are letters up to P.
pub fn has_words(text: &str) -> bool {
    let letters =
        |word: &str| word.chars().filter(|&letter| letter.is_alphabetic() && !"xX".contains(letter)).count();
    let is_cell = |character: char| {
        !character.is_alphabetic() || matches!(character.to_ascii_lowercase(), 'a'..='p' | 'x')
    };
    let is_large_row = text.len() >= 12
        && text.chars().all(is_cell)
        && text.contains(|cell: char| cell == '.' || cell.is_ascii_digit());
    words(text).any(|word| letters(word) > 1) && !is_large_row
}

/// Whether a line is a number such as `2.` or `(12)`, which is too short to be a row.
pub fn is_short_number(text: &str) -> bool {
    words(text).count() == 1
        && text.contains(|digit: char| digit.is_ascii_digit())
        && text.chars().filter(|&cell| cell == '.' || cell.is_ascii_digit()).count() < 4
}
