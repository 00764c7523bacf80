//! Chooses between `a` and `an`, by how the first word sounds.

use super::letters::{APOSTROPHES, is_spelt_out, is_vowel, starts_with_any, with_lower};
use super::scan;

pub fn article(text: &str) -> &'static str {
    let opens_with_vowel = scan::words(text).next().is_some_and(|word| match text.as_bytes()[word.start] {
        b'0'..=b'9' => !text[..word.start].ends_with(['+', '-', '−', '#', '.']) && number_takes_an(&text[word.start..]),
        _ => word_takes_an(&text[word]),
    });
    if opens_with_vowel { "an" } else { "a" }
}

/// Whether a number is read starting with eight, eleven or eighteen, as 80, 1100 and 18000 are.
fn number_takes_an(text: &str) -> bool {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    text.starts_with('8') || (starts_with_any(text, &["11", "18"]) && (digits % 3 == 2 || digits == 4))
}

fn word_takes_an(word: &str) -> bool {
    // `R2` and `NPC's` are said as `R` and `NPC` are, but `L'Estrange` is not.
    let owner = word.strip_suffix('s').and_then(|rest| rest.strip_suffix(APOSTROPHES)).unwrap_or(word);
    let start = owner.split(|it: char| it.is_ascii_digit()).next().unwrap_or(owner);
    match is_spelt_out(start) {
        true => start.starts_with(|first: char| "aefhilmnorsx".contains(first.to_ascii_lowercase())),
        false => with_lower(word, starts_with_vowel_sound),
    }
}

fn starts_with_vowel_sound(word: &str) -> bool {
    let mut letters = word.chars();
    match letters.next().unwrap_or_default() {
        'e' => !starts_with_any(word, &["eu", "ew"]) || word.starts_with("euler"),
        'h' => {
            starts_with_any(word, &["heir", "honest", "honor", "honour", "hour"]) && word != "houri" || word == "hors"
        }
        'o' => !is_said_with_w(word),
        'u' => !is_said_with_you(word),
        'x' => word.starts_with("xray") || letters.next().is_some_and(|second| "bfmt".contains(second)),
        'y' => letters.next().is_some_and(|second| !is_vowel(second)),
        first => is_vowel(first),
    }
}

fn is_said_with_w(word: &str) -> bool {
    let is_one = word.starts_with("one") && !starts_with_any(word, &["oner", "onei"]);
    is_one || word == "once" || starts_with_any(word, &["ouija", "ouabain"])
}

/// Whether a word that starts with `u` sounds like "you". That is usual when one consonant and a vowel follow, as in
/// `usual`, but not where `un` or `up` is a prefix, as in `unarmed`.
fn is_said_with_you(word: &str) -> bool {
    #[rustfmt::skip]
    const YOU: &[&str] = &[
        "unanim", "unary", "unicam", "unicel", "unico", "unicy", "unidim", "unidir", "unif", "unila", "unio", "unip",
        "uniq", "unis", "unit", "univ", "unix", "ukrain", "utrecht",
    ];
    const NOT_YOU: &[&str] = &["un", "up", "uber", "umami", "uruk", "uzi", "udon", "uh", "ulul"];
    if starts_with_any(word, YOU) && !word.starts_with("unissu") {
        return true;
    }
    let mut rest = word.chars().skip(1).map(is_vowel);
    (rest.next(), rest.next()) == (Some(false), Some(true)) && !starts_with_any(word, NOT_YOU)
}
