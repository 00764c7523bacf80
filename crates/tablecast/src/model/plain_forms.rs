//! The ASCII forms of other scripts' digits and punctuation. They serve only to recognise ranges, weights and dice: the
//! text of a row stays as it was typed.

use std::borrow::Cow;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// Whether a character is a decimal digit, in any script.
pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit() || (c.is_numeric() && c.general_category() == GeneralCategory::DecimalNumber)
}

/// Whether a character is invisible, and only sets the direction of the text around it.
pub fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns the plain form of a character, or `None` if it is invisible.
pub fn plain_char(c: char) -> Option<char> {
    Some(match c {
        _ if c.is_ascii() => c,
        _ if is_direction_mark(c) => return None,
        '\u{200b}' | '\u{2060}' | '\u{feff}' => return None,
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))?,
        '\u{3000}' => ' ',
        '〜' | '〰' | '∼' => '~',
        '―' | '─' | '﹣' | '־' => '-',
        '、' | '،' => ',',
        '؛' => ';',
        '。' | '٫' => '.',
        '٪' => '%',
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        _ if is_digit(c) => {
            // Unicode promises that decimal digits come in runs of ten, from 0 to 9.
            let before = (0..u32::from(c)).rev().map_while(char::from_u32).take_while(|&it| is_digit(it)).count();
            char::from(b'0' + (before % 10) as u8)
        }
        _ => c,
    })
}

/// Returns the text with each character in its plain form: `１～３` gives `1~3`, and `۴` gives `4`.
pub fn plain_forms(text: &str) -> Cow<'_, str> {
    match text.is_ascii() || text.chars().all(|c| plain_char(c) == Some(c)) {
        true => Cow::Borrowed(text),
        false => text.chars().filter_map(plain_char).collect(),
    }
}
