//! Cutting a text into literals and directives.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::actions::{DOUBLE_WORDS, WORDS};
use super::braces::{Braces, Pair, first_word, is_escape, opens_double, takes_condition};
use super::{Action, Directive, Origin, Part, Path, Text};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::dice::Dice;
use crate::limits::Limit;
use crate::memory::ListName;
use crate::program::Context;
use crate::random::fingerprint;
use crate::source::{Place, Source, Span};
use crate::spelling::one_slip_apart;

/// Past this many braces in one text, none is searched for what it may be a slip for.
const MOST_DOUBTED: u64 = 10_000;

/// Reads the texts of one subtable, or one loose text, and names the inline lists in them.
pub struct TextReader<'a> {
    pub(super) context: Context<'a>,
    subtable: Option<Arc<str>>,
    occurrences: HashMap<u64, u32>,
    /// A loose text's fingerprint, once it is needed.
    whole: Option<u64>,
}

impl<'a> TextReader<'a> {
    pub fn in_table(context: Context<'a>, subtable: &Arc<str>) -> TextReader<'a> {
        TextReader { context, subtable: Some(Arc::clone(subtable)), occurrences: HashMap::new(), whole: None }
    }

    /// Reads a text that is in no table.
    pub fn loose(context: Context, text: &str) -> Text {
        let mut reader = TextReader { context, subtable: None, occurrences: HashMap::new(), whole: None };
        reader.read(text.to_owned(), &Source::new("<text>", text), Span::new(0, text.len()))
    }

    pub fn read(&mut self, text: String, source: &Arc<Source>, span: Span) -> Text {
        if !text.bytes().any(|byte| byte == b'{' || byte == b'\\') {
            return Text::Plain(text.into());
        }
        let origin = Arc::new(Origin { text, place: Place::new(source, span), table: self.context.table });
        let (whole, limits) = (0..origin.text.len(), &self.context.program.limits);
        let braces = Braces::new(&origin.text);
        let mut parser = Parser { reader: self, origin: &origin, braces, depth: 0, openers: 0, directives: 0 };
        let text = parser.text(whole.clone());
        if parser.directives <= limits.steps {
            return text;
        }
        let action = Action::Faulty(Limit::Steps.passed(limits));
        Text::Parts([Part::Directive(Box::new(Directive { action, origin, span: whole.into() }))].into())
    }

    pub(super) fn name_list(&mut self, origin: &Origin, inside: &str) -> ListName {
        let text = match self.subtable {
            Some(_) => fingerprint([inside]),
            None => *self.whole.get_or_insert_with(|| fingerprint([origin.text.as_str()])),
        };
        let occurrence = *self.occurrences.entry(text).and_modify(|earlier| *earlier += 1).or_default();
        let table = self.context.table.map(|id| Arc::clone(&self.context.program.tables[id].key));
        ListName { table, subtable: self.subtable.clone(), text: Some(text), occurrence }
    }
}

pub(super) struct Parser<'a, 'r> {
    pub reader: &'a mut TextReader<'r>,
    pub origin: &'a Arc<Origin>,
    pub braces: Braces<'a>,
    pub depth: u32,
    openers: u64,
    directives: u64,
}

impl<'a> Parser<'a, '_> {
    pub fn typed(&self, range: &Range<usize>) -> &'a str {
        &self.braces.text[range.clone()]
    }

    pub fn text(&mut self, range: Range<usize>) -> Text {
        let source = self.braces.text;
        let (mut parts, mut literal) = (Vec::new(), String::new());
        let mut at = range.start;
        while let Some(skipped) = source[at..range.end].bytes().position(|byte| byte == b'{' || byte == b'\\') {
            literal.push_str(&source[at..at + skipped]);
            at += skipped;
            if let Some(directive) = self.directive(at) {
                at = directive.span.end as usize;
                parts.extend((!literal.is_empty()).then(|| Part::Literal(literal.as_str().into())));
                parts.push(Part::Directive(directive));
                literal.clear();
                continue;
            }
            at += usize::from(source.as_bytes()[at] == b'\\' && is_escape(&source.as_bytes()[..range.end], at));
            literal.push_str(&source[at..at + 1]);
            at += 1;
        }
        literal.push_str(&source[at..range.end]);
        if parts.is_empty() {
            return Text::Plain(literal.into());
        }
        parts.extend((!literal.is_empty()).then(|| Part::Literal(literal.into())));
        Text::Parts(parts.into())
    }

    /// The directive that opens here, if one does.
    fn directive(&mut self, start: usize) -> Option<Box<Directive>> {
        self.openers += 1;
        let (action, end) = match self.braces.pair_at(start) {
            // The text is refused already, so no more memory is spent on it.
            _ if self.directives > self.reader.context.program.limits.steps => return None,
            Some(pair) => match self.action_in(pair) {
                Some(action) => (action, pair.end),
                None if self.openers > MOST_DOUBTED => return None,
                None => (self.near_miss(pair)?, start + first_word(self.typed(&pair.inside())).len() + 1),
            },
            None if self.openers > MOST_DOUBTED => return None,
            None => self.unclosed(start)?,
        };
        self.directives += 1;
        Some(Box::new(Directive { action, origin: Arc::clone(self.origin), span: Span::new(start, end) }))
    }

    /// `None` for single braces that are the host's.
    fn action_in(&mut self, pair: Pair) -> Option<Action> {
        let inside = pair.inside();
        let typed = self.typed(&inside);
        let (word, rest) = typed.split_at(first_word(typed).len());
        let has_body = rest.starts_with(':') || takes_condition(word, rest);
        let body = inside.start + word.len() + usize::from(rest.starts_with(':'))..inside.end;
        let program = self.reader.context.program;
        let token =
            program.tokens.iter().rposition(|(name, _)| name == word && (pair.is_double || WORDS.contains(&word)));
        let is_known = token.is_some() || WORDS.contains(&word) || (pair.is_double && DOUBLE_WORDS.contains(&word));
        if !is_known || !(has_body || pair.is_double || typed == "float") {
            return Path::parse(typed).map(Action::Path).or_else(|| pair.is_double.then(|| self.unknown(word)));
        }
        if self.depth >= program.limits.depth {
            return Some(Action::Faulty(Limit::Depth.passed(&program.limits)));
        }
        self.depth += 1;
        let action = crate::stack::with_room(self.depth, || match token {
            Some(token) => {
                Action::Custom { token, arguments: if has_body { self.options(body, b':') } else { [].into() } }
            }
            None => self.action(word, body, typed).unwrap_or_else(Action::Faulty),
        });
        self.depth -= 1;
        Some(action)
    }

    #[cold]
    fn unknown(&self, word: &str) -> Action {
        let custom = self.reader.context.program.tokens.iter().map(|(name, _)| name.as_str());
        let warning = Diagnostic::warning(Code::UnknownToken, format!("no token is named {}", quote(word)));
        let known = WORDS.iter().chain(DOUBLE_WORDS).copied().chain(custom);
        Action::Faulty(if self.openers > MOST_DOUBTED { warning } else { warning.suggesting(word, known) })
    }

    #[cold]
    fn near_miss(&self, pair: Pair) -> Option<Action> {
        let inside = self.typed(&pair.inside());
        let typed = inside[..inside.floor_char_boundary(24)].trim_start();
        let (word, rest) = typed.split_at(first_word(typed).len());
        let meant = meant_by(word)?;
        let is_doubled = self.braces.text[..pair.start].ends_with('{');
        let has_argument = (is_doubled && !rest.trim().is_empty()) || (word == "roll" && Dice::looks_like(rest));
        (rest.trim_start().starts_with(':') || (word == meant && has_argument)).then(|| {
            let (open, close) = if WORDS.contains(&meant) { ("{", "}") } else { ("{{", "}}") };
            let warning =
                Diagnostic::warning(Code::UnknownToken, "these braces hold no directive, and stay in the text");
            let mark = if matches!(meant, "if" | "either") { " " } else { ":" };
            Action::Doubtful(warning.with_help(format!("did you mean `{open}{meant}{mark}…{close}`?")))
        })
    }

    /// An opener of ours that has no closer.
    fn unclosed(&self, start: usize) -> Option<(Action, usize)> {
        let typed = &self.braces.text[start..];
        let is_double = opens_double(typed);
        let inside = typed.strip_prefix(if is_double { "{{" } else { "{" })?;
        let word = first_word(inside);
        let rest = &inside[word.len()..];
        let is_ours = WORDS.contains(&word) && (rest.starts_with(':') || takes_condition(word, rest));
        let closer = if is_double { "}}" } else { "}" };
        let end = start + closer.len() + word.len();
        is_ours.then(|| {
            let warning =
                Diagnostic::warning(Code::UnknownToken, "this directive is never closed, and stays in the text");
            (Action::Doubtful(warning.with_help(format!("close it with `{closer}`"))), end)
        })
    }

    pub fn options(&mut self, range: Range<usize>, separator: u8) -> Box<[Text]> {
        let mut options = Vec::new();
        let mut rest = Some(range);
        while let Some(range) = rest {
            let (option, after) = self.braces.cut(range, separator);
            options.push(self.text(option));
            rest = after;
        }
        options.into()
    }
}

/// The word of ours that a word in single braces may be a slip for.
fn meant_by(word: &str) -> Option<&'static str> {
    /// Words that hosts may well use, one letter from ours. So are most with another first letter.
    const HOSTS_WORDS: &[&str] =
        &["role", "tile", "change", "court", "county", "desk", "dock", "dive", "flat", "pack", "lover", "loser"];
    let word = word.to_lowercase();
    let is_slip = |ours: &&str| {
        ours.len() > 3 && word.starts_with(&ours[..1]) && one_slip_apart(ours, &word) && !HOSTS_WORDS.contains(&&*word)
    };
    let exact = WORDS.iter().chain(DOUBLE_WORDS).copied().find(|ours| ours.len() > 1 && *ours == word);
    exact.or_else(|| WORDS.iter().copied().find(is_slip))
}
