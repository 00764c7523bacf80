//! Printing a tree as notation that parses to the same meaning.
//!
//! A parsed text is printed as it was typed, apart from the space before a condition and the padding of
//! `{{ word : … }}`. Saved state knows rows and inline lists by their typed text, so to edit one part of a user's text,
//! replace that part's span and leave the rest alone.

use std::fmt;

use super::escape::escape_argument;
use super::source_map::{Mapped, SourceMap};
use super::words::PRINT;
use super::{Argument, Directive, Form, Node, Text, escape};
use crate::source::Span;
use crate::stack::ensure_stack;

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer::print(|printer| printer.text(self)))
    }
}

impl fmt::Display for Directive<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Printer::print(|printer| printer.directive(self)))
    }
}

impl Text<'_> {
    /// Prints a tree that was built from another language, and notes where each directive with a span came from.
    pub fn print_with_source_map(&self) -> (String, SourceMap) {
        let mut printer = Printer { mapped: Some(Vec::new()), ..Printer::default() };
        printer.text(self);
        (printer.out, SourceMap(printer.mapped.unwrap_or_default()))
    }
}

#[derive(Default)]
struct Printer {
    out: String,
    /// How many directives surround the current position.
    depth: u32,
    /// Present if a source map is wanted.
    mapped: Option<Vec<Mapped>>,
}

impl Printer {
    fn print(print: impl FnOnce(&mut Printer)) -> String {
        let mut printer = Printer::default();
        print(&mut printer);
        printer.out
    }

    fn nested(&mut self, print: impl FnOnce(&mut Printer)) {
        self.depth += 1;
        ensure_stack(self.depth, || print(self), drop);
        self.depth -= 1;
    }

    fn text(&mut self, text: &Text) {
        for (position, node) in text.nodes.iter().enumerate() {
            match node {
                Node::Directive(directive) => self.directive(directive),
                Node::Literal(literal) if literal.is_escaped => {
                    self.out.push_str(&literal.text);
                    // A lone backslash at the end would escape whatever is printed next.
                    let backslashes = literal.text.bytes().rev().take_while(|&byte| byte == b'\\').count();
                    let is_followed = self.depth > 0 || position + 1 < text.nodes.len();
                    self.out.extend((backslashes % 2 == 1 && is_followed).then_some('\\'));
                }
                Node::Literal(literal) if self.depth == 0 => self.out.push_str(&escape(&literal.text)),
                Node::Literal(literal) => self.out.push_str(&escape_argument(&literal.text)),
            }
        }
    }

    fn directive(&mut self, directive: &Directive) {
        let Some(mapped) = self.mapped.as_mut().filter(|_| directive.span != Span::default()) else {
            return self.form(directive);
        };
        let (start, at) = (self.out.len(), mapped.len());
        let problem = if let Form::Invalid { problem, .. } = &directive.form { Some(problem.clone()) } else { None };
        mapped.push(Mapped { printed: Span::default(), typed: directive.span, problem });
        self.form(directive);
        self.mapped.iter_mut().for_each(|mapped| mapped[at].printed = Span::new(start, self.out.len()));
    }

    fn form(&mut self, directive: &Directive) {
        match &directive.form {
            Form::BuiltIn { word, arguments } => self.in_braces(directive, |printer| {
                printer.out.push_str(word.name);
                match arguments.first() {
                    Some(expression) if word.name == PRINT => printer.text(&expression.text),
                    _ => printer.arguments(arguments),
                }
            }),
            Form::Custom { name, arguments } => self.in_braces(directive, |printer| {
                printer.out.push_str(name);
                printer.arguments(arguments);
            }),
            Form::Path(path) => self.in_braces(directive, |printer| printer.out.push_str(&path.to_string())),
            Form::Invalid { typed, .. } | Form::NearMiss { typed, .. } => self.out.push_str(typed),
        }
    }

    fn in_braces(&mut self, directive: &Directive, inside: impl FnOnce(&mut Printer)) {
        let (open, close) = if directive.is_double { ("{{", "}}") } else { ("{", "}") };
        self.out.push_str(open);
        self.nested(inside);
        self.out.push_str(close);
    }

    fn arguments(&mut self, arguments: &[Argument]) {
        for Argument { separator, text, .. } in arguments {
            self.out.push(*separator);
            self.text(text);
        }
    }
}
