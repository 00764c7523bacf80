//! Finds dice in a sentence, where a dash, a slash or `!` may be only punctuation.
//!
//! Each matching function here reads from the start of a text, and returns the text that follows its match.

use std::ops::Range;

use super::token::{Comparison, Token, leading_digits, split};
use super::tree::Operator;

/// Units that books print right after dice with no space, as in `2d6gp`.
const UNITS: [&str; 16] =
    ["cp", "sp", "ep", "gp", "pp", "p", "hp", "xp", "ft", "yd", "cm", "m", "km", "kg", "lb", "lbs"];

pub fn find(prose: &str) -> Option<Range<usize>> {
    let offset = |rest: &str| prose.len() - rest.len();
    let mut from = 0;
    loop {
        let start = from + prose[from..].find(|c: char| c.is_ascii_digit() || matches!(c, 'd' | 'D' | '('))?;
        let (before, text) = prose.split_at(start);
        from = start + 1;
        if !can_start(before, text) {
            continue;
        }
        match formula(text, true) {
            // Brackets around the whole formula belong to the sentence, so the search goes on inside them.
            Some(found) if found.is_one_group => {}
            Some(found) if found.has_die => return Some(start..offset(found.rest)),
            Some(found) => from = offset(found.rest),
            None => from = from.max(offset(split(text).1)),
        }
    }
}

/// Whether a character would join adjacent dice into a word. Letters without case do not, because scripts such as
/// Chinese put no spaces between words.
fn is_in_word(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase() || c.is_ascii_digit() || c == '_'
}

fn can_start(before: &str, text: &str) -> bool {
    let is_hyphenated_name =
        text.starts_with('D') && before.strip_suffix('-').is_some_and(|it| it.ends_with(is_in_word));
    // Dice may follow a lone `x`, as in `rats x2d6`.
    !is_hyphenated_name && !before.strip_suffix('x').unwrap_or(before).ends_with(is_in_word)
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() && !matches!(c, '\n' | '\r' | '\t'))
}

struct Found<'a> {
    rest: &'a str,
    has_die: bool,
    is_one_group: bool,
}

/// Matches operands joined by operators. Brackets may not nest, which keeps the search linear in time.
fn formula(text: &str, allows_brackets: bool) -> Option<Found<'_>> {
    let mut found = operand(text, allows_brackets)?;
    while let Some(next) = joined_operand(&found, allows_brackets) {
        found = Found { rest: next.rest, has_die: found.has_die || next.has_die, is_one_group: false };
    }
    Some(found)
}

fn joined_operand<'a>(left: &Found<'a>, allows_brackets: bool) -> Option<Found<'a>> {
    let at_operator = skip_spaces(left.rest);
    let (Token::Operator(operator), after) = split(at_operator) else { return None };
    let at_operand = skip_spaces(after);
    let right = operand(at_operand, allows_brackets)?;
    let (space_before, space_after) = (at_operator.len() < left.rest.len(), at_operand.len() < after.len());
    let is_arithmetic = match operator {
        Operator::Add => true,
        // The dash is punctuation in `room 3 - 1d6 rats` and in `1-3`.
        Operator::Subtract => left.has_die || (right.has_die && !space_before && !space_after),
        // The star is Markdown emphasis in `*1d6* 5`.
        Operator::Multiply => !at_operator.starts_with('*') || space_before == space_after,
        // The slash separates alternatives in `1d4/1d10`.
        Operator::DivideToNearest | Operator::DivideDown => left.has_die && !right.has_die,
        Operator::Highest | Operator::Lowest => false,
    };
    is_arithmetic.then_some(right)
}

fn operand(text: &str, allows_brackets: bool) -> Option<Found<'_>> {
    if let Some(rest) = pool(text) {
        return Some(Found { rest, has_die: true, is_one_group: false });
    }
    match split(text) {
        (Token::Number(_) | Token::Decimal, rest) if die(rest).is_none() => {
            Some(Found { rest, has_die: false, is_one_group: false })
        }
        (Token::Open, inside) if allows_brackets => {
            let found = formula(skip_spaces(inside), false)?;
            Some(Found { rest: skip_spaces(found.rest).strip_prefix(')')?, is_one_group: true, ..found })
        }
        _ => None,
    }
}

/// Matches dice and their rules, taking the longest match that ends at a word boundary.
fn pool(text: &str) -> Option<&str> {
    let mut rest = match split(text) {
        (Token::Number(_), rest) => die(rest)?,
        _ if text.starts_with("df") || text.starts_with("DF") || text.starts_with("Df") => return None,
        _ => die(text)?,
    };
    let mut longest = ends_word(rest).then_some(rest);
    while let Some(after) = rule(rest) {
        if ends_word(after) && (!rest.starts_with('!') || sentence_continues(after)) {
            longest = Some(after);
        }
        rest = after;
    }
    longest
}

fn die(text: &str) -> Option<&str> {
    let sides = text.strip_prefix(['d', 'D'])?;
    let after_digits = &sides[leading_digits(sides)..];
    match split(sides) {
        (Token::Number(_), rest) if after_digits.starts_with(",000") => Some(rest),
        (Token::Number(_) | Token::Decimal, _) => Some(after_digits),
        (Token::Percent | Token::Fudge, rest) => Some(rest),
        _ => None,
    }
}

fn rule(text: &str) -> Option<&str> {
    match split(text) {
        (Token::Keep(_), rest) if text.len() - rest.len() == 1 => digits(rest),
        (Token::Keep(_) | Token::Drop(_), rest) => digits(rest).or(Some(rest)),
        (Token::Reroll { .. }, rest) => match split(rest) {
            (Token::Compare(_), target) => digits(target),
            _ => digits(rest),
        },
        (Token::Compare(comparison), rest) if comparison != Comparison::Equal => digits(rest),
        (Token::Explode, rest) if !rest.starts_with('!') => Some(rest),
        _ => None,
    }
}

fn digits(text: &str) -> Option<&str> {
    Some(leading_digits(text)).filter(|&count| count > 0).map(|count| &text[count..])
}

fn ends_word(rest: &str) -> bool {
    let is_times =
        |it: &str| skip_spaces(it).starts_with(|c: char| c.is_ascii_digit() || c == '(') || die(it).is_some();
    let is_unit = |unit: &&str| {
        let parts = rest.split_at_checked(unit.len());
        parts.is_some_and(|(word, after)| word.eq_ignore_ascii_case(unit) && !after.starts_with(is_in_word))
    };
    !rest.starts_with(is_in_word) || rest.strip_prefix(['x', 'X']).is_some_and(is_times) || UNITS.iter().any(is_unit)
}

/// Whether what follows a `!` shows that it did not end a sentence.
fn sentence_continues(rest: &str) -> bool {
    let starts_operand = |it: &str| skip_spaces(it).starts_with(|c: char| c.is_ascii_digit() || matches!(c, 'd' | '('));
    let next = skip_spaces(rest);
    next.starts_with(char::is_lowercase) || matches!(split(next), (Token::Operator(_), it) if starts_operand(it))
}
