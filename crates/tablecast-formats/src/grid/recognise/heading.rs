//! What a column's header says about the numbers under it.

use super::advantage::{only_says_which_to_keep, with_kept_die};
use super::named_dice::find_first_dice;
use super::printed_dice::{find_dice, to_dice_notation};
use crate::foreign_dice::obsidian;
use crate::words::{is_listed, one_line, words};

/// A text with more bytes than this is a sentence, not the header of a column of rolls.
const MAX_HEADER_LENGTH: usize = 100;

/// Words for a roll or a die, in several languages.
const ROLL_WORDS: &str = "roll rolls rolled die dice d throw percentile 🎲 wurf würfel dé dés jet dado dados dadi \
    tiro tirada rolagem worp rzut kostka kość бросок кубик кидок tärning terning noppa dobás ダイス 出目 \
    骰子 掷骰 擲骰 주사위 קובייה نرد تاس";
/// Words that name no topic. They may stand beside dice or a roll word, or head a column of keys by themselves.
const NUMBER_WORDS: &str =
    "# % n no nr num number id index key range ranges result results total value chance a on of the your";
/// Words for quantities. The numbers under them are looked up, not rolled.
const MEASURES: &str = "level levels lvl score cr dc ac hd hp xp rank tier age day date week month year hour round \
    turn step session page chapter cost price weight count qty quantity amount points room floor";

/// The meaning of a column's header, or of a title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heading {
    Blank,
    /// It names dice: `d6`, `Roll (2d6)`, or `d8 Weather`, whose `name` is `Weather`.
    Dice {
        dice: String,
        name: String,
    },
    /// It says to roll, but not which dice: `Roll`.
    Roll,
    /// It only says that there are numbers: `#`, `Range`.
    Number,
    /// It names a quantity that is looked up: `Level`.
    Measure,
    Other,
}

impl Heading {
    pub fn read(text: &str) -> Heading {
        if text.len() > MAX_HEADER_LENGTH {
            return Heading::Other;
        }
        let text = one_line(text);
        if let Some(dice) = obsidian::header_dice(&text) {
            // A formula that has no translation is kept as it is, and becomes the table's error.
            let dice = dice.map_or_else(|_| text.clone(), |dice| dice.to_string());
            return Heading::Dice { dice, name: String::new() };
        }
        if let Some(place) = find_first_dice(&text) {
            let (dice, after) = (to_dice_notation(&text[place.clone()]), &text[place.end..]);
            let (dice, after) = match with_kept_die(&dice, after) {
                Some(kept) if only_says_which_to_keep(after) => (kept, ""),
                _ => (dice, after),
            };
            let rest = format!("{} {after}", &text[..place.start]);
            let is_alternative = |word: &str| after.trim_start().starts_with('/') && find_dice(word).is_some();
            let is_bare = (words(&rest).iter())
                .all(|word| is_listed(word, ROLL_WORDS) || is_listed(word, NUMBER_WORDS) || is_alternative(word));
            let name = ["( )", "（ ）", "[ ]", "【 】"].iter().fold(rest, |rest, empty| rest.replace(empty, ""));
            let name = name.trim_matches(|c: char| c.is_whitespace() || ":-–—|,;".contains(c));
            let name = if is_bare { String::new() } else { one_line(name) };
            return Heading::Dice { dice, name };
        }
        let words = words(&text);
        let any = |list| words.iter().any(|word| is_listed(word, list));
        match words.len() {
            _ if text.is_empty() => Heading::Blank,
            1..=3 if any(ROLL_WORDS) && !text.to_lowercase().contains("hit di") => Heading::Roll,
            _ if any(MEASURES) => Heading::Measure,
            _ if words.iter().all(|word| is_listed(word, NUMBER_WORDS)) => Heading::Number,
            _ => Heading::Other,
        }
    }

    /// Whether the header says that the numbers under it are rolled.
    pub fn is_rolled(&self) -> bool {
        matches!(self, Heading::Dice { .. } | Heading::Roll)
    }

    /// Whether the header names dice and no topic: `d6` or `Roll (2d6)`, but not `d8 Weather`.
    pub fn is_bare_dice(&self) -> bool {
        matches!(self, Heading::Dice { name, .. } if name.is_empty())
    }

    /// Whether the header says nothing about what its numbers are for: it is blank, or a word such as `#`.
    pub fn is_neutral(&self) -> bool {
        matches!(self, Heading::Blank | Heading::Number)
    }

    pub fn dice(&self) -> Option<&str> {
        match self {
            Heading::Dice { dice, .. } => Some(dice),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_name_dice_in_many_ways() {
        for (header, dice, name) in [
            ("d6", "d6", ""),
            ("2D6", "2d6", ""),
            ("d%", "d%", ""),
            ("d6+", "d6", ""),
            ("d00", "d100", ""),
            ("Roll (1d20)", "1d20", ""),
            ("d66 Roll", "d66", ""),
            ("dice: 1d100", "1d100", ""),
            ("d12 + d8", "d12 + d8", ""),
            ("2W6", "2d6", ""),
            ("d20 (advantage)", "2d20kh", ""),
            ("Roll 1d8 with disadvantage", "2d8kl", ""),
            ("2d6, take the highest", "2d6kh", ""),
            ("d6 (roll twice, keep the lower)", "2d6kl", ""),
            ("d20 Advantage", "d20", "Advantage"),
            ("d6 Best Spells to Use", "d6", "Best Spells to Use"),
            ("d8 Weather", "d8", "Weather"),
            ("Weather (2d6)", "2d6", "Weather"),
        ] {
            assert_eq!(Heading::read(header), Heading::Dice { dice: dice.into(), name: name.into() }, "{header}");
        }
        assert_eq!(Heading::read("Die Roll"), Heading::Roll);
        assert_eq!(Heading::read("No."), Heading::Number);
        assert_eq!(Heading::read("Character Level"), Heading::Measure);
        assert_eq!(Heading::read("Hit Dice"), Heading::Other);
    }
}
