//! Building a tree, for the readers and writers of other formats. Printing it adds every escape that it needs.

use std::borrow::Cow;

use super::escape::escape_argument;
use super::target::target_part;
use super::words::Tail;
use super::{Argument, Directive, Form, Literal, Node, Role, Target, Text, Word};
use crate::source::Span;

impl<'a> Text<'a> {
    /// A text that gives exactly `text`, whatever characters that has.
    pub fn literal(text: impl Into<Cow<'a, str>>) -> Text<'a> {
        Text::of_literal(text.into(), false)
    }

    /// A target, as the argument of `table`, `distinct` or `row`.
    pub fn target(target: &Target) -> Text<'a> {
        Text::of_literal(target.spell(target_part, escape_argument).into(), true)
    }

    /// The end of a target, such as `:rare*2`, to follow a [`Text::target`] that has its start.
    pub fn target_rest(rest: &str) -> Text<'a> {
        let parts: Vec<String> = rest.split(':').map(escape_argument).collect();
        Text::of_literal(parts.join(":").into(), true)
    }

    fn of_literal(text: Cow<'a, str>, is_escaped: bool) -> Text<'a> {
        let span = Span::default();
        let literal = (!text.is_empty()).then(|| Node::Literal(Literal { span, text, is_escaped }));
        Text { span, nodes: literal.into_iter().collect() }
    }

    /// Adds a text or a directive at the end.
    pub fn push(&mut self, more: impl Into<Text<'a>>) {
        self.nodes.extend(more.into().nodes);
    }
}

impl<'a> Directive<'a> {
    /// `{{name:…}}`, with the separators that its word takes. Any name that is not built in makes a custom token.
    pub fn new(name: impl Into<Cow<'a, str>>, arguments: impl IntoIterator<Item = Text<'a>>) -> Directive<'a> {
        let name = name.into();
        let Some(word) = Word::find(&name) else { return Directive::token(name, arguments) };
        let argument = |(position, text)| Argument {
            separator: separator_before(word, position),
            role: word.role(position),
            text,
        };
        let arguments = arguments.into_iter().enumerate().map(argument).collect();
        let form = Form::BuiltIn { word, arguments };
        Directive { span: Span::default(), is_double: true, form }
    }

    /// `{{name:a:b}}`, as a game's token is written. It has only colons, even if a built-in word has this name.
    pub fn token(name: impl Into<Cow<'a, str>>, arguments: impl IntoIterator<Item = Text<'a>>) -> Directive<'a> {
        let arguments = arguments.into_iter().map(|text| Argument { separator: ':', role: Role::Prose, text });
        let form = Form::Custom { name: name.into(), arguments: arguments.collect() };
        Directive { span: Span::default(), is_double: true, form }
    }

    /// `{{table:TARGET}}`.
    pub fn table(target: &Target) -> Directive<'a> {
        Directive::new("table", [Text::target(target)])
    }
}

fn separator_before(word: &Word, position: usize) -> char {
    match word.tail {
        _ if position == 0 && word.takes_condition() => ' ',
        Tail::Options(_) | Tail::YesNo(_) if position > word.head.len() => '|',
        Tail::NameAndOptions if position > 1 => '|',
        _ => ':',
    }
}

impl<'a> From<Directive<'a>> for Node<'a> {
    fn from(directive: Directive<'a>) -> Node<'a> {
        Node::Directive(Box::new(directive))
    }
}

impl<'a> From<Directive<'a>> for Text<'a> {
    fn from(directive: Directive<'a>) -> Text<'a> {
        Text { span: directive.span, nodes: vec![directive.into()] }
    }
}
