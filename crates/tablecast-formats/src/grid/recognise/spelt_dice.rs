//! Dice that are written out in words, or without their sides.

use tablecast::Limits;

use super::coverage::Coverage;
use super::dice_hints::dice_that_fit;
use crate::words::is_listed;

const NUMBERS: [(&str, u32); 11] = [
    ("one", 1),
    ("two", 2),
    ("pair", 2),
    ("three", 3),
    ("four", 4),
    ("five", 5),
    ("six", 6),
    ("eight", 8),
    ("ten", 10),
    ("twelve", 12),
    ("twenty", 20),
];

/// Like [`dice_that_fit`], for the dice that these texts spell out.
pub fn spelt_dice_that_fit<'t>(
    texts: impl IntoIterator<Item = &'t str>,
    keys: &Coverage,
    limits: &Limits,
) -> Option<String> {
    let texts: Vec<String> = texts.into_iter().filter_map(with_dice_in_notation).collect();
    dice_that_fit(texts.iter().map(String::as_str), keys, limits)
}

/// Rewrites the dice that a text spells out. Returns `None` if it has none.
///
/// ```text
/// Roll two six-sided dice.  ->  Roll 2d6.
/// Roll a pair of d8s.       ->  Roll a 2d8.
/// Throw 2D.                 ->  Throw 2d6.
/// ```
pub fn with_dice_in_notation(text: &str) -> Option<String> {
    let parts: Vec<&str> = text.split_whitespace().collect();
    let words: Vec<String> =
        parts.iter().map(|part| part.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()).collect();
    let (mut rewritten, mut at, mut has_dice) = (String::new(), 0, false);
    while at < parts.len() {
        // `3D` is rarely dice in a sentence, unless the reader is told to roll it.
        let is_rolled = parts.len() == 1
            || (parts[at].starts_with('(') && parts[at].contains(')'))
            || (at > 0 && is_listed(&words[at - 1], "roll rolls throw throws"));
        let found = dice_in_words(&words[at..]).or_else(|| Some((without_sides(&words[at]).filter(|_| is_rolled)?, 1)));
        has_dice |= found.is_some();
        let (word, length) = found.map_or((parts[at].to_owned(), 1), |(dice, length)| {
            let last = parts[at + length - 1];
            (dice + &last[last.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..], length)
        });
        rewritten.extend([&word, " "]);
        at += length;
    }
    has_dice.then_some(rewritten)
}

/// Returns the dice that these words start with, and how many words they take.
fn dice_in_words(words: &[String]) -> Option<(String, usize)> {
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let with_count = || {
        let (count, start) = (number(word(0))?, 1 + usize::from(word(0) == "pair" && word(1) == "of"));
        let in_notation = || Some((word(start).strip_prefix('d')?.trim_end_matches('s').parse().ok()?, 1));
        let is_spelt = word(0).starts_with(char::is_alphabetic);
        let (sides, length) = sided_die(words.get(start..)?).or_else(|| in_notation().filter(|_| is_spelt))?;
        Some((format!("{count}d{sides}"), start + length))
    };
    with_count().or_else(|| sided_die(words).map(|(sides, length)| (format!("d{sides}"), length)))
}

/// Returns the sides in `six-sided dice` or `20 sided die`, and how many words that takes.
fn sided_die(words: &[String]) -> Option<(u32, usize)> {
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let (sides, length) =
        word(0).strip_suffix("-sided").map(|it| (it, 1)).or((word(1) == "sided").then(|| (word(0), 2)))?;
    Some((number(sides).filter(|_| is_listed(word(length), "die dice"))?, length + 1))
}

/// Reads `2d`, as Traveller and GURPS write six-sided dice.
fn without_sides(word: &str) -> Option<String> {
    matches!(word.as_bytes(), [b'1'..=b'6', b'd']).then(|| format!("{word}6"))
}

fn number(word: &str) -> Option<u32> {
    NUMBERS.iter().find(|(name, _)| *name == word).map(|&(_, number)| number).or_else(|| word.parse().ok())
}
