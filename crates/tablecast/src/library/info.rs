//! What a library holds: its tables, and what they need.

use std::collections::BTreeSet;

use super::Library;
use crate::diagnostic::Code;
use crate::model::Mode;
use crate::notation::Target;
use crate::program::{Arg, Call, Context, Kind, NameCall, Parsed, Program, Table, TableId, Then};

impl Library {
    /// Every table and name list that can be rolled: yours in the order loaded, then the built-in ones.
    pub fn tables(&self) -> impl Iterator<Item = TableInfo<'_>> {
        let program = &*self.program;
        (0..program.tables.len()).filter(|&id| program.is_visible(id)).map(move |id| TableInfo { program, id })
    }

    /// The keys that tables need and that no table has, for a host that must fetch them first.
    pub fn missing_keys(&self) -> Vec<String> {
        let needs = self.tables().flat_map(|table| table.needs());
        needs.filter_map(Result::err).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// One table of a [`Library`].
#[derive(Clone, Copy)]
pub struct TableInfo<'a> {
    program: &'a Program,
    id: TableId,
}

impl std::fmt::Debug for TableInfo<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TableInfo({:?})", self.key())
    }
}

impl<'a> TableInfo<'a> {
    fn table(&self) -> &'a Table {
        &self.program.tables[self.id]
    }

    /// What it is rolled by.
    pub fn key(&self) -> &'a str {
        &self.table().key
    }

    /// Its title, else its key.
    pub fn title(&self) -> &'a str {
        self.table().title()
    }

    /// What it is: `table`, `macro`, `record` or `names`. Later releases may add others.
    pub fn kind(&self) -> &'static str {
        match self.table().kind {
            Kind::Rows(_) | Kind::Broken(_) => "table",
            Kind::Macro(_) => "macro",
            Kind::Record(_) => "record",
            Kind::Names(_) => "names",
        }
    }

    /// The file that it is from; `None` for a built-in.
    pub fn file(&self) -> Option<&'a str> {
        (!self.table().built_in).then_some(&self.table().place.source.name)
    }

    /// Its `description`.
    pub fn description(&self) -> Option<&'a str> {
        self.table().about.description.as_deref()
    }

    /// Its `author`.
    pub fn author(&self) -> Option<&'a str> {
        self.table().about.author.as_deref()
    }

    /// Its `source`: the book or page that it is from.
    pub fn source(&self) -> Option<&'a str> {
        self.table().about.source.as_deref()
    }

    /// Its `tags`.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.table().about.tags.iter().map(String::as_str)
    }

    /// Its subtables' names, in written order.
    pub fn subtables(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.table().subtable_names.iter()
    }

    /// The keys of the other tables that it declares or rolls on, loaded or not.
    pub fn dependencies(&self) -> Vec<String> {
        let key =
            |need: Result<TableId, String>| need.map_or_else(|key| key, |id| self.program.tables[id].key.to_string());
        let needs = self.needs().into_iter().filter(|need| *need != Ok(self.id));
        needs.map(key).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// One JSON object: `key`, `title`, `kind`, `file`, `line`, `id`, `author`, `description`,
    /// `source`, `tags`, `mode`, `subtables` and `dependencies`.
    pub fn to_json(&self) -> String {
        let Table { about, place, .. } = self.table();
        let first =
            self.program.starting_subtables(&Call::whole(self.id)).first().map(|&first| &self.program.subtables[first]);
        crate::json::to_string(&serde_json::json!({
            "key": self.key(),
            "title": self.title(),
            "kind": self.kind(),
            "file": self.file(),
            "line": self.file().map(|_| place.source.line(self.table().place.span.start)),
            "id": about.id,
            "author": about.author,
            "description": about.description,
            "source": about.source,
            "tags": about.tags,
            "mode": first.and_then(|first| first.list.as_ref()).map_or(Mode::Random, |list| list.mode).name(),
            "subtables": self.subtables().collect::<Vec<_>>(),
            "dependencies": self.dependencies(),
        }))
    }

    /// Each table that it needs, or the key where there is none.
    fn needs(&self) -> Vec<Result<TableId, String>> {
        let (program, table) = (self.program, self.table());
        let context = Context { program, table: Some(self.id), suggest: false };
        let by_key = |typed: &str| {
            let key = if context.is_key(typed) { typed.to_owned() } else { Target::parse(typed).ok()?.key?.into() };
            Some(context.find_table(&key).map_err(|_| key))
        };
        let by_call = |call: &Arg<Call>| match call {
            Arg::Fixed(call) => Some(Ok(call.table)),
            Arg::Invalid(bad) => by_key(&bad.text),
            Arg::Computed(_) => None,
        };
        let by_name = |name: &Arg<NameCall>| match name {
            Arg::Fixed(name) => name.list.map(Ok),
            Arg::Invalid(bad) if bad.error.code() == Code::UnknownTable => by_key(&bad.text),
            Arg::Invalid(_) | Arg::Computed(_) => None,
        };
        let declared = table.dependencies.iter().map(|key| key.text.as_str()).chain(table.controller_list.as_deref());
        let mut needs: Vec<_> = declared.filter_map(by_key).collect();
        if let Kind::Macro(items) = &table.kind {
            needs.extend(items.iter().filter_map(|item| by_call(&item.call)));
        }
        for directive in program.texts(self.id).into_iter().flat_map(|text| text.all_directives()) {
            let description = directive.action.describe();
            if let Then::RollSubtable(subtable) = description.then {
                needs.push(Ok(program.subtables[subtable].table));
            }
            needs.extend(description.parsed().filter_map(|argument| match argument {
                Parsed::Target(call, _) => by_call(call),
                Parsed::Name(name) => by_name(name),
                Parsed::Dice(_)
                | Parsed::WholeNumber(_)
                | Parsed::Chance(_)
                | Parsed::NumberOrDice(_)
                | Parsed::DiceInProse(_) => None,
            }));
        }
        needs
    }
}
