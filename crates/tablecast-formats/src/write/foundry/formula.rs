//! Prints dice as a formula that has the same odds in Foundry.
//!
//! Foundry applies modifiers in written order, and loses the number of one that follows a modifier without a number. So
//! they are printed in our order, each with its number.

use tablecast::internal::Dice;
use tablecast::internal::dice::{Chain, Interval, Node, Operator, Pool, Repeat};

/// Foundry refuses a term with more dice than this.
const MAX_DICE: u32 = 999;
/// The most dice that are listed one by one in braces.
const MAX_LISTED: u32 = 20;

/// Returns the same dice in Foundry's notation, if it has them.
pub fn formula(dice: &Dice) -> Option<String> {
    node(dice.tree(), Position::Alone)
}

/// Where a term stands, which decides whether it needs brackets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Position {
    Alone,
    InSum,
    InProduct,
}

fn bracketed_if(is_needed: bool, text: String) -> String {
    if is_needed { format!("({text})") } else { text }
}

fn node(term: &Node, position: Position) -> Option<String> {
    Some(match term {
        Node::Number(number) => bracketed_if(*number < 0 && position > Position::Alone, number.to_string()),
        Node::Negative(inner) => {
            bracketed_if(position > Position::Alone, format!("0-{}", node(inner, Position::InSum)?))
        }
        Node::Pool(dice) => pool(dice, position)?,
        Node::Chain(terms) => chain(terms, position)?,
    })
}

fn chain(chain: &Chain, position: Position) -> Option<String> {
    if let Some(function) = chain.function() {
        let arguments: Option<Vec<_>> = chain.terms().map(|term| node(term, Position::Alone)).collect();
        return Some(format!("{}({})", function.symbol(), arguments?.join(", ")));
    }
    let inside = if chain.is_sum() { Position::InSum } else { Position::InProduct };
    // Foundry does not round a division, so everything up to each divisor goes inside a function that does.
    let rounding = |(operator, _): &(Operator, Node)| match operator {
        Operator::DivideToNearest => "round(",
        Operator::DivideDown => "floor(",
        _ => "",
    };
    let mut text: String = chain.rest.iter().rev().map(rounding).collect();
    text += &node(&chain.first, inside)?;
    for (operator, term) in &chain.rest {
        let (sign, end) = if operator.divides() { ("/", ")") } else { (operator.symbol(), "") };
        text.extend([sign, &node(term, inside)?, end]);
    }
    Some(bracketed_if(position >= inside, text))
}

fn pool(pool: &Pool, position: Position) -> Option<String> {
    let (faces, kept) = (pool.die.faces, pool.kept());
    if kept == 0 {
        return Some("0".to_owned());
    }
    // Foundry's Fudge dice take few modifiers and no negative numbers, so a d3 stands in for them.
    let is_plain_fudge = faces.low < 1 && pool.throws_once() && pool.success.is_none();
    let shift = if is_plain_fudge { 0 } else { 1 - faces.low };
    let sides = if is_plain_fudge { "F".to_owned() } else { (faces.high + shift).to_string() };
    // Our rerolls apply to every throw of an exploding die, and Foundry's do not.
    if pool.count > MAX_DICE || (pool.explosion.is_some() && (pool.reroll.is_some() || shift != 0)) {
        return None;
    }
    let condition = |rule: Repeat| comparison(rule.faces, faces, shift);
    let mut rules = match pool.reroll {
        None => String::new(),
        Some(rule @ Repeat { times: None, .. }) => format!("rr{}", condition(rule).trim_start_matches('=')),
        Some(rule @ Repeat { times: Some(times), .. }) => {
            format!("r{}", condition(rule).trim_start_matches('=')).repeat(times as usize)
        }
    };
    match pool.explosion {
        None => {}
        Some(Repeat { times: None, faces: exploding }) if exploding == Interval::only(faces.high) => rules += "x",
        Some(rule @ Repeat { times: None, .. }) => rules += &format!("x{}", condition(rule)),
        Some(rule @ Repeat { times: Some(1), .. }) => rules += &format!("xo{}", condition(rule)),
        Some(rule @ Repeat { times: Some(times), .. }) => rules += &format!("x{times}{}", condition(rule)),
    }
    let mut choice = match (pool.drop_lowest, pool.drop_highest) {
        (0, 0) => String::new(),
        (_, 0) => format!("kh{kept}"),
        (0, _) => format!("kl{kept}"),
        (lowest, highest) => format!("dl{lowest}dh{highest}"),
    };
    if let Some(success) = pool.success {
        let everything = Interval::new(i64::MIN, i64::MAX);
        let target = success.overlap(Interval::at_least(faces.low))?;
        let target = if success.low == i64::MIN { success } else { target };
        choice += &format!("cs{}", comparison(target, everything, shift));
    }
    // In Foundry an explosion is a die of its own, and a limit on explosions is for all of a term's dice. In braces,
    // each die is totalled by itself.
    let is_limited = pool.explosion.is_some_and(|rule| rule.times > Some(1)) && pool.count > 1;
    let text = if is_limited || (pool.explosion.is_some() && !choice.is_empty()) {
        let dice = (pool.count <= MAX_LISTED).then(|| vec![format!("1d{sides}{rules}"); pool.count as usize])?;
        format!("{{{}}}{choice}", dice.join(", "))
    } else {
        format!("{}d{sides}{rules}{choice}", pool.count)
    };
    Some(match shift * i64::from(kept) {
        excess if excess == 0 || pool.success.is_some() => text,
        excess => bracketed_if(position > Position::Alone, format!("{text}-{excess}")),
    })
}

/// Writes the comparison that these numbers meet. They are one number, or reach an end of `all`.
fn comparison(numbers: Interval, all: Interval, shift: i64) -> String {
    if numbers.low == numbers.high {
        format!("={}", numbers.low + shift)
    } else if numbers.low > all.low {
        format!(">={}", numbers.low + shift)
    } else {
        format!("<={}", numbers.high + shift)
    }
}
