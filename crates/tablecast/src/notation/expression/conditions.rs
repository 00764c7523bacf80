//! The outer levels of an expression: `or`, `and`, `not`, comparisons, and the sides that they compare.

use super::tokens::Token;
use super::{Comparison, Expr, NameRole, Parser, Piece, Place, Side, Tokens};
use crate::diagnostic::{Code, Error};
use crate::notation::Path;
use crate::value::{ExprValue, Number};

/// What a side is for, which decides how it is read.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// It is all of an expression, an argument or a bracket.
    Value,
    /// It is tested alone, or is on the left of a comparison.
    Left,
    /// It is on the right of `<`, `<=`, `>` or `>=`.
    Right,
}

impl Parser<'_> {
    /// Parses all of an expression. It also returns the tokens of each of the root's [terms](Expr::terms).
    pub(super) fn whole(&mut self, tokens: Tokens) -> Result<(Expr, Vec<Tokens>), Error> {
        let position = if self.place == Place::Value { Position::Value } else { Position::Left };
        let root = self.any(tokens.clone(), position)?;
        let mut inside = tokens.clone();
        while let Some(inner) = self.inside_brackets(&inside) {
            inside = inner;
        }
        let terms = self.source.split(inside, |token| matches!(token, Token::And));
        Ok(if matches!(root, Expr::All(_)) { (root, terms) } else { (root, vec![tokens]) })
    }

    /// Parses what is between brackets or commas.
    pub(super) fn expression(&mut self, tokens: Tokens) -> Result<Expr, Error> {
        self.nested(|parser| parser.any(tokens, Position::Value))
    }

    fn any(&mut self, tokens: Tokens, position: Position) -> Result<Expr, Error> {
        self.joined(tokens, position, |token| matches!(token, Token::Or), Parser::all, Expr::Any)
    }

    fn all(&mut self, tokens: Tokens, position: Position) -> Result<Expr, Error> {
        self.joined(tokens, position, |token| matches!(token, Token::And), Parser::term, Expr::All)
    }

    fn joined(
        &mut self,
        tokens: Tokens,
        position: Position,
        is_keyword: fn(&Token) -> bool,
        parse: fn(&mut Self, Tokens, Position) -> Result<Expr, Error>,
        join: fn(Box<[Expr]>) -> Expr,
    ) -> Result<Expr, Error> {
        match &self.source.split(tokens.clone(), is_keyword)[..] {
            [_] => parse(self, tokens, position),
            parts => {
                parts.iter().map(|part| parse(self, part.clone(), Position::Left)).collect::<Result<_, _>>().map(join)
            }
        }
    }

    /// Parses a negated term, a condition in brackets, a comparison or one side.
    fn term(&mut self, tokens: Tokens, position: Position) -> Result<Expr, Error> {
        if let Some(Token::Not) = self.peek(&tokens) {
            let inner = self.nested(|parser| parser.term(tokens.start + 1..tokens.end, Position::Left))?;
            return Ok(Expr::Not(Box::new(inner)));
        }
        if let Some(inside) = self.inside_brackets(&tokens) {
            return self.nested(|parser| parser.any(inside, position));
        }
        let source = self.source;
        let mut signs = source.outermost(tokens.clone()).filter_map(|at| match source.tokens[at].0 {
            Token::Compare(comparison) => Some((at, comparison)),
            _ => None,
        });
        match (signs.next(), signs.next()) {
            (None, _) => self.side(tokens, position),
            (Some((at, comparison)), None) => self.comparison(tokens.start..at, comparison, at + 1..tokens.end),
            (Some(_), Some((second, _))) => Err(self.unexpected(second..tokens.end, "`and` or `or`")),
        }
    }

    /// If the tokens are one pair of round brackets, returns those inside.
    fn inside_brackets(&self, tokens: &Tokens) -> Option<Tokens> {
        match self.peek(tokens)? {
            &Token::Open { is_round: true, close: Some(close) } if close + 1 == tokens.end => {
                Some(tokens.start + 1..close)
            }
            _ => None,
        }
    }

    fn comparison(&mut self, left: Tokens, comparison: Comparison, right: Tokens) -> Result<Expr, Error> {
        let left = self.side(left, Position::Left)?;
        let names_before = self.names.len();
        let right = match comparison.orders() {
            true if right.is_empty() && self.place == Place::If => Expr::Constant(ExprValue::EMPTY),
            true => self.side(right, Position::Right)?,
            false => self.right_of_equals(right)?,
        };
        self.names[names_before..].iter_mut().for_each(|name| name.is_on_right = true);
        Ok(Expr::Compare(comparison, Box::new([left, right])))
    }

    /// Whether the tokens have no round brackets, quotes or `not`, and so can be read as a name or as text.
    fn is_only_words(&self, tokens: &Tokens) -> bool {
        let is_syntax =
            |token: &Token| matches!(token, Token::Open { is_round: true, .. } | Token::Quoted(_) | Token::Not);
        !self.source.tokens[tokens.clone()].iter().any(|(token, _)| is_syntax(token))
    }

    /// The right of `=` is text, unless it has brackets or quotes, or is a path such as `troll.mood`.
    fn right_of_equals(&mut self, tokens: Tokens) -> Result<Expr, Error> {
        let (typed, names_before, targets_before) =
            (self.source.typed(tokens.clone()), self.names.len(), self.targets.len());
        if !self.is_only_words(&tokens) || (self.place != Place::If && typed.starts_with('[')) {
            match self.membership(tokens.clone()) {
                // A cell may well be `Rope (50 ft)`.
                Err(error) if self.place == Place::Filter && error.code() != Code::Limit && !typed.starts_with('(') => {
                    self.names.truncate(names_before);
                    self.targets.truncate(targets_before);
                }
                parsed => return parsed,
            }
        }
        if let Some(path) = Path::parse(typed) {
            return Ok(Expr::Name(self.name(path, NameRole::Required)));
        }
        // `check` warns if the word, or the first word of `a+b`, is also a variable.
        let first = typed.split(['+', '*', '/', '[']).next().unwrap_or_default().trim_end();
        let name =
            (is_plain_name(first) && !is_constant(first)).then(|| self.name(Path::of_name(first), NameRole::Word));
        Ok(match name.filter(|_| first == typed) {
            Some(name) => Expr::Word(typed.into(), name),
            None => text(self.source.pieces(tokens)),
        })
    }

    /// A side is one name if something of that name is set. Otherwise it is an expression if all its names are set, and
    /// otherwise it is an unset name or, on the right, text.
    fn side(&mut self, tokens: Tokens, position: Position) -> Result<Expr, Error> {
        let (typed, names_before, targets_before) =
            (self.source.typed(tokens.clone()), self.names.len(), self.targets.len());
        let is_only_words = self.is_only_words(&tokens);
        // A column may be named `Price (gp)`.
        let may_be_name = is_only_words || (self.place == Place::Filter && position == Position::Left);
        let can_be_name =
            may_be_name && !tokens.is_empty() && !is_constant(typed) && !typed.contains(['{', '}', ':', '\\']);
        let can_be_text = is_only_words && position != Position::Value && !tokens.is_empty();
        let is_text = can_be_text && (!can_be_name || (position == Position::Right && Path::parse(typed).is_none()));
        let text = is_text.then(|| text(self.source.pieces(tokens.clone())));
        let allows_any_words = match self.place {
            Place::If | Place::Filter => position != Position::Value,
            Place::Value | Place::Condition => false,
        };
        let expression = match self.membership(tokens.clone()) {
            Ok(_) if is_date(typed) => return Ok(Expr::Constant(typed.into())),
            Ok(expression) => Some(expression),
            Err(error) if error.code() == Code::Limit => return Err(error),
            Err(_) if (allows_any_words || is_plain_name(typed)) && (can_be_name || is_text) => None,
            Err(error) => return Err(error),
        };
        let expression = expression.unwrap_or_else(|| {
            self.names.truncate(names_before);
            self.targets.truncate(targets_before);
            match can_be_name {
                true => Expr::Name(self.name(Path::of_name(typed), NameRole::Required)),
                false => self::text(self.source.pieces(tokens)),
            }
        });
        let names = names_before..self.names.len();
        let name = match expression {
            Expr::Name(_) if is_text => None,
            Expr::Name(_) | Expr::Constant(_) | Expr::Text(_) => return Ok(expression),
            _ if !can_be_name && !is_text => return Ok(expression),
            _ => can_be_name.then(|| self.name(Path::of_name(typed), NameRole::WholeSide)),
        };
        Ok(Expr::Side(Box::new(Side { name, expression, names, text })))
    }
}

/// Returns the expression that gives a text.
pub(super) fn text(pieces: Box<[Piece]>) -> Expr {
    let literals = pieces.iter().map(|piece| if let Piece::Literal(text) = piece { Some(text.as_str()) } else { None });
    match literals.collect::<Option<String>>() {
        Some(text) => Expr::Constant(ExprValue::whole_number_or_text(&text)),
        None => Expr::Text(pieces),
    }
}

fn is_constant(typed: &str) -> bool {
    Number::parse(typed).is_some() || ["true", "false"].iter().any(|truth| truth.eq_ignore_ascii_case(typed))
}

/// Whether words have none of the signs of arithmetic but the hyphen, as `2nd hand` and `half-orc` have none.
fn is_plain_name(typed: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || crate::spelling::is_mark(c) || "_-'’ ".contains(c);
    typed.chars().all(is_plain) && typed.contains(char::is_alphabetic) && !typed.ends_with('-')
}

/// Whether words are a date such as `2031-12-25`, which compares well as text and is not a subtraction.
fn is_date(typed: &str) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    typed.split('-').map(str::len).eq([4, 2, 2]) && typed.split('-').all(is_digits)
}
