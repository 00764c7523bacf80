//! Listing a library's tables, with their metadata and dependencies.

use std::collections::BTreeSet;

use super::Library;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Mode;
use crate::program::{Arg, Call, Context, Kind, NameCall, Parsed, Program, Table, TableId, Then};

impl Library {
    /// Returns every table and name list that can be rolled: yours in the order loaded, then the built-in ones.
    pub fn tables(&self) -> impl Iterator<Item = TableInfo<'_>> {
        let program = &*self.program;
        let ids = program.tables.listed().map(|(id, _)| id);
        ids.filter(|&id| id < program.first_unlisted && program.is_visible(id)).map(move |id| TableInfo { program, id })
    }

    /// Returns the keys that tables refer to but that no loaded table has, so that a host can fetch them before
    /// rolling.
    pub fn missing_keys(&self) -> Vec<String> {
        let references = self.tables().flat_map(|table| table.references());
        references.filter_map(Result::err).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// Information about one table of a [`Library`].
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

    /// Returns the key that is used to roll the table.
    pub fn key(&self) -> &'a str {
        &self.table().key
    }

    /// Returns its title, or its key if it has no title.
    pub fn title(&self) -> &'a str {
        self.table().title()
    }

    /// Returns the kind of table: `table`, `macro`, `record` or `names`. Later releases may add others.
    pub fn kind(&self) -> &'static str {
        match self.table().kind {
            Kind::Rows(_) | Kind::Broken(_) => "table",
            Kind::Macro(_) => "macro",
            Kind::Record(_) => "record",
            Kind::Names(_) => "names",
        }
    }

    /// Returns the name of the file that defines it, or `None` for a built-in table.
    pub fn file(&self) -> Option<&'a str> {
        (!self.table().built_in).then_some(&self.table().place.source.name)
    }

    /// Returns its `description` property.
    pub fn description(&self) -> Option<&'a str> {
        self.table().about.description.as_deref()
    }

    /// Returns its `author` property.
    pub fn author(&self) -> Option<&'a str> {
        self.table().about.author.as_deref()
    }

    /// Returns its `source` property: the book or page that it is from.
    pub fn source(&self) -> Option<&'a str> {
        self.table().about.source.as_deref()
    }

    /// Returns its `tags` property.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.table().about.tags.iter().map(String::as_str)
    }

    /// Returns the names of its subtables, in written order.
    pub fn subtables(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.table().subtable_names.iter()
    }

    /// Returns the first few of the library's [`diagnostics`](Library::diagnostics) that concern this table, such as a
    /// guess at its layout or at its file's encoding.
    pub fn diagnostics(&self) -> impl Iterator<Item = &'a Diagnostic> + use<'a> {
        let problems = &self.program.problems;
        self.table().load_problems.iter().map(move |&index| &problems[index])
    }

    /// Returns the keys of the other tables that it declares as dependencies or rolls on, whether or not they are
    /// loaded.
    pub fn dependencies(&self) -> Vec<String> {
        let key = |reference: Result<TableId, String>| {
            reference.map_or_else(|key| key, |id| self.program.tables[id].key.to_string())
        };
        let references = self.references().into_iter().filter(|reference| *reference != Ok(self.id));
        references.map(key).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Returns a JSON object with `key`, `title`, `kind`, `file`, `line`, `id`, `author`, `description`, `source`,
    /// `tags`, `mode`, `subtables` and `dependencies`.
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

    /// Returns each table that this one refers to: its id if it is loaded, and otherwise its key as the `Err`.
    fn references(&self) -> Vec<Result<TableId, String>> {
        let (program, table) = (self.program, self.table());
        let context = Context { program, table: Some(self.id), suggest: false };
        let by_key = |typed: &str| {
            let key = context.parse_target(typed).ok()?.key?.into_owned();
            Some(context.find_table(&key).map_err(|_| key))
        };
        let by_call = |call: &Arg<Call>| match call {
            Arg::Fixed(call) => Some(Ok(call.table)),
            Arg::Invalid(invalid) => by_key(&invalid.text),
            Arg::Computed(_) => None,
        };
        let by_name = |name: &Arg<NameCall>| match name {
            Arg::Fixed(name) => name.list.map(Ok),
            Arg::Invalid(invalid) if invalid.error.code() == Code::UnknownTable => by_key(&invalid.text),
            Arg::Invalid(_) | Arg::Computed(_) => None,
        };
        let declared = table.dependencies.iter().map(|key| key.text.as_str()).chain(table.controller_list.as_deref());
        let mut references: Vec<_> = declared.filter_map(by_key).collect();
        if let Kind::Macro(items) = &table.kind {
            references.extend(items.iter().filter_map(|item| by_call(&item.call)));
        }
        for directive in program.texts(self.id).into_iter().flat_map(|text| text.all_directives()) {
            let description = directive.action.describe();
            if let Then::RollSubtable(subtable) = description.then {
                references.push(Ok(program.subtables[subtable].table));
            }
            references.extend(description.parsed().filter_map(|argument| match argument {
                Parsed::Target(call, _) => by_call(call),
                Parsed::Name(name) => by_name(name),
                Parsed::Dice(_)
                | Parsed::WholeNumber(_)
                | Parsed::Chance(_)
                | Parsed::NumberOrDice(_)
                | Parsed::DiceInProse(_) => None,
            }));
        }
        references
    }
}
