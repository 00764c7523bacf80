//! A text in its compiled form: literals, and directives whose names have been looked up.

mod action;
mod argument;
mod describe;
mod formula;
mod literal;
mod lower;
mod lower_expressions;
mod silent_lines;

use std::fmt;
use std::sync::Arc;

pub use action::{Action, Branches, Operand};
pub use argument::{Arg, FromArgument, Ratio};
pub use describe::{ActionInput, Choice, Description, Hidden, MAX_INPUTS, Parsed, Read, TableUse, Then, Usage, Write};
pub use formula::Formula;
pub use literal::Literal;
pub use lower::{TextCompiler, directive_meant_by};

use super::TableId;
use crate::notation::SourceMap;
use crate::source::{Place, Span};

/// A compiled text. It displays with its directives as typed and its escapes resolved.
pub enum Text {
    Plain(Literal),
    Parts(Box<[Part]>),
}

pub enum Part {
    Literal(Literal),
    Directive(Box<Directive>),
}

pub struct Directive {
    pub action: Action,
    pub origin: Arc<Origin>,
    /// The directive's span in the origin's text.
    pub span: Span,
}

/// The whole text that a directive is part of.
pub struct Origin {
    pub text: String,
    pub place: Place,
    /// The table that `this` means in it.
    pub table: Option<TableId>,
    /// Present if the text was translated from another language.
    pub source_map: Option<Box<SourceMap>>,
}

impl Default for Text {
    fn default() -> Text {
        Text::Plain("".into())
    }
}

impl Text {
    /// Joins parts, of which neighbouring literals become one.
    pub fn from_parts(parts: Vec<Part>) -> Text {
        let mut joined = Vec::with_capacity(parts.len());
        for part in parts {
            match (joined.last_mut(), part) {
                (_, Part::Literal(text)) if text.is_empty() => {}
                (Some(Part::Literal(start)), Part::Literal(more)) => *start = format!("{start}{more}").into(),
                (_, part) => joined.push(part),
            }
        }
        match <[Part; 1]>::try_from(joined) {
            Ok([Part::Literal(only)]) => Text::Plain(only),
            Ok(directive) => Text::Parts(directive.into()),
            Err(parts) if parts.is_empty() => Text::default(),
            Err(parts) => Text::Parts(parts.into()),
        }
    }

    pub fn into_parts(self) -> Vec<Part> {
        match self {
            Text::Plain(text) => vec![Part::Literal(text)],
            Text::Parts(parts) => parts.into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.as_plain() == Some("")
    }

    /// The text, if it has no directives.
    #[inline]
    pub fn as_plain(&self) -> Option<&str> {
        match self {
            Text::Plain(text) => Some(text),
            Text::Parts(_) => None,
        }
    }

    /// The text as its author wrote it, which for a translated one is not how it displays.
    pub fn as_written(&self) -> String {
        match self.directives().next().map(|directive| &*directive.origin) {
            Some(Origin { place, source_map: Some(_), .. }) => place.source.slice(place.span).to_owned(),
            _ => self.to_string(),
        }
    }

    /// Its literals and directives. A plain text has none.
    pub fn parts(&self) -> &[Part] {
        if let Text::Parts(parts) = self { parts } else { &[] }
    }

    /// The directives at its top level.
    pub fn directives(&self) -> impl DoubleEndedIterator<Item = &Directive> {
        self.parts().iter().filter_map(|part| match part {
            Part::Directive(directive) => Some(&**directive),
            Part::Literal(_) => None,
        })
    }

    /// Its directives at every depth, each before those inside it.
    pub fn all_directives(&self) -> impl Iterator<Item = &Directive> {
        let mut waiting: Vec<&Directive> = self.directives().rev().collect();
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            let texts = next.action.describe().texts();
            waiting.extend(texts.into_iter().rev().flat_map(|text| text.directives().rev()));
            Some(next)
        })
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Text::Plain(text) => f.write_str(text),
            Text::Parts(parts) => parts.iter().try_for_each(|part| match part {
                Part::Literal(text) => f.write_str(text),
                Part::Directive(directive) => f.write_str(directive.typed()),
            }),
        }
    }
}

impl Directive {
    pub fn typed(&self) -> &str {
        &self.origin.text[self.span.range()]
    }

    /// What its author typed for it. A translation also has directives that stand for nothing in the file.
    pub fn as_in_file(&self) -> Option<&str> {
        let Some(map) = &self.origin.source_map else { return Some(self.typed()) };
        map.get(self.span).map(|mapped| self.origin.place.source.slice(mapped.typed))
    }

    /// Its place in the file. If the file spells the text differently, as JSON does with escapes, this is the nearest
    /// place that can be found.
    pub fn place(&self) -> Place {
        let Origin { text, place, source_map, .. } = &*self.origin;
        if let Some(map) = source_map {
            return Place::new(&place.source, map.around(self.span).map_or(place.span, |mapped| mapped.typed));
        }
        let whole = place.narrow(text);
        if whole.source.slice(whole.span) != text {
            return place.narrow(self.typed());
        }
        let start = whole.span.start;
        Place { span: Span { start: start + self.span.start, end: start + self.span.end }, ..whole }
    }
}
