//! Parses what is between braces.

use super::{Atom, Atoms};

const MAX_DEPTH: usize = 32;
const MAX_OPERATORS: usize = 300;

/// The operators from the loosest to the tightest. A longer sign comes before one that it starts with.
const LEVELS: [&[&str]; 4] = [&COMPARISONS, &["+", "-"], &["*", "/", "%"], &["^"]];
/// These join the comparisons in the test of an `if`. The looser comes first.
const JOINING_WORDS: [&str; 2] = ["or", "and"];
pub const COMPARISONS: [&str; 10] = ["<=", ">=", "<>", "!=", "==", "=<", "=>", "=", "<", ">"];

pub enum Expr<'a> {
    Number(String),
    Quoted(&'a [Atom]),
    /// A name with `$` is always a variable. One without may be text that lacks its quotes.
    Name {
        name: &'a [Atom],
        has_sign: bool,
    },
    /// Braces, a call or a condition.
    Nested(&'a Atom),
    /// The count, and the number of sides.
    Dice(Box<[Expr<'a>; 2]>),
    Negative(Box<Expr<'a>>),
    /// Operators of one level, with their operands.
    Chain(Box<Expr<'a>>, Vec<(&'static str, Expr<'a>)>),
    Function(String, Vec<Expr<'a>>),
}

impl Expr<'_> {
    /// Whether it is dice or a sum in which no word could be text.
    pub fn is_arithmetic(&self) -> bool {
        let is_operand = |it: &Expr| matches!(it, Expr::Number(_) | Expr::Nested(_)) || it.is_arithmetic();
        match self {
            Expr::Dice(parts) => parts.iter().all(is_operand),
            Expr::Negative(inner) => is_operand(inner),
            Expr::Chain(first, rest) => is_operand(first) && rest.iter().all(|(_, next)| is_operand(next)),
            _ => false,
        }
    }

    /// Whether it multiplies what braces or a call give, as `{level}*10` does. Unlike `{a}/{b}`, `{a}-{b}` and
    /// `1d6+{bonus}`, that is not how anyone writes a text.
    pub fn is_product(&self) -> bool {
        let Expr::Chain(first, rest) = self else { return false };
        let operands = || [&**first].into_iter().chain(rest.iter().map(|(_, next)| next));
        rest.iter().all(|(sign, _)| *sign == "*")
            && operands().all(|it| matches!(it, Expr::Number(_) | Expr::Nested(_)))
            && operands().any(|it| matches!(it, Expr::Nested(_)))
    }
}

pub fn parse(atoms: &[Atom]) -> Option<Expr<'_>> {
    let mut parser = Parser { rest: atoms, depth: 0, operators: 0, is_in_test: false };
    parser.level(0).filter(|_| parser.rest.trim().is_empty())
}

struct Parser<'a> {
    rest: &'a [Atom],
    depth: usize,
    operators: usize,
    /// In the test of an `if`, `and` and `or` are no part of a name.
    is_in_test: bool,
}

fn is_in_word(atom: &Atom) -> bool {
    atom.is_computed() || atom.char().is_some_and(|c| c.is_alphanumeric() || c == '_')
}

fn is_digit(atom: &Atom) -> bool {
    atom.char().is_some_and(|c| c.is_ascii_digit())
}

/// Whether atoms start with the `d6`, `d{size}` or `d%` of dice.
fn starts_die(atoms: &[Atom]) -> bool {
    let Some(sides @ [first, ..]) = atoms.without_prefix("d") else { return false };
    let after_digits = sides.iter().find(|atom| !is_digit(atom));
    let is_number = is_digit(first) && !after_digits.is_some_and(|atom| atom.char().is_some_and(char::is_alphabetic));
    is_number || first.is_computed() || first.char().is_some_and(|c| "($%".contains(c))
}

impl<'a> Parser<'a> {
    fn skip_spaces(&mut self) {
        self.take_while(Atom::is_space);
    }

    fn take_while(&mut self, is_wanted: impl Fn(&Atom) -> bool) -> &'a [Atom] {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.iter().take_while(|atom| is_wanted(atom)).count());
        taken
    }

    fn take(&mut self, sign: &str) -> bool {
        self.skip_spaces();
        self.rest.without_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn level(&mut self, level: usize) -> Option<Expr<'a>> {
        let Some(signs) = LEVELS.get(level) else { return self.signed() };
        let (first, mut rest) = (self.level(level + 1)?, Vec::new());
        while let Some(&sign) = signs.iter().find(|sign| self.take(sign)) {
            self.operators += 1;
            rest.push((sign, (self.operators <= MAX_OPERATORS).then(|| self.level(level + 1))??));
        }
        Some(if rest.is_empty() { first } else { Expr::Chain(Box::new(first), rest) })
    }

    fn signed(&mut self) -> Option<Expr<'a>> {
        self.depth += 1;
        let value = match self.depth <= MAX_DEPTH {
            false => None,
            true if self.take("-") => self.level(LEVELS.len() - 1).map(|it| Expr::Negative(Box::new(it))),
            true if self.take("+") => self.signed(),
            true => self.dice(),
        };
        self.depth -= 1;
        value
    }

    fn dice(&mut self) -> Option<Expr<'a>> {
        let count = if starts_die(self.rest) { Expr::Number("1".to_owned()) } else { self.value()? };
        self.skip_spaces();
        let is_dice = starts_die(self.rest) || matches!(count, Expr::Number(_));
        if !is_dice || !self.take("d") {
            return Some(count);
        }
        let sides = if self.take("%") { Expr::Number("100".to_owned()) } else { self.value()? };
        Some(Expr::Dice(Box::new([count, sides])))
    }

    fn value(&mut self) -> Option<Expr<'a>> {
        if self.take("(") {
            return self.level(0).filter(|_| self.take(")"));
        }
        let (first, after) = self.rest.split_first()?;
        let starts_name = after.first().is_some_and(|next| next.char().is_some_and(|c| c.is_alphabetic() || c == '_'));
        match first.char() {
            Some(mark @ ('\'' | '"')) => self.quoted(mark, after),
            Some('0'..='9' | '.') => {
                let digits = self.take_while(|atom| is_digit(atom) || atom.is('.')).literal()?;
                digits.parse::<f64>().is_ok().then_some(Expr::Number(digits))
            }
            None if first.is_computed() && (!starts_name || starts_die(after)) => {
                self.rest = after;
                Some(Expr::Nested(first))
            }
            _ => self.name_or_function(),
        }
    }

    /// A quote ends the text only before an operator or the end, so that the text may have apostrophes.
    fn quoted(&mut self, mark: char, after: &'a [Atom]) -> Option<Expr<'a>> {
        let is_end = |&at: &usize| {
            let next = || after[at + 1..].iter().find(|atom| !atom.is_space());
            let is_operator = |next: &Atom| next.char().is_some_and(|c| "+-*/,)=<>!".contains(c));
            after[at].is(mark) && (next().is_none_or(is_operator) || self.joining_word(&after[at + 1..]).is_some())
        };
        let end = (0..after.len()).find(is_end)?;
        self.rest = &after[end + 1..];
        Some(Expr::Quoted(&after[..end]))
    }

    fn name_or_function(&mut self) -> Option<Expr<'a>> {
        let has_sign = self.take("$");
        let start = self.rest;
        // A name may have spaces.
        while !self.take_while(is_in_word).is_empty() {
            self.skip_spaces();
            if starts_die(self.rest) || self.joining_word(self.rest).is_some() {
                break;
            }
        }
        let name = Some(start[..start.len() - self.rest.len()].trim()).filter(|name| !name.is_empty())?;
        if has_sign || !self.take("(") {
            return Some(Expr::Name { name, has_sign });
        }
        let name = name.literal()?.to_lowercase();
        let was_in_test = std::mem::replace(&mut self.is_in_test, name == "if");
        let arguments = self.arguments(name == "if");
        self.is_in_test = was_in_test;
        Some(Expr::Function(name, arguments?))
    }

    fn arguments(&mut self, is_if: bool) -> Option<Vec<Expr<'a>>> {
        let mut arguments = vec![self.joined(0)?];
        self.is_in_test = false;
        while self.take(",") {
            arguments.push(if is_if { self.branch()? } else { self.level(0)? });
        }
        self.take(")").then_some(arguments)
    }

    /// Returns the `and` or `or` that atoms start with, if that is an operator here.
    fn joining_word(&self, atoms: &[Atom]) -> Option<&'static str> {
        let atoms = &atoms[atoms.iter().take_while(|atom| atom.is_space()).count()..];
        let is_next = |word: &&str| atoms.without_prefix(word).and_then(<[_]>::first).is_some_and(Atom::is_space);
        JOINING_WORDS.into_iter().find(is_next).filter(|_| self.is_in_test)
    }

    /// Like [`level`](Parser::level), for [`JOINING_WORDS`].
    fn joined(&mut self, level: usize) -> Option<Expr<'a>> {
        let Some(&word) = JOINING_WORDS.get(level) else { return self.level(0) };
        let (first, mut rest) = (self.joined(level + 1)?, Vec::new());
        while self.joining_word(self.rest) == Some(word) && self.take(word) {
            self.operators += 1;
            rest.push((word, (self.operators <= MAX_OPERATORS).then(|| self.joined(level + 1))??));
        }
        Some(if rest.is_empty() { first } else { Expr::Chain(Box::new(first), rest) })
    }

    /// A branch of `if` may be prose without quotes, such as `{n} orcs!`, or nothing.
    fn branch(&mut self) -> Option<Expr<'a>> {
        let start = self.rest;
        let parsed = self.level(0).filter(|_| self.rest.trim().first().is_some_and(|it| it.is(',') || it.is(')')));
        let is_phrase = |name: &[Atom]| name.iter().any(Atom::is_computed) && name.iter().any(Atom::is_space);
        match parsed {
            Some(Expr::Name { name, has_sign: false }) if is_phrase(name) => Some(Expr::Quoted(name)),
            Some(expr) => Some(expr),
            None => {
                self.rest = start;
                let prose = self.take_while(|atom| atom.char().is_none_or(|c| !",()+*/=<>$".contains(c)));
                Some(Expr::Quoted(prose.trim()))
            }
        }
    }
}
