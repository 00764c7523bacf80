//! The vocabulary: each directive's word and the shape of its arguments.

use std::ops::Range;

use super::reader::Parser;
use super::{Action, Among, Arg, Argument, Change, Text};
use crate::diagnostic::{Code, Diagnose, Diagnostic};
use crate::memory::List;
use crate::model::Mode;
use crate::program::Call;

/// The words that work in single braces. The list is closed, as hosts own all other single braces.
pub const WORDS: &[&str] = &[
    "table", "roll", "oneof", "random", "name", "int", "float", "dice", "distinct", "chance", "join", "stopping",
    "cyclic", "shuffled", "deck", "once", "notfirst", "select", "if", "either", "set", "get", "row", "keep", "pick",
    "a", "plural", "count", "cap", "title", "upper", "lower",
];

pub const DOUBLE_WORDS: &[&str] = &["push", "pop", "top", "quiet", "cap-each", "plural-first", "past", "replace"];

type Body = Range<usize>;
type Parsed = Result<Action, Diagnostic>;

impl Parser<'_, '_> {
    /// `word` is one of the above. Each arm is a call, to keep this frame small: it recurs.
    pub(super) fn action(&mut self, word: &str, body: Body, typed: &str) -> Parsed {
        match word {
            "table" | "distinct" => self.table(word, body),
            "roll" | "name" | "float" | "int" => self.number_or_name(word, body),
            "oneof" | "random" | "get" | "pop" => self.simple(word, body),
            "stopping" | "cyclic" | "shuffled" | "deck" | "once" | "notfirst" => self.list(word, body, typed),
            "chance" | "if" | "either" => self.branches(word, body),
            "join" | "select" | "push" => self.head_and_options(word, body),
            "set" | "keep" | "count" | "row" => self.head_and_text(word, body),
            "top" => self.top(body),
            "pick" => self.pick(body),
            "replace" => self.replace(body),
            _ => self.change(word, body),
        }
    }

    fn table(&mut self, word: &str, body: Body) -> Parsed {
        let call = self.argument::<Call>(body);
        if word == "distinct" {
            return Ok(Action::Distinct(call));
        }
        if let Arg::Fixed(call) = &*call
            && let Some(subtable) = self.reader.context.program.only_start(call)
        {
            return Ok(Action::Subtable(subtable));
        }
        Ok(Action::Table(call))
    }

    fn number_or_name(&mut self, word: &str, body: Body) -> Parsed {
        Ok(match word {
            "roll" => Action::Roll(self.argument(body)),
            "name" => Action::Name(self.argument(body)),
            "float" if body.is_empty() => Action::Float,
            "float" => return Err(usage("{float}")),
            _ => {
                let (low, high) = self.head(body, "{int:MIN:MAX}")?;
                Action::Int(Box::new([*self.argument(low), *self.argument(high)]))
            }
        })
    }

    fn simple(&mut self, word: &str, body: Body) -> Parsed {
        Ok(match word {
            "get" => Action::Get(self.text(body)),
            "pop" => Action::Pop(self.text(body)),
            "oneof" => Action::OneOf(self.options(body, b'|')),
            _ => Action::OneOf(self.options(body.clone(), self.quest_separator(&body))),
        })
    }

    fn list(&mut self, word: &str, body: Body, typed: &str) -> Parsed {
        let name = self.reader.name_list(self.origin, typed);
        let options = match word {
            "once" => [self.text(body), Text::default()].into(),
            "notfirst" => [Text::default(), self.text(body)].into(),
            _ => self.options(body, b'|'),
        };
        let mode = Mode::ALL.into_iter().find(|mode| mode.name() == word && word != "once").unwrap_or(Mode::Stopping);
        Ok(Action::List { list: Box::new(List::new(name, mode)), options })
    }

    fn branches(&mut self, word: &str, body: Body) -> Parsed {
        let form = match word {
            "chance" => "{chance:PERCENT:yes|no}",
            "if" => "{if CONDITION:text}",
            _ => "{either CONDITION:yes|no}",
        };
        let (head, rest) = self.head(body, form)?;
        let (yes, no) = match word {
            "chance" => self.braces.cut(rest, b'|'),
            "if" => (rest, None),
            _ => self.braces.cut(rest.clone(), self.quest_separator(&rest)),
        };
        let no = no.unwrap_or(yes.end..yes.end);
        Ok(match word {
            "chance" => Action::Chance { chance: self.argument(head), yes: self.text(yes), no: self.text(no) },
            _ => Action::If { condition: self.condition(head)?, yes: self.text(yes), no: self.text(no) },
        })
    }

    fn head_and_options(&mut self, word: &str, body: Body) -> Parsed {
        let form = match word {
            "join" => "{join:SEPARATOR:a|b}",
            "push" => "{{push:NAME:a|b}}",
            _ => "{select:OBJECT.ATTRIBUTE:zero:one}",
        };
        let (head, rest) = self.head(body, form)?;
        Ok(match word {
            "join" => Action::Join { separator: self.text(head), options: self.options(rest, b'|') },
            "push" => Action::Push { name: self.text(head), options: self.options(rest, b'|') },
            _ => Action::Select {
                index: self.subject(head),
                options: self.options(rest.clone(), self.quest_separator(&rest)),
            },
        })
    }

    fn head_and_text(&mut self, word: &str, body: Body) -> Parsed {
        let form = match word {
            "set" => "{set:NAME:text}",
            "keep" => "{keep:NAME:text}",
            "row" => "{row:NAME:TARGET}",
            _ => "{count:NUMBER:text}",
        };
        let (head, rest) = self.head(body, form)?;
        let name = self.text(head);
        if word == "row" {
            return Ok(Action::Row { name, call: self.argument(rest) });
        }
        let value = self.text(rest);
        Ok(match word {
            "set" => Action::Set { name, value },
            "keep" => Action::Keep { name, value },
            _ => Action::Count { number: name, noun: value },
        })
    }

    fn top(&mut self, body: Body) -> Parsed {
        let (name, fallback) = self.braces.cut(body, b':');
        Ok(Action::Top { name: self.text(name), fallback: fallback.map(|text| self.text(text)) })
    }

    fn pick(&mut self, body: Body) -> Parsed {
        const FORM: &str = "{pick:child:OBJECT}`, `{pick:exit:ROOM}`, `{pick:unlocked-exit:ROOM}` or `{pick:item:a;b}";
        let (what, rest) = self.head(body, FORM)?;
        let among = match self.typed(&what) {
            "item" if self.braces.holds(&rest, b';') => return Ok(Action::OneOf(self.options(rest, b';'))),
            "item" => return Ok(Action::PickItem(self.text(rest))),
            "child" => Among::Children,
            "exit" => Among::Exits,
            "unlocked-exit" => Among::UnlockedExits,
            _ => return Err(usage(FORM)),
        };
        let (object, kind) = self.braces.cut(rest, b':');
        Ok(Action::PickObject { among, object: self.text(object), kind: kind.map(|kind| self.text(kind)) })
    }

    fn replace(&mut self, body: Body) -> Parsed {
        const FORM: &str = "{{replace:FROM:TO:text}}";
        let (from, rest) = self.head(body, FORM)?;
        let (to, text) = self.head(rest, FORM)?;
        Ok(Action::Replace(Box::new([self.text(from), self.text(to), self.text(text)])))
    }

    fn change(&mut self, word: &str, body: Body) -> Parsed {
        let change = match word {
            "a" => Change::Article,
            "plural" => Change::Plural,
            "plural-first" => Change::PluralFirst,
            "past" => Change::Past,
            "cap" => Change::Cap,
            "cap-each" => Change::CapEach,
            "title" => Change::Title,
            "upper" => Change::Upper,
            "lower" => Change::Lower,
            "dice" => Change::RollDice,
            _ => Change::Quiet,
        };
        Ok(Action::Change(change, self.text(body)))
    }

    fn argument<T: Argument>(&mut self, range: Body) -> Box<Arg<T>> {
        let text = self.text(range);
        Box::new(Arg::new(text, self.reader.context))
    }

    /// The first argument, and all that follows it.
    fn head(&self, body: Body, form: &str) -> Result<(Body, Body), Diagnostic> {
        let (head, rest) = self.braces.cut(body, b':');
        Ok((head, rest.ok_or_else(|| usage(form))?))
    }

    fn quest_separator(&self, options: &Body) -> u8 {
        if self.braces.holds(options, b'|') { b'|' } else { b':' }
    }
}

fn usage(form: &str) -> Diagnostic {
    Diagnostic::warning(Code::UnknownToken, "this directive does not have the arguments that it needs")
        .with_help(format!("it is written `{form}`"))
}
