//! Changes a word and keeps its letter case.

use super::case::{cap, upper};
use super::letters::{is_capitals, is_spelt_out};

/// What to take off the end of a word, and what to put there.
pub type Change = (&'static str, &'static str);

pub const NO_CHANGE: Change = ("", "");

pub fn change(word: &str, (old, new): Change, out: &mut String) {
    let start = word.char_indices().rev().take(old.chars().count()).last().map_or(word.len(), |(at, _)| at);
    replace_from(word, start, new, out);
}

/// Writes `new` in the letter case of `old`, word by word if they have the same number of words.
pub fn respell(old: &str, new: &str, out: &mut String) {
    const BREAKS: [char; 2] = [' ', '-'];
    if old.matches(BREAKS).count() != new.matches(BREAKS).count() {
        return replace_from(old, 0, new, out);
    }
    for (old, new) in old.split(BREAKS).zip(new.split_inclusive(BREAKS)) {
        replace_from(old, 0, new, out);
    }
}

/// Appends `word` with everything from `start` on replaced by `new`. Letters that do not change keep their case.
fn replace_from(word: &str, start: usize, new: &str, out: &mut String) {
    let shared =
        word[start..].chars().zip(new.chars()).take_while(|(old, new)| old.to_lowercase().eq(new.to_lowercase()));
    let (kept, used) =
        shared.fold((start, 0), |(kept, used), (old, new)| (kept + old.len_utf8(), used + new.len_utf8()));
    out.push_str(&word[..kept]);
    let rest = &new[used..];
    if takes_capital_ending(word) {
        upper(rest, out);
    } else if kept == 0 && word.starts_with(char::is_uppercase) {
        cap(rest, out);
    } else {
        out.push_str(rest);
    }
}

/// Whether an ending should be in capitals. `ORC` gives `ORCS`, but `NPC` gives `NPCs` and `D6` gives `D6s`.
fn takes_capital_ending(word: &str) -> bool {
    is_capitals(word) && !is_spelt_out(word) && !word.ends_with(|last: char| last.is_ascii_digit())
}
