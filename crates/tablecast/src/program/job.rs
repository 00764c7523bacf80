//! What a caller asks to roll, compiled against a program.

use super::{Call, Context, FromArgument, NameCall, Program, Text, TextCompiler};
use crate::diagnostic::{Code, Error, Severity};
use crate::dice::Dice;
use crate::limits::Limit;
use crate::stack::check_stack;

/// How to interpret the string that the caller gave.
#[derive(Clone, Copy)]
pub enum Form {
    Target,
    Text,
    Name,
}

/// A compiled request for one result.
pub enum Job {
    Table(Call),
    Dice(Dice),
    Text(Text),
    Name(NameCall),
}

impl Job {
    /// Compiles a request. A target can be dice or a table: the one that it looks like is tried first, and then the
    /// other.
    pub fn read(form: Form, typed: &str, program: &Program) -> Result<Job, Error> {
        let (context, limits) = (Context::outside(program), &program.limits);
        if typed.len() > limits.result_size {
            return Err(Limit::ResultSize.exceeded(limits));
        }
        match form {
            Form::Text => Ok(Job::Text(TextCompiler::standalone(context, typed))),
            Form::Name => NameCall::read(typed, context).map(Job::Name),
            Form::Target if Dice::looks_like(typed) => Dice::parse(typed, limits).map(Job::Dice).or_else(|bad_dice| {
                Call::read(typed, Context { suggest: false, ..context }).map(Job::Table).map_err(|_| bad_dice)
            }),
            Form::Target => {
                Call::read_typed(typed, context).map(Job::Table).or_else(|error| match Dice::parse(typed, limits) {
                    Ok(arithmetic) => Ok(Job::Dice(arithmetic)),
                    Err(limit) if limit.code() == Code::Limit => Err(limit),
                    Err(bad_dice) if is_meant_as_dice(typed, &error) => Err(bad_dice),
                    Err(_) => Err(error),
                })
            }
        }
        .and_then(|job| check_stack().map(|()| job))
        .map_err(|error| error.with_severity(Severity::Error))
    }
}

/// Whether a target that is neither a table nor valid dice has the look of dice, as `2d` and `1d8+STR` have, and no key
/// is close to it.
fn is_meant_as_dice(typed: &str, as_table: &Error) -> bool {
    let is_die = |word: &str| {
        let sides = word.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix(['d', 'D']);
        sides.is_some_and(|sides| sides.is_empty() || sides.starts_with(|it: char| it.is_ascii_digit() || it == '%'))
    };
    let has_die = typed.split([' ', '+', '-', '*', '/', '(', ')']).any(is_die);
    has_die && !typed.contains(['@', '_', '"']) && as_table.code() == Code::UnknownTable && as_table.help().is_none()
}
