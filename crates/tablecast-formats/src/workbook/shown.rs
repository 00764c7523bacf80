//! A number as its xlsx format shows it, as far as that changes what it means.

use crate::grid::civil_date;

/// The formats that have a number and no code, of those that matter here.
pub fn built_in(id: u32) -> &'static str {
    match id {
        9 | 10 => "0%",
        14..=17 | 22 | 27..=36 | 50..=58 => "yyyy-mm-dd",
        18..=21 | 45..=47 => "h:mm",
        _ => "",
    }
}

/// `days_ahead` is what the workbook's day numbers lack, if it counts from 1904.
pub fn number(value: f64, format: &str, days_ahead: i64) -> String {
    let code = bare_code(format);
    if code.contains(['d', 'y']) || code.contains("mmm") {
        let (year, month, day) = civil_date((value as i64).clamp(0, 3_000_000) + days_ahead);
        return match code.as_str() {
            // Google Sheets keeps the look of what was typed.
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

/// To the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
fn rounded(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

/// The first section of a format, without its quoted text, colours and escapes.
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
            assert_eq!(number(value, format, 0), want);
        }
    }
}
