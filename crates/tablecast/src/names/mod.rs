//! Name lists, and what `{name:TYPE:GENDER:STYLE}` asks of them.

mod invent;

use std::sync::OnceLock;

use invent::Inventor;

use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::model::Names;
use crate::program::{Context, TableId};
use crate::text::Argument;

pub struct NameList {
    /// The male names, the female names, then the surnames.
    names: Vec<String>,
    males: usize,
    givens: usize,
    inventors: [OnceLock<Inventor>; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Male,
    Female,
    Mixed,
    Surname,
}

impl NameList {
    /// `None` if there is no name at all.
    pub fn new(Names { male: mut names, female, surname }: Names) -> Option<NameList> {
        let (males, givens) = (names.len(), names.len() + female.len());
        names.extend(female.into_iter().chain(surname));
        (!names.is_empty()).then(|| NameList { names, males, givens, inventors: Default::default() })
    }

    /// A gender that has no names takes the other's.
    pub fn pool(&self, pool: Pool) -> &[String] {
        match pool {
            Pool::Male if self.males > 0 => &self.names[..self.males],
            Pool::Female if self.givens > self.males => &self.names[self.males..self.givens],
            Pool::Surname => &self.names[self.givens..],
            _ => &self.names[..self.givens],
        }
    }

    /// The male names, the female names and the surnames, as written.
    pub fn parts(&self) -> [&[String]; 3] {
        [&self.names[..self.males], &self.names[self.males..self.givens], &self.names[self.givens..]]
    }

    pub fn inventor(&self, pool: Pool) -> &Inventor {
        self.inventors[pool as usize].get_or_init(|| {
            let samples: Vec<&str> = self.pool(pool).iter().map(String::as_str).collect();
            Inventor::new(&samples, self.names.iter().map(String::as_str))
        })
    }
}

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

impl Argument for NameCall {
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
