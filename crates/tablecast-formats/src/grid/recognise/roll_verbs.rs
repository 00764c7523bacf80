//! The words that tell a reader to roll dice, in many languages.

use super::printed_dice::find_dice;
use crate::words::{is_listed, words};

/// Verbs that mean nothing else.
const VERBS: &str = "roll würfel würfle würfele würfeln würfelt lancez lancer jetez tirad tirar rolar rzuć rzućcie \
    hoďte брось бросьте бросить бросок киньте кинь heitä dobj הטל הטילו גלגל ارم";
/// Verbs that are taken for an instruction only just before dice, as they have other meanings.
const VERBS_BEFORE_DICE: &str =
    "wirf werft jette jet tira tirate lancia lanciate lanza role rola jogue rzut hoď slå rulla kast gooi rol";
/// Parts of verbs, for scripts that join them to other words.
const VERB_PARTS: [&str; 8] = ["振", "ロール", "掷", "擲", "骰", "굴려", "굴리", "ทอย"];

/// Whether a word in lower case says to roll the dice that follow it.
pub fn is_verb_before_dice(word: &str) -> bool {
    is_listed(word, VERBS) || is_listed(word, VERBS_BEFORE_DICE)
}

/// Whether a paragraph says to roll: `Roll for a rumour.`, `Tira 1d6.`
pub fn says_to_roll(text: &str) -> bool {
    let is_before_dice = || {
        let before = find_dice(text).map(|place| words(&text[..place.start])).unwrap_or_default();
        before.iter().rev().take(2).any(|word| is_verb_before_dice(word))
    };
    words(text).iter().any(|word| is_listed(word, VERBS))
        || VERB_PARTS.iter().any(|part| text.contains(part))
        || is_before_dice()
}
