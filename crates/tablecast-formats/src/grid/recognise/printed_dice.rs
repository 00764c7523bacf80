//! Dice as books print them, which is not always the dice notation.

use tablecast::Limits;
use tablecast::internal::Dice;

/// Returns where the first dice are in a text. German and Polish dice (`2W6`, `k20`) are found too.
pub fn find_dice(text: &str) -> Option<std::ops::Range<usize>> {
    if !text.contains(|c: char| c.is_ascii_digit() || matches!(c, '%' | 'F' | 'f')) {
        return None;
    }
    if Dice::looks_like(text) {
        return Some(0..text.len());
    }
    let foreign = || {
        let word = text.split([' ', '(', ')', ':']).find(|word| is_german_or_polish_dice(word))?;
        text.find(word).map(|start| start..start + word.len())
    };
    Dice::find(text).or_else(foreign)
}

fn is_german_or_polish_dice(word: &str) -> bool {
    word.split_once(['W', 'w', 'K', 'k']).is_some_and(|(count, faces)| {
        count.bytes().all(|byte| byte.is_ascii_digit())
            && ["3", "4", "6", "8", "10", "12", "20", "66", "100"].contains(&faces)
    })
}

/// Converts printed dice to the dice notation. A sign at the end (`d6+`) only says that a modifier applies,
/// and is dropped.
pub fn to_dice_notation(printed: &str) -> String {
    let dice = printed.trim_end_matches(['+', '-', '*', ' ']);
    let dice =
        dice.strip_prefix('(').and_then(|it| it.strip_suffix(')')).filter(|it| !it.contains('(')).unwrap_or(dice);
    match dice.to_lowercase().as_str() {
        "d00" | "1d00" | "d%%" => "d100".to_owned(),
        _ if is_german_or_polish_dice(dice) => dice.replace(['W', 'w', 'K', 'k'], "d"),
        _ => dice.replace('D', "d"),
    }
}

/// Returns how many totals the dice have, or `None` unless they are a single die or digit dice such as `d66`.
pub fn equally_likely_totals(dice: &str, limits: &Limits) -> Option<usize> {
    let dice = Dice::parse(dice, limits).ok()?;
    let count = dice.digit_dice().map(|digits| 6i64.saturating_pow(digits)).or(dice.single_die())?;
    usize::try_from(count).ok()
}
