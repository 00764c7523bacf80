//! The dice of Obsidian's Dice Roller plugin. A reroll or an explosion happens once unless a number after it says how
//! often, and dice are kept and counted last, wherever those rules are written.

use tablecast::Limits;
use tablecast::internal::dice::{Interval, Repeat};
use tablecast::internal::{Dice, quote};

use super::Unrollable;
use super::formula::{Binding, Formula, Rounding};
use super::parser::{Amount, Parser};
use super::pool::{Pool, sum_of_copies};

/// The sides of a `d` that has no number, unless the plugin's settings say otherwise.
const DEFAULT_SIDES: i64 = 100;

/// Returns what follows `dice:` or one of its variants, if the text starts with one.
pub fn after_prefix(text: &str) -> Option<&str> {
    ["dice:", "dice-mod:", "dice+:", "dice-:"].iter().find_map(|prefix| text.strip_prefix(prefix)).map(str::trim)
}

/// Splits a text at its bars, which may be escaped.
pub fn split_at_bars(text: &str) -> impl Iterator<Item = &str> {
    text.split('|').map(|part| part.trim_end_matches('\\').trim())
}

/// Whether a word after a bar is one of the plugin's flags. All but those that round only change how a roll looks.
pub fn is_flag(word: &str) -> bool {
    const FLAGS: &str = "nodice render norender form noform paren noparen parens noparens avg none signed round noround \
        floor ceil";
    word.is_empty() || word.starts_with("text(") || FLAGS.split(' ').any(|flag| flag == word)
}

/// Translates a formula and its flags: `1d6/2|floor`.
pub fn formula(written: &str) -> Result<Formula, Unrollable> {
    let mut parts = split_at_bars(written);
    let text = parts.next().unwrap_or_default().replace(['{', '}'], " ");
    let formula = Parser::parse(&text, term)?;
    let flags: Vec<&str> = parts.collect();
    if let Some(unknown) = flags.iter().find(|flag| !is_flag(flag)) {
        return Err(format!("{} is not one of Dice Roller's flags", quote(unknown)).into());
    }
    let roundings = [("floor", Rounding::Down), ("ceil", Rounding::Up), ("round", Rounding::Nearest)];
    Ok(match roundings.into_iter().find(|(flag, _)| flags.contains(flag)) {
        Some((_, rounding)) => formula.rounded(rounding),
        None => formula,
    })
}

/// Translates the header of a lookup table, such as `dice: 1d6!`. Returns `None` for any other text, including one
/// that only starts like it, as `dice: d6 (at night)` does.
pub fn header_dice(header: &str) -> Option<Result<Dice, Unrollable>> {
    let written = after_prefix(header).filter(|written| !written.contains("[[") && !written.contains("]("))?;
    let dice = formula(written).and_then(|formula| formula.into_dice(&Limits::default()));
    let words: Vec<&str> = written.split_whitespace().collect();
    let is_remark = |pair: &[&str]| {
        !pair[0].ends_with(['+', '-', '*', '/']) && pair[1].starts_with(|c: char| c.is_alphabetic() || c == '(')
    };
    let is_prose = words.windows(2).any(is_remark) || !written.contains(|c: char| c.is_ascii_digit());
    (dice.is_ok() || !is_prose).then_some(dice)
}

fn term(parser: &mut Parser) -> Result<Formula, Unrollable> {
    let first = parser.number_or_brackets()?;
    if !(parser.take("d") || parser.take("D")) {
        return first.ok_or_else(|| parser.unexpected());
    }
    let count = match first.map(|count| Amount::of(count, 0)).transpose()? {
        count @ Some(Amount::Rolled(_)) => {
            return Ok(Amount::dice(count, Amount::Number(parser.sides()?.unwrap_or(DEFAULT_SIDES))));
        }
        count => count.and_then(Amount::number),
    };
    let mut pool = if parser.take("F") || parser.take("f") {
        Pool::fudge(count)
    } else if parser.take("[") {
        listed_faces(parser, count)?
    } else {
        match parser.sides()? {
            Some(sides) if parser.take("%") => return sum_of_copies(digit_dice(sides)?, count.unwrap_or(1)),
            None if parser.rest.starts_with(char::is_alphabetic) => return Err(parser.unexpected()),
            sides => Pool::new(count, sides.unwrap_or(DEFAULT_SIDES)),
        }
    };
    pool.success = conditions(parser)?;
    modifiers(parser, &mut pool)?;
    pool.into_formula()
}

/// Translates `1d66%`, in which each digit is the sides of a die that gives that digit.
fn digit_dice(sides: i64) -> Result<Formula, Unrollable> {
    let digits = sides.to_string();
    if digits.contains('0') {
        return Err("one of its digit dice has no sides".into());
    }
    let term = |(digit, place): (char, u32)| match place {
        0 => format!("1d{digit}"),
        _ => format!("1d{digit}*{}", 10i64.pow(place)),
    };
    let terms: Vec<_> = digits.chars().zip((0..digits.len() as u32).rev()).map(term).collect();
    Ok(match sides {
        66 | 666 => Formula::whole(format!("d{sides}"), Binding::Single),
        _ => Formula::whole(terms.join("+"), Binding::Sum),
    })
}

/// Reads what follows the `[` of `1d[3,5]` or `1d[3-5]`, which run from 3 to 5, or of a longer list of faces.
fn listed_faces(parser: &mut Parser, count: Option<i64>) -> Result<Pool, Unrollable> {
    let mut faces = Vec::new();
    while faces.is_empty() || parser.sign(&[',', '-']).is_some() {
        faces.push(parser.digits()?.ok_or_else(|| parser.unexpected())?);
    }
    parser.close("]")?;
    faces.sort_unstable();
    match faces[..] {
        [low, high] => Ok(Pool::evenly_spaced(count, low, 1, high - low + 1)),
        [first, second, ..] if faces.windows(2).all(|pair| pair[1] - pair[0] == second - first) => {
            Ok(Pool::evenly_spaced(count, first, second - first, faces.len() as i64))
        }
        _ => Err("its faces are not evenly spaced".into()),
    }
}

/// Reads any number of comparisons, and returns the numbers that meet one of them.
fn conditions(parser: &mut Parser) -> Result<Option<Interval>, Unrollable> {
    let mut met: Option<Interval> = None;
    loop {
        let before = parser.rest;
        parser.rest = before.trim_start();
        let Some(next) = parser.comparison()? else {
            parser.rest = before;
            return Ok(met);
        };
        let touches = |met: Interval| next.low <= met.high.saturating_add(1) && met.low <= next.high.saturating_add(1);
        if !met.is_none_or(touches) {
            return Err("its conditions cannot be written as one comparison".into());
        }
        met = Some(met.map_or(next, |met| met.hull(next)));
    }
}

fn modifiers(parser: &mut Parser, pool: &mut Pool) -> Result<(), Unrollable> {
    const NAMES: [&str; 11] = ["kh", "kl", "k", "dh", "dl", "!!", "!", "r", "sa", "sd", "s"];
    // How many of the highest dice and of the lowest are kept. A later rule for the same end replaces an earlier one.
    let (mut highest, mut lowest) = (None, None);
    while let Some(name) = NAMES.into_iter().find(|name| parser.take(name)) {
        let is_endless = matches!(name, "!" | "!!" | "r") && parser.take("i");
        let (number, faces) = (parser.digits()?.unwrap_or(1), conditions(parser)?);
        let times = (!is_endless && number < 100).then_some(number.clamp(1, 99) as u32);
        match name {
            "r" => pool.reroll = Some(Repeat { faces: faces.unwrap_or(pool.lowest_face()), times }),
            "!" | "!!" => {
                pool.compounds = name == "!!";
                // The plugin does not count the first explosion of `!!`.
                let times = times.map(|times| times + u32::from(pool.compounds));
                pool.explosion = Some(Repeat { faces: faces.unwrap_or(pool.highest_face()), times });
            }
            _ if faces.is_some() => return Err(format!("Dice Roller ignores a condition after {}", quote(name)).into()),
            "kh" | "k" | "dl" => highest = Some((name, number)),
            "kl" | "dh" => lowest = Some((name, number)),
            _ => {}
        }
    }
    let count = pool.count();
    let kept = |(name, number): (&str, i64)| if name.starts_with('d') { count - number } else { number };
    match (highest, lowest) {
        (Some(highest), Some(lowest)) => {
            pool.keep_or_drop("dl", (count - kept(highest)).max(0));
            pool.keep_or_drop("dh", (count - kept(lowest)).max(0));
        }
        (Some((name, number)), None) | (None, Some((name, number))) => {
            pool.keep_or_drop(if name == "k" { "kh" } else { name }, number);
        }
        (None, None) => {}
    }
    Ok(())
}
