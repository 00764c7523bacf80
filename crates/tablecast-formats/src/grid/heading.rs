//! What a column's header says about the numbers under it.

use tablecast::Limits;
use tablecast::internal::Dice;

use super::keeping::{kept, only_says_which};
use super::one_line;

/// Longer text is a sentence, not the header of a column of rolls.
const LONGEST: usize = 100;

const ROLL_WORDS: &[&str] = &[
    "roll",
    "rolls",
    "rolled",
    "die",
    "dice",
    "d",
    "throw",
    "percentile",
    "🎲",
    "wurf",
    "würfel",
    "dé",
    "dés",
    "jet",
    "dado",
    "dados",
    "dadi",
    "tiro",
    "tirada",
    "rolagem",
    "worp",
    "rzut",
    "бросок",
];
/// They may stand beside dice or a roll word, or head a column of keys alone.
const NUMBER_WORDS: &[&str] = &[
    "#", "%", "n", "no", "nr", "num", "number", "id", "index", "key", "range", "ranges", "result", "results", "total",
    "value", "chance", "a", "on", "of", "the", "your",
];
/// Numbers under these are looked up, not rolled.
const MEASURES: &[&str] = &[
    "level", "levels", "lvl", "score", "cr", "dc", "ac", "hd", "hp", "xp", "rank", "tier", "age", "day", "date",
    "week", "month", "year", "hour", "round", "turn", "step", "session", "page", "chapter", "cost", "price", "weight",
    "count", "qty", "quantity", "amount", "points", "room", "floor",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heading {
    Blank,
    /// `d6`, `Roll (2d6)`, or `d8 Weather`, whose `name` is `Weather`.
    Dice {
        dice: String,
        name: String,
    },
    /// `Roll`.
    Roll,
    /// `#`, `Range`.
    Number,
    /// `Level`.
    Measure,
    Other,
}

impl Heading {
    pub fn read(text: &str) -> Heading {
        if text.len() > LONGEST {
            return Heading::Other;
        }
        let text = one_line(text);
        if let Some(place) = find_dice(&text) {
            let (dice, after) = (notation(&text[place.clone()]), &text[place.end..]);
            let (dice, after) = match kept(&dice, after) {
                Some(kept) if only_says_which(after) => (kept, ""),
                _ => (dice, after),
            };
            let rest = format!("{} {after}", &text[..place.start]);
            let is_bare = words(&rest).iter().all(|word| is_one_of(word, ROLL_WORDS) || is_one_of(word, NUMBER_WORDS));
            let name = rest.replace("( )", "");
            let name = name.trim_matches(|c: char| c.is_whitespace() || ":-–—|,;".contains(c));
            let name = if is_bare { String::new() } else { one_line(name) };
            return Heading::Dice { dice, name };
        }
        let words = words(&text);
        let any = |list| words.iter().any(|word| is_one_of(word, list));
        match words.len() {
            _ if text.is_empty() => Heading::Blank,
            1..=3 if any(ROLL_WORDS) && !text.to_lowercase().contains("hit di") => Heading::Roll,
            _ if any(MEASURES) => Heading::Measure,
            _ if words.iter().all(|word| is_one_of(word, NUMBER_WORDS)) => Heading::Number,
            _ => Heading::Other,
        }
    }

    /// Whether it says that the numbers under it are rolled.
    pub fn is_rolled(&self) -> bool {
        matches!(self, Heading::Dice { .. } | Heading::Roll)
    }

    /// Whether it is dice and nothing more.
    pub fn is_bare_dice(&self) -> bool {
        matches!(self, Heading::Dice { name, .. } if name.is_empty())
    }

    pub fn dice(&self) -> Option<&str> {
        match self {
            Heading::Dice { dice, .. } => Some(dice),
            _ => None,
        }
    }
}

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.contains(&word)
}

pub fn words(text: &str) -> Vec<String> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && !"#%🎲".contains(c));
    parts.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The first dice in a text, also as German and Polish books print them (`2W6`, `k20`).
pub fn find_dice(text: &str) -> Option<std::ops::Range<usize>> {
    if !text.contains(|c: char| c.is_ascii_digit() || matches!(c, '%' | 'F' | 'f')) {
        return None;
    }
    if Dice::looks_like(text) {
        return Some(0..text.len());
    }
    let foreign = || {
        let word = text.split([' ', '(', ')', ':']).find(|word| is_foreign_dice(word))?;
        text.find(word).map(|start| start..start + word.len())
    };
    Dice::find(text).or_else(foreign)
}

fn is_foreign_dice(word: &str) -> bool {
    word.split_once(['W', 'w', 'K', 'k']).is_some_and(|(count, faces)| {
        count.bytes().all(|byte| byte.is_ascii_digit())
            && ["3", "4", "6", "8", "10", "12", "20", "66", "100"].contains(&faces)
    })
}

/// Printed dice in our notation. A sign at the end (`d6+`) only says that a modifier applies.
pub fn notation(printed: &str) -> String {
    let dice = printed.trim_end_matches(['+', '-', '*', ' ']);
    let dice =
        dice.strip_prefix('(').and_then(|it| it.strip_suffix(')')).filter(|it| !it.contains('(')).unwrap_or(dice);
    match dice.to_lowercase().as_str() {
        "d00" | "1d00" | "d%%" => "d100".to_owned(),
        _ if is_foreign_dice(dice) => dice.replace(['W', 'w', 'K', 'k'], "d"),
        _ => dice.replace('D', "d"),
    }
}

/// How many totals there are, if they are all as likely.
pub fn faces(dice: &str, limits: &Limits) -> Option<usize> {
    let dice = Dice::parse(dice, limits).ok()?;
    let count = dice.digit_dice().map(|digits| 6i64.saturating_pow(digits)).or(dice.single_die())?;
    usize::try_from(count).ok()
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
