//! The names that a text can use at one place in a file, for editors.

use super::{Library, TableInfo};
use crate::model::DEFAULT;
use crate::program::{Arg, Program};
use crate::program::{Call, Context, Directive, FromArgument, Kind, Parsed, TableId, Text, TextCompiler, Write};
use crate::source::Source;

/// How many variables deep to look for the table whose rows a variable holds, as in `each` over the list of a `let`.
const MAX_HOPS: usize = 3;

/// Looks names up as a roll does in one table, or outside any.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub(super) context: Context<'a>,
}

/// One place where a variable or a stored value is set.
pub struct Variable {
    pub name: String,
    /// The directive that sets it, as typed.
    pub setter: String,
    /// Whether that is in the text or the table at hand.
    pub is_near: bool,
    /// The columns of the rows, or the fields of the records, that the directive draws.
    columns: Vec<String>,
    /// The variables that the directive reads.
    reads: Vec<String>,
}

impl Variable {
    /// Returns what may follow the dot after a variable, going by the first place that sets it.
    pub fn attributes<'v>(all: &'v [Variable], name: &str) -> &'v [String] {
        let find = |name: &str| all.iter().find(|variable| variable.name == name);
        let sources = std::iter::successors(find(name), |variable| variable.reads.iter().find_map(|name| find(name)));
        sources.take(MAX_HOPS).map(|it| &it.columns[..]).find(|columns| !columns.is_empty()).unwrap_or_default()
    }
}

impl<'a> Scope<'a> {
    pub fn outside(library: &'a Library) -> Scope<'a> {
        Scope { context: Context { program: &library.program, table: None, suggest: false } }
    }

    /// Returns the text of a file as it was read, if the file has tables. Offsets are counted in this text.
    pub fn source(library: &'a Library, file: &str) -> Option<&'a Source> {
        let first = tables_in(&library.program, file).next()?;
        Some(&library.program.tables[first].place.source)
    }

    /// Returns the scope of the table that starts, or has a row that starts, nearest before an offset.
    pub fn at(library: &'a Library, file: &str, offset: usize) -> Scope<'a> {
        let program = &*library.program;
        let last_start = |&id: &TableId| {
            let table = &program.tables[id];
            let contents = table.subtables().map(|it| program.content(it)).filter(|content| content.table == id);
            let rows = contents.flat_map(|content| &content.rows).map(|row| row.span.start);
            rows.chain([table.place.span.start]).filter(|&start| start as usize <= offset).max()
        };
        let table = tables_in(program, file).max_by_key(last_start);
        Scope { context: Context { program, table, suggest: false } }
    }

    /// Returns the shortest name that finds a table from here.
    pub fn name_of(self, table: TableInfo<'a>) -> Option<&'a str> {
        let key = table.key();
        let names = [table.table().unlengthened_key().rsplit('/').next()?, table.table().unlengthened_key(), key];
        // In its own file a short form always wins. Elsewhere, it stops working once another file has it too.
        let is_own =
            self.context.table.is_some_and(|own| self.context.program.tables[own].is_in_file_of(table.table()));
        let names = &names[if is_own { 0 } else { 2 }..];
        names.iter().copied().find(|name| self.context.find_table(name).is_ok_and(|found| found == table.id))
    }

    /// Whether a file has a table that is in use, or a problem that may have kept one from loading.
    pub fn is_table_file(library: &Library, file: &str) -> bool {
        tables_in(&library.program, file).any(|id| library.program.is_in_use(id))
            || library.diagnostics().iter().any(|problem| problem.file() == Some(file))
    }

    /// Returns the table that the text at hand is in.
    pub fn this(self) -> Option<TableInfo<'a>> {
        self.context.table.map(|id| TableInfo { program: self.context.program, id })
    }

    /// Returns the names of the subtables of a target's table, unless it has only the default one.
    pub fn subtables(self, target: &str) -> Vec<&'a str> {
        let Ok(call) = Call::read(target, self.context) else { return Vec::new() };
        let names: Vec<_> = self.context.program.tables[call.table].subtable_names.iter().collect();
        if names == [DEFAULT] { Vec::new() } else { names }
    }

    /// Returns the columns of the rows that a target rolls, or the fields of its record.
    pub fn columns(self, target: &str) -> Vec<&'a str> {
        Call::read(target, self.context).map(|call| columns_of(self.context.program, &call)).unwrap_or_default()
    }

    /// Returns the variables that are set in `text`, then in this table, and then in the other tables that are in use.
    pub fn variables(self, text: &str) -> Vec<Variable> {
        let (program, own) = (self.context.program, self.context.table);
        let typed = TextCompiler::standalone(self.context, text);
        let near = [&typed].into_iter().chain(own.into_iter().flat_map(|id| program.texts(id)));
        let far = program.used_tables().filter(|&id| Some(id) != own).flat_map(|id| program.texts(id));
        let mut variables = Vec::new();
        for (text, is_near) in near.map(|text| (text, true)).chain(far.map(|text| (text, false))) {
            variables.extend(Text::all_directives(text).filter_map(|it| variable_set_by(it, program, is_near)));
        }
        variables
    }
}

pub(super) fn tables_in(program: &Program, file: &str) -> impl Iterator<Item = TableId> {
    let tables = program.tables.listed().filter(move |(_, it)| !it.is_built_in() && it.place.source.name == file);
    tables.map(|(id, _)| id)
}

fn columns_of<'p>(program: &'p Program, call: &Call) -> Vec<&'p str> {
    if let Kind::Record(record) = &program.tables[call.table].kind {
        return record.names.iter().collect();
    }
    let subtables = program.starting_subtables(call);
    let own = subtables.first().into_iter().flat_map(|&first| {
        let has_description =
            |row: &crate::program::Row| row.details.as_ref().is_some_and(|it| !it.description.is_empty());
        ["label"].into_iter().chain(program.content(first).rows.iter().any(has_description).then_some("description"))
    });
    subtables.iter().flat_map(|&id| program.subtables[id].columns.iter()).chain(own).collect()
}

fn variable_set_by(directive: &Directive, program: &Program, is_near: bool) -> Option<Variable> {
    let description = directive.action.describe();
    let (Write::Variable(name) | Write::KeptText(name)) = description.writes? else { return None };
    let drawn = description.parsed().find_map(|argument| match argument {
        Parsed::Target(Arg::Fixed(call), _) => Some(columns_of(program, call)),
        _ => None,
    });
    let names = description.formulas().into_iter().flat_map(|formula| &formula.names);
    Some(Variable {
        name: name.as_plain()?.trim().to_owned(),
        setter: directive.typed().to_owned(),
        is_near,
        columns: drawn.into_iter().flatten().map(str::to_owned).collect(),
        reads: names.map(|name| name.path.0[0].to_string()).collect(),
    })
}
