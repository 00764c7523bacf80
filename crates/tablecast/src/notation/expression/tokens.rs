//! Cutting an expression into tokens. Any text can be cut, because a condition may hold words that are no expression.

use std::ops::Range;

use super::{Comparison, Operator, Piece, Tokens};
use crate::notation::quotes::{is_closing_quote, opening_quote};

/// What stands for a directive in the text, and in messages.
const DIRECTIVE: &str = "{…}";

#[derive(Clone, Debug)]
pub enum Token {
    /// A run of letters and digits: a name, a number or dice. It may have single dots inside.
    Word,
    Quoted(Box<[Piece]>),
    Directive(usize),
    Operator(Operator),
    Compare(Comparison),
    Not,
    And,
    Or,
    In,
    /// `(` or `[`, with the index of the token that closes it.
    Open {
        is_round: bool,
        close: Option<usize>,
    },
    Close {
        is_round: bool,
    },
    Comma,
    Dot,
    TwoDots,
    Other,
}

/// A longer sign comes before one that it starts with.
const SIGNS: &[(&str, Token)] = &[
    ("<=", Token::Compare(Comparison::AtMost)),
    (">=", Token::Compare(Comparison::AtLeast)),
    ("<>", Token::Compare(Comparison::Unequal)),
    ("!=", Token::Compare(Comparison::Unequal)),
    ("==", Token::Compare(Comparison::Equal)),
    ("=", Token::Compare(Comparison::Equal)),
    ("<", Token::Compare(Comparison::Less)),
    (">", Token::Compare(Comparison::More)),
    ("≤", Token::Compare(Comparison::AtMost)),
    ("≥", Token::Compare(Comparison::AtLeast)),
    ("≠", Token::Compare(Comparison::Unequal)),
    ("//", Token::Operator(Operator::DivideDown)),
    ("+", Token::Operator(Operator::Add)),
    ("-", Token::Operator(Operator::Subtract)),
    ("−", Token::Operator(Operator::Subtract)),
    ("*", Token::Operator(Operator::Multiply)),
    ("×", Token::Operator(Operator::Multiply)),
    ("/", Token::Operator(Operator::Divide)),
    ("÷", Token::Operator(Operator::Divide)),
    ("%", Token::Operator(Operator::Remainder)),
    ("(", Token::Open { is_round: true, close: None }),
    ("[", Token::Open { is_round: false, close: None }),
    (")", Token::Close { is_round: true }),
    ("]", Token::Close { is_round: false }),
    (",", Token::Comma),
    ("..", Token::TwoDots),
    (".", Token::Dot),
];

const KEYWORDS: &[(&str, Token)] = &[("not", Token::Not), ("and", Token::And), ("or", Token::Or), ("in", Token::In)];

/// An expression's text and its tokens.
pub struct Source {
    text: String,
    /// The offset of each directive in `text`.
    directives: Vec<usize>,
    pub tokens: Vec<(Token, Range<usize>)>,
    /// The first round bracket that has no partner.
    unmatched: Option<usize>,
}

impl Source {
    pub fn new<'t>(pieces: impl Iterator<Item = Option<&'t str>>) -> Source {
        let mut source = Source { text: String::new(), directives: Vec::new(), tokens: Vec::new(), unmatched: None };
        for piece in pieces {
            source.directives.extend(piece.is_none().then_some(source.text.len()));
            source.text.push_str(piece.unwrap_or(DIRECTIVE));
        }
        let (mut at, mut never_closed) = (0, Vec::new());
        while let Some(skipped) = source.text[at..].find(|c: char| !c.is_whitespace()) {
            let start = at + skipped;
            let token;
            (token, at) = source.token(start, &mut never_closed);
            source.tokens.push((token, start..at));
        }
        source.match_brackets();
        source
    }

    /// Returns the token at an offset, and where it ends. `never_closed` lists the closing marks that have been searched
    /// for in vain, so that many opening ones do not take quadratic time.
    fn token(&self, start: usize, never_closed: &mut Vec<char>) -> (Token, usize) {
        let rest = &self.text[start..];
        if let Ok(directive) = self.directives.binary_search(&start) {
            return (Token::Directive(directive), start + DIRECTIVE.len());
        }
        let first = rest.chars().next().unwrap_or_default();
        let closer = opening_quote(&self.text, start).or((first == '{').then_some('}'));
        if let Some(closer) = closer.filter(|closer| !never_closed.contains(closer)) {
            // A game's own markup in braces is text, whatever is in it.
            let found = match closer {
                '}' => self.end_of_braces(start).map(|end| (Token::Other, end)),
                _ => self.quoted(start + first.len_utf8(), closer),
            };
            match found {
                Some(found) => return found,
                None => never_closed.push(closer),
            }
        }
        let starts_decimal =
            first == '.' && rest[1..].starts_with(|c: char| c.is_ascii_digit()) && !self.follows_value(start);
        if is_in_word(first) || starts_decimal {
            let end = start + word_length(rest);
            return (self.keyword(start..end).unwrap_or(Token::Word), end);
        }
        match SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            Some((sign, token)) => (token.clone(), start + sign.len()),
            None => (Token::Other, start + first.len_utf8()),
        }
    }

    fn follows_value(&self, at: usize) -> bool {
        self.text[..at].ends_with([')', ']', '}'])
    }

    /// A keyword stands by itself: `rock-and-roll` has none.
    fn keyword(&self, word: Range<usize>) -> Option<Token> {
        let (before, after) = (&self.text[..word.start], &self.text[word.end..]);
        let is_break = |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || "()[]<>=,\"".contains(c));
        let (_, token) = KEYWORDS.iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(&self.text[word.clone()]))?;
        (is_break(before.chars().next_back()) && is_break(after.chars().next())).then(|| token.clone())
    }

    fn end_of_braces(&self, start: usize) -> Option<usize> {
        let mut depth = 0;
        let closes = |byte| {
            depth += i64::from(byte == b'{') - i64::from(byte == b'}');
            depth == 0
        };
        self.text[start..].bytes().position(closes).map(|length| start + length + 1)
    }

    /// Reads a quoted text from after its opening mark. A doubled straight mark stands for one.
    fn quoted(&self, start: usize, closer: char) -> Option<(Token, usize)> {
        let (mut pieces, mut from, mut at) = (Vec::new(), start, start);
        loop {
            at += self.text[at..].find(closer)?;
            let after = at + closer.len_utf8();
            if closer.is_ascii() && self.text[after..].starts_with(closer) {
                pieces.extend(self.pieces_between(from..after));
                (from, at) = (after + 1, after + 1);
            } else if is_closing_quote(&self.text[at..], closer) {
                pieces.extend(self.pieces_between(from..at));
                return Some((Token::Quoted(pieces.into()), after));
            } else {
                at = after;
            }
        }
    }

    fn match_brackets(&mut self) {
        let mut open = Vec::new();
        for at in 0..self.tokens.len() {
            match self.tokens[at].0 {
                Token::Open { is_round, .. } => open.push((at, is_round)),
                Token::Close { is_round } => {
                    // A square bracket that is never closed is text.
                    while is_round && open.pop_if(|(_, is_round)| !*is_round).is_some() {}
                    match open.pop_if(|last| last.1 == is_round) {
                        Some((start, _)) => self.tokens[start].0 = Token::Open { is_round, close: Some(at) },
                        None => self.unmatched = self.unmatched.or(is_round.then_some(at)),
                    }
                }
                _ => {}
            }
        }
        self.unmatched = self.unmatched.or(open.iter().find(|(_, is_round)| *is_round).map(|(at, _)| *at));
    }

    /// Fails with the index of a round bracket that has no partner.
    pub fn check_brackets(&self) -> Result<(), usize> {
        self.unmatched.map_or(Ok(()), Err)
    }

    /// Returns the indexes of the tokens that are in no bracket. An opening bracket stands for all that it encloses.
    pub fn outermost(&self, tokens: Tokens) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| match self.tokens.get(at)?.0 {
            Token::Open { close: Some(close), .. } => Some(close + 1),
            _ => Some(at + 1),
        };
        std::iter::successors(Some(tokens.start), next).take_while(move |&at| at < tokens.end)
    }

    /// Splits tokens at the outermost ones that `is_separator` accepts.
    pub fn split(&self, tokens: Tokens, is_separator: fn(&Token) -> bool) -> Vec<Tokens> {
        let separators = self.outermost(tokens.clone()).filter(|&at| is_separator(&self.tokens[at].0));
        let mut start = tokens.start;
        separators.chain([tokens.end]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
    }

    /// Whether nothing stands between a token and the one before it.
    pub fn is_attached(&self, token: usize) -> bool {
        token > 0 && self.tokens[token - 1].1.end == self.tokens[token].1.start
    }

    fn bytes(&self, tokens: Tokens) -> Range<usize> {
        let tokens = &self.tokens[tokens];
        tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.1.start..last.1.end)
    }

    pub fn typed(&self, tokens: Tokens) -> &str {
        &self.text[self.bytes(tokens)]
    }

    /// Returns tokens as the text that they were typed as.
    pub fn pieces(&self, tokens: Tokens) -> Box<[Piece]> {
        self.pieces_between(self.bytes(tokens)).into()
    }

    fn pieces_between(&self, bytes: Range<usize>) -> Vec<Piece> {
        let literal = |range: Range<usize>| (!range.is_empty()).then(|| Piece::Literal(self.text[range].into()));
        let first = self.directives.partition_point(|&at| at < bytes.start);
        let (mut pieces, mut from) = (Vec::new(), bytes.start);
        for (directive, &at) in (first..).zip(&self.directives[first..]).take_while(|(_, at)| **at < bytes.end) {
            pieces.extend(literal(from..at).into_iter().chain([Piece::Directive(directive)]));
            from = at + DIRECTIVE.len();
        }
        pieces.extend(literal(from..bytes.end));
        pieces
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || crate::spelling::is_mark(c)
}

/// A word goes on through a dot or an apostrophe that a letter follows, and through the `%` and `!` of dice.
fn word_length(text: &str) -> usize {
    let is_dice = |word: &str| {
        let sides = word.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['d', 'D']);
        sides.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit() || c == '%'))
    };
    let goes_on = |&(at, c): &(usize, char)| match c {
        '.' | '\'' | '’' => text[at + c.len_utf8()..].starts_with(is_in_word),
        '%' => at < 20 && text[..at].trim_start_matches(|c: char| c.is_ascii_digit()).eq_ignore_ascii_case("d"),
        '!' => at < 20 && is_dice(&text[..at]) && !text[at + 1..].starts_with('='),
        _ => is_in_word(c),
    };
    text.char_indices().find(|it| !goes_on(it)).map_or(text.len(), |(at, _)| at)
}
