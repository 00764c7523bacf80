//! The functions of expressions that only work on their arguments. To add one, write it and give it a line here.

mod lists;
mod numbers;
mod texts;
mod wording;

use std::ops::RangeInclusive;

use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::value::{ExprValue, Number, NumberFault};

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    /// How many arguments it takes. The parser checks this.
    pub arguments: RangeInclusive<usize>,
    /// How it is written, for messages.
    pub usage: &'static str,
    pub run: fn(&[ExprValue]) -> Calculated,
}

type Calculated = Result<ExprValue, Error>;

const ANY: RangeInclusive<usize> = 1..=usize::MAX;

pub static FUNCTIONS: &[Function] = &[
    function("min", ANY, "min(a, b)", numbers::min),
    function("max", ANY, "max(a, b)", numbers::max),
    function("sum", ANY, "sum(list)", numbers::sum),
    function("abs", 1..=1, "abs(number)", numbers::abs),
    function("floor", 1..=1, "floor(number)", numbers::floor),
    function("ceil", 1..=1, "ceil(number)", numbers::ceil),
    function("round", 1..=2, "round(number, places)", numbers::round),
    function("sign", 1..=1, "sign(number)", numbers::sign),
    function("sqrt", 1..=1, "sqrt(number)", numbers::sqrt),
    function("power", 2..=2, "power(2, 8)", numbers::power),
    function("count", 1..=1, "count(list)", lists::count),
    function("sort", 1..=2, "sort(list, \"column\")", lists::sort),
    function("unique", 1..=1, "unique(list)", lists::unique),
    function("tally", 1..=1, "tally(list)", lists::tally),
    function("join", 1..=2, "join(list, \"; \")", lists::join),
    function("list", 1..=2, "list(list, \"or\")", lists::list),
    function("number", 1..=1, "number(12000)", wording::with_commas),
    function("signed", 1..=1, "signed(3)", wording::signed),
    function("words", 1..=1, "words(21)", wording::words),
    function("ordinal", 1..=1, "ordinal(21)", wording::ordinal),
    function("plural_form", 2..=2, "plural_form(5, \"pl\")", wording::plural_form),
    function("length", 1..=1, "length(text)", texts::length),
    function("trim", 1..=1, "trim(text)", texts::trim),
    function("trim_start", 1..=1, "trim_start(text)", texts::trim_start),
    function("trim_end", 1..=1, "trim_end(text)", texts::trim_end),
    function("substring", 2..=3, "substring(text, start, count)", texts::substring),
    function("position", 2..=2, "position(text, \"part\")", texts::position),
    function("reverse", 1..=1, "reverse(text)", texts::reverse),
    function("split", 2..=2, "split(text, \",\")", texts::split),
    function("plus", 2..=2, "plus(a, b)", texts::plus),
];

const fn function(
    name: &'static str,
    arguments: RangeInclusive<usize>,
    usage: &'static str,
    run: fn(&[ExprValue]) -> Calculated,
) -> Function {
    Function { name, arguments, usage, run }
}

/// Creates the warning for a value of the wrong kind.
#[cold]
pub fn not_a(wanted: &str, value: &ExprValue) -> Error {
    let found = match value {
        ExprValue::List(_) => "a list".to_owned(),
        ExprValue::Record(_) => "a record".to_owned(),
        _ if value.is_blank() => "empty text".to_owned(),
        _ => quote(&value.to_text()),
    };
    Error::warning(Code::Unresolved, format!("{found} is not {wanted}"))
}

/// In arithmetic, true is 1 and false is 0, so that a condition can give a bonus: `1 + 3*(weather = rain)`.
#[inline]
pub fn number(value: &ExprValue) -> Result<Number, Error> {
    match value {
        ExprValue::Bool(truth) => Ok(Number::Whole((*truth).into())),
        _ => value.as_number().ok_or_else(|| not_a("a number", value)),
    }
}

pub fn whole_number(value: &ExprValue) -> Result<i64, Error> {
    number(value)?.as_whole().ok_or_else(|| not_a("a whole number", value))
}

pub fn items(value: &ExprValue) -> Result<&[ExprValue], Error> {
    match value {
        ExprValue::List(items) => Ok(items),
        _ => Err(not_a("a list", value).with_help("a list is written `[a, b]` or `1..n`")),
    }
}

impl From<NumberFault> for Error {
    #[cold]
    fn from(fault: NumberFault) -> Error {
        let message = match fault {
            NumberFault::DivisionByZero => "this divides by zero",
            NumberFault::TooLarge => "this number has more than 150 digits",
        };
        Error::warning(Code::Unresolved, message)
    }
}
