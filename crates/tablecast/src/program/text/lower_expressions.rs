//! Lowering the directives that take an expression.

use super::{Action, Branches, Formula, Part, Text};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::notation::expression::Place;
use crate::program::Context;
use crate::value::ExprValue;

type Lowered = Result<Action, Diagnostic>;

pub fn value(expression: Text, context: Context) -> Result<Box<Formula>, Diagnostic> {
    Formula::new(expression, Place::Value, context).map(Box::new)
}

/// Removes the spaces around a name that has no directives.
pub fn trimmed(name: Text) -> Text {
    name.as_plain().map(|plain| Text::Plain(plain.trim().into())).unwrap_or(name)
}

/// Trims a name, and refuses one that no expression could read back.
pub fn variable_name(name: Text) -> Result<Text, Diagnostic> {
    let name = trimmed(name);
    match name.as_plain() {
        Some("") => Err(malformed("this directive needs a name".to_owned(), "the name comes after the first colon")),
        Some(path) if path.contains('.') => Err(malformed(
            format!("{} cannot be a name", quote(path)),
            "a name has no dots; a text cannot change a field or an attribute",
        )),
        _ => Ok(name),
    }
}

/// `head` is `NAME in EXPR`.
pub fn each(head: Text, texts: [Text; 2], context: Context) -> Lowered {
    let usage =
        || malformed("`each` needs a name and a list".to_owned(), "it is written `{{each:NAME in LIST:text|between}}`");
    let (name, list) = split_start(head, |start| start.find(" in ").map(|at| at..at + 4)).ok_or_else(usage)?;
    Ok(Action::Each { name: variable_name(Text::Plain(name.into()))?, list: value(list, context)?, texts })
}

/// Each option is `VALUE=text`.
pub fn match_value(expression: Text, options: Box<[Text]>, context: Context) -> Lowered {
    // The `=` of a range such as `<=5` is part of the value, and so is one in quotes.
    let find_sign = |start: &str| {
        let mut signs = start.match_indices('=').map(|(at, _)| at..at + 1);
        let after_quotes = start.strip_prefix('"').and_then(|rest| rest.find("\"=")).map_or(0, |at| at + 2);
        signs.find(|sign| sign.start >= after_quotes && !matches!(start[..sign.start].trim(), "<" | ">"))
    };
    let (mut values, mut texts) = (Vec::new(), Vec::new());
    for option in options {
        let typed = option.to_string();
        let (value, text) = split_start(option, find_sign).ok_or_else(|| {
            let help = "each branch is `VALUE=text`; write `\\|` for a bar in a text";
            malformed(format!("the branch {} has no value", quote(&typed)), help)
        })?;
        values.push(match value.trim() {
            "else" => None,
            value => Some(ExprValue::from(without_quotes(value))),
        });
        texts.push(text);
    }
    let branches = Box::new(Branches { values: values.into(), texts: texts.into() });
    Ok(Action::Match { value: value(expression, context)?, branches })
}

fn without_quotes(value: &str) -> &str {
    ['"', '\''].into_iter().find_map(|mark| value.strip_prefix(mark)?.strip_suffix(mark)).unwrap_or(value)
}

/// Splits a text at a separator that `find` finds before its first directive.
fn split_start(text: Text, find: impl Fn(&str) -> Option<std::ops::Range<usize>>) -> Option<(String, Text)> {
    let mut parts = text.into_parts();
    let Part::Literal(start) = parts.first_mut()? else { return None };
    let separator = find(start)?;
    let before = start[..separator.start].to_owned();
    *start = start[separator.end..].into();
    Some((before, Text::from_parts(parts)))
}

fn malformed(message: String, help: &str) -> Diagnostic {
    Diagnostic::warning(Code::UnknownToken, message).with_help(help)
}
