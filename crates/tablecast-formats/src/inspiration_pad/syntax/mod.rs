//! The syntax of a row's text.
//!
//! A text is a list of [`Atom`]s: characters, and whole pairs of brackets. So a search for a separator such as `|` or
//! `>>` never looks inside a pair, and a part of a text is a slice.

mod brackets;
pub mod expression;
mod html;

pub use brackets::parse;
use tablecast::internal::Span;

#[derive(Debug)]
pub enum Atom {
    Char(char),
    /// A character that is only text, because it comes from an escape or from HTML.
    Escaped(char),
    /// `\z`.
    Nothing,
    /// `\a`, or with a capital `\A`.
    Article {
        is_capital: bool,
    },
    Square(Box<Group>),
    Curly(Box<Group>),
    Condition(Box<Condition>),
    Mistake(Box<Mistake>),
}

#[derive(Debug)]
pub struct Group {
    pub inside: Vec<Atom>,
    pub span: Span,
}

/// `[when]TEST[do]YES[else]NO[end]`.
#[derive(Debug)]
pub struct Condition {
    pub is_negated: bool,
    pub test: Vec<Atom>,
    pub branches: [Vec<Atom>; 2],
    pub span: Span,
}

#[derive(Debug)]
pub struct Mistake {
    pub message: &'static str,
    pub help: &'static str,
    pub span: Span,
}

impl Atom {
    pub fn char(&self) -> Option<char> {
        if let Atom::Char(c) = self { Some(*c) } else { None }
    }

    pub fn is(&self, wanted: char) -> bool {
        self.char() == Some(wanted)
    }

    pub fn is_space(&self) -> bool {
        self.char().is_some_and(char::is_whitespace)
    }

    /// Whether what it gives is known only during a roll.
    pub fn is_computed(&self) -> bool {
        !matches!(self, Atom::Char(_) | Atom::Escaped(_) | Atom::Nothing)
    }
}

/// The methods of `str`, for atoms.
pub trait Atoms {
    fn trim(&self) -> &Self;
    /// Ignores letter case.
    fn find(&self, part: &str) -> Option<usize>;
    fn split_around(&self, separator: &str) -> Option<(&Self, &Self)>;
    fn without_prefix(&self, prefix: &str) -> Option<&Self>;
    /// Takes off one pair of quotes.
    fn unquoted(&self) -> &Self;
    /// The text that they give, if it is always the same.
    fn literal(&self) -> Option<String>;
}

impl Atoms for [Atom] {
    fn trim(&self) -> &[Atom] {
        let start = self.iter().take_while(|atom| atom.is_space()).count();
        &self[start..self.len() - self[start..].iter().rev().take_while(|atom| atom.is_space()).count()]
    }

    fn find(&self, part: &str) -> Option<usize> {
        (0..self.len()).find(|&at| self[at..].without_prefix(part).is_some())
    }

    fn split_around(&self, separator: &str) -> Option<(&[Atom], &[Atom])> {
        self.find(separator).map(|at| (&self[..at], &self[at + separator.len()..]))
    }

    fn without_prefix(&self, prefix: &str) -> Option<&[Atom]> {
        let (start, rest) = self.split_at_checked(prefix.len())?;
        let is_same = |(atom, wanted): (&Atom, char)| atom.char().is_some_and(|c| c.eq_ignore_ascii_case(&wanted));
        start.iter().zip(prefix.chars()).all(is_same).then_some(rest)
    }

    fn unquoted(&self) -> &[Atom] {
        match self {
            [Atom::Char(first @ ('"' | '\'')), inside @ .., last] if last.is(*first) => inside,
            _ => self,
        }
    }

    fn literal(&self) -> Option<String> {
        let char = |atom: &Atom| if let Atom::Char(c) | Atom::Escaped(c) = atom { Some(*c) } else { None };
        self.iter().filter(|atom| !matches!(atom, Atom::Nothing)).map(char).collect()
    }
}

/// `NAME=VALUE`, or `NAME==VALUE`, which prints nothing.
pub struct Assignment<'a> {
    pub name: &'a [Atom],
    pub is_silent: bool,
    pub value: &'a [Atom],
}

impl<'a> Assignment<'a> {
    pub fn parse(atoms: &'a [Atom]) -> Option<Assignment<'a>> {
        let (name, value) = atoms.split_around("=")?;
        let (name, silent) = (name.trim(), value.without_prefix("="));
        let name = name.without_prefix("$").unwrap_or(name);
        let value = silent.unwrap_or(value).trim();
        (!name.is_empty()).then_some(Assignment { name, is_silent: silent.is_some(), value })
    }

    /// In braces, an `=` after anything but a name is a comparison.
    pub fn in_braces(inside: &'a [Atom]) -> Option<Assignment<'a>> {
        let is_in_name = |atom: &Atom| atom.char().is_none_or(|c| c.is_alphanumeric() || " _.".contains(c));
        let is_name = |name: &[Atom]| {
            name.iter().all(is_in_name) && name.iter().any(|atom| atom.char().is_some_and(char::is_alphabetic))
        };
        let inside = inside.trim();
        Assignment::parse(inside.without_prefix("!").unwrap_or(inside)).filter(|it| is_name(it.name))
    }

    /// Square brackets may hold prose such as `[HD=3]`, so only `==` after one word sets a variable.
    pub fn in_square_brackets(inside: &'a [Atom]) -> Option<Assignment<'a>> {
        let is_in_word = |atom: &Atom| atom.char().is_some_and(|c| c.is_alphanumeric() || c == '_');
        Assignment::parse(inside).filter(|it| it.is_silent && it.name.iter().all(is_in_word))
    }

    /// Takes a call without its sign and its filters. An `=` in its arguments or in a quoted key is text.
    pub fn in_call(call: &'a [Atom]) -> Option<Assignment<'a>> {
        Assignment::parse(call).filter(|it| it.name.find(" with ").is_none() && !it.name[0].is('"'))
    }
}

/// Splits what is in square brackets at each `>>`. There is always a first part.
pub fn split_filters(mut inside: &[Atom]) -> Vec<&[Atom]> {
    let mut parts = Vec::new();
    while let Some((part, rest)) = inside.split_around(">>") {
        parts.push(part);
        inside = rest;
    }
    parts.push(inside);
    parts
}
