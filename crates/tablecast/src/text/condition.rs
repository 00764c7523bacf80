//! Paths such as `player.holds.alias`, and the conditions of `if` and `either`.

use std::cmp::Ordering;
use std::ops::Range;

use super::Text;
use super::reader::Parser;
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::limits::Limit;
use crate::value::parse_number;

/// A variable or an object, then attributes.
pub struct Path(pub Box<[Box<str>]>);

impl Path {
    /// Reads names joined by at least one dot.
    pub fn parse(text: &str) -> Option<Path> {
        let is_name = |name: &str| {
            let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ' ' | '\'');
            !name.is_empty() && name.chars().all(is_plain) && name == name.trim()
        };
        let starts_well = text.starts_with(|c: char| c.is_alphabetic() || c == '_');
        // The first test ends at the first brace, so that nested braces are not read again and again.
        let is_path = starts_well && !text.contains(['{', ':']) && text.contains('.') && text.split('.').all(is_name);
        is_path.then(|| Path(text.split('.').map(Box::from).collect()))
    }
}

pub enum Operand {
    Path(Path),
    Text(Text),
}

impl Operand {
    pub fn text(&self) -> Option<&Text> {
        if let Operand::Text(text) = self { Some(text) } else { None }
    }
}

pub enum Condition {
    Alone(Operand),
    Compare(Operand, Comparison, Operand),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn operands(&self) -> Vec<&Operand> {
        match self {
            Condition::Alone(operand) => vec![operand],
            Condition::Compare(left, _, right) => vec![left, right],
            Condition::Not(inner) => inner.operands(),
            Condition::All(each) | Condition::Any(each) => each.iter().flat_map(Condition::operands).collect(),
        }
    }
}

/// The orderings for which it holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Comparison(&'static [Ordering]);

impl Comparison {
    pub fn holds(self, ordering: Ordering) -> bool {
        self.0.contains(&ordering)
    }
}

const COMPARISONS: &[(&str, &[Ordering])] = {
    use Ordering::*;
    &[
        ("<=", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("<>", &[Less, Greater]),
        ("!=", &[Less, Greater]),
        ("==", &[Equal]),
        ("=", &[Equal]),
        ("<", &[Less]),
        (">", &[Greater]),
    ]
};

#[derive(Clone, PartialEq)]
enum Token {
    Open,
    Close,
    Not,
    And,
    Or,
    Compare(Comparison),
    Words(Range<usize>),
    Quoted(Range<usize>),
}

/// The tokens still to be read, last first.
type Tokens = Vec<Token>;

impl Parser<'_, '_> {
    pub(super) fn condition(&mut self, range: Range<usize>) -> Result<Box<Condition>, Diagnostic> {
        let mut tokens = self.tokens(range.clone());
        match self.any(&mut tokens)? {
            Some(condition) if tokens.is_empty() => Ok(Box::new(condition)),
            _ => Err(Diagnostic::warning(
                Code::UnknownToken,
                format!("{} is not a condition", quote(self.typed(&range).trim())),
            )
            .with_help("a condition compares with = <> < <= > >=, and joins with not, and, or and brackets")),
        }
    }

    /// What stands on the left of a comparison, or alone: there a bare word is a variable.
    pub(super) fn subject(&mut self, range: Range<usize>) -> Operand {
        let typed = self.typed(&range).trim();
        let is_constant =
            parse_number(typed).is_some() || ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(typed));
        if is_constant || typed.contains(['{', '\\']) {
            return Operand::Text(self.text(range));
        }
        Operand::Path(Path::parse(typed).unwrap_or_else(|| Path([typed.into()].into())))
    }

    fn tokens(&self, range: Range<usize>) -> Tokens {
        let mut tokens = Vec::new();
        let mut at = range.start;
        while let Some(start) = self.braces.text[at..range.end].find(|c| c != ' ').map(|skipped| at + skipped) {
            let (token, end) = self.token(start..range.end);
            match (tokens.last_mut(), token) {
                (Some(Token::Words(words)), Token::Words(more)) => words.end = more.end,
                (_, token) => tokens.push(token),
            }
            at = end;
        }
        tokens.reverse();
        tokens
    }

    fn token(&self, range: Range<usize>) -> (Token, usize) {
        let (typed, start) = (self.typed(&range), range.start);
        if let Some((sign, orderings)) = COMPARISONS.iter().find(|(sign, _)| typed.starts_with(sign)) {
            return (Token::Compare(Comparison(orderings)), start + sign.len());
        }
        let first = typed.as_bytes()[0];
        if first == b'"'
            && let Some(close) = self.braces.find(start + 1..range.end, |byte| byte == first)
        {
            return (Token::Quoted(start + 1..close), close + 1);
        }
        let mut end = self.braces.find(range.clone(), |byte| b" ()<>=".contains(&byte)).unwrap_or(range.end);
        end -= usize::from(
            end > start + 1
                && self.typed(&(end.min(range.end)..range.end)).starts_with('=')
                && typed.as_bytes()[end - start - 1] == b'!',
        );
        let word = self.typed(&(start..end));
        let keywords = [("not", Token::Not), ("and", Token::And), ("or", Token::Or)];
        match (first, keywords.into_iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word))) {
            (b'(', _) => (Token::Open, start + 1),
            (b')', _) => (Token::Close, start + 1),
            (_, Some((_, keyword))) => (keyword, end),
            (_, None) => (Token::Words(start..end), end),
        }
    }

    /// `None` where the tokens make no condition.
    fn any(&mut self, tokens: &mut Tokens) -> Result<Option<Condition>, Diagnostic> {
        let (mut any, mut all) = (Vec::new(), Vec::new());
        loop {
            let Some(condition) = self.single(tokens)? else { return Ok(None) };
            all.push(condition);
            if take(tokens, &Token::And) {
                continue;
            }
            any.push(one_or(std::mem::take(&mut all), Condition::All));
            if !take(tokens, &Token::Or) {
                return Ok(Some(one_or(any, Condition::Any)));
            }
        }
    }

    fn single(&mut self, tokens: &mut Tokens) -> Result<Option<Condition>, Diagnostic> {
        let left = match tokens.pop() {
            Some(Token::Words(words)) => self.subject(words),
            Some(Token::Quoted(text)) => Operand::Text(self.text(text)),
            Some(opener @ (Token::Not | Token::Open)) => return self.nested(&opener, tokens),
            _ => return Ok(None),
        };
        let Some(Token::Compare(comparison)) = tokens.pop_if(|next| matches!(next, Token::Compare(_))) else {
            return Ok(Some(Condition::Alone(left)));
        };
        let right = match tokens.pop_if(|next| matches!(next, Token::Words(_) | Token::Quoted(_))) {
            Some(Token::Words(words)) => match Path::parse(self.typed(&words)) {
                Some(path) => Operand::Path(path),
                None => Operand::Text(self.text(words)),
            },
            Some(Token::Quoted(text)) => Operand::Text(self.text(text)),
            _ => Operand::Text(Text::default()),
        };
        Ok(Some(Condition::Compare(left, comparison, right)))
    }

    fn nested(&mut self, opener: &Token, tokens: &mut Tokens) -> Result<Option<Condition>, Diagnostic> {
        let limits = &self.reader.context.program.limits;
        if self.depth >= limits.depth {
            return Err(Limit::Depth.passed(limits));
        }
        self.depth += 1;
        let read = if *opener == Token::Not { Self::single } else { Self::any };
        let inner = crate::stack::with_room(self.depth, || read(self, tokens));
        self.depth -= 1;
        Ok(match opener {
            Token::Not => inner?.map(|inner| Condition::Not(Box::new(inner))),
            _ => inner?.filter(|_| take(tokens, &Token::Close)),
        })
    }
}

fn take(tokens: &mut Tokens, wanted: &Token) -> bool {
    tokens.pop_if(|next| next == wanted).is_some()
}

fn one_or(each: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    match <[Condition; 1]>::try_from(each) {
        Ok([only]) => only,
        Err(each) => join(each),
    }
}
