//! Applies the xlsx number formats that change what a number means: dates, times, percentages and leading zeros.

use crate::grid::civil_date;

/// Returns a format code for one of Excel's built-in formats, which a file gives only by id. The code is empty for
/// formats that do not change a number's meaning.
pub fn built_in(id: u32) -> &'static str {
    match id {
        9 | 10 => "0%",
        14..=17 | 22 | 27..=36 | 50..=58 => "yyyy-mm-dd",
        18..=21 | 45..=47 => "h:mm",
        _ => "",
    }
}

/// Returns the number as text under a format code. `epoch_offset` is added to dates, for a workbook that counts its
/// days from 1904 and not from 1900.
pub fn display(value: f64, format: &str, epoch_offset: i64) -> String {
    let code = bare_code(format);
    if code.contains(['d', 'y']) || code.contains("mmm") {
        let (year, month, day) = civil_date((value as i64).clamp(0, 3_000_000) + epoch_offset);
        return match code.as_str() {
            // Google Sheets turns a typed `1-5` into a date with one of these formats, so the range can be restored.
            "m-d" | "mm-dd" => format!("{month}-{day}"),
            "d-m" | "dd-mm" => format!("{day}-{month}"),
            _ => format!("{year}-{month:02}-{day:02}"),
        };
    }
    if code.contains(':') {
        let minutes = (value * 1440.0).round() as i64;
        return format!("{}:{:02}", minutes / 60, minutes % 60);
    }
    match code.as_str() {
        "00" | "000" if value.fract() == 0.0 => format!("{value:0width$}", width = code.len()),
        _ if code.contains('%') => format!("{}%", rounded(value * 100.0)),
        _ => rounded(value).to_string(),
    }
}

/// Rounds to the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
fn rounded(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

/// Returns the first section of a format code in lower case, without its quoted text, colours and escapes.
fn bare_code(format: &str) -> String {
    let (mut code, mut chars) = (String::new(), format.chars().take(255).take_while(|&c| c != ';'));
    while let Some(c) = chars.next() {
        match c {
            '"' => code.extend(chars.by_ref().take_while(|&c| c != '"').filter(|&c| c == '-')),
            '[' => drop(chars.find(|&c| c == ']')),
            '\\' | '_' | '*' => code.extend(chars.next().filter(|&c| c == '-')),
            _ => code.push(c.to_ascii_lowercase()),
        }
    }
    // `Standard` is German for `General`, and its `d` must not be taken for a day.
    code.replace("standard", "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_the_meaning_of_their_format() {
        for (value, format, want) in [
            (0.1 + 0.2, "General", "0.3"),
            (0.07, "0%", "7%"),
            (0.0, "00", "00"),
            (5.0, "0 \"days\";[Red]0", "5"),
            (45_296.0, "d\\-mmm", "2024-01-05"),
            (45_296.0, "m\\-d", "1-5"),
            (0.5625, "h:mm", "13:30"),
        ] {
            assert_eq!(display(value, format, 0), want);
        }
    }
}
