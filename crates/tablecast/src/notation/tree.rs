//! The syntax tree of a text.
//!
//! Spans are byte offsets into the text that was parsed; in a tree that was built, they are empty or point into
//! the file that it was translated from. The tree borrows from that text, and is dropped once it is lowered, because a
//! million rows have no memory to spare for it.

use std::borrow::Cow;

use super::{Kind, Path, Role, Word, unescape};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// A whole text, or one argument of a directive. It displays as notation.
#[derive(Clone, Debug, Default)]
pub struct Text<'a> {
    pub span: Span,
    pub nodes: Vec<Node<'a>>,
}

#[derive(Clone, Debug)]
pub enum Node<'a> {
    Literal(Literal<'a>),
    Directive(Box<Directive<'a>>),
}

/// Text between directives. Braces that hold no directive are part of it.
#[derive(Clone, Debug)]
pub struct Literal<'a> {
    pub span: Span,
    pub(super) text: Cow<'a, str>,
    /// Whether `text` is notation, as parsed text is. If it is not, the printer adds the escapes.
    pub(super) is_escaped: bool,
}

#[derive(Clone, Debug)]
pub struct Directive<'a> {
    /// The whole directive, with its braces.
    pub span: Span,
    /// Whether it is written `{{word}}` and not `{word}`.
    pub is_double: bool,
    pub form: Form<'a>,
}

#[derive(Clone, Debug)]
pub enum Form<'a> {
    /// One of the [`WORDS`](super::WORDS), with the arguments that it needs.
    BuiltIn { word: &'static Word, arguments: Vec<Argument<'a>> },
    /// `{{name:a:b}}` with any other name, or with a built-in word that a game's token replaces.
    Custom { name: Cow<'a, str>, arguments: Vec<Argument<'a>> },
    /// `{player.holds.alias}`.
    Path(Path),
    /// A directive with a syntax error, or one that exceeds a limit.
    Invalid { typed: &'a str, problem: Diagnostic },
    /// The opening of what looks like a mistyped directive, such as the `{tabel` of `{tabel:x}`. It counts as text.
    NearMiss { typed: &'a str, problem: Diagnostic },
}

#[derive(Clone, Debug)]
pub struct Argument<'a> {
    /// The `:`, `|` or `;` before it. A condition has a space, which is left out after the word `=`.
    pub separator: char,
    pub role: Role,
    pub text: Text<'a>,
}

impl Literal<'_> {
    /// The text that it stands for, without escapes.
    pub fn value(&self) -> Cow<'_, str> {
        if self.is_escaped { unescape(&self.text) } else { Cow::Borrowed(&self.text) }
    }
}

impl<'a> Text<'a> {
    /// The text that it stands for, if it is one literal or empty.
    pub fn as_literal(&self) -> Option<Cow<'_, str>> {
        match &self.nodes[..] {
            [] => Some(Cow::Borrowed("")),
            [Node::Literal(literal)] => Some(literal.value()),
            _ => None,
        }
    }

    /// The directive, if the text is one directive and nothing else.
    pub fn as_directive(&self) -> Option<&Directive<'a>> {
        if let [Node::Directive(directive)] = &self.nodes[..] { Some(directive) } else { None }
    }

    /// The directives at its top level.
    pub fn directives(&self) -> impl DoubleEndedIterator<Item = &Directive<'a>> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Directive(directive) => Some(&**directive),
            Node::Literal(_) => None,
        })
    }

    /// Its directives at every depth, in written order.
    pub fn all_directives(&self) -> impl Iterator<Item = &Directive<'a>> {
        let mut waiting: Vec<&Directive> = self.directives().rev().collect();
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.texts().rev().flat_map(|text| text.directives().rev()));
            Some(next)
        })
    }
}

impl<'a> Directive<'a> {
    /// Its span without the braces.
    pub fn inside_braces(&self) -> Span {
        let width = 1 + u32::from(self.is_double);
        Span::new((self.span.start + width) as usize, self.span.end.saturating_sub(width) as usize)
    }

    /// Its word, if it is a built-in directive.
    pub fn word(&self) -> Option<&'static Word> {
        if let Form::BuiltIn { word, .. } = self.form { Some(word) } else { None }
    }

    /// Whether it prints nothing: it only sets values, or only chooses among directives that do.
    pub fn is_silent(&self) -> bool {
        use Kind::*;
        let mut waiting = vec![self];
        while let Some(directive) = waiting.pop() {
            match directive.word().map(|word| word.kind) {
                Some(Let | Store | Ask | Set | Row | Push | Pop | Quiet | PutBack | Setting(_)) => {}
                Some(If | Chance | OneOf | Each | Seeded) => {
                    let printed = directive.arguments().iter().filter(|argument| argument.role == Role::Prose);
                    for node in printed.flat_map(|argument| &argument.text.nodes) {
                        match node {
                            Node::Directive(inner) => waiting.push(inner),
                            Node::Literal(_) => return false,
                        }
                    }
                }
                _ => return false,
            }
        }
        true
    }

    pub fn arguments(&self) -> &[Argument<'a>] {
        match &self.form {
            Form::BuiltIn { arguments, .. } | Form::Custom { arguments, .. } => arguments,
            Form::Path(_) | Form::Invalid { .. } | Form::NearMiss { .. } => &[],
        }
    }

    /// The texts of its arguments.
    pub fn texts(&self) -> impl DoubleEndedIterator<Item = &Text<'a>> {
        self.arguments().iter().map(|argument| &argument.text)
    }
}
