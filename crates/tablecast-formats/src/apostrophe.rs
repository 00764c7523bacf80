//! Which CSV cells need a leading apostrophe to stay text in a spreadsheet. The writer adds it, and the reader
//! removes it.

/// Whether a spreadsheet would run the cell, or turn it into a date, a time or another number.
pub fn needs_guard(text: &str) -> bool {
    const MONTHS: &[&str] = &[
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let text = text.trim_start();
    if text.starts_with(['=', '+', '-', '@', '\'', '＝', '＋', '－', '＠']) {
        return true;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    if !text.contains(is_digit) || (text.chars().all(is_digit) && text.len() < 12 && !text.starts_with('0')) {
        return text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
    }
    let is_of_a_date = |word: &str| {
        matches!(word, "" | "e" | "am" | "pm") || (word.len() > 2 && MONTHS.iter().any(|month| month.starts_with(word)))
    };
    text != "0" && text.to_lowercase().split(|c: char| !c.is_alphabetic()).all(is_of_a_date)
}
