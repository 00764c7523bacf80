//! Formats a number as a decimal, in scientific notation or as a fraction.

use super::code::Token;
use super::exact_number;

/// Returns the text for a value that is not negative, and whether the text shows no more than zero.
pub fn format(value: f64, tokens: &[Token]) -> (String, bool) {
    let percents = tokens.iter().filter(|&&token| token == Token::Percent).count();
    let value = (value * 100f64.powi(percents as i32)).min(f64::MAX);
    if !tokens.iter().any(Token::is_digit) || tokens.contains(&Token::General) {
        let show = |token: &Token| match token {
            Token::General => exact_number(value, false),
            other => other.as_literal().into_iter().collect(),
        };
        return (tokens.iter().map(show).collect(), !tokens.contains(&Token::General));
    }
    if let Some(fraction) = fraction(value, tokens) {
        return fraction;
    }
    match tokens.iter().position(|token| matches!(token, Token::Exponent { .. })) {
        Some(at) => (scientific(value, tokens, at), value == 0.0),
        None => decimal(value, tokens),
    }
}

fn count_digits(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_digit()).count()
}

/// Splits the tokens before the decimal point.
fn split_at_point(tokens: &[Token]) -> (&[Token], &[Token]) {
    tokens.split_at(tokens.iter().position(|&token| token == Token::Point).unwrap_or(tokens.len()))
}

fn decimal(value: f64, tokens: &[Token]) -> (String, bool) {
    // Each comma after the last digit divides by a thousand.
    let end = tokens.iter().rposition(Token::is_digit).map_or(0, |last| last + 1);
    let thousands = tokens[end..].iter().take_while(|&&token| token == Token::Comma).count();
    let tokens = [&tokens[..end], &tokens[end + thousands..]].concat();
    let (before, after) = split_at_point(&tokens);
    let (whole, decimals) = round(value / 1000f64.powi(thousands as i32), count_digits(after));
    let mut text = fill_whole(&whole, before);
    let mut digits = decimals.trim_end_matches('0').chars();
    for token in after {
        match *token {
            Token::Digit(place) => text.extend(digits.next().or(padding(place))),
            other => text.extend(other.as_literal()),
        }
    }
    (text, whole.is_empty() && decimals.bytes().all(|digit| digit == b'0'))
}

/// Returns the digits before the point, without leading zeros, and `places` digits after it. Halves are rounded up in
/// decimal, as spreadsheets do: 1.005 gives 1.01, although the nearest float is lower.
fn round(value: f64, places: usize) -> (String, String) {
    let (mantissa, exponent) = significant_digits(value);
    let digits = match exponent - 14 + places as i32 {
        zeros @ 0.. => format!("{mantissa}{}", "0".repeat(zeros as usize)),
        shift => {
            let unit = 10u64.pow(shift.unsigned_abs().min(18));
            ((mantissa + unit / 2) / unit).to_string()
        }
    };
    let digits = format!("{digits:0>places$}");
    let (whole, decimals) = digits.split_at(digits.len() - places);
    (whole.trim_start_matches('0').to_owned(), decimals.to_owned())
}

/// Returns a value's first 15 digits, and the power of ten of the first.
fn significant_digits(value: f64) -> (u64, i32) {
    let text = format!("{value:.14e}").replace('.', "");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    (mantissa.parse().unwrap_or(0), exponent.parse().unwrap_or(0))
}

fn padding(place: char) -> Option<char> {
    match place {
        '0' => Some('0'),
        '?' => Some(' '),
        _ => None,
    }
}

/// Puts a whole number's digits in their places, from the right. The first place takes all that are left over.
fn fill_whole(digits: &str, tokens: &[Token]) -> String {
    let (first, last) = (tokens.iter().position(Token::is_digit), tokens.iter().rposition(Token::is_digit));
    let is_separator = |index: usize| tokens[index] == Token::Comma && first < Some(index) && Some(index) < last;
    let is_grouped = (0..tokens.len()).any(is_separator);
    let (mut reversed, mut digits, mut written) = (Vec::new(), digits.chars().rev(), 0);
    for (index, token) in tokens.iter().enumerate().rev().filter(|&(index, _)| !is_separator(index)) {
        let Token::Digit(place) = *token else {
            reversed.extend(token.as_literal());
            continue;
        };
        let own = digits.next().or(padding(place));
        let left_over = digits.by_ref().take(if Some(index) == first { usize::MAX } else { 0 });
        for digit in own.into_iter().chain(left_over) {
            reversed.extend((is_grouped && digit != ' ' && written > 0 && written % 3 == 0).then_some(','));
            reversed.push(digit);
            written += 1;
        }
    }
    let text: String = reversed.into_iter().rev().collect();
    text + &digits.rev().collect::<String>()
}

/// Formats `0.00E+00`, whose `E` is the token at `at`. With several places before the point, the exponent is a
/// multiple of their number.
fn scientific(value: f64, tokens: &[Token], at: usize) -> String {
    let (before, after) = split_at_point(&tokens[..at]);
    let step = count_digits(before).max(1) as i32;
    let mut exponent = significant_digits(value).1.div_euclid(step) * step;
    let mantissa = |exponent: i32| (value / 10f64.powi(exponent.max(f64::MIN_10_EXP))).min(f64::MAX);
    if round(mantissa(exponent), count_digits(after)).0.len() > step as usize {
        exponent += step;
    }
    let plus = if tokens[at] == (Token::Exponent { always_signed: true }) { "+" } else { "" };
    let sign = if exponent < 0 { "-" } else { plus };
    let power = fill_whole(&exponent.abs().to_string(), &tokens[at + 1..]);
    format!("{}E{sign}{power}", decimal(mantissa(exponent), &tokens[..at]).0)
}

/// Formats `# ?/?`, `??/??` or `# ?/8`. Returns `None` if the tokens are no fraction.
fn fraction(value: f64, tokens: &[Token]) -> Option<(String, bool)> {
    let slash = tokens.iter().position(|&token| token == Token::Slash)?;
    let start = slash - tokens[..slash].iter().rev().take_while(|token| token.is_digit()).count();
    let spell = |token: &Token| match *token {
        Token::Digit(c) | Token::Literal(c @ '1'..='9') => Some(c),
        _ => None,
    };
    let below: String = tokens[slash + 1..].iter().map_while(spell).collect();
    if start == slash || below.is_empty() {
        return None;
    }
    let (numerator, denominator) = match below.parse::<u32>() {
        Ok(fixed @ 1..) => ((value.fract() * f64::from(fixed)).round(), f64::from(fixed)),
        _ => nearest_fraction(value.fract(), 10f64.powi(below.len().min(7) as i32) - 1.0),
    };
    let (whole, numerator) = if numerator == denominator { (value.ceil(), 0.0) } else { (value.floor(), numerator) };
    let (before, after) = (&tokens[..start], fill_whole("", &tokens[slash + 1 + below.len()..]));
    let text = if !before.iter().any(Token::is_digit) {
        format!("{}{}/{denominator}{after}", fill_whole("", before), whole * denominator + numerator)
    } else if numerator == 0.0 {
        format!("{}{after}", fill_whole(&whole.to_string(), before))
    } else {
        format!("{}{numerator}/{denominator}{after}", fill_whole(&round(whole, 0).0, before))
    };
    Some((text, whole + numerator == 0.0))
}

/// Returns the last convergent of the value's continued fraction whose denominator is at most `limit`.
fn nearest_fraction(value: f64, limit: f64) -> (f64, f64) {
    let (mut previous, mut current, mut rest) = ((1.0, 0.0), (0.0, 1.0), value);
    while rest > 1e-9 {
        let term = (1.0 / rest + 1e-9).floor();
        let next = (term * current.0 + previous.0, term * current.1 + previous.1);
        if next.1 > limit {
            break;
        }
        (previous, current, rest) = (current, next, 1.0 / rest - term);
    }
    current
}
