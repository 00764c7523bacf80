//! Applies an xlsx number format to a value, which gives the text that a spreadsheet shows in English.
//!
//! The `ssfmt` crate does this job too, but version 0.1 panics on some codes, such as `é]General`, and drops the
//! number from `"Level "General`.

mod code;
mod dates;
mod numbers;
#[cfg(test)]
mod tests;

use code::{Section, Token, parse};

use crate::words::one_line;

/// Returns the code of one of Excel's built-in formats, which a file gives only by id. Dates whose form depends on the
/// reader's country are given in ISO form.
pub fn built_in(id: u32) -> &'static str {
    match id {
        1 => "0",
        2 => "0.00",
        3 => "#,##0",
        4 => "#,##0.00",
        5 | 6 | 42 => "$#,##0;($#,##0)",
        7 | 8 | 44 => "$#,##0.00;($#,##0.00)",
        9 => "0%",
        10 => "0.00%",
        11 => "0.00E+00",
        12 => "# ?/?",
        13 => "# ??/??",
        14 | 27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
        15 => "d-mmm-yy",
        16 => "d-mmm",
        17 => "mmm-yy",
        18 => "h:mm AM/PM",
        19 => "h:mm:ss AM/PM",
        20 | 32 => "h:mm",
        21 | 33 => "h:mm:ss",
        22 => "yyyy-mm-dd h:mm",
        37 | 38 | 41 => "#,##0;(#,##0)",
        39 | 40 | 43 => "#,##0.00;(#,##0.00)",
        45 => "mm:ss",
        46 => "[h]:mm:ss",
        47 => "mm:ss.0",
        48 => "##0.0E+0",
        _ => "",
    }
}

/// A number under a format.
pub struct Formatted {
    pub shown: String,
    /// The value before it was rounded and decorated: a plain number, a percentage or an ISO date.
    pub exact: String,
}

/// Formats a finite number. `epoch_offset` is added to dates, for a workbook that counts its days from 1904 and not
/// from 1900.
pub fn format_number(value: f64, code: &str, epoch_offset: i64) -> Formatted {
    let sections = parse(code);
    let Some((Section { tokens, .. }, needs_sign)) = section_for(value, &sections) else {
        return Formatted { shown: exact_number(value, false), exact: exact_number(value, false) };
    };
    let exact = exact_number(value, tokens.contains(&Token::Percent));
    if tokens.iter().any(|token| matches!(token, Token::Date(..) | Token::Elapsed(..))) {
        let Some(moment) = dates::Moment::new(value, tokens, epoch_offset) else {
            return Formatted { shown: exact.clone(), exact };
        };
        let has_date = tokens.iter().any(|token| matches!(token, Token::Date('y' | 'd', _)));
        return Formatted {
            shown: one_line(&moment.format(tokens)),
            exact: if has_date { moment.iso() } else { exact },
        };
    }
    let (shown, is_zero) = numbers::format(value.abs(), tokens);
    let sign = if needs_sign && value < 0.0 && !is_zero { "-" } else { "" };
    Formatted { shown: format!("{sign}{}", one_line(&shown)), exact }
}

/// Formats a text, which changes it only if the code has a section such as `"Sir "@`.
pub fn format_text(text: String, code: &str) -> String {
    /// The most characters that a cell can have in Excel. A code may repeat the text hundreds of times.
    const MAX_LENGTH: usize = 32_767;
    if matches!(code, "" | "@") || text.is_empty() || text.len() > MAX_LENGTH {
        return text;
    }
    let Some(section) = parse(code).pop().filter(|last| last.tokens.contains(&Token::Text)) else { return text };
    let mut shown = String::new();
    for token in &section.tokens {
        match token {
            Token::Text => shown.push_str(&text),
            other => shown.extend(other.as_literal()),
        }
    }
    shown.trim().to_owned()
}

/// Returns a number to the 15 digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
pub fn exact_number(value: f64, is_percentage: bool) -> String {
    let (scaled, unit) = if is_percentage { (value * 100.0, "%") } else { (value, "") };
    format!("{}{unit}", format!("{scaled:.14e}").parse().unwrap_or(scaled))
}

/// Returns the section that formats this value, and whether a negative value still needs its minus sign there.
fn section_for(value: f64, sections: &[Section]) -> Option<(&Section, bool)> {
    let count = sections.iter().take(3).take_while(|section| !section.tokens.contains(&Token::Text)).count();
    let sections = &sections[..count];
    if sections.iter().any(|section| section.condition.is_some()) {
        let applies = |(index, section): &(usize, &Section)| match section.condition {
            Some(condition) => condition.holds(value),
            None => *index + 1 == count || value < 0.0,
        };
        let (index, section) = sections.iter().enumerate().find(applies)?;
        let is_for_negatives = section.condition.map_or(index + 1 < count, |condition| condition.is_only_negative());
        return Some((section, !is_for_negatives));
    }
    match sections {
        [_, negative, ..] if value < 0.0 => Some((negative, false)),
        [_, _, zero] if value == 0.0 => Some((zero, false)),
        _ => sections.first().map(|first| (first, true)),
    }
}
