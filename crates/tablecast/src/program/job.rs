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
                    Err(_) => Err(error),
                })
            }
        }
        .and_then(|job| check_stack().map(|()| job))
        .map_err(|error| error.with_severity(Severity::Error))
    }
}
