//! What a line above a list says about it: that it introduces the list, names its dice, or announces steps.

use tablecast::internal::spelling::key_for;

use crate::grid::{Heading, find_dice, named_dice, says_to_roll};
use crate::words::{is_listed, words};

/// Returns the dice in `The referee rolls a d4.`
pub fn dice_to_roll(text: &str) -> Option<String> {
    named_dice(text).find(|named| named.are_to_be_rolled()).map(|named| named.dice)
}

/// Whether a paragraph introduces the list below it: `Roll 1d6 for a rumour.`
pub fn is_introduction(text: &str) -> bool {
    is_plain_introduction(text) || text.ends_with('：') || says_to_roll(text)
}

/// Like [`is_introduction`], without the words and punctuation of other languages.
pub fn is_plain_introduction(text: &str) -> bool {
    text.ends_with(':')
        || Heading::read(text).is_bare_dice()
        || leading_die(text).is_some()
        || key_for(text).split('_').any(|word| word == "roll")
}

/// Returns the die in `d8 Weather` or `Weather (d8)`.
pub fn die_in_title(title: &str) -> Option<String> {
    leading_die(title).map(|(die, _)| die).or_else(|| {
        let (_, printed) = title.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
        let heading = Heading::read(printed);
        let is_whole = find_dice(printed) == Some(0..printed.len());
        heading.dice().filter(|die| is_whole && die.trim_start_matches('1').starts_with('d')).map(str::to_owned)
    })
}

/// Returns the die and the name in a title such as `d8 Weather`.
pub fn leading_die(text: &str) -> Option<(String, String)> {
    let is_one_die = |dice: &str| dice.strip_prefix('1').unwrap_or(dice).starts_with('d');
    let is_capitalised = |name: &str| name.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
    match Heading::read(text) {
        Heading::Dice { dice, name } if is_one_die(&dice) && is_capitalised(&name) => {
            find_dice(text).filter(|place| place.start == 0).map(|_| (dice, name))
        }
        _ => None,
    }
}

/// Returns the dice that a short line starts or ends with, if it is neither a sentence nor a statistic.
///
/// ```text
/// Rumours (2d6)
/// d6 things in the well
/// ```
pub fn dice_in_label(line: &str) -> Option<String> {
    const MAX_WORDS: usize = 8;
    let named = named_dice(line).next().filter(|it| !it.are_an_amount())?;
    let (before, words) = (words(named.before), words(line));
    let is_at_edge = before.is_empty() || !named.after.contains(char::is_alphanumeric);
    let is_statistic = before.last().is_some_and(|word| is_listed(word, "damage dmg hp hd dice points appearing"));
    let is_label = line.starts_with(char::is_alphanumeric) && !line.ends_with(['.', '!', '。']);
    (is_label && is_at_edge && !is_statistic && words.len() <= MAX_WORDS).then_some(named.dice)
}

/// Whether a title gives a list to one of several dice that are thrown together: `Second die: trade`.
pub fn names_one_of_several_dice(title: &str) -> bool {
    words(title).windows(2).any(|pair| is_listed(&pair[0], "first second third 1st 2nd 3rd") && pair[1] == "die")
}

/// Whether a line says that all of the items below it are to be done, one after another.
///
/// ```text
/// Roll d6 for surprise, then:
/// Roll d4 and follow these steps:
/// ```
pub fn announces_steps(line: &str) -> bool {
    const ENDINGS: [&str; 9] = [
        "then",
        "in order",
        "in this order",
        "do the following",
        "perform the following",
        "all of the following",
        "each of the following",
        "these steps",
        "following steps",
    ];
    let line = words(line).join(" ");
    ENDINGS.iter().any(|ending| line.strip_suffix(ending).is_some_and(|start| start.is_empty() || start.ends_with(' ')))
}
