//! Splitting a directive's body into arguments, as its entry in the table of words says.

use std::ops::Range;

use super::parse::Parser;
use super::words::{Separator, Tail};
use super::{Argument, Form, Pick, Role, Word};
use crate::diagnostic::{Code, Diagnose, Diagnostic};

/// The part of a directive after its word and colon, or what is left of that part.
#[derive(Clone)]
pub(super) struct Body {
    range: Range<usize>,
    /// Whether it is written `{{ word : a : b }}`. Spaces around its colons and at its end are then not text.
    is_padded: bool,
}

impl Body {
    pub fn exact(range: Range<usize>) -> Body {
        Body { range, is_padded: false }
    }

    pub fn padded(range: Range<usize>) -> Body {
        Body { range, is_padded: true }
    }
}

impl<'a> Parser<'a, '_> {
    pub(super) fn built_in(&mut self, word: &'static Word, mut body: Body) -> Result<Form<'a>, Diagnostic> {
        // Missing arguments are found before any argument is parsed, so that no work is thrown away.
        let mut head = arrayvec::ArrayVec::<Range<usize>, 4>::new();
        for _ in word.head {
            let (argument, rest) = self.split_once(body, b':');
            head.push(argument);
            body = rest.ok_or_else(|| wrong_arguments(word))?;
        }
        let (separator, most) = self.tail_shape(word, &head, &body).ok_or_else(|| wrong_arguments(word))?;
        let mut arguments = Vec::with_capacity(head.len() + most.min(2));
        for (mut range, &role) in head.into_iter().zip(word.head) {
            let separator = if role == Role::Condition { ' ' } else { ':' };
            range.start += self.typed(&range).bytes().take_while(|&byte| byte == b' ' && separator == ' ').count();
            arguments.push(Argument { separator, role, text: self.text(range) });
        }
        if let Tail::NameAndOptions = word.tail {
            let (name, options) = self.split_once(body, b':');
            arguments.push(Argument { separator: ':', role: Role::Name, text: self.text(name) });
            options
                .into_iter()
                .for_each(|body| self.add_arguments(&mut arguments, body, separator, most, |_| Role::Prose));
            return Ok(Form::BuiltIn { word, arguments });
        }
        self.add_arguments(&mut arguments, body, separator, most, |position| word.role(word.head.len() + position));
        Ok(Form::BuiltIn { word, arguments })
    }

    pub(super) fn custom(&mut self, name: &'a str, body: Option<Body>) -> Form<'a> {
        let mut arguments = Vec::new();
        if let Some(body) = body {
            self.add_arguments(&mut arguments, body, b':', usize::MAX, |_| Role::Prose);
        }
        Form::Custom { name: name.into(), arguments }
    }

    /// The separator of the arguments after the head, and how many there can be. `None` if the tail is not allowed.
    fn tail_shape(&self, word: &Word, head: &[Range<usize>], tail: &Body) -> Option<(u8, usize)> {
        let byte = |separator| match separator {
            Separator::BarOrColon if !self.braces.contains(&tail.range, b'|') => b':',
            Separator::BarOrColon | Separator::Bar => b'|',
        };
        Some(match word.tail {
            Tail::Nothing => return self.without_padding(tail).is_empty().then_some((b':', 0)),
            Tail::One(_) => (b':', 1),
            Tail::NameAndOptional(_) => (b':', 2),
            Tail::NameAndOptions => (b'|', usize::MAX),
            Tail::Options(separator) => (byte(separator), usize::MAX),
            Tail::YesNo(separator) => (byte(separator), 2),
            Tail::Pick => match Pick::from_keyword(self.typed(head.first()?))? {
                Pick::Item => (b';', usize::MAX),
                Pick::Child | Pick::Exit | Pick::UnlockedExit => (b':', 2),
            },
        })
    }

    /// Splits a body into at most `most` arguments. In the last of those, separators are text.
    fn add_arguments(
        &mut self,
        arguments: &mut Vec<Argument<'a>>,
        body: Body,
        separator: u8,
        most: usize,
        role: impl Fn(usize) -> Role,
    ) {
        let range = self.without_padding(&body);
        let mut rest = Some(Body { range, is_padded: body.is_padded && separator == b':' });
        for position in 0..most {
            let Some(body) = rest else { return };
            let range;
            (range, rest) = if position + 1 == most {
                (self.without_padding(&body), None)
            } else {
                self.split_once(body, separator)
            };
            let separator = if position == 0 { ':' } else { separator.into() };
            arguments.push(Argument { separator, role: role(position), text: self.text(range) });
        }
    }

    fn split_once(&self, body: Body, separator: u8) -> (Range<usize>, Option<Body>) {
        let (first, rest) = self.braces.split_once(body.range, separator);
        let part = |range| Body { range, is_padded: body.is_padded };
        (self.without_padding(&part(first)), rest.map(part))
    }

    fn without_padding(&self, body: &Body) -> Range<usize> {
        if !body.is_padded {
            return body.range.clone();
        }
        let typed = self.typed(&body.range).trim_start();
        let start = body.range.end - typed.len();
        start..start + typed.trim_end().len()
    }
}

fn wrong_arguments(word: &Word) -> Diagnostic {
    Diagnostic::warning(Code::UnknownToken, "this directive does not have the arguments that it needs")
        .with_help(format!("it is written `{}`", word.usage))
}
