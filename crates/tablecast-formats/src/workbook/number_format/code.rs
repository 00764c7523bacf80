//! Parses a format code, such as `#,##0" gp";[Red]-0`, into sections of tokens.

use std::cmp::Ordering;

use crate::words::has_prefix;

/// The longest code that Excel accepts, in characters.
const MAX_LENGTH: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Literal(char),
    /// A place for a digit. Without a digit to show, `0` shows a zero, `?` a space and `#` nothing.
    Digit(char),
    Point,
    Comma,
    Slash,
    Percent,
    /// `E+` or `E-`. The first shows the exponent's sign even if it is positive.
    Exponent {
        always_signed: bool,
    },
    General,
    /// `@`, the cell's text.
    Text,
    /// A run of `y`, `m`, `d`, `h` or `s`, and its length.
    Date(char, usize),
    /// `[h]`, `[mm]` or `[s]`: a duration in that unit, and its least number of digits.
    Elapsed(char, usize),
    /// `AM/PM`, or `A/P`.
    HalfOfDay {
        is_short: bool,
    },
}

impl Token {
    /// Returns the character that the token shows where it has no other meaning, as the `/` in a date.
    pub fn as_literal(self) -> Option<char> {
        match self {
            Token::Literal(c) => Some(c),
            Token::Point => Some('.'),
            Token::Comma => Some(','),
            Token::Slash => Some('/'),
            Token::Percent => Some('%'),
            _ => None,
        }
    }

    pub fn is_digit(&self) -> bool {
        matches!(self, Token::Digit(_))
    }
}

/// A test such as `[>=100]`.
#[derive(Clone, Copy)]
pub struct Condition {
    accepted: &'static [Ordering],
    bound: f64,
}

impl Condition {
    fn parse(text: &str) -> Option<Condition> {
        use Ordering::*;
        const OPERATORS: [(&str, &[Ordering]); 6] = [
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("<>", &[Less, Greater]),
            ("<", &[Less]),
            (">", &[Greater]),
            ("=", &[Equal]),
        ];
        let (bound, accepted) = OPERATORS.iter().find_map(|&(sign, it)| Some((text.strip_prefix(sign)?, it)))?;
        Some(Condition { accepted, bound: bound.trim().parse().ok()? })
    }

    pub fn holds(self, value: f64) -> bool {
        value.partial_cmp(&self.bound).is_some_and(|order| self.accepted.contains(&order))
    }

    pub fn is_only_negative(self) -> bool {
        self.bound <= 0.0 && !self.holds(0.0) && !self.accepted.contains(&Ordering::Greater)
    }
}

/// The part of a code between two semicolons.
#[derive(Default)]
pub struct Section {
    pub condition: Option<Condition>,
    pub tokens: Vec<Token>,
}

/// Returns a code's sections. There are none if it is empty, plain `General`, or too long to be a code.
pub fn parse(code: &str) -> Vec<Section> {
    if code.is_empty() || code == "General" || code.chars().nth(MAX_LENGTH).is_some() {
        return Vec::new();
    }
    let (mut sections, mut section, mut rest) = (Vec::new(), Section::default(), code);
    while let Some(first) = rest.chars().next() {
        if let Some((token, after)) = keyword(rest) {
            section.tokens.push(token);
            rest = after;
            continue;
        }
        rest = &rest[first.len_utf8()..];
        match first.to_ascii_lowercase() {
            ';' => sections.push(std::mem::take(&mut section)),
            '"' => section.tokens.extend(take_until(&mut rest, '"').chars().map(Token::Literal)),
            '[' => section.add_bracket(take_until(&mut rest, ']')),
            // `_x` is a space as wide as `x`, and `*x` fills the cell's width with `x`.
            mark @ ('\\' | '_' | '*') => {
                let mut chars = rest.chars();
                let next = chars.next().filter(|_| mark != '*');
                section.tokens.extend(next.map(|next| Token::Literal(if mark == '_' { ' ' } else { next })));
                rest = chars.as_str();
            }
            unit @ ('y' | 'm' | 'd' | 'h' | 's') => {
                let after = rest.trim_start_matches(|c: char| c.eq_ignore_ascii_case(&unit));
                section.tokens.push(Token::Date(unit, 1 + rest.len() - after.len()));
                rest = after;
            }
            '0' | '#' | '?' => section.tokens.push(Token::Digit(first)),
            _ => section.tokens.push(Token::Literal(first)),
        }
    }
    sections.push(section);
    sections
}

/// Returns the token with a fixed spelling at the start of `code`, and what follows it.
fn keyword(code: &str) -> Option<(Token, &str)> {
    const KEYWORDS: [(&str, Token); 11] = [
        ("general", Token::General),
        // German for `General`.
        ("standard", Token::General),
        ("am/pm", Token::HalfOfDay { is_short: false }),
        ("a/p", Token::HalfOfDay { is_short: true }),
        ("e+", Token::Exponent { always_signed: true }),
        ("e-", Token::Exponent { always_signed: false }),
        (".", Token::Point),
        (",", Token::Comma),
        ("/", Token::Slash),
        ("%", Token::Percent),
        ("@", Token::Text),
    ];
    KEYWORDS.iter().find(|(word, _)| has_prefix(code, word)).map(|&(word, token)| (token, &code[word.len()..]))
}

fn take_until<'c>(rest: &mut &'c str, end: char) -> &'c str {
    let (taken, after) = rest.split_once(end).unwrap_or((rest, ""));
    *rest = after;
    taken
}

impl Section {
    /// Adds what stands in square brackets: a currency, a duration or a condition. Colours and locales show nothing.
    fn add_bracket(&mut self, inside: &str) {
        let is_run_of = |unit: &char| !inside.is_empty() && inside.chars().all(|c| c.eq_ignore_ascii_case(unit));
        if let Some(currency) = inside.strip_prefix('$') {
            self.tokens.extend(currency.chars().take_while(|&c| c != '-').map(Token::Literal));
        } else if let Some(unit) = ['h', 'm', 's'].into_iter().find(is_run_of) {
            self.tokens.push(Token::Elapsed(unit, inside.len()));
        } else {
            self.condition = Condition::parse(inside).or(self.condition);
        }
    }
}
