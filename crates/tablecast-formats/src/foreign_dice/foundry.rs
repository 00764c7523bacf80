//! Foundry VTT's dice. Its rules apply in the order in which they are written, and each explosion is a die of its own.

use tablecast::internal::dice::{Interval, Repeat};
use tablecast::internal::quote;

use super::Unrollable;
use super::formula::{Formula, Rounding};
use super::parser::{Amount, Parser};
use super::pool::Pool;

/// Foundry's modifiers, each with its place in the order in which our dice apply them. The first match wins, so a name
/// comes before any that starts it.
const MODIFIERS: [(&str, Option<u8>); 19] = [
    ("rr", Some(0)),
    ("r", Some(0)),
    ("xo", Some(1)),
    ("x", Some(1)),
    ("even", None),
    ("odd", None),
    ("df", None),
    ("sf", None),
    ("ms", None),
    ("kh", Some(2)),
    ("kl", Some(2)),
    ("k", Some(2)),
    ("dh", Some(2)),
    ("dl", Some(2)),
    ("d", Some(2)),
    ("min", Some(2)),
    ("max", Some(2)),
    ("cs", Some(3)),
    ("cf", Some(3)),
];

/// Translates a formula. A reference to a character's data, such as `@level`, counts as 0.
pub fn formula(written: &str) -> Result<Formula, Unrollable> {
    let text = without_flavour_text(written).to_lowercase();
    Parser::parse(&text, term)
}

/// Removes a formula's flavour text, such as `[fire]` and `# damage`.
pub fn without_flavour_text(formula: &str) -> String {
    let mut parts = formula.split('[');
    let first = parts.next().unwrap_or_default();
    let bare: String =
        [first].into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after))).collect();
    bare.split('#').next().unwrap_or_default().to_owned()
}

fn term(parser: &mut Parser) -> Result<Formula, Unrollable> {
    if parser.take("@") {
        parser.take_while(|c| c.is_alphanumeric() || c == '.' || c == '_');
        return Ok(Formula::fraction(0, 1));
    }
    if parser.take("{") {
        return braces(parser);
    }
    parser.take("math.");
    let name_length = parser.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    if name_length > 1 && parser.rest[name_length..].starts_with('(') {
        return function(parser);
    }
    let first = parser.number_or_brackets()?;
    if !parser.take("d") {
        return first.ok_or_else(|| parser.unexpected());
    }
    let count = first.map(|count| Amount::of(count, 0)).transpose()?;
    let sides = match parser.rest.starts_with('(') {
        true => parser.number_or_brackets()?.map(|sides| Amount::of(sides, 1)).transpose()?,
        false => parser.sides()?.map(Amount::Number),
    };
    let (count, sides) = match (count, sides) {
        (count @ Some(Amount::Rolled(_)), Some(sides)) | (count, Some(sides @ Amount::Rolled(_))) => {
            return Ok(Amount::dice(count, sides));
        }
        (Some(Amount::Rolled(_)), None) => return Err(parser.unexpected()),
        (count, sides) => (count.and_then(Amount::number), sides.and_then(Amount::number)),
    };
    die(parser, count, sides)?.into_formula()
}

/// Reads the modifiers of a die, and before them its letter if it has no number of sides.
fn die(parser: &mut Parser, count: Option<i64>, sides: Option<i64>) -> Result<Pool, Unrollable> {
    let mut pool = match sides {
        Some(sides) => Pool::new(count, sides),
        None if parser.take("f") => Pool::fudge(count),
        None if parser.take("c") => Pool::evenly_spaced(count, 0, 1, 2),
        None => return Err(parser.unexpected()),
    };
    modifiers(parser, &mut pool, 0)?;
    Ok(pool)
}

fn function(parser: &mut Parser) -> Result<Formula, Unrollable> {
    let name = parser.take_while(|c| c.is_ascii_alphabetic());
    parser.take("(");
    let mut arguments = list(parser, ")")?.into_iter();
    let first = arguments.next().ok_or_else(|| parser.unexpected())?;
    match (name, arguments.len()) {
        ("max" | "min", _) => arguments.try_fold(first, |so_far, next| so_far.extreme(name, next)),
        ("floor", 0) => Ok(first.rounded(Rounding::Down)),
        ("ceil", 0) => Ok(first.rounded(Rounding::Up)),
        ("round", 0) => Ok(first.rounded(Rounding::Nearest)),
        ("trunc", 0) if first.is_never_negative() => Ok(first.rounded(Rounding::Down)),
        ("abs", 0) if first.is_never_negative() => Ok(first),
        _ => Err(format!("Tablecast has no function like this {}", quote(name)).into()),
    }
}

fn list(parser: &mut Parser, end: &str) -> Result<Vec<Formula>, Unrollable> {
    let mut items = vec![parser.sum()?];
    while parser.sign(&[',']).is_some() {
        items.push(parser.sum()?);
    }
    parser.close(end).map(|()| items)
}

/// Reads what follows the `{` of a pool such as `{1d6, 1d8}kh`, whose modifiers treat each formula as one die.
fn braces(parser: &mut Parser) -> Result<Formula, Unrollable> {
    let start = parser.rest;
    if let Some(mut pool) = identical_dice(parser) {
        modifiers(parser, &mut pool, 2)?;
        return pool.into_formula();
    }
    parser.rest = start;
    let items = list(parser, "}")?;
    let rule = parser.take_while(|c| c.is_ascii_alphabetic());
    let (count, number) = (items.len() as i64, parser.digits()?.unwrap_or(1).max(1));
    let (function, kept) = match rule {
        "" => ("", count),
        "k" | "kh" => ("max", number),
        "kl" => ("min", number),
        "d" | "dl" => ("max", count - number),
        "dh" => ("min", count - number),
        _ => ("", 0),
    };
    let mut items = items.into_iter();
    let first = items.next().ok_or_else(|| parser.unexpected())?;
    match kept {
        _ if kept >= count => items.try_fold(first, |sum, next| sum.plus("+", next)).map(Formula::bracketed),
        1 => items.try_fold(first, |so_far, next| so_far.extreme(function, next)),
        _ => Err("of different dice in braces, only the highest or the lowest can be kept".into()),
    }
}

/// Reads a list of identical single dice, up to its `}`, as one pool.
fn identical_dice(parser: &mut Parser) -> Option<Pool> {
    let one_die = |parser: &mut Parser| {
        parser.rest = parser.rest.trim_start();
        parser.take("1");
        let sides = parser.take("d").then(|| parser.sides().ok())??;
        die(parser, Some(1), sides).ok()
    };
    let (first, mut count) = (one_die(parser)?, 1);
    while parser.sign(&[',']).is_some() {
        count += one_die(parser).filter(|next| *next == first).map(|_| 1)?;
    }
    parser.close("}").ok().and(first.copies(count))
}

/// Reads modifiers that must come at `stage` or later in our order.
fn modifiers(parser: &mut Parser, pool: &mut Pool, mut stage: u8) -> Result<(), Unrollable> {
    let mut follows_name = false;
    while let Some((name, place)) = MODIFIERS.into_iter().find(|(name, _)| parser.take(name)) {
        let place = place.ok_or_else(|| format!("Tablecast has no rule like Foundry's {}", quote(name)))?;
        if place < stage || (place, stage) == (3, 3) {
            return Err("Tablecast's dice reroll, explode, keep and count in that order".into());
        }
        let (number, comparison) = (parser.digits()?, parser.comparison()?);
        let has_argument = number.is_some() || comparison.is_some();
        if follows_name && has_argument {
            return Err(
                format!("Foundry ignores the number of {}, because the rule before it has none", quote(name)).into()
            );
        }
        modify(pool, name, number, comparison)?;
        (stage, follows_name) = (place, !has_argument);
    }
    Ok(())
}

fn modify(pool: &mut Pool, name: &str, number: Option<i64>, comparison: Option<Interval>) -> Result<(), Unrollable> {
    let faces = |default| comparison.or(number.map(Interval::only)).unwrap_or(default);
    // Before a comparison, a number limits how often the rule applies in the whole pool.
    let times = |pool: &Pool, is_once: bool| match number.filter(|_| comparison.is_some()) {
        None => Ok(is_once.then_some(1)),
        Some(most) if is_once && most >= pool.count() => Ok(Some(1)),
        Some(most) if pool.count() == 1 => Ok(Some(u32::try_from(most).unwrap_or(u32::MAX))),
        Some(_) => Err("it limits the rerolls or explosions of several dice together"),
    };
    match (name, number, comparison) {
        ("r" | "rr", ..) => {
            let rule = Repeat { faces: faces(Interval::only(1)), times: times(pool, name == "r")? };
            pool.reroll = Some(match (pool.reroll, rule.times) {
                (None, _) => rule,
                (Some(Repeat { faces, times: Some(before) }), Some(more)) if faces == rule.faces => {
                    Repeat { faces, times: Some(before.saturating_add(more)) }
                }
                _ => return Err("it has two rules for rerolls".into()),
            });
        }
        ("x" | "xo", ..) if pool.explosion.is_some() => return Err("it has two rules for explosions".into()),
        ("x" | "xo", ..) => {
            pool.explosion = Some(Repeat { faces: faces(pool.highest_face()), times: times(pool, name == "xo")? });
        }
        ("cs", ..) => pool.success = Some(faces(pool.highest_face())),
        ("cf", ..) => pool.success = Some(faces(Interval::only(1))),
        ("min", Some(least), None) => pool.clamps.push(("max", least)),
        ("max", Some(most), None) => pool.clamps.push(("min", most)),
        ("k" | "kh" | "kl" | "d" | "dh" | "dl", _, None) => {
            let rule = match name {
                "k" => "kh",
                "d" => "dl",
                _ => name,
            };
            pool.keep_or_drop(rule, number.unwrap_or(1).max(1));
        }
        _ => return Err(format!("{} needs a plain number", quote(name)).into()),
    }
    Ok(())
}
