//! The dice that a header or a sentence names, and what the words around them say about them.

use std::ops::Range;

use super::printed_dice::{find_dice, to_dice_notation};
use super::roll_verbs::is_verb_before_dice;
use crate::words::{is_listed, words};

/// How many dice in one text are looked at.
const MAX_DICE_PER_TEXT: usize = 12;
/// How many bytes on each side of the dice are searched for words about them.
const NEARBY: usize = 40;

const ROLL_VERBS: &str = "roll rolls rolled rolling throw throws";
const UNITS: &str = "round rounds turn turns minute minutes hour hours day days week weeks month months year years \
    feet ft yards miles metres meters km hexes damage hp hit points coins gold gp sp cp times";

/// Dice in a text, with the words on each side of them.
pub struct NamedDice<'t> {
    /// The dice, in the dice notation.
    pub dice: String,
    /// The text since the previous dice.
    pub before: &'t str,
    /// The next few words of the sentence.
    pub after: &'t str,
}

/// Returns where the first dice are in a text. A slash between dice separates alternatives, so in `d6/d12` it
/// finds `d6`.
pub fn find_first_dice(text: &str) -> Option<Range<usize>> {
    let place = find_dice(text)?;
    match text[place.clone()].split_once('/') {
        Some((first, rest)) if find_dice(rest.trim()).is_some() && find_dice(first.trim()).is_some() => {
            Some(place.start..place.start + first.trim_end().len())
        }
        _ => Some(place),
    }
}

/// Returns the dice in a text, in order.
pub fn named_dice(mut text: &str) -> impl Iterator<Item = NamedDice<'_>> {
    let next = move || {
        let place = find_first_dice(text)?;
        let (before, dice) = (&text[..place.start], to_dice_notation(text[place.clone()].trim()));
        text = &text[place.end..];
        let after = text[..text.floor_char_boundary(NEARBY)].split('.').next().unwrap_or_default();
        text = text.trim_start_matches([' ', '/']);
        Some(NamedDice { dice, before, after })
    };
    std::iter::from_fn(next).take(MAX_DICE_PER_TEXT)
}

impl NamedDice<'_> {
    /// Whether the reader is told to roll them.
    ///
    /// ```text
    /// Roll d6.
    /// The referee rolls a **d4**.
    /// ```
    pub fn are_to_be_rolled(&self) -> bool {
        let before = words(&self.before[self.before.ceil_char_boundary(self.before.len().saturating_sub(NEARBY))..]);
        let verb = before.iter().rev().find(|word| !is_listed(word, "a an one the einen mit un um"));
        verb.is_some_and(|word| is_listed(word, ROLL_VERBS) || is_verb_before_dice(word))
            && !self.before.trim_end().ends_with('.')
    }

    /// Whether they measure something, and so choose no row.
    ///
    /// ```text
    /// The camps lie 2d4 miles apart.
    /// ```
    pub fn are_an_amount(&self) -> bool {
        let after = self.after.trim_start_matches([' ', '*', '_', '`']);
        let unit = after.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        is_listed(unit, UNITS) && !self.are_to_be_rolled()
    }
}

/// Whether a text speaks of rolling.
pub fn mentions_rolling(text: &str) -> bool {
    words(text).iter().any(|word| is_listed(word, ROLL_VERBS))
}

/// Whether a text speaks of levels, whose ranges look just like those of a d20.
pub fn mentions_levels(text: &str) -> bool {
    words(text).iter().any(|word| is_listed(word, "level levels lvl"))
}

/// Whether a text says that something is added to a roll, or taken from it.
///
/// ```text
/// Roll 2d6 and add Charm.
/// d20 + level
/// Modifiers: -1 at night.
/// +2 if they were paid.
/// ```
pub fn names_a_modifier(text: &str) -> bool {
    text.split(['.', '\n']).any(|sentence| {
        let words = words(sentence);
        let has = |list| words.iter().any(|word| is_listed(word, list));
        let dice: Vec<_> = named_dice(sentence).filter(|dice| !dice.are_an_amount()).collect();
        let is_about_the_roll = has(ROLL_VERBS) || has("die dice result total") || !dice.is_empty();
        let has_sign = |dice: &NamedDice| dice.after.trim_start_matches([' ', '*', '(']).starts_with(['+', '±']);
        has("modifier modifiers modified modify mod mods dm dms")
            || words.iter().any(|word| MODIFIER_PARTS.iter().any(|part| word.contains(part)))
            || words.first().is_some_and(|word| is_listed(word, "add subtract deduct"))
            || dice.iter().any(has_sign)
            || (is_about_the_roll && has(ARITHMETIC))
            || (has_signed_number(sentence) && (is_about_the_roll || has("if when for per at in during while")))
    })
}

const ARITHMETIC: &str = "add adds adding added plus subtract subtracts subtracting subtracted minus deduct bonus \
    bonuses penalty penalties adjust adjusted adjusting addiere addieren addiert subtrahiere ajoutez ajouter añade \
    aggiungi adicione dodaj прибавьте добавьте";
/// "Modifier" in other languages, which may inflect it or join it to another word.
const MODIFIER_PARTS: [&str; 10] = [
    "modifikator",
    "modificateur",
    "modificador",
    "modificatore",
    "modyfikator",
    "модификатор",
    "модифікатор",
    "修正",
    "调整值",
    "調整值",
];

fn has_signed_number(text: &str) -> bool {
    let mut numbers = text.split([' ', '(', '*']).filter_map(|word| word.strip_prefix(['+', '-', '−', '–']));
    numbers.any(|number| number.starts_with(|c: char| c.is_ascii_digit()))
}
