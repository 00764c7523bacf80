//! Numbers in words.

const UP_TO_NINETEEN: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const POWERS_OF_A_THOUSAND: &str = "thousand million billion trillion quadrillion quintillion";

/// Spells a number: `1203` is `one thousand two hundred and three`.
pub fn number_in_words(number: i64) -> String {
    let words = spell(number.unsigned_abs());
    if number < 0 { format!("minus {words}") } else { words }
}

fn spell(number: u64) -> String {
    let nth = |words: &'static str, at: u64| words.split(' ').nth(at as usize).unwrap_or_default();
    let (unit, name) = match number {
        0..20 => return nth(UP_TO_NINETEEN, number).to_owned(),
        20..100 if number.is_multiple_of(10) => return nth(TENS, number / 10 - 2).to_owned(),
        20..100 => return format!("{}-{}", nth(TENS, number / 10 - 2), spell(number % 10)),
        100..1000 => (100, "hundred"),
        _ => (1000u64.pow(number.ilog(1000)), nth(POWERS_OF_A_THOUSAND, u64::from(number.ilog(1000)) - 1)),
    };
    let start = format!("{} {name}", spell(number / unit));
    match number % unit {
        0 => start,
        rest @ 1..100 => format!("{start} and {}", spell(rest)),
        rest => format!("{start} {}", spell(rest)),
    }
}

pub fn ordinal_suffix(number: i64) -> &'static str {
    match (number.unsigned_abs() % 100, number.unsigned_abs() % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}
