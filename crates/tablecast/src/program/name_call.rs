//! The parsed arguments of `{name:TYPE:GENDER:STYLE}`.

use super::{Context, FromArgument, TableId};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::names::Pool;

#[derive(Clone, Copy, Debug)]
pub struct NameCall {
    /// The name list to use, or `None` to pick one at random.
    pub list: Option<TableId>,
    /// The pool of given names, or `None` to pick male or female at random.
    pub gender: Option<Pool>,
    /// Whether to leave out the surname.
    pub first_only: bool,
    /// Whether to invent a name that resembles the list's, instead of picking one.
    pub invent: bool,
}

impl NameCall {
    /// Creates a request for a full name of any gender.
    pub fn whole(list: Option<TableId>) -> NameCall {
        NameCall { list, gender: Some(Pool::Mixed), first_only: false, invent: false }
    }
}

impl FromArgument for NameCall {
    fn read(text: &str, context: Context) -> Result<NameCall, Error> {
        let mut parts = text.split(':').map(str::trim);
        let list = parts.next().filter(|list| !list.is_empty() && !list.eq_ignore_ascii_case("random"));
        let mut call = NameCall::whole(list.map(|list| context.find_name_list(list)).transpose()?);
        let invalid = |what: &str, typed: &str, help: &str| {
            Error::error(Code::UnknownToken, format!("{} is not a {what}", quote(typed))).with_help(help)
        };
        call.gender = match parts.next().unwrap_or_default().to_lowercase().as_str() {
            "" | "mixed" => Some(Pool::Mixed),
            "male" => Some(Pool::Male),
            "female" => Some(Pool::Female),
            "random" => None,
            other => return Err(invalid("gender for names", other, "it is male, female, mixed or random")),
        };
        for style in parts.flat_map(str::split_whitespace) {
            match style.to_lowercase().as_str() {
                "first" => call.first_only = true,
                "invent" => call.invent = true,
                other => return Err(invalid("style of name", other, "it is first, invent or both")),
            }
        }
        Ok(call)
    }
}
