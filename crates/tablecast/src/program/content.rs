//! A subtable's rows, compiled.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{Column, Context, NameIndex, Picker, SubtableId, TableId};
use crate::diagnostic::{Diagnose, Diagnostic, Error, Severity};
use crate::limits::{Limits, Work};
use crate::memory::{List, ListRows};
use crate::model::{self, Mode};
use crate::program::{Text, TextCompiler};
use crate::random::{Urn, fingerprint};
use crate::source::{Place, Span};
use crate::spelling::comparing_cost;
use crate::value::Value;

pub struct Content {
    /// The table in which the rows are written.
    pub table: TableId,
    pub place: Place,
    pub picker: Picker,
    pub rows: Box<[Row]>,
    urn: OnceLock<Box<Urn>>,
    /// For the lists that go by order and for those that go by chance, however many walk these rows.
    shapes: [OnceLock<Arc<ListRows>>; 2],
}

pub struct Row {
    pub label: Text,
    pub details: Option<Box<Details>>,
    pub span: Span,
}

#[derive(Default)]
pub struct Details {
    pub id: Option<Box<str>>,
    pub description: Text,
    pub event: Option<Arc<str>>,
    /// The subtables to roll next; a warning for each that is missing.
    pub next: Box<[Result<SubtableId, Diagnostic>]>,
    /// The fingerprint of their names.
    pub leads_to: u64,
    pub hidden: bool,
    /// In the order of the subtable's columns.
    pub fields: Box<[Field]>,
}

pub struct Field {
    pub column: usize,
    pub cell: Cell,
}

pub enum Cell {
    /// This column is the row's label.
    Label,
    Text(Text),
    Data(Value),
}

/// Suggestions for missing follow-ups stop when a library's have compared this many pairs of letters.
const MOST_SEARCHED: usize = 10_000_000;

impl Content {
    pub fn compile(subtable: model::Subtable, id: SubtableId, context: Context, searched: &mut usize) -> Content {
        let head = &context.program.subtables[id];
        let table = &context.program.tables[head.table];
        let name = if subtable.name == model::DEFAULT {
            table.key.to_string()
        } else {
            format!("{}:{}", table.key, head.name)
        };
        let picker = Picker::new(&subtable, &name, &head.place, &context.program.limits);
        let mut reader = RowReader {
            texts: TextCompiler::in_table(context, &head.name),
            context,
            columns: &head.columns,
            place: &head.place,
            searched,
        };
        let rows: Box<[Row]> = subtable.rows.into_iter().map(|row| reader.row(row)).collect();
        Content {
            table: head.table,
            place: head.place.clone(),
            picker,
            rows,
            urn: OnceLock::new(),
            shapes: Default::default(),
        }
    }

    pub fn row_place(&self, row: usize) -> Place {
        Place::new(&self.place.source, self.rows[row].span)
    }

    /// The rows by their chances, to draw from with some left out. Like the shape, it is made once,
    /// so only the first call takes any work.
    pub fn urn(&self, limits: &Limits, work: &mut Work) -> Result<&Urn, Error> {
        if let Some(urn) = self.urn.get() {
            return Ok(urn);
        }
        let urn = self.picker.urn(None, limits, work).map_err(|error| error.or_at(&self.place))?;
        Ok(self.urn.get_or_init(|| Box::new(urn)))
    }

    /// What a list over these rows needs to know of them.
    pub fn list_rows(&self, list: &List, limits: &Limits, work: &mut Work) -> Result<&Arc<ListRows>, Error> {
        let is_by_chance = matches!(list.mode, Mode::Deck | Mode::NoRepeat);
        let kept = &self.shapes[usize::from(is_by_chance)];
        if let Some(shape) = kept.get() {
            return Ok(shape);
        }
        let full = match (&self.picker, is_by_chance) {
            (Picker::Broken(error), _) => return Err(error.clone()),
            (_, true) => self.urn(limits, work)?.clone(),
            (picker, false) => Urn::new((0..self.rows.len()).map(|row| picker.can_come_up(row).into()).collect()),
        };
        let contents = self.fingerprints();
        let mut seen: HashMap<u64, u64> = HashMap::new();
        let ids =
            contents.iter().map(|&id| id.wrapping_add(*seen.entry(id).and_modify(|twins| *twins += 1).or_default()));
        let shape = ListRows {
            ids: ids.collect(),
            fingerprints: (!is_by_chance).then_some(contents),
            full,
            has_copies: matches!(self.picker, Picker::Weighted(_)),
        };
        Ok(kept.get_or_init(|| Arc::new(shape)))
    }

    /// A description counts only where nothing else tells its row from another.
    fn fingerprints(&self) -> Box<[u64]> {
        let mut ids: Box<[u64]> = self.rows.iter().map(Row::fingerprint).collect();
        let mut has_twin: HashMap<u64, bool> = HashMap::new();
        for &id in &ids {
            has_twin.entry(id).and_modify(|twin| *twin = true).or_default();
        }
        for (id, row) in ids.iter_mut().zip(&self.rows).filter(|(id, _)| has_twin[*id]) {
            let description = row.text_in(Column::Description).map(Text::to_string);
            if let Some(description) = description.filter(|text| !text.is_empty()) {
                *id ^= fingerprint([description.as_str()]);
            }
        }
        ids
    }
}

impl Row {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let others = self.details.iter().flat_map(|details| {
            let cells = details.fields.iter().filter_map(|field| match &field.cell {
                Cell::Text(text) => Some(text),
                _ => None,
            });
            cells.chain([&details.description])
        });
        [&self.label].into_iter().chain(others)
    }

    pub fn fields(&self) -> &[Field] {
        self.details.as_ref().map_or(&[], |details| &details.fields)
    }

    pub fn field(&self, column: usize) -> Option<&Field> {
        let fields = self.fields();
        fields.binary_search_by_key(&column, |field| field.column).ok().map(|at| &fields[at])
    }

    /// The text in a column, unless that is empty or holds other data.
    pub fn text_in(&self, column: Column) -> Option<&Text> {
        match column {
            Column::Label => Some(&self.label),
            Column::Description => self.details.as_ref().map(|details| &details.description),
            Column::Field(column) => match &self.field(column)?.cell {
                Cell::Label => Some(&self.label),
                Cell::Text(text) => Some(text),
                Cell::Data(_) => None,
            },
        }
    }

    /// What a column holds, where that is no text.
    pub fn data_in(&self, column: Column) -> Option<&Value> {
        let Column::Field(column) = column else { return None };
        if let Cell::Data(value) = &self.field(column)?.cell { Some(value) } else { None }
    }

    /// A cell as it is written.
    pub fn written(&self, cell: &Cell) -> Value {
        match cell {
            Cell::Label => self.label.to_string().into(),
            Cell::Text(text) => text.to_string().into(),
            Cell::Data(value) => value.clone(),
        }
    }

    /// What saved state knows the row by: its `id`, else its label, event, columns and subtables.
    /// Weights, descriptions and the order of columns may change without making it another row.
    fn fingerprint(&self) -> u64 {
        let details = self.details.as_deref();
        if let Some(id) = details.and_then(|details| details.id.as_deref()) {
            return fingerprint(["id", id]);
        }
        let event = details.and_then(|details| details.event.as_deref()).unwrap_or_default();
        let others = self.fields().iter().filter(|field| !matches!(field.cell, Cell::Label));
        let mut cells: Vec<String> = others.map(|field| self.written(&field.cell).to_string()).collect();
        cells.retain(|cell| !cell.is_empty());
        cells.sort();
        let leads_to = details.map_or(0, |details| details.leads_to);
        leads_to
            ^ fingerprint(["row", &self.label.to_string(), event].into_iter().chain(cells.iter().map(String::as_str)))
    }
}

struct RowReader<'a> {
    texts: TextCompiler<'a>,
    context: Context<'a>,
    columns: &'a NameIndex,
    place: &'a Place,
    searched: &'a mut usize,
}

impl RowReader<'_> {
    fn row(&mut self, mut row: model::Row) -> Row {
        let Some(written) = row.take_details() else {
            return Row { label: self.text(row.label, row.label_span), details: None, span: row.span };
        };
        let is_label = |field: &model::Field| !row.label.is_empty() && field.value.as_str() == Some(&row.label);
        let first_is_label = written.fields.first().is_some_and(is_label);
        let label = self.text(row.label, row.label_span);
        let fields = written.fields.into_iter().enumerate();
        let mut fields: Vec<Field> =
            fields.filter_map(|(at, field)| self.field(field, at == 0 && first_is_label)).collect();
        fields.sort_by_key(|field| field.column);
        let details = Details {
            id: written.id.map(Box::from),
            description: written.description.map(|it| self.text(it.text, it.span)).unwrap_or_default(),
            event: written.event.map(Arc::from),
            next: written.subtables.iter().map(|name| self.next(name)).collect(),
            leads_to: match &written.subtables[..] {
                [] => 0,
                names => fingerprint(names.iter().map(|name| name.text.as_str())),
            },
            hidden: written.hidden,
            fields: fields.into(),
        };
        Row { label, details: Some(Box::new(details)), span: row.span }
    }

    fn field(&mut self, field: model::Field, is_label: bool) -> Option<Field> {
        let cell = match field.value {
            _ if is_label => Cell::Label,
            Value::Text(text) => Cell::Text(self.text(text, field.span)),
            other => Cell::Data(other),
        };
        Some(Field { column: self.columns.find(&field.name)?, cell })
    }

    fn next(&mut self, name: &model::Written) -> Result<SubtableId, Diagnostic> {
        let context = Context { suggest: *self.searched < MOST_SEARCHED, ..self.context };
        let table = context.table.unwrap_or_default();
        context.find_subtable(table, &name.text).map_err(|error| {
            let cost = context.program.tables[table].subtable_names.len().saturating_mul(comparing_cost(&name.text));
            *self.searched = self.searched.saturating_add(cost);
            error.at(&self.place.source, name.span).with_severity(Severity::Warning)
        })
    }

    fn text(&mut self, text: String, span: Span) -> Text {
        self.texts.compile(text, &self.place.source, span)
    }
}
