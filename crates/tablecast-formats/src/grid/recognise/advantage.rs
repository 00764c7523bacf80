//! Words after dice that say to keep only one die: `take the highest`, `with advantage`.

use crate::words::{is_listed, words};

const TAKE: &str = "take keep use taking keeping using";
const HIGHEST: &str = "highest higher best";
const LOWEST: &str = "lowest lower worst";

/// Returns the notation for `dice` if the words `after` them say to keep one die.
///
/// ```text
/// 2d6, take the highest            ->  2d6kh
/// d6 (roll twice, keep the lower)  ->  2d6kl
/// d20 with advantage               ->  2d20kh
/// ```
pub fn with_kept_die(dice: &str, after: &str) -> Option<String> {
    let words = words(after);
    let has = |list| words.iter().any(|word| is_listed(word, list));
    let keep = match (has(HIGHEST), has(LOWEST)) {
        (true, false) if has(TAKE) => "kh",
        (false, true) if has(TAKE) => "kl",
        _ => return with_advantage(dice, after, &words),
    };
    Some(match sides_of_single_die(dice) {
        Some(faces) if has("twice") => format!("2d{faces}{keep}"),
        _ => format!("{dice}{keep}"),
    })
}

/// Whether a text says which die to keep and nothing else.
pub fn only_says_which_to_keep(text: &str) -> bool {
    let lists = [TAKE, HIGHEST, LOWEST, "advantage disadvantage with at roll twice and a the"];
    words(text).iter().all(|word| lists.iter().any(|list| is_listed(word, list)))
}

fn with_advantage(dice: &str, after: &str, words: &[String]) -> Option<String> {
    let faces = sides_of_single_die(dice)?;
    let word = match words {
        [with, word, ..] if is_listed(with, "with at") => word,
        // Only a d20 counts here: `d6 Advantage` and `d6 (Advantage)` head a table of advantages.
        [word] if faces == 20 && after.trim_start().starts_with('(') => word,
        _ => return None,
    };
    match word.as_str() {
        "advantage" => Some(format!("2d{faces}kh")),
        "disadvantage" => Some(format!("2d{faces}kl")),
        _ => None,
    }
}

fn sides_of_single_die(dice: &str) -> Option<u32> {
    let faces = dice.strip_prefix('1').unwrap_or(dice).strip_prefix('d')?;
    if faces == "%" { Some(100) } else { faces.parse().ok().filter(|faces| ![66, 666].contains(faces)) }
}
