//! Parsing the values that have names.

use std::fmt::Display;

/// Text is not one of the names that it could be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not one of {}", .names.join(", "))]
pub struct UnknownName {
    text: String,
    names: Vec<String>,
}

/// The one of `values` that displays as `text`, in any letter case and with or without hyphens.
pub fn parse_name<T: Clone + Display>(text: &str, values: &[T]) -> Result<T, UnknownName> {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let value = values.iter().find(|value| plain(&value.to_string()) == plain(text));
    value
        .cloned()
        .ok_or_else(|| UnknownName { text: text.into(), names: values.iter().map(T::to_string).collect() })
}
