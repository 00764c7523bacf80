//! Braces that hold no directive, but were probably meant to.
//!
//! Each function returns the length of the opening brace and word, and a warning about them.

use super::braces::{Pair, has_arguments, opens_double, split_double_word, split_word};
use super::{WORDS, Word};
use crate::diagnostic::{Code, Diagnose, Diagnostic};
use crate::dice::Dice;
use crate::spelling::within_one_typo;

/// Searching for the word that was meant is slow, so it is done only for this many directives of one text.
pub const MOST_SUGGESTIONS: u64 = 10_000;

/// Single braces with a misspelt word, a word that needs double braces, or a missing colon.
pub(super) fn misspelt(text: &str, pair: Pair) -> Option<(usize, Diagnostic)> {
    let inside = &text[pair.inside()];
    let (word, rest) = split_word(inside[..inside.floor_char_boundary(24)].trim_start());
    let meant = meant_by(word)?;
    let is_doubled = text[..pair.start].ends_with('{');
    let has_argument = (is_doubled && !rest.trim().is_empty()) || (word == "roll" && Dice::looks_like(rest));
    (rest.trim_start().starts_with(':') || (word == meant.name && has_argument)).then(|| {
        let (open, close) = if meant.allows_single_braces { ("{", "}") } else { ("{{", "}}") };
        let mark = if meant.takes_condition() { " " } else { ":" };
        let warning = Diagnostic::warning(Code::UnknownToken, "these braces hold no directive, and stay in the text")
            .with_help(format!("did you mean `{open}{}{mark}…{close}`?", meant.name));
        (1 + split_word(inside).0.len(), warning)
    })
}

/// A built-in directive at the start of a text whose opening brace has no match.
pub(super) fn unclosed(text: &str) -> Option<(usize, Diagnostic)> {
    let (open, close) = if opens_double(text) { ("{{", "}}") } else { ("{", "}") };
    let (name, rest) = split_double_word(text.strip_prefix(open)?);
    let word = Word::find(name)?;
    let has_quotes = open == "{{" && word.takes_expression();
    ((word.allows_single_braces || has_quotes) && has_arguments(name, rest)).then(|| {
        let quotes = if has_quotes { ", after closing any quotes in it" } else { "" };
        let warning = Diagnostic::warning(Code::UnknownToken, "this directive is never closed, and stays in the text");
        (open.len() + name.len(), warning.with_help(format!("close it with `{close}`{quotes}")))
    })
}

/// The built-in word that a word in single braces may be a mistake for.
fn meant_by(typed: &str) -> Option<&'static Word> {
    /// Words one letter from a built-in one that a game may well use itself. So may most with another first letter.
    const GAMES_WORDS: &[&str] =
        &["role", "tile", "change", "court", "county", "desk", "dock", "dive", "flat", "pack", "lover", "loser"];
    let typed = typed.to_lowercase();
    let is_near = |name: &str| name.len() > 3 && typed.starts_with(&name[..1]) && within_one_typo(name, &typed);
    let near = || WORDS.iter().find(|word| word.allows_single_braces && is_near(word.name));
    Word::find(&typed).filter(|word| word.name.len() > 1).or_else(near).filter(|_| !GAMES_WORDS.contains(&&*typed))
}
