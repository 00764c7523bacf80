//! Turns a modifier and a number from real dice, as a person types them, into the `@ROLL` of a target.

use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::dice::Dice;
use crate::library::Library;
use crate::program::{Call, Context, FromArgument, Ranged, unclaimed};

/// What was typed. Either may be blank.
#[derive(Clone, Copy)]
pub struct RollChoice<'a> {
    /// Such as `+2`, `- 1` or `1d4`.
    pub modifier: &'a str,
    /// What the table's own dice showed, before the modifier.
    pub rolled: &'a str,
}

/// Returns what follows the `@` in the target, or `None` if the table rolls as usual.
pub fn roll_override(library: &Library, target: &str, choice: RollChoice) -> Result<Option<String>, Error> {
    let program = &*library.program;
    let modifier = read_modifier(choice.modifier.trim(), library)?;
    if choice.rolled.trim().is_empty() {
        return Ok(modifier);
    }
    let call = Call::read(target, Context::outside(program))?;
    let no_dice = || Error::error(Code::BadDice, "this has no dice of its own to roll by hand");
    let subtable = *program.starting_subtables(&call).first().ok_or_else(no_dice)?;
    let number = read_number(choice.rolled.trim(), program.content(subtable).picker.ranged(&program.limits)?)?;
    Ok(Some(format!("={number}{}", modifier.unwrap_or_default())))
}

/// Returns the modifier with a sign in front, or `None` if it adds nothing.
fn read_modifier(typed: &str, library: &Library) -> Result<Option<String>, Error> {
    let amount = typed.strip_prefix('+').unwrap_or(typed).trim_start();
    if typed.is_empty() {
        return Ok(None);
    }
    let dice = Dice::parse(amount, library.limits()).map_err(|_| {
        Error::error(Code::BadDice, format!("{} is not a modifier", quote(typed)))
            .with_help("type a whole number or dice, such as +2, -1 or 1d4")
    })?;
    Ok(match dice.bounds() {
        (0, 0) => None,
        (low, high) if low == high => Some(format!("{low:+}")),
        // Without the brackets, a `*` would start the target's count.
        _ => Some(format!("+({amount})")),
    })
}

fn read_number(typed: &str, ranged: &Ranged) -> Result<i64, Error> {
    let number: i64 = typed.replace(['−', '–'], "-").parse().map_err(|_| {
        Error::error(Code::BadDice, format!("{} is not a whole number", quote(typed)))
            .with_help("type the total that your dice show")
    })?;
    let (lowest, highest) = ranged.dice.bounds();
    let is_possible = |number| (lowest..=highest).contains(&number) || ranged.claim(number).is_some();
    match number {
        // Ten-sided dice have a 0 where a table has 10, 100 or 1000.
        0 if !is_possible(0) && matches!(ranged.dice.single_die(), Some(10 | 100 | 1000)) => Ok(highest),
        _ if is_possible(number) => Ok(number),
        _ => Err(unclaimed(typed).with_help(format!("{} gives {lowest} to {highest}", ranged.dice))),
    }
}
