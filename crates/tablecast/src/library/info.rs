//! Listing a library's tables, with their metadata and dependencies.

use std::collections::BTreeSet;

use super::Library;
use crate::diagnostic::Diagnostic;
use crate::model::{Mode, Standing};
use crate::program::{Call, Input, Kind, Program, Table, TableId, inputs_of};

impl Library {
    /// Returns the tables and name lists: yours in the order loaded, then the built-in ones. It leaves out the
    /// [loose](TableInfo::is_loose) tables, except those of a file that was read by itself and has no others.
    pub fn tables(&self) -> impl Iterator<Item = TableInfo<'_>> {
        self.all_tables().filter(|info| info.table().standing != Standing::Loose)
    }

    /// Like [`tables`](Library::tables), with every loose table.
    pub fn all_tables(&self) -> impl Iterator<Item = TableInfo<'_>> {
        let program = &*self.program;
        let is_part_of_built_in = |table: &Table| table.is_built_in() && table.key.contains('/');
        let tables =
            program.tables.listed().filter(move |&(id, it)| !is_part_of_built_in(it) && program.is_visible(id));
        tables.map(move |(id, _)| TableInfo { program, id })
    }

    /// Returns the keys that tables refer to but that no loaded table has, so that a host can fetch them before
    /// rolling.
    pub fn missing_keys(&self) -> Vec<String> {
        let references = self.program.used_tables().flat_map(|id| self.program.references(id));
        references.filter_map(Result::err).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// Information about one table of a [`Library`].
#[derive(Clone, Copy)]
pub struct TableInfo<'a> {
    pub(super) program: &'a Program,
    pub(super) id: TableId,
}

impl std::fmt::Debug for TableInfo<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TableInfo({:?})", self.key())
    }
}

impl<'a> TableInfo<'a> {
    pub(crate) fn table(&self) -> &'a Table {
        &self.program.tables[self.id]
    }

    /// Returns the line on which it starts in its [file](TableInfo::file).
    pub(crate) fn line(&self) -> Option<usize> {
        let place = &self.table().place;
        self.file().map(|_| place.source.line(place.span.start))
    }

    /// Returns the mode of the first subtable that it rolls.
    pub(crate) fn mode(&self) -> Mode {
        let first = self.program.starting_subtables(&Call::whole(self.id)).first().copied();
        first.and_then(|first| self.program.subtables[first].list.as_ref()).map_or(Mode::Random, |list| list.mode)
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
        (!self.table().is_built_in()).then_some(&self.table().place.source.name)
    }

    /// Whether it may be only a part of someone's notes, such as a plain list under a heading. It is then found only by
    /// a name that no other table has.
    pub fn is_loose(&self) -> bool {
        self.table().standing.is_loose()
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
        self.program.load_problems(self.id)
    }

    /// Returns the keys of the other tables that it declares as dependencies or rolls on, whether or not they are
    /// loaded.
    pub fn dependencies(&self) -> Vec<String> {
        let key = |reference: Result<TableId, String>| {
            reference.map_or_else(|key| key, |id| self.program.tables[id].key.to_string())
        };
        let references = self.program.references(self.id).into_iter().filter(|reference| *reference != Ok(self.id));
        references.map(key).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Returns the inputs that it asks for, and those of every table that it can lead to.
    pub fn inputs(&self) -> Vec<Input> {
        inputs_of(self.program, self.id)
    }

    /// Returns a JSON object with `key`, `title`, `kind`, `file`, `line`, `id`, `author`, `description`, `source`,
    /// `tags`, `mode`, `subtables`, `dependencies`, `inputs` and `loose`.
    pub fn to_json(&self) -> String {
        let about = &self.table().about;
        crate::json::to_string(&serde_json::json!({
            "key": self.key(),
            "title": self.title(),
            "kind": self.kind(),
            "file": self.file(),
            "line": self.line(),
            "id": about.id,
            "author": about.author,
            "description": about.description,
            "source": about.source,
            "tags": about.tags,
            "mode": self.mode().name(),
            "subtables": self.subtables().collect::<Vec<_>>(),
            "dependencies": self.dependencies(),
            "inputs": self.inputs().iter().map(Input::json).collect::<Vec<_>>(),
            "loose": self.is_loose(),
        }))
    }
}
