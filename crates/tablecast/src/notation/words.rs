//! The table of built-in directives: each one's word, and the arguments that it takes.

use super::Setting;
use crate::english::{self, Words};

/// One built-in directive.
#[derive(Debug)]
pub struct Word {
    pub name: &'static str,
    pub kind: Kind,
    /// Whether `{name:…}` works as well as `{{name:…}}`.
    pub allows_single_braces: bool,
    /// The leading arguments, each of which ends at a colon.
    pub(super) head: &'static [Role],
    pub(super) tail: Tail,
    /// How it is written, for the message about missing arguments.
    pub(super) usage: &'static str,
}

/// Which directive a word names. Lowering turns each kind into an action.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Table,
    Distinct,
    Deal,
    PutBack,
    Row,
    Roll,
    RollProse,
    Int,
    Float,
    Name,
    OneOf,
    Chance,
    Join,
    Stopping,
    Cyclic,
    Shuffled,
    Deck,
    Once,
    NotFirst,
    Select,
    If,
    Set,
    Get,
    Keep,
    Push,
    Pop,
    Pick,
    Count,
    Replace,
    Quiet,
    Wording(Wording),
    Print,
    Let,
    Store,
    Ask,
    Each,
    Match,
    Seeded,
    Setting(Setting),
}

/// The word of `{{=EXPR}}`, which no colon follows.
pub(super) const PRINT: &str = "=";

/// A function that rewords a text, and appends the result to the output. `Words` has the tables' own plurals and
/// articles.
pub type Wording = fn(&Words, &str, &mut String);

/// What an argument holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Text for people to read.
    Prose,
    /// The name of a variable, an object or a name list, or a keyword.
    Name,
    Target,
    Dice,
    Number,
    Condition,
    /// An expression, or text in which quotes protect separators as they do in an expression.
    Expression,
}

/// The arguments after the head.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tail {
    Nothing,
    /// One argument, in which separators are text.
    One(Role),
    /// A name, then optionally a colon and one more argument.
    NameAndOptional(Role),
    /// A name, then optionally a colon and options between bars.
    NameAndOptions,
    /// Any number of options.
    Options(Separator),
    /// One branch, or two.
    YesNo(Separator),
    /// It depends on the [`Pick`] that the head names.
    Pick,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Separator {
    Bar,
    /// `|` if the options have one, and otherwise `:`, as in Quest.
    BarOrColon,
}

/// What `{pick:…}` picks, by its first argument.
#[derive(Clone, Copy, Debug)]
pub enum Pick {
    Item,
    Child,
    Exit,
    UnlockedExit,
}

/// Every built-in directive. A new one must be `double_only`, because games own all other single braces. Of two words
/// that are equally near to a typing mistake, the earlier one is suggested.
pub static WORDS: &[Word] = {
    use Role::*;
    use Separator::*;
    use Tail::{NameAndOptional, Nothing, One, Options, YesNo};
    const PICK: &str = "{pick:child:OBJECT}`, `{pick:exit:ROOM}`, `{pick:unlocked-exit:ROOM}` or `{pick:item:a;b}";
    &[
        word("table", Kind::Table, One(Target)),
        word("roll", Kind::Roll, One(Dice)),
        word("oneof", Kind::OneOf, Options(Bar)),
        word("random", Kind::OneOf, Options(BarOrColon)),
        word("name", Kind::Name, One(Name)),
        word("int", Kind::Int, One(Number)).with_head(&[Number], "{int:MIN:MAX}"),
        word("float", Kind::Float, Nothing).with_head(&[], "{float}"),
        word("dice", Kind::RollProse, One(Prose)),
        word("distinct", Kind::Distinct, One(Target)),
        word("chance", Kind::Chance, YesNo(Bar)).with_head(&[Number], "{chance:PERCENT:yes|no}"),
        word("join", Kind::Join, Options(Bar)).with_head(&[Prose], "{join:SEPARATOR:a|b}"),
        word("stopping", Kind::Stopping, Options(Bar)),
        word("cyclic", Kind::Cyclic, Options(Bar)),
        word("shuffled", Kind::Shuffled, Options(Bar)),
        word("deck", Kind::Deck, Options(Bar)),
        word("once", Kind::Once, One(Prose)),
        word("notfirst", Kind::NotFirst, One(Prose)),
        word("select", Kind::Select, Options(BarOrColon)).with_head(&[Number], "{select:OBJECT.ATTRIBUTE:zero:one}"),
        word("if", Kind::If, One(Prose)).with_head(&[Condition], "{if CONDITION:text}"),
        word("either", Kind::If, YesNo(BarOrColon)).with_head(&[Condition], "{either CONDITION:yes|no}"),
        word("set", Kind::Set, One(Prose)).with_head(&[Name], "{set:NAME:text}"),
        word("get", Kind::Get, One(Name)),
        word("row", Kind::Row, One(Target)).with_head(&[Name], "{row:NAME:TARGET}"),
        word("keep", Kind::Keep, One(Prose)).with_head(&[Name], "{keep:NAME:text}"),
        word("pick", Kind::Pick, Tail::Pick).with_head(&[Name], PICK),
        wording("a", Words::with_article),
        wording("plural", Words::plural),
        word("count", Kind::Count, One(Prose)).with_head(&[Number], "{count:NUMBER:text}"),
        wording("cap", |_, text, out| english::cap(text, out)),
        wording("title", |_, text, out| english::title(text, out)),
        wording("upper", |_, text, out| english::upper(text, out)),
        wording("lower", |_, text, out| english::lower(text, out)),
        word("push", Kind::Push, Options(Bar)).with_head(&[Name], "{{push:NAME:a|b}}").double_only(),
        word("pop", Kind::Pop, One(Name)).double_only(),
        word("top", Kind::Get, NameAndOptional(Prose)).double_only(),
        word("quiet", Kind::Quiet, One(Prose)).double_only(),
        wording("cap-each", |_, text, out| english::cap_each(text, out)).double_only(),
        wording("plural-first", Words::plural_first).double_only(),
        wording("past", |_, text, out| english::past(text, out)).double_only(),
        word("replace", Kind::Replace, One(Prose)).with_head(&[Prose, Prose], "{{replace:FROM:TO:text}}").double_only(),
        word(PRINT, Kind::Print, One(Expression)).double_only(),
        word("let", Kind::Let, One(Expression)).with_head(&[Name], "{{let:NAME:EXPR}}").double_only(),
        word("store", Kind::Store, One(Expression)).with_head(&[Name], "{{store:NAME:EXPR}}").double_only(),
        word("ask", Kind::Ask, Tail::NameAndOptions).double_only(),
        word("each", Kind::Each, YesNo(Bar))
            .with_head(&[Expression], "{{each:NAME in LIST:text|between}}")
            .double_only(),
        word("match", Kind::Match, Options(Bar))
            .with_head(&[Expression], "{{match:EXPR:a=text|else=text}}")
            .double_only(),
        word("seeded", Kind::Seeded, One(Prose)).with_head(&[Expression], "{{seeded:KEY:text}}").double_only(),
        word("deal", Kind::Deal, One(Target)).double_only(),
        word("put-back", Kind::PutBack, One(Target)).double_only(),
        wording("tidy", Words::tidy).double_only(),
        setting(Setting::When, Expression),
        setting(Setting::Once, Name),
        setting(Setting::Weight, Expression),
        setting(Setting::Id, Name),
        setting(Setting::Event, Name),
    ]
};

const fn word(name: &'static str, kind: Kind, tail: Tail) -> Word {
    Word { name, kind, allows_single_braces: true, head: &[], tail, usage: "" }
}

const fn wording(name: &'static str, function: Wording) -> Word {
    word(name, Kind::Wording(function), Tail::One(Role::Prose))
}

const fn setting(setting: Setting, role: Role) -> Word {
    word(setting.name(), Kind::Setting(setting), Tail::One(role)).double_only()
}

impl Word {
    const fn with_head(self, head: &'static [Role], usage: &'static str) -> Word {
        Word { head, usage, ..self }
    }

    const fn double_only(self) -> Word {
        Word { allows_single_braces: false, ..self }
    }

    pub fn find(name: &str) -> Option<&'static Word> {
        WORDS.iter().find(|word| word.name == name)
    }

    /// Whether a condition follows the word after a space, as in `{if x:…}`.
    pub fn takes_condition(&self) -> bool {
        self.head.first() == Some(&Role::Condition)
    }

    pub fn takes_expression(&self) -> bool {
        (0..=self.head.len()).any(|position| self.role(position) == Role::Expression)
    }

    /// The role of the argument at a position.
    pub fn role(&self, position: usize) -> Role {
        let of_tail = match self.tail {
            Tail::NameAndOptional(_) | Tail::NameAndOptions if position == self.head.len() => Role::Name,
            Tail::One(role) | Tail::NameAndOptional(role) => role,
            Tail::Options(_) | Tail::YesNo(_) | Tail::NameAndOptions => Role::Prose,
            Tail::Nothing | Tail::Pick => Role::Name,
        };
        self.head.get(position).copied().unwrap_or(of_tail)
    }

    /// Whether any of its arguments is text for people to read.
    pub fn takes_prose(&self) -> bool {
        (0..=self.head.len() + 1).any(|position| self.role(position) == Role::Prose)
    }
}

impl Pick {
    pub fn from_keyword(keyword: &str) -> Option<Pick> {
        match keyword {
            "item" => Some(Pick::Item),
            "child" => Some(Pick::Child),
            "exit" => Some(Pick::Exit),
            "unlocked-exit" => Some(Pick::UnlockedExit),
            _ => None,
        }
    }
}
