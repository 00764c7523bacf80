//! Text with directives in it, parsed.

mod actions;
mod argument;
mod braces;
mod condition;
mod literal;
mod reader;

use std::fmt;
use std::sync::Arc;

pub use argument::{Arg, Argument, Ratio};
pub use condition::{Condition, Operand, Path};
pub use literal::Literal;
pub use reader::TextReader;

use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::memory::List;
use crate::names::NameCall;
use crate::program::{Call, SubtableId, TableId};
use crate::source::{Place, Span};

/// It displays with its directives as typed and its escapes undone.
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
    /// Its bytes in the origin's text.
    pub span: Span,
}

/// The whole text that a directive is part of.
pub struct Origin {
    pub text: String,
    pub place: Place,
    pub table: Option<TableId>,
}

pub enum Action {
    /// A roll on one subtable with nothing else asked, which is what most directives are.
    Subtable(SubtableId),
    Table(Box<Arg<Call>>),
    Distinct(Box<Arg<Call>>),
    Row {
        name: Text,
        call: Box<Arg<Call>>,
    },
    Roll(Box<Arg<Dice>>),
    Int(Box<[Arg<i64>; 2]>),
    Float,
    Name(Box<Arg<NameCall>>),
    OneOf(Box<[Text]>),
    Chance {
        chance: Box<Arg<Ratio>>,
        yes: Text,
        no: Text,
    },
    Join {
        separator: Text,
        options: Box<[Text]>,
    },
    List {
        list: Box<List>,
        options: Box<[Text]>,
    },
    Path(Path),
    Select {
        index: Operand,
        options: Box<[Text]>,
    },
    If {
        condition: Box<Condition>,
        yes: Text,
        no: Text,
    },
    Set {
        name: Text,
        value: Text,
    },
    Get(Text),
    Keep {
        name: Text,
        value: Text,
    },
    Push {
        name: Text,
        options: Box<[Text]>,
    },
    Pop(Text),
    Top {
        name: Text,
        fallback: Option<Text>,
    },
    PickObject {
        among: Among,
        object: Text,
        kind: Option<Text>,
    },
    /// A pick from a text that holds its semicolons, or is a list, only once it is expanded.
    PickItem(Text),
    Change(Change, Text),
    Count {
        number: Text,
        noun: Text,
    },
    Replace(Box<[Text; 3]>),
    Custom {
        token: usize,
        arguments: Box<[Text]>,
    },
    /// It stays as typed with this warning, or fails with this error.
    Faulty(Diagnostic),
    /// The opener of what may be a slip for a directive. It is text, and only `check` speaks of it.
    Doubtful(Diagnostic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    Children,
    Exits,
    UnlockedExits,
}

/// What a directive does to a text after expanding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Article,
    Plural,
    PluralFirst,
    Past,
    Cap,
    CapEach,
    Title,
    Upper,
    Lower,
    RollDice,
    Quiet,
}

impl Default for Text {
    fn default() -> Text {
        Text::Plain("".into())
    }
}

impl Text {
    pub fn is_empty(&self) -> bool {
        self.as_plain() == Some("")
    }

    pub fn as_plain(&self) -> Option<&str> {
        match self {
            Text::Plain(text) => Some(text),
            Text::Parts(_) => None,
        }
    }

    /// The directives at its top level.
    pub fn directives(&self) -> impl DoubleEndedIterator<Item = &Directive> {
        let parts = if let Text::Parts(parts) = self { &parts[..] } else { &[] };
        parts.iter().filter_map(|part| match part {
            Part::Directive(directive) => Some(&**directive),
            Part::Literal(_) => None,
        })
    }

    /// Its directives at every depth, in written order.
    pub fn all_directives(&self) -> impl Iterator<Item = &Directive> {
        let mut waiting: Vec<&Directive> = self.directives().rev().collect();
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.action.texts().into_iter().rev().flat_map(|text| text.directives().rev()));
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

    /// Its own place where the file holds its text as it is; else as near as can be found.
    pub fn place(&self) -> Place {
        let Origin { text, place, .. } = &*self.origin;
        let whole = place.narrow(text);
        if whole.source.slice(whole.span) != text {
            return place.narrow(self.typed());
        }
        let start = whole.span.start;
        Place { span: Span { start: start + self.span.start, end: start + self.span.end }, ..whole }
    }
}

impl Action {
    /// The texts directly inside it.
    pub fn texts(&self) -> Vec<&Text> {
        use Action::*;
        match self {
            Subtable(_) | Float | Path(_) | Faulty(_) | Doubtful(_) => Vec::new(),
            Table(call) | Distinct(call) => call.late().into_iter().collect(),
            Row { name, call } => [name].into_iter().chain(call.late()).collect(),
            Roll(dice) => dice.late().into_iter().collect(),
            Int(ends) => ends.iter().filter_map(Arg::late).collect(),
            Name(name) => name.late().into_iter().collect(),
            OneOf(options) | List { options, .. } | Custom { arguments: options, .. } => options.iter().collect(),
            Chance { chance, yes, no } => chance.late().into_iter().chain([yes, no]).collect(),
            Join { separator: first, options } | Push { name: first, options } => {
                [first].into_iter().chain(options).collect()
            }
            Select { index, options } => index.text().into_iter().chain(options).collect(),
            If { condition, yes, no } => {
                condition.operands().into_iter().filter_map(Operand::text).chain([yes, no]).collect()
            }
            Set { name, value } | Keep { name, value } | Count { number: name, noun: value } => vec![name, value],
            Get(text) | Pop(text) | PickItem(text) | Change(_, text) => vec![text],
            Top { name: first, fallback: second } | PickObject { object: first, kind: second, .. } => {
                [first].into_iter().chain(second).collect()
            }
            Replace(texts) => texts.iter().collect(),
        }
    }

    /// The target that it rolls, where that is more than one plain subtable.
    pub fn call(&self) -> Option<&Arg<Call>> {
        match self {
            Action::Table(call) | Action::Distinct(call) | Action::Row { call, .. } => Some(call),
            _ => None,
        }
    }
}
