//! The inner levels of an expression: `in`, ranges, operators, calls and single values.

use smol_str::SmolStr;

use super::conditions::text;
use super::tokens::Token;
use super::{Draw, DrawKind, Expr, NameRole, Operator, Parser, Piece, Tokens, WrittenTarget};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::dice::Dice;
use crate::functions::FUNCTIONS;
use crate::notation::{Path, has_comparison};
use crate::value::{ExprValue, Number};

/// The functions that are part of the grammar, because they do not simply take their arguments' values.
pub(super) const DRAWS: [(&str, DrawKind); 3] =
    [("rolls", DrawKind::Rolls), ("distinct", DrawKind::Distinct), ("make", DrawKind::Make)];
const DEFAULT: &str = "default";

/// Returns the name of every function.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|function| function.name).chain(DRAWS.map(|(name, _)| name)).chain([DEFAULT])
}

/// Returns which of `rolls`, `distinct` and `make` a name is.
pub fn draw_kind(function: &str) -> Option<DrawKind> {
    DRAWS.iter().find(|(name, _)| name.eq_ignore_ascii_case(function)).map(|&(_, kind)| kind)
}

impl Parser<'_> {
    /// Parses all of these tokens, which have no comparison, `and` or `or` outside brackets.
    pub(super) fn membership(&mut self, mut tokens: Tokens) -> Result<Expr, Error> {
        let tokens = &mut tokens;
        let mut whole = self.range(tokens)?;
        let is_negated = self.take(tokens, |token| matches!(token, Token::Not));
        if self.take(tokens, |token| matches!(token, Token::In)) {
            whole = Expr::In(Box::new([whole, self.range(tokens)?]));
        } else if is_negated {
            return Err(self.unexpected(tokens.clone(), "`in`"));
        }
        match (Tokens::is_empty(tokens), is_negated) {
            (false, _) => Err(self.unexpected(tokens.clone(), "an operator")),
            (true, true) => Ok(Expr::Not(Box::new(whole))),
            (true, false) => Ok(whole),
        }
    }

    fn take(&self, tokens: &mut Tokens, is_wanted: fn(&Token) -> bool) -> bool {
        let is_there = self.peek(tokens).is_some_and(is_wanted);
        tokens.start += usize::from(is_there);
        is_there
    }

    fn range(&mut self, tokens: &mut Tokens) -> Result<Expr, Error> {
        let first = self.chain(tokens, true)?;
        match self.take(tokens, |token| matches!(token, Token::TwoDots)) {
            true => Ok(Expr::Range(Box::new([first, self.chain(tokens, true)?]))),
            false => Ok(first),
        }
    }

    /// Parses a sum of products, or a product of factors.
    fn chain(&mut self, tokens: &mut Tokens, is_sum: bool) -> Result<Expr, Error> {
        let operand = |parser: &mut Self, tokens: &mut Tokens| match is_sum {
            true => parser.chain(tokens, false),
            false => parser.factor(tokens),
        };
        let (first, mut rest) = (operand(self, tokens)?, Vec::new());
        while let Some(&Token::Operator(operator)) = self.peek(tokens)
            && matches!(operator, Operator::Add | Operator::Subtract) == is_sum
        {
            tokens.start += 1;
            rest.push((operator, operand(self, tokens)?));
        }
        Ok(if rest.is_empty() { first } else { Expr::Arithmetic(Box::new(first), rest.into()) })
    }

    fn factor(&mut self, tokens: &mut Tokens) -> Result<Expr, Error> {
        let Some(&Token::Operator(sign @ (Operator::Add | Operator::Subtract))) = self.peek(tokens) else {
            let value = self.value(tokens)?;
            return self.suffixes(value, tokens);
        };
        tokens.start += 1;
        Ok(match (sign, self.nested(|parser| parser.factor(tokens))?) {
            (Operator::Add, number @ Expr::Constant(ExprValue::Number(_))) => number,
            (_, Expr::Constant(ExprValue::Number(number))) => Expr::Constant(ExprValue::Number(number.negated()?)),
            (_, other) => Expr::Arithmetic(Box::new(Expr::Constant(0.into())), [(sign, other)].into()),
        })
    }

    /// Parses any `[1]` and `.column` after a value.
    fn suffixes(&mut self, value: Expr, tokens: &mut Tokens) -> Result<Expr, Error> {
        let longer = match self.peek(tokens) {
            Some(&Token::Open { is_round: false, close: Some(close) }) => {
                let index = self.expression(tokens.start + 1..close)?;
                tokens.start = close + 1;
                Expr::Index(Box::new([value, index]))
            }
            Some(Token::Dot) => {
                tokens.start += 1;
                let columns = self.words(tokens).ok_or_else(|| self.unexpected(tokens.clone(), "a column's name"))?;
                let columns = Path::of_name(&columns).0;
                if columns.len() > self.limits.depth as usize {
                    return Err(crate::limits::Limit::Depth.exceeded(self.limits));
                }
                columns.iter().fold(value, |value, column| Expr::Column(Box::new(value), (**column).into()))
            }
            _ => return Ok(value),
        };
        self.nested(|parser| parser.suffixes(longer, tokens))
    }

    /// Takes words that follow one another, because a name may have spaces: `hit points`.
    fn words(&self, tokens: &mut Tokens) -> Option<SmolStr> {
        let start = tokens.start;
        while self.take(tokens, |token| matches!(token, Token::Word)) {}
        (tokens.start > start).then(|| self.source.typed(start..tokens.start).into())
    }

    fn value(&mut self, tokens: &mut Tokens) -> Result<Expr, Error> {
        let (source, start) = (self.source, tokens.start);
        let value = match self.peek(tokens) {
            Some(Token::Word) => return self.word(tokens),
            Some(Token::Quoted(pieces)) => text(pieces.clone()),
            Some(&Token::Open { is_round: false, close: Some(close) }) => {
                tokens.start = close;
                Expr::List(self.arguments(start + 1..close)?.into())
            }
            _ => {
                let value =
                    self.bracket_or_directive(tokens)?.ok_or_else(|| self.unexpected(tokens.clone(), "a value"))?;
                let next = source.typed(tokens.start..tokens.end.min(tokens.start + 1));
                let is_count = next.starts_with(['d', 'D']) && source.is_attached(tokens.start);
                return if is_count { self.computed_dice(vec![value], tokens) } else { Ok(value) };
            }
        };
        tokens.start += 1;
        Ok(value)
    }

    fn bracket_or_directive(&mut self, tokens: &mut Tokens) -> Result<Option<Expr>, Error> {
        let (value, last) = match self.peek(tokens) {
            Some(&Token::Directive(directive)) => (Expr::Text([Piece::Directive(directive)].into()), tokens.start),
            Some(&Token::Open { is_round: true, close: Some(close) }) => {
                (self.expression(tokens.start + 1..close)?, close)
            }
            _ => return Ok(None),
        };
        tokens.start = last + 1;
        Ok(Some(value))
    }

    /// Parses the rest of dice such as `(level)d8` or `2d(size)kh1`, from the word that has the `d`.
    fn computed_dice(&mut self, mut parts: Vec<Expr>, tokens: &mut Tokens) -> Result<Expr, Error> {
        let (start, mut sample) = (tokens.start, "1".repeat(parts.len()));
        while tokens.start == start || (tokens.start < tokens.end && self.source.is_attached(tokens.start)) {
            if self.take(tokens, |token| matches!(token, Token::Word)) {
                let word = self.source.typed(tokens.start - 1..tokens.start);
                sample.push_str(word);
                parts.push(Expr::Constant(word.into()));
            } else if let Some(number) = self.bracket_or_directive(tokens)? {
                sample.push('2');
                parts.push(number);
            } else {
                break;
            }
        }
        match Dice::looks_like(&sample) {
            true => Ok(Expr::ComputedDice(parts.into())),
            false => Err(self.unexpected(start..tokens.end, "an operator")),
        }
    }

    /// Parses a number, dice, a call or a name.
    fn word(&mut self, tokens: &mut Tokens) -> Result<Expr, Error> {
        let (word, rest) = (self.source.typed(tokens.start..tokens.start + 1), tokens.start + 1..tokens.end);
        let is_only_d = word.trim_start_matches(|c: char| c.is_ascii_digit()).eq_ignore_ascii_case("d");
        let starts_name = word.starts_with(|c: char| !c.is_ascii_digit() && c != '.');
        let value = match self.peek(&rest) {
            Some(Token::Open { is_round: true, .. } | Token::Directive(_))
                if is_only_d && self.source.is_attached(rest.start) =>
            {
                return self.computed_dice(Vec::new(), tokens);
            }
            Some(&Token::Open { is_round: true, close: Some(close) }) if starts_name => {
                tokens.start = close;
                self.call(word, rest.start + 1..close)?
            }
            _ if let Some(number) = Number::parse(word) => Expr::Constant(ExprValue::Number(number)),
            _ if Dice::looks_like(word) && !(starts_name && word.contains(['f', 'x'])) => {
                Expr::Dice(Box::new(Dice::parse(word, self.limits).map_err(crate::diagnostic::downgrade_to_warning)?))
            }
            _ if !starts_name => return Err(self.unexpected(tokens.clone(), "a value")),
            _ => {
                let name = self.words(tokens).unwrap_or_default();
                return Ok(match name.to_ascii_lowercase().parse() {
                    Ok(truth) => Expr::Constant(ExprValue::Bool(truth)),
                    Err(_) => Expr::Name(self.name(Path::of_name(&name), NameRole::Required)),
                });
            }
        };
        tokens.start += 1;
        Ok(value)
    }

    fn arguments(&mut self, tokens: Tokens) -> Result<Vec<Expr>, Error> {
        let mut parts = self.source.split(tokens, |token| matches!(token, Token::Comma));
        parts.pop_if(|last| Tokens::is_empty(last));
        parts.into_iter().map(|part| self.expression(part)).collect()
    }

    fn call(&mut self, name: &str, tokens: Tokens) -> Result<Expr, Error> {
        let wrong_arguments = |usage: &str| {
            Error::warning(Code::UnknownToken, format!("{} does not have the arguments that it needs", quote(name)))
                .with_help(format!("it is written `{usage}`"))
        };
        if let Some(&(name, kind)) = DRAWS.iter().find(|(draw, _)| draw.eq_ignore_ascii_case(name)) {
            let arguments = self.target_and_count(tokens)?;
            return self.draw(kind, arguments).ok_or_else(|| wrong_arguments(&format!("{name}(\"KEY\", 3)")));
        }
        let arguments = self.arguments(tokens)?;
        if let Some(function) = FUNCTIONS.iter().find(|function| function.name.eq_ignore_ascii_case(name)) {
            let fits = function.arguments.contains(&arguments.len());
            return if fits {
                Ok(Expr::Call(function, arguments.into()))
            } else {
                Err(wrong_arguments(function.usage))
            };
        }
        if !name.eq_ignore_ascii_case(DEFAULT) {
            let unknown = Error::warning(Code::UnknownToken, format!("no function is named {}", quote(name)));
            return Err(unknown.suggesting(name, function_names()));
        }
        let pair: [Expr; 2] = arguments.try_into().map_err(|_| wrong_arguments("default(name, value)"))?;
        for part in pair[0].all_parts() {
            if let &Expr::Name(name) = part {
                self.names[name].role = NameRole::Optional;
            }
        }
        Ok(Expr::Default(Box::new(pair)))
    }

    /// Parses the arguments of a draw. Its target needs no quotes, even if it is no expression: `gems[level<3]#name`.
    fn target_and_count(&mut self, tokens: Tokens) -> Result<Vec<Expr>, Error> {
        let source = self.source;
        let target = source.split(tokens.clone(), |token| matches!(token, Token::Comma)).swap_remove(0);
        let has = |test: &dyn Fn(usize, &Token) -> bool| {
            source.outermost(target.clone()).any(|at| test(at, &source.tokens[at].0))
        };
        let is_part_of_target = |at: usize, token: &Token| match *token {
            Token::Open { is_round: false, close: Some(close) } => {
                has_comparison(source.typed(at..close))
                    || !source.is_attached(at)
                    || matches!(source.tokens[at + 1].0, Token::Not)
            }
            _ => matches!(token, Token::Other | Token::Operator(Operator::Multiply)),
        };
        let is_in_key = |token: &Token| matches!(token, Token::Word | Token::Operator(Operator::Subtract) | Token::And);
        let first = match self.peek(&target) {
            Some(Token::Word) if has(&is_part_of_target) => text(source.pieces(target.clone())),
            Some(Token::Word) if target.len() > 1 && !has(&|_, token| !is_in_key(token)) => {
                Expr::Name(self.name(Path::of_name(source.typed(target.clone())), NameRole::Required))
            }
            _ => return self.arguments(tokens),
        };
        let rest = self.arguments(tokens.end.min(target.end + 1)..tokens.end)?;
        Ok([first].into_iter().chain(rest).collect())
    }

    fn draw(&mut self, kind: DrawKind, arguments: Vec<Expr>) -> Option<Expr> {
        let mut arguments = arguments.into_iter();
        let (target, count) = (arguments.next()?, arguments.next());
        let (pieces, variable, computed) = match target {
            Expr::Constant(key) => (Some([Piece::Literal(key.to_text())].into()), None, None),
            Expr::Text(pieces) => (Some(pieces), None, None),
            Expr::Name(name) if self.names[name].path.0.len() == 1 => {
                self.names[name].role = NameRole::Optional;
                (Some([Piece::Literal((*self.names[name].path.0[0]).into())].into()), Some(name), Some(target))
            }
            other => (None, None, Some(other)),
        };
        let written = pieces.is_some().then_some(self.targets.len());
        self.targets.extend(pieces.map(|pieces| WrittenTarget { pieces, variable }));
        arguments.next().is_none().then(|| Expr::Draw(Box::new(Draw { kind, written, computed, count })))
    }
}
