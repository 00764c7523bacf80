//! A recursive-descent parser for dice notation. This file has the arithmetic, and `pool` has the dice themselves.

mod pool;

use super::interval::Interval;
use super::token::{self, Token};
use super::tree::{Chain, Node, Operator, within_limit};
use super::{Dice, Fault, bad_dice, limit_error};
use crate::diagnostic::{Error, quote};
use crate::limits::{Limit, Limits};

pub fn dice(text: &str, limits: &Limits) -> Result<Dice, Error> {
    let mut parser = Parser::new(text, limits);
    let Term { node: root, bounds } = parser.group()?;
    if parser.token != Token::EndOfInput {
        return Err(parser.expected("`+`, `-`, `*` or `/`"));
    }
    let digits = parser.digits.filter(|_| parser.terms == 1 && bounds.low > 0);
    Ok(Dice { text: text.into(), root, bounds, digits })
}

struct Term {
    node: Node,
    bounds: Interval,
}

impl Term {
    fn number(number: i64) -> Term {
        Term { node: Node::Number(number), bounds: Interval::only(number) }
    }

    fn negated(self) -> Term {
        match self.node {
            Node::Number(number) => Term::number(-number),
            node => Term { node: Node::Negative(Box::new(node)), bounds: self.bounds.negated() },
        }
    }
}

/// Which kinds of term the current bracket level has. Success counts mixed with other terms, as in `5d10>=8+1`,
/// are rejected as ambiguous.
#[derive(Default)]
struct TermKinds {
    successes: bool,
    others: bool,
}

struct Parser<'a> {
    text: &'a str,
    limits: &'a Limits,
    token: Token,
    /// The text from `token` on, and the text after it.
    here: &'a str,
    after: &'a str,
    depth: u32,
    terms: u64,
    dice: u32,
    digits: Option<u32>,
    term_kinds: TermKinds,
    /// Whether a comma separates arguments here.
    is_in_function: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, limits: &'a Limits) -> Parser<'a> {
        let here = text.trim_start();
        let (token, after) = token::split(here);
        let term_kinds = TermKinds::default();
        Parser {
            text,
            limits,
            token,
            here,
            after,
            depth: 0,
            terms: 0,
            dice: 0,
            digits: None,
            term_kinds,
            is_in_function: false,
        }
    }

    fn advance(&mut self) {
        self.here = self.after.trim_start();
        (self.token, self.after) = token::split(self.here);
    }

    /// Returns the current token as it was typed.
    fn written(&self) -> &'a str {
        &self.here[..self.here.len() - self.after.len()]
    }

    fn take(&mut self, token: Token) -> bool {
        let is_there = self.token == token;
        if is_there {
            self.advance();
        }
        is_there
    }

    fn take_number(&mut self) -> Result<Option<i64>, Error> {
        let Token::Number(number) = self.token else { return Ok(None) };
        if self.is_in_function && self.written().contains(',') {
            return Err(self.ambiguous("put a space after each comma between arguments, and no comma in a number"));
        }
        self.advance();
        within_limit(number).map(Some).map_err(|fault| self.fault(fault))
    }

    /// Parses the whole text, or what is between a pair of brackets.
    fn group(&mut self) -> Result<Term, Error> {
        let outer = std::mem::take(&mut self.term_kinds);
        let sum = self.chain(true)?;
        let inner = std::mem::replace(&mut self.term_kinds, outer);
        if matches!(self.token, Token::Compare(_)) || (inner.successes && inner.others) {
            let help = "a comparison counts single dice: put it right after them, in brackets, as in `(5d10>=8)+1`";
            return Err(self.ambiguous(help));
        }
        Ok(sum)
    }

    /// Parses a sum of products, or a product of factors. Leading constants are folded into one number.
    fn chain(&mut self, is_sum: bool) -> Result<Term, Error> {
        let operand = |parser: &mut Self| if is_sum { parser.chain(false) } else { parser.factor() };
        let Term { node: mut first, mut bounds } = operand(self)?;
        let mut rest = Vec::new();
        while let Token::Operator(operator) = self.token
            && operator.is_additive() == is_sum
        {
            self.advance();
            let right = operand(self)?;
            let joined = bounds.apply(operator, right.bounds).ok_or_else(|| self.bad("divides by zero"))?;
            bounds = self.checked(joined)?;
            match (&first, &right.node) {
                (Node::Number(_), Node::Number(_)) if rest.is_empty() => first = Node::Number(bounds.low),
                _ => rest.push((operator, right.node)),
            }
        }
        let node = if rest.is_empty() { first } else { Node::Chain(Box::new(Chain { first, rest })) };
        Ok(Term { node, bounds })
    }

    fn factor(&mut self) -> Result<Term, Error> {
        match self.token {
            Token::Operator(Operator::Add) => self.nested(Parser::factor),
            Token::Operator(Operator::Subtract) => self.nested(Parser::factor).map(Term::negated),
            Token::Open => self.nested(Parser::bracketed),
            Token::Function(Operator::Highest) => self.nested(|parser| parser.arguments(Operator::Highest)),
            Token::Function(_) => self.nested(|parser| parser.arguments(Operator::Lowest)),
            _ => self.number_or_dice(),
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Term, Error>) -> Result<Term, Error> {
        if self.depth >= self.limits.depth {
            return Err(limit_error(self.text, Limit::Depth, self.limits));
        }
        self.advance();
        self.depth += 1;
        let term = crate::stack::ensure_stack(self.depth, || read(self), Err);
        self.depth -= 1;
        term
    }

    fn bracketed(&mut self) -> Result<Term, Error> {
        let inside = self.group()?;
        self.close(inside)
    }

    /// Parses what follows `max(` or `min(`.
    fn arguments(&mut self, function: Operator) -> Result<Term, Error> {
        let outer = std::mem::replace(&mut self.is_in_function, true);
        let Term { node: first, mut bounds } = self.group()?;
        let mut rest = Vec::new();
        while self.take(Token::Comma) {
            let next = self.group()?;
            bounds = bounds.apply(function, next.bounds).unwrap_or(bounds);
            rest.push((function, next.node));
        }
        if rest.is_empty() {
            return Err(self.expected("`,`"));
        }
        self.is_in_function = outer;
        self.close(Term { node: Node::Chain(Box::new(Chain { first, rest })), bounds })
    }

    fn close(&mut self, inside: Term) -> Result<Term, Error> {
        if !self.take(Token::Close) {
            return Err(self.expected("`)`"));
        }
        if self.token == Token::Die {
            return Err(self.bad("needs a plain number as its count of dice"));
        }
        self.term_kinds.others = true;
        Ok(inside)
    }

    fn number_or_dice(&mut self) -> Result<Term, Error> {
        self.terms += 1;
        if self.terms > self.limits.steps {
            return Err(limit_error(self.text, Limit::Steps, self.limits));
        }
        let number = self.take_number()?;
        let term = if self.take(Token::Die) {
            self.dice(number)?
        } else {
            Term::number(number.ok_or_else(|| self.expected("a number or dice"))?)
        };
        match &term.node {
            Node::Pool(pool) if pool.success.is_some() => self.term_kinds.successes = true,
            _ => self.term_kinds.others = true,
        }
        Ok(term)
    }

    fn checked(&self, bounds: Interval) -> Result<Interval, Error> {
        if bounds.is_within_limit() { Ok(bounds) } else { Err(self.fault(Fault::TooLarge)) }
    }

    fn fault(&self, fault: Fault) -> Error {
        fault.error(self.text, self.limits)
    }

    fn bad(&self, cause: &str) -> Error {
        bad_dice(self.text, cause)
    }

    fn ambiguous(&self, help: &str) -> Error {
        self.bad("can be read in two ways").with_help(help)
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        match self.token {
            Token::Decimal => {
                self.bad("has a number that is not whole").with_help("multiply and divide: `*3/2` for `*1.5`")
            }
            Token::EndOfInput => self.bad(&format!("is not dice: it ends where {what} should come")),
            _ => self.bad(&format!("is not dice: {} stands where {what} should come", quote(self.here))),
        }
    }
}
