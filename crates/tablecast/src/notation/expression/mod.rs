//! Expressions and conditions: `2d6*level`, `list(tally(found))`, `weather = rain and hp < 3`.
//!
//! A directive's argument is first parsed as a text like any other. Its pieces are then parsed as an expression, in
//! which each directive is one value. So what a directive gives is never read as code.

mod arithmetic;
mod conditions;
mod draw_targets;
mod tokens;
mod tree;

use std::ops::Range;

pub use arithmetic::{draw_kind, function_names};
pub use draw_targets::{DrawTarget, draw_targets};
pub use tree::*;

use super::Path;
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::limits::{Limit, Limits};
use tokens::{Source, Token};

/// Where an expression is written. This decides what becomes of words that make no expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In `{{=…}}` and the like, where a value is wanted.
    Value,
    /// In `$when`.
    Condition,
    /// In `if` and `either`, where any words are a name or a text, as they were before there were expressions.
    If,
    /// In `KEY[COND]`, where any words may be the name of a column.
    Filter,
}

/// Parses an expression. Each piece is literal text without escapes, or `None` for a directive.
pub fn parse<'t>(
    pieces: impl Iterator<Item = Option<&'t str>>,
    place: Place,
    limits: &Limits,
) -> Result<Parsed, Error> {
    let source = Source::new(pieces);
    if source.tokens.len() as u64 > limits.steps {
        return Err(Limit::Steps.exceeded(limits));
    }
    let mut parser = Parser { source: &source, place, limits, depth: 0, names: Vec::new(), targets: Vec::new() };
    let all = 0..source.tokens.len();
    source.check_brackets().map_err(|token| parser.unexpected(token..all.end, "a pair of brackets"))?;
    let (root, ranges) = parser.whole(all)?;
    let tests = ranges.into_iter().map(|range| source.typed(range).into()).collect();
    Ok(Parsed { root, tests, names: parser.names, targets: parser.targets })
}

/// Tokens, by their indexes.
type Tokens = Range<usize>;

struct Parser<'p> {
    source: &'p Source,
    place: Place,
    limits: &'p Limits,
    depth: u32,
    names: Vec<Name>,
    targets: Vec<WrittenTarget>,
}

impl Parser<'_> {
    fn peek(&self, tokens: &Tokens) -> Option<&Token> {
        self.source.tokens[tokens.clone()].first().map(|(token, _)| token)
    }

    fn name(&mut self, path: Path, role: NameRole) -> NameId {
        self.names.push(Name { path, role, is_on_right: false });
        self.names.len() - 1
    }

    /// Parses something one level deeper, within the limit on depth.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth >= self.limits.depth {
            return Err(Limit::Depth.exceeded(self.limits));
        }
        self.depth += 1;
        let parsed = crate::stack::ensure_stack(self.depth, || parse(self), Err);
        self.depth -= 1;
        parsed
    }

    /// Creates the warning for a syntax error at the first of these tokens.
    #[cold]
    fn unexpected(&self, tokens: Tokens, wanted: &str) -> Error {
        let whole = quote(self.source.typed(0..self.source.tokens.len()));
        let help = match self.source.tokens.get(tokens.start) {
            Some(_) => {
                format!("{} stands where {wanted} should", quote(self.source.typed(tokens.start..tokens.start + 1)))
            }
            None => format!("it ends where {wanted} should come"),
        };
        let kind = if self.place == Place::Value { "an expression" } else { "a condition" };
        Error::warning(Code::UnknownToken, format!("{whole} is not {kind}")).with_help(help)
    }
}
