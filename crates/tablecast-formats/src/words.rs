//! Small helpers for comparing and tidying words.

/// Returns the text with each run of white space, line breaks included, replaced by one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Splits a text into lower-case words. `#`, `%` and the die emoji count as letters, as they head columns of rolls.
pub fn words(text: &str) -> Vec<String> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && !"#%🎲".contains(c));
    parts.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether `word` is in `list`, a string of words with one space between them.
pub fn is_listed(word: &str, list: &str) -> bool {
    // The substring search is much faster than splitting, and rules out nearly every word.
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

/// Whether a text starts with an ASCII prefix, in any letter case.
pub fn has_prefix(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
