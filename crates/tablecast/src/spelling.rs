//! How names are matched, made into keys and shown as captions.

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

/// Longer names get no suggestion: comparing them is slow, and they are unlikely to be typos.
const LONGEST_TO_SUGGEST: usize = 100;
/// The most pairs of letters that one search for the nearest name may compare.
const MAX_COMPARISONS: usize = 5_000_000;

/// Returns a name's characters in lower case, with spaces and `-` replaced by `_`.
fn folded(name: &str) -> impl Iterator<Item = char> + '_ {
    name.trim().chars().flat_map(char::to_lowercase).map(with_plain_separator)
}

fn with_plain_separator(c: char) -> char {
    if c == ' ' || c == '-' { '_' } else { c }
}

/// Normalizes a name for loose matching, which ignores letter case and treats space, `_` and `-` as the same.
pub fn loose(name: &str) -> String {
    // A large folder has many thousands of names, and Unicode's case rules are slow.
    if name.is_ascii() {
        let mut loose = String::with_capacity(name.len());
        loose.extend(name.trim().chars().map(|c| with_plain_separator(c.to_ascii_lowercase())));
        return loose;
    }
    folded(name).collect()
}

pub fn loosely_equal(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        let fold = |byte: u8| with_plain_separator(byte.to_ascii_lowercase().into());
        let (a, b) = (a.trim(), b.trim());
        return a.len() == b.len() && a.bytes().map(fold).eq(b.bytes().map(fold));
    }
    folded(a).eq(folded(b))
}

/// Returns the position of `wanted` among `names`. An exact match wins over a loose one.
pub fn position<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let exact = names.clone().position(|name| name == wanted);
    exact.or_else(|| names.clone().position(|name| loosely_equal(name, wanted)))
}

/// Returns the key for a title: its letters and digits in lower case, with `_` between words. Combining marks stay
/// with their letters.
pub fn key_for(title: &str) -> String {
    let mut follows_letter = false;
    join_words(title, |c| {
        follows_letter = c.is_alphabetic() || (follows_letter && is_mark(c));
        follows_letter || is_in_released_key(c)
    })
}

/// Whether a character is part of the letter before it.
pub fn is_mark(c: char) -> bool {
    // A joiner shapes the letters around it. A variation selector only makes an emoji of one.
    !c.is_ascii()
        && (c == '\u{200d}' || c.general_category_group() == GeneralCategoryGroup::Mark)
        && !('\u{fe00}'..='\u{fe0f}').contains(&c)
}

/// Like [`key_for`], as release 0.1 spelled keys. It splits words at marks such as an Indic virama or a Thai tone.
pub fn released_key_for(title: &str) -> String {
    join_words(title, is_in_released_key)
}

fn is_in_released_key(c: char) -> bool {
    c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c)
}

fn join_words(title: &str, mut is_in_word: impl FnMut(char) -> bool) -> String {
    let kept = title.replace(['\'', '’'], "").to_lowercase();
    kept.split(|c| !is_in_word(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// Returns the caption for a name: `human_actions` gives `Human actions`.
pub fn caption(name: &str) -> String {
    let mut caption = String::with_capacity(name.len());
    push_caption(&mut caption, name);
    caption
}

pub fn push_caption(out: &mut String, name: &str) {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    out.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
}

/// Appends a colon and a space to a caption, or only the space if it already ends in `:`, `?` or `…`.
pub fn end_caption(out: &mut String) {
    out.push_str(if out.ends_with([':', '?', '…']) { " " } else { ": " });
}

/// Returns the known name that `typed` is most likely a typo of, if any is close enough.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > LONGEST_TO_SUGGEST {
        return None;
    }
    let typed = loose(typed);
    let allowed = (typed.chars().count() / 3).clamp(1, 3);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= allowed + 1)
        .take(MAX_COMPARISONS / comparing_cost(&typed))
        .map(|name| (strsim::osa_distance(&typed, &loose(name)), name))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, name)| name)
}

/// Returns the cost of comparing a name with another, in pairs of letters.
pub fn comparing_cost(typed: &str) -> usize {
    (typed.len().min(LONGEST_TO_SUGGEST) + 4).pow(2)
}

/// Whether two words differ by at most one added, dropped, changed or swapped letter.
pub fn within_one_typo(a: &str, b: &str) -> bool {
    // In a word of three letters or more, one typo cannot change both ends. This cheap test rules out most pairs.
    let share_an_end = a.chars().next() == b.chars().next() || a.chars().next_back() == b.chars().next_back();
    a.len().abs_diff(b.len()) <= 1 && (share_an_end || a.chars().nth(2).is_none()) && strsim::osa_distance(a, b) <= 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_become_keys() {
        assert_eq!(key_for("What's in the Chest? (d6)"), "whats_in_the_chest_d6");
        assert_eq!(key_for("  Città — Été "), "città_été");
    }

    #[test]
    fn combining_marks_stay_in_a_key() {
        for word in ["रास्ता", "காட்டில்", "ป่าไม้", "ශ්\u{200d}රී", "か\u{3099}け"]
        {
            assert_eq!(key_for(word), word);
        }
        assert_eq!(released_key_for("रास्ता"), "रास_ता");
        assert_eq!(key_for("1\u{fe0f}\u{20e3} ⚔\u{fe0f} Fights\u{200f}"), "1_fights");
    }

    #[test]
    fn an_exact_name_wins_over_a_loose_one() {
        let names = ["Hit Dice", "hit_dice"];
        assert_eq!(position("hit_dice", names.into_iter()), Some(1));
        assert_eq!(position("HIT-DICE", names.into_iter()), Some(0));
    }

    #[test]
    fn only_near_names_are_suggested() {
        assert_eq!(nearest("gobblins", ["orcs", "goblins"]), Some("goblins"));
        assert_eq!(nearest("dragon", ["orcs", "goblins"]), None);
    }
}
