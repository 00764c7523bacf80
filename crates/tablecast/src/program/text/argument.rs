//! A directive's argument that has to be parsed further, such as dice, a number or a target.

use std::sync::OnceLock;

use super::Text;
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::dice::Dice;
use crate::model::Weight;
use crate::program::Context;
use crate::value::LARGEST_WHOLE;

pub trait FromArgument: Sized + Clone + Send + Sync + 'static {
    fn read(text: &str, context: Context) -> Result<Self, Error>;
}

pub enum Arg<T> {
    /// It has no directives, and was parsed when the text was compiled.
    Fixed(T),
    /// It has directives, so it is parsed each time that they have been expanded.
    Computed(Text),
    Invalid(Box<InvalidArg>),
}

pub struct InvalidArg {
    pub text: String,
    /// The error without a suggested name. Finding a suggestion is slow, so it is done only when the error is reported.
    pub error: Error,
    /// The error with a suggestion, built on first use.
    with_suggestion: OnceLock<Error>,
}

impl<T: FromArgument> Arg<T> {
    pub fn new(text: Text, context: Context) -> Arg<T> {
        match &text {
            Text::Plain(plain) => Arg::fixed(plain, context),
            Text::Parts(_) => Arg::Computed(text),
        }
    }

    pub fn fixed(text: &str, context: Context) -> Arg<T> {
        match T::read(text, Context { suggest: false, ..context }) {
            Ok(value) => Arg::Fixed(value),
            Err(error) => Arg::invalid(text, error),
        }
    }

    pub fn invalid(text: &str, error: Error) -> Arg<T> {
        Arg::Invalid(Box::new(InvalidArg { text: text.to_owned(), error, with_suggestion: OnceLock::new() }))
    }

    pub fn computed(&self) -> Option<&Text> {
        if let Arg::Computed(text) = self { Some(text) } else { None }
    }

    /// Returns the error in an invalid argument, with a suggestion if the context asks for one.
    pub fn fault(&self, context: Context) -> Option<&Error> {
        let Arg::Invalid(invalid) = self else { return None };
        let with_suggestion = || T::read(&invalid.text, context).err().unwrap_or_else(|| invalid.error.clone());
        Some(if context.suggest { invalid.with_suggestion.get_or_init(with_suggestion) } else { &invalid.error })
    }
}

impl FromArgument for Dice {
    fn read(text: &str, context: Context) -> Result<Dice, Error> {
        Dice::parse(text, &context.program.limits)
    }
}

impl FromArgument for i64 {
    fn read(text: &str, _: Context) -> Result<i64, Error> {
        let number = text.trim().replace('−', "-").parse().ok();
        let invalid = || Error::error(Code::UnknownToken, format!("{} is not a whole number", quote(text)));
        number.filter(|number: &i64| number.unsigned_abs() <= LARGEST_WHOLE as u64).ok_or_else(invalid)
    }
}

/// A chance of `yes` in `all`.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub yes: u128,
    pub all: u128,
}

impl FromArgument for Ratio {
    fn read(text: &str, _: Context) -> Result<Ratio, Error> {
        let percent = (text.trim().trim_end_matches('%'), "100");
        let (yes, all) = text.split_once('/').or_else(|| text.split_once(" in ")).unwrap_or(percent);
        let weights = Weight::parse(yes).ok().zip(Weight::parse(all).ok());
        match weights.and_then(|(yes, all)| Weight::make_whole([yes, all].into_iter())).as_deref() {
            Some(&[yes, all]) if yes <= all && all > 0 => Ok(Ratio { yes, all }),
            _ => Err(Error::error(Code::UnknownToken, format!("{} is not a chance", quote(text)))
                .with_help("a chance is a percentage from 0 to 100, or a fraction such as 1/3")),
        }
    }
}
