//! The conditions of `if` and `either`.

use std::cmp::Ordering;
use std::ops::Range;

use super::parse::Parser;
use super::{Node, Path, Text};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::value::parse_number;

/// A condition over operands of type `O`. The syntax tree and the compiled form differ only in their operands.
#[derive(Clone, Debug)]
pub enum Condition<O> {
    /// Whether one operand is true.
    Alone(O),
    Compare(O, Comparison, O),
    Not(Box<Condition<O>>),
    All(Vec<Condition<O>>),
    Any(Vec<Condition<O>>),
}

#[derive(Clone, Debug)]
pub enum Operand<'a> {
    /// A variable or an attribute.
    Path(Path),
    Text(Text<'a>),
    /// A text in double quotes.
    Quoted(Text<'a>),
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison(&'static (&'static str, &'static [Ordering]));

/// Each sign with the orderings for which it holds. A longer sign comes before one that it starts with.
static COMPARISONS: &[(&str, &[Ordering])] = {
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

impl Comparison {
    pub fn sign(self) -> &'static str {
        self.0.0
    }

    pub fn holds(self, ordering: Ordering) -> bool {
        self.0.1.contains(&ordering)
    }
}

impl<O> Condition<O> {
    /// Its operands, in written order.
    pub fn operands(&self) -> Vec<&O> {
        let (mut operands, mut waiting) = (Vec::new(), vec![self]);
        while let Some(condition) = waiting.pop() {
            match condition {
                Condition::Alone(operand) => operands.push(operand),
                Condition::Compare(left, _, right) => operands.extend([left, right]),
                Condition::Not(inner) => waiting.push(inner),
                Condition::All(each) | Condition::Any(each) => waiting.extend(each.iter().rev()),
            }
        }
        operands
    }
}

impl<'a> Operand<'a> {
    /// Interprets what stands alone, on the left of a comparison or as the index of `select`. There, bare words name
    /// a variable or an attribute of `game`, unless they are a number, `true` or `false`.
    pub fn variable_or_text(text: Text<'a>) -> Operand<'a> {
        let typed = match &text.nodes[..] {
            [] => "",
            [Node::Literal(literal)] => literal.text.trim(),
            _ => return Operand::Text(text),
        };
        let is_constant =
            parse_number(typed).is_some() || ["true", "false"].iter().any(|it| it.eq_ignore_ascii_case(typed));
        if is_constant || typed.contains(['{', '\\']) {
            return Operand::Text(text);
        }
        Operand::Path(Path::parse(typed).unwrap_or_else(|| Path([typed.into()].into())))
    }

    pub fn text(&self) -> Option<&Text<'a>> {
        match self {
            Operand::Text(text) | Operand::Quoted(text) => Some(text),
            Operand::Path(_) => None,
        }
    }
}

#[derive(Clone, PartialEq)]
enum Token {
    Open,
    Close,
    Not,
    And,
    Or,
    Compare(Comparison),
    /// One or more words that are no keywords.
    Words(Range<usize>),
    Quoted(Range<usize>),
}

/// The tokens that are still to be parsed, with the next one last.
type Tokens = Vec<Token>;

/// `Ok(None)` is a syntax error, and `Err` is a limit.
type Parsed<'a> = Result<Option<Condition<Operand<'a>>>, Diagnostic>;

impl<'a> Parser<'a, '_> {
    pub(super) fn condition(&mut self, range: Range<usize>) -> Result<Condition<Operand<'a>>, Diagnostic> {
        let mut tokens = self.tokens(range.clone());
        self.ands_and_ors(&mut tokens)?.filter(|_| tokens.is_empty()).ok_or_else(|| {
            Diagnostic::warning(Code::UnknownToken, format!("{} is not a condition", quote(self.typed(&range).trim())))
                .with_help("a condition compares with = <> < <= > >=, and joins with not, and, or and brackets")
        })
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

    /// The token at the start of a range, and where it ends.
    fn token(&self, range: Range<usize>) -> (Token, usize) {
        let (typed, start) = (self.typed(&range), range.start);
        if let Some(comparison) = COMPARISONS.iter().map(Comparison).find(|it| typed.starts_with(it.sign())) {
            return (Token::Compare(comparison), start + comparison.sign().len());
        }
        match typed.as_bytes()[0] {
            b'(' => return (Token::Open, start + 1),
            b')' => return (Token::Close, start + 1),
            b'"' if let Some(close) = self.braces.find(start + 1..range.end, |byte| byte == b'"') => {
                return (Token::Quoted(start + 1..close), close + 1);
            }
            _ => {}
        }
        let mut end = self.braces.find(range.clone(), |byte| b" ()<>=".contains(&byte)).unwrap_or(range.end);
        // A `!` is part of a word, except in `!=`.
        if typed.as_bytes()[end - start - 1..].starts_with(b"!=") {
            end -= 1;
        }
        let word = self.typed(&(start..end));
        let keywords = [("not", Token::Not), ("and", Token::And), ("or", Token::Or)];
        let keyword = keywords.into_iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word));
        (keyword.map_or(Token::Words(start..end), |(_, token)| token), end)
    }

    /// Parses terms joined by `and` and `or`, of which `and` binds tighter.
    fn ands_and_ors(&mut self, tokens: &mut Tokens) -> Parsed<'a> {
        let (mut any, mut all) = (Vec::new(), Vec::new());
        loop {
            let Some(condition) = self.term(tokens)? else { return Ok(None) };
            all.push(condition);
            if take(tokens, &Token::And) {
                continue;
            }
            any.push(join_if_several(std::mem::take(&mut all), Condition::All));
            if !take(tokens, &Token::Or) {
                return Ok(Some(join_if_several(any, Condition::Any)));
            }
        }
    }

    /// Parses an operand, a comparison, a negated term or a condition in brackets.
    fn term(&mut self, tokens: &mut Tokens) -> Parsed<'a> {
        let left = match tokens.pop() {
            Some(Token::Words(words)) => Operand::variable_or_text(self.text(words)),
            Some(Token::Quoted(text)) => Operand::Quoted(self.text(text)),
            Some(Token::Not) => {
                return Ok(self.nested(|parser| parser.term(tokens))?.map(|inner| Condition::Not(Box::new(inner))));
            }
            Some(Token::Open) => {
                return Ok(self.nested(|parser| parser.ands_and_ors(tokens))?.filter(|_| take(tokens, &Token::Close)));
            }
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
            Some(Token::Quoted(text)) => Operand::Quoted(self.text(text)),
            _ => Operand::Text(Text::default()),
        };
        Ok(Some(Condition::Compare(left, comparison, right)))
    }
}

fn take(tokens: &mut Tokens, wanted: &Token) -> bool {
    tokens.pop_if(|next| next == wanted).is_some()
}

fn join_if_several<T>(each: Vec<T>, join: fn(Vec<T>) -> T) -> T {
    match <[T; 1]>::try_from(each) {
        Ok([only]) => only,
        Err(each) => join(each),
    }
}
