//! What a compiled directive does. `eval` carries an action out, and all other code reads its
//! [`Description`](super::Description).

use std::sync::Arc;

use super::{Arg, Formula, Ratio, Text};
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::host::Among;
use crate::memory::List;
use crate::notation::{Path, Wording};
use crate::program::{Call, NameCall, SubtableId};
use crate::value::ExprValue;

// A tag of its own is quicker to test than one that is packed into a field.
#[repr(u8)]
pub enum Action {
    /// A roll on one subtable with no column, roll or count. Most directives are this.
    Subtable(SubtableId),
    Table(Box<Arg<Call>>),
    Distinct(Box<Arg<Call>>),
    /// Both of these keep the rows that are out in the variable that they name.
    Deal(Box<Arg<Call>>, Text),
    PutBack(Box<Arg<Call>>, Text),
    Row {
        name: Text,
        call: Box<Arg<Call>>,
    },
    Roll(Box<Arg<Dice>>),
    /// `{dice:…}`, which rolls the dice that it finds in a text.
    RollProse(Text),
    Int(Box<[Arg<i64>; 2]>),
    Float,
    Name(Box<Arg<NameCall>>),
    OneOf(Box<[Text]>),
    /// The branches here and in `If` are for yes and for no.
    Chance {
        chance: Box<Arg<Ratio>>,
        branches: [Text; 2],
    },
    Join {
        separator: Text,
        options: Box<[Text]>,
    },
    /// An inline list that remembers its position.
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
        condition: Box<Formula>,
        branches: [Text; 2],
    },
    Set {
        name: Text,
        value: Text,
    },
    /// `get`, and `top`, which may have a fallback.
    Get {
        name: Text,
        fallback: Option<Text>,
    },
    Keep {
        name: Text,
        value: Text,
    },
    Push {
        name: Text,
        options: Box<[Text]>,
    },
    Pop(Text),
    PickObject {
        among: Among,
        object: Text,
        kind: Option<Text>,
    },
    /// A pick from a list, or from a text whose semicolons appear only once it is expanded.
    PickItem(Operand),
    Reword(Wording, Text),
    Quiet(Text),
    Count {
        number: Text,
        noun: Text,
    },
    Replace {
        from_and_to: Box<[Text; 2]>,
        text: Text,
    },
    /// `{{=…}}`, and a row's `$weight`.
    Print(Box<Formula>),
    Let {
        name: Text,
        value: Box<Formula>,
    },
    Store {
        name: Text,
        value: Box<Formula>,
    },
    /// With one option or none, the input is free and that is its default.
    Ask {
        name: Text,
        options: Box<[Text]>,
    },
    /// The texts are the one for each item, and the one between items.
    Each {
        name: Text,
        list: Box<Formula>,
        texts: [Text; 2],
    },
    Match {
        value: Box<Formula>,
        branches: Box<Branches>,
    },
    Seeded {
        key: Text,
        text: Text,
    },
    /// A row's `$when`, or the filter of a target that is computed. The draw tests it, and it prints nothing.
    Condition(Arc<Formula>),
    /// A game's own token, by its position in the program's tokens.
    Custom {
        token: usize,
        arguments: Box<[Text]>,
    },
    /// With a warning, the directive stays as typed. With an error, the roll fails.
    Invalid(Diagnostic),
    /// The opening of what looks like a mistyped directive. It is printed as text, and only `check` reports it.
    NearMiss(Diagnostic),
}

impl Action {
    /// Returns the target of a `{table:…}` that has no directives in it.
    pub fn fixed_call(&self) -> Option<&Call> {
        if let Action::Table(call) = self
            && let Arg::Fixed(call) = &**call
        {
            Some(call)
        } else {
            None
        }
    }
}

/// The branches of a `match`, in written order.
pub struct Branches {
    /// `None` stands for `else`.
    pub values: Box<[Option<ExprValue>]>,
    pub texts: Box<[Text]>,
}

/// Where a value comes from.
pub enum Operand {
    Path(Path),
    Text(Text),
}

impl Operand {
    pub fn text(&self) -> Option<&Text> {
        if let Operand::Text(text) = self { Some(text) } else { None }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Operand::Path(path) = self { Some(path) } else { None }
    }
}
