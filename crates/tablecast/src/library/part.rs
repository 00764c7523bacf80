//! A table, a subtable or a row, and where it is written, for editors.

use super::scope::tables_in;
use super::{Library, Scope, ShownTable, TableInfo};
use crate::diagnostic::Error;
use crate::model::DEFAULT;
use crate::program::{Call, Program, SubtableId, TableId};
use crate::source::{Place, Span};

/// How far above a table its heading is looked for.
const MAX_BYTES_TO_HEADING: usize = 4 << 10;

#[derive(Clone, Copy)]
pub struct TablePart<'a> {
    program: &'a Program,
    pub(crate) table: TableId,
    pub(crate) subtable: Option<SubtableId>,
    /// The position of a row in `subtable`, from 0.
    pub row: Option<usize>,
}

impl<'a> TablePart<'a> {
    pub(super) fn new(program: &'a Program, table: TableId, subtable: Option<SubtableId>) -> TablePart<'a> {
        TablePart { program, table, subtable, row: None }
    }

    /// Returns the row at an offset in a file. Beside the rows, it is the nearest table or subtable that is named on
    /// that line, or else the nearest row on it, so that a row's bullet or bar counts as the row.
    pub fn at(library: &'a Library, file: &str, offset: usize) -> Option<TablePart<'a>> {
        let program = &*library.program;
        let line = Scope::source(library, file)?.line_span(Span::new(offset, offset).start);
        let is_on_line = |span: &Span| span.start <= line.end && line.start < span.end;
        let (mut rows, mut named) = (Vec::new(), Vec::new());
        for id in tables_in(program, file) {
            named.push(TablePart::new(program, id, None));
            for subtable in program.tables[id].subtables().filter(|&it| program.content(it).table == id) {
                let part = TablePart::new(program, id, Some(subtable));
                named.extend(part.subtable_name().map(|_| part));
                let spans = program.content(subtable).rows.iter().map(|row| row.span).zip(0..);
                let on_line = spans.filter(|(span, _)| is_on_line(span));
                rows.extend(on_line.map(|(span, row)| (span, TablePart { row: Some(row), ..part })));
            }
        }
        let named =
            named.into_iter().filter_map(|part| Some((part.place().map(|it| it.span).filter(is_on_line)?, part)));
        let distance = |(span, _): &(Span, TablePart)| offset.abs_diff(span.start as usize);
        let around = rows.iter().copied().filter(|(span, _)| span.range().contains(&offset));
        let found = around.min_by_key(|(span, _)| span.range().len()).or_else(|| named.min_by_key(distance));
        Some(found.or_else(|| rows.into_iter().min_by_key(distance))?.1)
    }

    pub fn info(self) -> TableInfo<'a> {
        TableInfo { program: self.program, id: self.table }
    }

    pub fn is_in_use(self) -> bool {
        self.program.is_in_use(self.table)
    }

    /// Returns the subtable's name, unless it is the default one.
    pub fn subtable_name(self) -> Option<&'a str> {
        self.subtable.map(|id| &*self.program.subtables[id].name).filter(|name| *name != DEFAULT)
    }

    /// Whether a name that finds `other` counts as a use of this. A row stands for its table, or for its subtable if
    /// the table does not start there.
    pub fn is_used_by(self, other: TablePart) -> bool {
        let whole = Call::whole(self.table);
        let is_inner = self.subtable.is_some_and(|it| !self.program.starting_subtables(&whole).contains(&it));
        self.table == other.table && (!is_inner || self.subtable == other.subtable)
    }

    /// Returns the line that names the table or the subtable, or `None` if it is built in.
    pub fn place(self) -> Option<Place> {
        let table = Some(&self.program.tables[self.table]).filter(|table| !table.is_built_in())?;
        let (Place { source, span }, name) = match self.subtable.zip(self.subtable_name()) {
            Some((id, name)) => (&self.program.subtables[id].place, name),
            None => (&table.place, table.title()),
        };
        let first_line = source.line_span(span.start);
        let from = source.floor((first_line.start as usize).saturating_sub(MAX_BYTES_TO_HEADING));
        let heading =
            source.slice(Span::new(from, first_line.end as usize)).rfind("\n#").map_or(from, |at| from + at + 1);
        let heading = source.line_span(heading as u32);
        let has_name = |line: &str| line.starts_with('#') && line.contains(name);
        let start = match table.derived.is_some() && has_name(source.slice(heading)) {
            true => heading.start,
            false if self.subtable_name().is_some() => span.start,
            false => source.narrow(*span, &format!("\"{}\"", table.key)).start,
        };
        Some(Place::new(source, Span::new(start as usize, source.line_span(start).end as usize)))
    }

    /// Lays out the subtable, or else the only one that the table starts from. A macro or a record has none.
    pub fn shown(self) -> Option<Result<ShownTable, Error>> {
        let (call, mut shown) = (self.call(), ShownTable::default());
        Some(shown.add_rows(self.program, &call, self.program.single_subtable(&call)?).map(|()| shown))
    }

    pub(crate) fn call(self) -> Call {
        Call { subtable: self.subtable, ..Call::whole(self.table) }
    }
}
