//! The one description of what each action does, for the code that reasons about a text without expanding it:
//! `check`, `odds` and a table's dependencies.
//!
//! An action works out its inputs, in order, and then does one thing. That code matches on these few shapes and never
//! on [`Action`], and no match here has a catch-all arm. So a new action does not compile until it is described, and a
//! new shape does not compile until every reader handles it.

use std::slice::from_ref;

use arrayvec::ArrayVec;

use super::{Action, Arg, Branches, Formula, Operand, Ratio, Text};
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::model::Mode;
use crate::notation::Path;
use crate::program::{Call, NameCall, SubtableId};

/// `odds` asks for a description before each directive that it runs, so making one must not allocate.
pub const MAX_INPUTS: usize = 2;

pub struct Description<'a> {
    /// What it always works out first, in order.
    pub inputs: ArrayVec<ActionInput<'a>, MAX_INPUTS>,
    pub then: Then<'a>,
    /// The state that it reads, apart from the [`paths`](Description::paths) in its inputs.
    pub reads: Option<Read<'a>>,
    pub writes: Option<Write<'a>>,
    pub hidden: Hidden,
}

/// One of an action's inputs.
#[derive(Clone, Copy)]
pub enum ActionInput<'a> {
    /// Texts that are each expanded once.
    Texts(&'a [Text], Usage),
    Parsed(Parsed<'a>),
    /// A variable or an attribute.
    Path(&'a Path),
    /// An expression. Its parts are worked out from the left, and only as far as they are needed.
    Formula(&'a Formula, Usage),
}

/// What becomes of an expanded text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// It is part of the directive's output, perhaps reworded.
    Printed,
    /// It can change the directive's output and nothing else, but need not appear in it.
    AffectsOutput,
    /// It goes into the variable that the directive writes.
    Stored,
    /// It can change what the directive does.
    Decides,
}

/// An argument that has a syntax of its own, and so can be wrong.
#[derive(Clone, Copy)]
pub enum Parsed<'a> {
    Target(&'a Arg<Call>, TableUse),
    Dice(&'a Arg<Dice>),
    WholeNumber(&'a Arg<i64>),
    Chance(&'a Arg<Ratio>),
    Name(&'a Arg<NameCall>),
    NumberOrDice(&'a Text),
    /// Prose that is printed with the dice in it rolled.
    DiceInProse(&'a Text),
}

/// What an action does once it has its inputs.
#[derive(Clone, Copy)]
pub enum Then<'a> {
    /// It expands no other text and rolls no table. What it prints, if anything, is not known before play.
    Finish,
    /// It prints the total of dice.
    PrintTotal(&'a Arg<Dice>),
    /// It prints a whole number between these two, each as likely.
    PrintBetween(&'a [Arg<i64>; 2]),
    /// It expands and prints at most one of these texts.
    Choose(Choice<'a>, &'a [Text]),
    /// It prints the first text for each item of a list, and the second between them.
    Repeat(&'a [Text; 2]),
    RollSubtable(SubtableId),
    RollTarget(&'a Arg<Call>, TableUse),
    /// It gives this warning or error.
    Fail(&'a Diagnostic),
    /// It prints itself as typed, and is probably this mistake.
    PrintNearMiss(&'a Diagnostic),
}

/// How one of several texts is chosen.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    /// Each is as likely.
    Evenly,
    /// The first with this chance, and otherwise the second.
    ByChance(&'a Arg<Ratio>),
    /// The first if the condition among its inputs holds, and otherwise the second.
    ByCondition,
    /// The one whose branch fits this value, if any does.
    ByValue(&'a Formula, &'a Branches),
    ByIndex(&'a Operand),
    /// As an inline list in this mode does.
    ByList(Mode),
    /// The only one, unless text has been kept under this name.
    UnlessKept(&'a Text),
    /// The first, unless the variable that the action reads is set.
    UnlessSet,
}

/// What is done with the rows of a target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableUse {
    Print,
    /// They are printed, and none comes up twice.
    PrintDistinct,
    /// They are printed, and none comes up again in this result.
    Deal,
    /// One row goes into a variable.
    StoreRow,
    /// They become values in an expression.
    Collect,
}

#[derive(Clone, Copy)]
pub enum Read<'a> {
    /// The variable or kept text of this name.
    Variable(&'a Text),
    /// The game's objects, and records.
    Objects,
}

#[derive(Clone, Copy)]
pub enum Write<'a> {
    /// The variable of this name, which lasts for one result.
    Variable(&'a Text),
    /// The kept text of this name, which lasts in the state.
    KeptText(&'a Text),
    /// The position of its own inline list.
    ListPosition,
}

/// What a directive may do beyond what its description shows, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hidden {
    Nothing,
    /// Work or text whose amount only a roll would show.
    Cost,
    /// Anything: it may recurse, or run the game's code.
    Anything,
}

impl Action {
    pub fn describe<'a>(&'a self) -> Description<'a> {
        use Usage::*;
        let texts = ActionInput::Texts;
        let text = |text, usage| ActionInput::Texts(from_ref(text), usage);
        let formula = |formula: &'a Formula, usage| {
            ActionInput::Formula(formula, if formula.is_straight() { usage } else { Decides })
        };
        let parsed = |parsed| Description::of([ActionInput::Parsed(parsed)]);
        let target = |call, table_use| parsed(Parsed::Target(call, table_use)).then(Then::RollTarget(call, table_use));
        match self {
            Action::Subtable(id) => Description::of([]).then(Then::RollSubtable(*id)),
            Action::Table(call) => target(call, TableUse::Print),
            Action::Distinct(call) => target(call, TableUse::PrintDistinct),
            Action::Deal(call, dealt) => {
                target(call, TableUse::Deal).reads(Read::Variable(dealt)).writes(Write::Variable(dealt))
            }
            Action::PutBack(call, dealt) => {
                parsed(Parsed::Target(call, TableUse::Deal)).reads(Read::Variable(dealt)).writes(Write::Variable(dealt))
            }
            Action::Row { name, call } => {
                Description::of([ActionInput::Parsed(Parsed::Target(call, TableUse::StoreRow)), text(name, Decides)])
                    .then(Then::RollTarget(call, TableUse::StoreRow))
                    .writes(Write::Variable(name))
            }
            Action::Roll(dice) => parsed(Parsed::Dice(dice)).then(Then::PrintTotal(dice)),
            Action::RollProse(prose) => parsed(Parsed::DiceInProse(prose)),
            Action::Int(ends) => {
                Description::of(ends.each_ref().map(|end| ActionInput::Parsed(Parsed::WholeNumber(end))))
                    .then(Then::PrintBetween(ends))
            }
            Action::Float => Description::of([]),
            Action::Name(name) => parsed(Parsed::Name(name)),
            Action::OneOf(options) => Description::of([]).then(Then::Choose(Choice::Evenly, options)),
            Action::Chance { chance, branches } => {
                parsed(Parsed::Chance(chance)).then(Then::Choose(Choice::ByChance(chance), branches))
            }
            Action::Join { separator, options } => {
                Description::of([text(separator, AffectsOutput), texts(options, Printed)])
            }
            Action::List { list, options } => {
                Description::of([]).then(Then::Choose(Choice::ByList(list.mode), options)).writes(Write::ListPosition)
            }
            Action::Path(path) => Description::of([ActionInput::Path(path)]),
            Action::Select { index, options } => {
                Description::of([index.into()]).then(Then::Choose(Choice::ByIndex(index), options))
            }
            Action::If { condition, branches } => Description::of([ActionInput::Formula(condition, Decides)])
                .then(Then::Choose(Choice::ByCondition, branches)),
            Action::Set { name, value } => {
                Description::of([text(name, Decides), text(value, Stored)]).writes(Write::Variable(name))
            }
            Action::Get { name, fallback } => Description::of([text(name, Decides)])
                .then(Then::Choose(Choice::UnlessSet, fallback.as_slice()))
                .reads(Read::Variable(name))
                .hides(Hidden::Cost),
            Action::Keep { name, value } => Description::of([text(name, Decides)])
                .then(Then::Choose(Choice::UnlessKept(name), from_ref(value)))
                .writes(Write::KeptText(name)),
            Action::Push { name, options } => {
                Description::of([text(name, Decides), texts(options, Stored)]).writes(Write::Variable(name))
            }
            Action::Pop(name) => Description::of([text(name, Decides)]).writes(Write::Variable(name)),
            Action::PickObject { among: _, object, kind } => {
                Description::of([text(object, Decides), texts(kind.as_slice(), Decides)]).reads(Read::Objects)
            }
            Action::PickItem(list) => Description::of([list.into()]),
            Action::Reword(_, prose) => Description::of([text(prose, Printed)]),
            Action::Quiet(prose) => Description::of([text(prose, AffectsOutput)]),
            Action::Count { number, noun } => {
                Description::of([ActionInput::Parsed(Parsed::NumberOrDice(number)), text(noun, Printed)])
            }
            Action::Replace { from_and_to, text: prose } => {
                Description::of([texts(&**from_and_to, AffectsOutput), text(prose, AffectsOutput)]).hides(Hidden::Cost)
            }
            Action::Print(value) => Description::of([formula(value, AffectsOutput)]),
            Action::Let { name, value } => {
                Description::of([text(name, Decides), formula(value, Stored)]).writes(Write::Variable(name))
            }
            Action::Store { name, value } => {
                Description::of([text(name, Decides), formula(value, Decides)]).writes(Write::KeptText(name))
            }
            Action::Ask { name, options } => Description::of([text(name, Decides)])
                .then(Then::Choose(Choice::UnlessSet, options))
                .reads(Read::Variable(name))
                .writes(Write::Variable(name)),
            Action::Each { name, list, texts } => Description::of([formula(list, Decides)])
                .then(Then::Repeat(texts))
                .writes(Write::Variable(name))
                .hides(Hidden::Cost),
            Action::Match { value, branches } => Description::of([formula(value, Decides)])
                .then(Then::Choose(Choice::ByValue(value, branches), &branches.texts)),
            Action::Seeded { key, text: prose } => Description::of([text(key, Decides), text(prose, Printed)]),
            Action::Condition(condition) => Description::of([formula(condition, Decides)]),
            Action::Custom { token: _, arguments } => {
                Description::of([texts(arguments, Decides)]).hides(Hidden::Anything)
            }
            Action::Invalid(problem) => Description::of([]).then(Then::Fail(problem)),
            Action::NearMiss(problem) => Description::of([]).then(Then::PrintNearMiss(problem)),
        }
    }
}

impl<'a> Description<'a> {
    fn of<const N: usize>(inputs: [ActionInput<'a>; N]) -> Description<'a> {
        const { assert!(N <= MAX_INPUTS) };
        let inputs = inputs.into_iter().collect();
        Description { inputs, then: Then::Finish, reads: None, writes: None, hidden: Hidden::Nothing }
    }

    fn then(self, then: Then<'a>) -> Description<'a> {
        Description { then, ..self }
    }

    fn reads(self, state: Read<'a>) -> Description<'a> {
        Description { reads: Some(state), ..self }
    }

    fn writes(self, state: Write<'a>) -> Description<'a> {
        Description { writes: Some(state), ..self }
    }

    fn hides(self, hidden: Hidden) -> Description<'a> {
        Description { hidden, ..self }
    }

    /// Every text directly inside the directive that it may expand.
    pub fn texts(&self) -> Vec<&'a Text> {
        let mut texts: Vec<_> = self.inputs.iter().flat_map(|input| input.texts().0).collect();
        for formula in self.formulas() {
            texts.extend(formula.directives.iter().chain(formula.targets.iter().flatten().filter_map(Arg::computed)));
        }
        match self.then {
            Then::Choose(_, options) => texts.extend(options),
            Then::Repeat(repeated) => texts.extend(repeated),
            Then::Finish
            | Then::PrintTotal(_)
            | Then::PrintBetween(_)
            | Then::RollSubtable(_)
            | Then::RollTarget(..)
            | Then::Fail(_)
            | Then::PrintNearMiss(_) => {}
        }
        texts
    }

    /// Its expressions and conditions, including the filters of its targets and of the targets in those.
    pub fn formulas(&self) -> Vec<&'a Formula> {
        let own = self.inputs.iter().filter_map(|&input| match input {
            ActionInput::Formula(formula, _) => Some(formula),
            ActionInput::Parsed(Parsed::Target(target, _)) => target.filter(),
            ActionInput::Texts(..) | ActionInput::Parsed(_) | ActionInput::Path(_) => None,
        });
        let (mut formulas, mut searched): (Vec<_>, _) = (own.collect(), 0);
        while let Some(formula) = formulas.get(searched) {
            formulas.extend(formula.targets.iter().flatten().filter_map(Arg::filter));
            searched += 1;
        }
        formulas
    }

    /// The variables and attributes that its inputs name, apart from those in its [`formulas`](Description::formulas).
    pub fn paths(&self) -> impl Iterator<Item = &'a Path> {
        self.inputs.iter().filter_map(|&input| if let ActionInput::Path(path) = input { Some(path) } else { None })
    }

    /// Its arguments that have a syntax of their own, and the targets in its expressions.
    pub fn parsed(&self) -> impl Iterator<Item = Parsed<'a>> {
        let own = self
            .inputs
            .iter()
            .filter_map(|&input| if let ActionInput::Parsed(parsed) = input { Some(parsed) } else { None });
        let targets = self.formulas().into_iter().flat_map(|formula| formula.targets.iter().flatten());
        own.chain(targets.map(|target| Parsed::Target(target, TableUse::Collect)))
    }
}

impl<'a> ActionInput<'a> {
    /// The texts that it always expands, and what becomes of them. Those of an expression are not among them.
    pub fn texts(self) -> (&'a [Text], Usage) {
        let computed = match self {
            ActionInput::Texts(texts, usage) => return (texts, usage),
            ActionInput::Formula(_, usage) => return (&[], usage),
            ActionInput::Parsed(Parsed::DiceInProse(prose)) => return (from_ref(prose), Usage::Printed),
            ActionInput::Parsed(Parsed::NumberOrDice(number)) => Some(number),
            ActionInput::Parsed(Parsed::Target(target, _)) => target.computed(),
            ActionInput::Parsed(Parsed::Dice(dice)) => dice.computed(),
            ActionInput::Parsed(Parsed::WholeNumber(number)) => number.computed(),
            ActionInput::Parsed(Parsed::Chance(chance)) => chance.computed(),
            ActionInput::Parsed(Parsed::Name(name)) => name.computed(),
            ActionInput::Path(_) => None,
        };
        (computed.map_or(&[], from_ref), Usage::Decides)
    }
}

impl Arg<Call> {
    /// The condition of a fixed target. That of a computed one is a directive in its text.
    pub fn filter(&self) -> Option<&Formula> {
        if let Arg::Fixed(call) = self { call.filter.as_deref() } else { None }
    }
}

impl<'a> From<&'a Operand> for ActionInput<'a> {
    fn from(operand: &'a Operand) -> ActionInput<'a> {
        match operand {
            Operand::Path(path) => ActionInput::Path(path),
            Operand::Text(text) => ActionInput::Texts(from_ref(text), Usage::Decides),
        }
    }
}
