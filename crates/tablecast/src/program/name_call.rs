//! What `{name:TYPE:GENDER:STYLE}` asks of the name lists.

use super::{Context, FromArgument, TableId};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::names::Pool;

#[derive(Clone, Copy, Debug)]
pub struct NameCall {
    /// `None` picks a list.
    pub list: Option<TableId>,
    /// `None` picks a gender.
    pub gender: Option<Pool>,
    pub first_only: bool,
    pub invent: bool,
}

impl NameCall {
    pub fn whole(list: Option<TableId>) -> NameCall {
        NameCall { list, gender: Some(Pool::Mixed), first_only: false, invent: false }
    }
}

impl FromArgument for NameCall {
    fn read(text: &str, context: Context) -> Result<NameCall, Error> {
        let mut parts = text.split(':').map(str::trim);
        let list = parts.next().filter(|list| !list.is_empty() && !list.eq_ignore_ascii_case("random"));
        let mut call = NameCall::whole(list.map(|list| context.find_name_list(list)).transpose()?);
        let bad = |what: &str, typed: &str, help: &str| {
            Error::error(Code::UnknownToken, format!("{} is not a {what}", quote(typed))).with_help(help)
        };
        call.gender = match parts.next().unwrap_or_default().to_lowercase().as_str() {
            "" | "mixed" => Some(Pool::Mixed),
            "male" => Some(Pool::Male),
            "female" => Some(Pool::Female),
            "random" => None,
            other => return Err(bad("gender for names", other, "it is male, female, mixed or random")),
        };
        for style in parts.flat_map(str::split_whitespace) {
            match style.to_lowercase().as_str() {
                "first" => call.first_only = true,
                "invent" => call.invent = true,
                other => return Err(bad("style of name", other, "it is first, invent or both")),
            }
        }
        Ok(call)
    }
}
