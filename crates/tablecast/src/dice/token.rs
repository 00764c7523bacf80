//! The lexer for dice notation.

use super::interval::Interval;
use super::tree::{LARGEST, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// An integer. One that is too large is capped at [`LARGEST`] + 1, which the parser rejects.
    Number(i64),
    Decimal,
    Die,
    Percent,
    Fudge,
    Keep(End),
    Drop(End),
    Reroll {
        once: bool,
    },
    Explode,
    /// `e` or `eo`, which the faces that explode follow.
    ExplodeOn {
        once: bool,
    },
    /// `max(` or `min(`.
    Function(Operator),
    Comma,
    Compare(Comparison),
    Operator(Operator),
    Open,
    Close,
    Unknown,
    EndOfInput,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Lowest,
    Highest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}

impl Comparison {
    /// Returns the numbers that satisfy this comparison with `target`.
    pub fn with(self, target: i64) -> Interval {
        match self {
            Comparison::Less => Interval::at_most(target - 1),
            Comparison::AtMost => Interval::at_most(target),
            Comparison::Equal => Interval::only(target),
            Comparison::AtLeast => Interval::at_least(target),
            Comparison::More => Interval::at_least(target + 1),
        }
    }
}

/// Returns the token at the very start of `text`, and the text after it. It does not skip spaces.
pub fn split(text: &str) -> (Token, &str) {
    let Some(first) = text.chars().next() else { return (Token::EndOfInput, text) };
    let second = text.as_bytes().get(1).map(u8::to_ascii_lowercase);
    let pair = |token| (token, &text[2..]);
    let starts_faces = |at: usize| text[at..].starts_with(|c: char| c.is_ascii_digit() || "<>=≤≥".contains(c));
    let starts_with = |word: &str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let token = match (first.to_ascii_lowercase(), second) {
        ('0'..='9', _) => return number(text),
        ('k', Some(b'h')) => return pair(Token::Keep(End::Highest)),
        ('k', Some(b'l')) => return pair(Token::Keep(End::Lowest)),
        ('d', Some(b'h')) => return pair(Token::Drop(End::Highest)),
        ('d', Some(b'l')) => return pair(Token::Drop(End::Lowest)),
        ('r', Some(b'o')) => return pair(Token::Reroll { once: true }),
        ('<', Some(b'=')) => return pair(Token::Compare(Comparison::AtMost)),
        ('>', Some(b'=')) => return pair(Token::Compare(Comparison::AtLeast)),
        ('/', Some(b'/')) => return pair(Token::Operator(Operator::DivideDown)),
        ('e', Some(b'o')) if starts_faces(2) => return pair(Token::ExplodeOn { once: true }),
        ('e', _) if starts_faces(1) => Token::ExplodeOn { once: false },
        ('m', _) if starts_with("max(") => return (Token::Function(Operator::Highest), &text[4..]),
        ('m', _) if starts_with("min(") => return (Token::Function(Operator::Lowest), &text[4..]),
        (',', _) => Token::Comma,
        ('d', _) => Token::Die,
        ('%', _) => Token::Percent,
        ('f', _) => Token::Fudge,
        ('k', _) => Token::Keep(End::Highest),
        ('r', _) => Token::Reroll { once: false },
        ('!', _) => Token::Explode,
        ('<', _) => Token::Compare(Comparison::Less),
        ('≤', _) => Token::Compare(Comparison::AtMost),
        ('=', _) => Token::Compare(Comparison::Equal),
        ('≥', _) => Token::Compare(Comparison::AtLeast),
        ('>', _) => Token::Compare(Comparison::More),
        ('+', _) => Token::Operator(Operator::Add),
        ('-' | '−' | '–', _) => Token::Operator(Operator::Subtract),
        ('*' | 'x' | '×', _) => Token::Operator(Operator::Multiply),
        ('/' | '÷', _) => Token::Operator(Operator::DivideToNearest),
        ('(', _) => Token::Open,
        (')', _) => Token::Close,
        _ => Token::Unknown,
    };
    (token, &text[first.len_utf8()..])
}

pub fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Reads a number, which may have commas between thousands as in `1,000`.
fn number(text: &str) -> (Token, &str) {
    let digits_after = |at: usize, mark: char| text[at..].strip_prefix(mark).map_or(0, leading_digits);
    let mut end = leading_digits(text);
    if end <= 3 {
        while digits_after(end, ',') == 3 {
            end += 4;
        }
    }
    match digits_after(end, '.') {
        0 => {
            let digits = text[..end].bytes().filter(u8::is_ascii_digit).map(|digit| i64::from(digit - b'0'));
            (Token::Number(digits.fold(0, |number, digit| (number * 10 + digit).min(LARGEST + 1))), &text[end..])
        }
        decimals => (Token::Decimal, &text[end + 1 + decimals..]),
    }
}

/// Whether `text` consists only of known tokens, and includes a die.
pub fn is_notation(mut text: &str) -> bool {
    let (mut previous, mut has_die) = (Token::EndOfInput, false);
    let (mut has_function, mut has_comma) = (false, false);
    loop {
        let (token, rest) = split(text.trim_start());
        match (previous, token) {
            (_, Token::EndOfInput) => return has_die && has_function == has_comma,
            (Token::Die, Token::Number(_) | Token::Decimal | Token::Percent | Token::Fudge) => has_die = true,
            (_, Token::Unknown | Token::Percent | Token::Fudge) => return false,
            (_, Token::Keep(_) | Token::Drop(_) | Token::Reroll { .. } | Token::ExplodeOn { .. }) if !has_die => {
                return false;
            }
            (_, Token::Function(_)) => has_function = true,
            (_, Token::Comma) => has_comma = true,
            _ => {}
        }
        (previous, text) = (token, rest);
    }
}
