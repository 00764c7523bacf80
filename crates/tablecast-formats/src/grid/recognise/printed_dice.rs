//! Dice as books print them, which is not always the dice notation.

use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::model::{is_digit, plain_char, plain_forms};

use crate::spans::expression_spans;
use crate::words::is_listed;

/// Returns where the first dice are in a text. They may have another language's digits or letter for a die: `２Ｄ６`,
/// `2W6`, `k20`, `1к8`.
pub fn find_dice(text: &str) -> Option<std::ops::Range<usize>> {
    if !text.contains(|c: char| is_digit(c) || matches!(c, '%' | 'F' | 'f')) {
        return None;
    }
    // The dice in an expression are part of a result.
    let mut text = std::borrow::Cow::Borrowed(text);
    for place in expression_spans(&text) {
        text.to_mut().replace_range(place.clone(), &" ".repeat(place.len()));
    }
    let text = &*text;
    let find = |text: &str| if Dice::looks_like(text) { Some(0..text.len()) } else { Dice::find(text) };
    let plain = plain_forms(text);
    if let Some(place) = find(&plain) {
        return if plain == text { Some(place) } else { place_in_original(text, &plain, place) };
    }
    let translated = with_d_for_dice(&plain, false);
    place_in_original(text, &translated, find(&translated)?)
}

/// A quick test that is true of every text that names dice, in notation or in words, and false of most others.
pub fn may_name_dice(text: &str) -> bool {
    text.split_whitespace().any(|word| {
        let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
        let has_number = word.contains(|c: char| is_digit(c) || c == '%');
        (has_number && word.contains(char::is_alphabetic))
            || (bare.starts_with(['d', 'D'])
                && ["d", "df", "die", "dice"].iter().any(|it| bare.eq_ignore_ascii_case(it)))
    })
}

/// Whether release 0.1 found dice in a text. Apart from the dice notation, it knew only a word such as `2W6` or `k20`.
pub fn has_released_dice(text: &str) -> bool {
    let is_german_or_polish = |word: &str| {
        word.split_once(['W', 'w', 'K', 'k']).is_some_and(|(count, faces)| {
            count.bytes().all(|byte| byte.is_ascii_digit()) && is_listed(faces, "3 4 6 8 10 12 20 66 100")
        })
    };
    Dice::looks_like(text) || Dice::find(text).is_some() || text.split([' ', '(', ')', ':']).any(is_german_or_polish)
}

/// Converts a place in `copy`, which has one character for each visible character of `text`, to a place in `text`.
fn place_in_original(text: &str, copy: &str, place: std::ops::Range<usize>) -> Option<std::ops::Range<usize>> {
    let visible = text.char_indices().filter(|&(_, c)| plain_char(c).is_some());
    let mut inside = visible.skip(copy[..place.start].chars().count()).take(copy[place].chars().count()).peekable();
    let (start, _) = *inside.peek()?;
    inside.last().map(|(at, c)| start..at + c.len_utf8())
}

/// Replaces other languages' letters for a die with `d`. Unless the text `is_known` to be dice, a letter that may well
/// be something else is left alone: the room `K12.`, the tier `T3`, the mountain `K2`.
fn with_d_for_dice(text: &str, is_known: bool) -> String {
    let is_in_word = |c: char| c.is_lowercase() || c.is_uppercase() || c.is_ascii_digit();
    let is_die = |at: usize, letter: char| {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let lead = before.trim_end_matches(|c: char| c.is_ascii_digit());
        let rest = after.strip_prefix('%').unwrap_or_else(|| after.trim_start_matches(|c: char| c.is_ascii_digit()));
        let (has_count, faces) = (lead.len() < before.len(), &after[..after.len() - rest.len()]);
        if faces.is_empty() || lead.ends_with(is_in_word) || rest.starts_with(|c| c != 'x' && is_in_word(c)) {
            return false;
        }
        let stands_alone = (before.is_empty() && rest.is_empty()) || (before.ends_with('(') && rest.starts_with(')'));
        let is_label = before.is_empty() && letter.is_uppercase() && rest.starts_with('.');
        let is_common = is_listed(faces, "6 8 10 12 20 66 100 666") && !is_label;
        let is_small = is_listed(faces, "3 4") && !is_label;
        let is_rare = is_listed(faces, "2 30 00 %") && (has_count || stands_alone || letter.is_lowercase());
        is_known
            || match letter {
                'к' | 'д' => true,
                'W' | 'w' if has_count => true,
                'T' | 't' => is_common || (has_count && (is_small || is_rare)) || text == "T4",
                'N' | 'n' | 'Z' | 'z' | 'ζ' => has_count && (is_common || is_small),
                _ => is_common || is_small || is_rare,
            }
    };
    // German, Polish and Czech, Russian, Swedish, Finnish, Turkish and Greek.
    const LETTERS: &str = "WwKkКкДдTtNnZzζ";
    text.char_indices().map(|(at, c)| if LETTERS.contains(c) && is_die(at, c) { 'd' } else { c }).collect()
}

/// Converts printed dice to the dice notation. A sign at the end (`d6+`) only says that a modifier applies,
/// and is dropped.
pub fn to_dice_notation(printed: &str) -> String {
    let plain = plain_forms(printed);
    let printed = if Dice::looks_like(&plain) { plain } else { with_d_for_dice(&plain, true).into() };
    let dice = printed.trim_end_matches(['+', '-', '*', ' ']);
    let dice =
        dice.strip_prefix('(').and_then(|it| it.strip_suffix(')')).filter(|it| !it.contains('(')).unwrap_or(dice);
    match dice.to_lowercase().as_str() {
        "d00" | "1d00" | "d%%" => "d100".to_owned(),
        _ => dice.replace('D', "d"),
    }
}

/// Returns how many totals the dice have, or `None` unless they are a single die or digit dice such as `d66`.
pub fn equally_likely_totals(dice: &str, limits: &Limits) -> Option<usize> {
    let dice = Dice::parse(dice, limits).ok()?;
    let count = dice.digit_dice().map(|digits| 6i64.saturating_pow(digits)).or(dice.single_die())?;
    usize::try_from(count).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_found_in_other_languages() {
        for (text, printed, dice) in [
            ("Würfle 2W6+1, dann lies.", "2W6+1", "2d6+1"),
            ("W6 + W8", "W6 + W8", "d6 + d8"),
            ("Pogoda [k20]", "k20", "d20"),
            ("Бросьте 1к8.", "1к8", "1d8"),
            ("Д100", "Д100", "d100"),
            ("Slå 1T20", "1T20", "1d20"),
            ("k%", "k%", "d%"),
            ("天気（２Ｄ６）", "２Ｄ６", "2d6"),
            ("\u{200f}هوا d۱۲\u{200f}", "d۱۲", "d12"),
            ("K12 Guard room, d6", "d6", "d6"),
            ("4d6k3", "4d6k3", "4d6k3"),
        ] {
            assert_eq!(find_dice(text).map(|place| &text[place]), Some(printed), "{text}");
            assert_eq!(to_dice_notation(printed), dice);
            assert!(may_name_dice(text), "{text}");
        }
    }

    #[test]
    fn labels_and_amounts_are_no_dice() {
        for text in ["K12. Guard room", "Climbing K2", "Loot (T3)", "1k5 gold", "week6", "AK47", "N20", "урок6", "W6a"]
        {
            assert_eq!(find_dice(text), None, "{text}");
        }
    }
}
