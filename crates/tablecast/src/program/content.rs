//! The compiled rows of a subtable, and the signatures by which saved state identifies them.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::column_index::ColumnIndexes;
use super::even_pick::EvenPick;
use super::row_values::RowValues;
use super::{Column, Context, Instructions, NameIndex, Picker, RowRules, Settings, SubtableId, TableId};
use crate::diagnostic::{Diagnose, Diagnostic, Error, Severity};
use crate::limits::{Limits, Work};
use crate::memory::{List, ListRows, Signature};
use crate::model;
use crate::notation::expression;
use crate::program::{Literal, Text, TextCompiler};
use crate::random::{Rng, Urn, fingerprint};
use crate::source::{Place, Span};
use crate::spelling::{caption, comparing_cost, end_caption};
use crate::value::Value;

/// A subtable's rows, and how to pick among them. Controllers share the content of the subtable that they draw from.
pub struct Content {
    /// The table in which the rows are written.
    pub table: TableId,
    pub place: Place,
    pub picker: Picker,
    even_pick: Option<EvenPick>,
    pub rows: Box<[Row]>,
    /// Present if any row has `$when`, `$once` or `$weight`.
    pub rules: Option<Box<RowRules>>,
    /// Whether some row has a directive that is expanded when the row is stored, but not when it is printed in a text.
    pub has_unprinted_directives: bool,
    /// Whether the rows were written in another language.
    pub is_translated: bool,
    /// Whether a roll that prints a row does no more than copy its label, which is within the limit on a result's size.
    pub has_only_literals: bool,
    /// The result of [`Content::column_caption`] for each column.
    captions: OnceLock<Box<[Literal]>>,
    pub(super) indexes: ColumnIndexes,
    pub(super) row_values: RowValues,
    /// The cached result of [`Program::instructions`](super::Program::instructions).
    pub(super) instructions: OnceLock<Box<Instructions>>,
    /// The cached result of [`Content::urn`].
    urn: OnceLock<Box<Urn>>,
    /// The cached results of [`Content::list_rows`]: one for all the lists that go in written order, and one for all
    /// those that draw by probability.
    list_rows: [OnceLock<Arc<ListRows>>; 2],
}

pub struct Row {
    pub label: Text,
    /// Rows whose only detail is the name of their label's column share one copy.
    pub details: Option<Arc<Details>>,
    pub span: Span,
}

/// The optional parts of a row.
#[derive(Default)]
pub struct Details {
    pub id: Option<Box<str>>,
    pub description: Text,
    pub event: Option<Arc<str>>,
    /// The follow-up subtables to roll after this row. One that does not exist is stored as its warning.
    pub next: Box<[Result<SubtableId, Diagnostic>]>,
    /// The fingerprint of the follow-up subtables' names, or 0 if there are none.
    pub next_fingerprint: u64,
    /// Whether the row has `print: false`.
    pub hidden: bool,
    /// The row's cells, sorted by column.
    pub fields: Box<[Field]>,
    pub settings: Option<Box<Settings>>,
    /// Whether the row's own text is just its label, with no event or name of a column.
    pub shows_only_label: bool,
}

/// One cell of a row, with its index in the subtable's columns.
pub struct Field {
    pub column: usize,
    pub cell: Cell,
}

pub enum Cell {
    /// This column is the row's label.
    Label,
    Text(Text),
    /// A value that is not text, such as a number or a list.
    Data(Value),
}

/// The budget for suggesting corrections to the names of missing follow-up subtables, in pairs of letters compared. It
/// is shared by the whole library.
const MAX_SUGGESTION_COST: usize = 10_000_000;

impl Content {
    /// Compiles a subtable's rows. `suggestion_cost` is how much of [`MAX_SUGGESTION_COST`] has been used.
    pub fn compile(
        subtable: model::Subtable,
        id: SubtableId,
        context: Context,
        suggestion_cost: &mut usize,
    ) -> Content {
        let definition = &context.program.subtables[id];
        let table = &context.program.tables[definition.table];
        let name = if subtable.name == model::DEFAULT {
            table.key.to_string()
        } else {
            format!("{}:{}", table.key, definition.name)
        };
        let picker = Picker::new(&subtable, &name, &definition.place, &context.program.limits);
        let mut compiler = RowCompiler {
            texts: TextCompiler::in_table(context, &definition.name),
            context,
            columns: &definition.columns,
            shows_columns: definition.shown_columns > 0,
            label_column: subtable.label_column.and_then(|name| definition.columns.find(&name)).map(|column| {
                let fields = [Field { column, cell: Cell::Label }].into();
                Arc::new(Details { fields, shows_only_label: definition.shown_columns == 0, ..Details::default() })
            }),
            place: &definition.place,
            suggestion_cost,
        };
        let rows: Box<[Row]> = subtable.rows.into_iter().map(|row| compiler.row(row)).collect();
        Content {
            table: definition.table,
            place: definition.place.clone(),
            even_pick: EvenPick::new(&picker),
            picker,
            row_values: RowValues::default(),
            rules: RowRules::new(&rows, &table.key, &definition.name),
            has_unprinted_directives: rows.iter().any(|row| row.has_unprinted_directives(definition.shown_columns)),
            is_translated: subtable.translated_from.is_some(),
            has_only_literals: rows.iter().all(|row| {
                let label = row.only_text(None).and_then(Text::as_plain);
                label.is_some_and(|label| label.len() <= context.program.limits.result_size)
            }),
            captions: OnceLock::new(),
            indexes: ColumnIndexes::default(),
            rows,
            instructions: OnceLock::new(),
            urn: OnceLock::new(),
            list_rows: Default::default(),
        }
    }

    /// Does what [`Picker::pick`] does, in fewer instructions if the rows are equally likely.
    #[inline(always)]
    pub fn pick(&self, rng: &mut Rng) -> Option<(usize, Option<i64>)> {
        match &self.even_pick {
            Some(even) => Some(even.pick(rng)),
            None => self.picker.pick(rng),
        }
    }

    /// Returns the caption of one of these columns, with its colon.
    pub fn column_caption(&self, columns: &NameIndex, column: usize) -> &Literal {
        let with_colon = |name| {
            let mut caption = caption(name);
            end_caption(&mut caption);
            Literal::from(caption)
        };
        &self.captions.get_or_init(|| columns.iter().map(with_colon).collect())[column]
    }

    pub fn row_place(&self, row: usize) -> Place {
        Place::new(&self.place.source, self.rows[row].span)
    }

    /// Returns the rows' probabilities as an urn, which allows drawing with some rows excluded. The result is cached,
    /// so only the first call spends any work.
    pub fn urn(&self, limits: &Limits, work: &mut Work) -> Result<&Urn, Error> {
        if let Some(urn) = self.urn.get() {
            return Ok(urn);
        }
        let urn = self.picker.urn(None, limits, work).map_err(|error| error.or_at(&self.place))?;
        Ok(self.urn.get_or_init(|| Box::new(urn)))
    }

    /// Returns what a list needs to know about these rows. The result is cached, like that of [`urn`](Content::urn).
    pub fn list_rows(&self, list: &List, limits: &Limits, work: &mut Work) -> Result<&Arc<ListRows>, Error> {
        let is_by_chance = !list.mode.ignores_chances();
        let cached = &self.list_rows[usize::from(is_by_chance)];
        if let Some(list_rows) = cached.get() {
            return Ok(list_rows);
        }
        let full = match (&self.picker, is_by_chance) {
            (Picker::Broken(error), _) => return Err(error.clone()),
            (_, true) => self.urn(limits, work)?.clone(),
            (picker, false) => Urn::new((0..self.rows.len()).map(|row| picker.can_come_up(row).into()).collect()),
        };
        let has_copies = matches!(self.picker, Picker::Weighted(_));
        let may_end_early = self.rules.is_some() || self.rows.iter().any(|row| !row.fields().is_empty());
        let list_rows = ListRows { signatures: self.signatures(), full, has_copies, may_end_early };
        Ok(cached.get_or_init(|| Arc::new(list_rows)))
    }

    /// Returns each row's signature. A description is included only where nothing else distinguishes its row from
    /// another.
    fn signatures(&self) -> Box<[Signature]> {
        let mut signatures: Box<[Signature]> = self.rows.iter().map(Row::signature).collect();
        let mut has_duplicate: HashMap<u64, bool> = HashMap::new();
        for signature in &signatures {
            has_duplicate.entry(signature.identity).and_modify(|is_duplicate| *is_duplicate = true).or_default();
        }
        for (signature, row) in signatures.iter_mut().zip(&self.rows).filter(|(it, _)| has_duplicate[&it.identity]) {
            let description = row.text_in(Column::Description).map(Text::to_string);
            if let Some(description) = description.filter(|text| !text.is_empty()) {
                signature.identity ^= fingerprint([description.as_str()]);
            }
        }
        signatures
    }
}

impl Row {
    /// Returns the row's label, its text cells, its description and its settings.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let others = self.details.iter().flat_map(|details| {
            let cells = details.fields.iter().filter_map(|field| match &field.cell {
                Cell::Text(text) => Some(text),
                _ => None,
            });
            cells.chain([&details.description]).chain(details.settings.iter().flat_map(|it| [&it.when, &it.weight]))
        });
        [&self.label].into_iter().chain(others)
    }

    fn has_unprinted_directives(&self, shown_columns: usize) -> bool {
        self.details.as_deref().is_some_and(|details| {
            let is_hidden =
                |field: &Field| field.column >= shown_columns && matches!(field.cell, Cell::Text(Text::Parts(_)));
            details.hidden || details.description.as_plain().is_none() || details.fields.iter().any(is_hidden)
        })
    }

    /// Returns the label or the wanted column, if printing the row does nothing but expand that text.
    #[inline(always)]
    pub fn only_text(&self, column: Option<Column>) -> Option<&Text> {
        match (column, self.details.as_deref()) {
            (None, None) => Some(&self.label),
            (None, Some(details)) => (details.shows_only_label && details.next.is_empty()).then_some(&self.label),
            (Some(_), Some(Details { event: Some(_), .. })) => None,
            (Some(column), _) => self.text_in(column),
        }
    }

    pub fn id(&self) -> Option<&str> {
        self.details.as_ref()?.id.as_deref()
    }

    #[inline]
    pub fn fields(&self) -> &[Field] {
        self.details.as_ref().map_or(&[], |details| &details.fields)
    }

    #[inline]
    pub fn field(&self, column: usize) -> Option<&Field> {
        let fields = self.fields();
        match fields.get(column) {
            // Most rows have every column.
            Some(field) if field.column == column => Some(field),
            _ => fields.binary_search_by_key(&column, |field| field.column).ok().map(|at| &fields[at]),
        }
    }

    /// Returns the text in a column. It is `None` if the row has no such cell or the cell is not text.
    #[inline(always)]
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

    /// Returns the value in a column, if the cell is not text.
    pub fn data_in(&self, column: Column) -> Option<&Value> {
        let Column::Field(column) = column else { return None };
        if let Cell::Data(value) = &self.field(column)?.cell { Some(value) } else { None }
    }

    /// Returns a cell as it is written, with its directives unexpanded.
    pub fn written(&self, cell: &Cell) -> Value {
        match cell {
            Cell::Label => self.label.to_string().into(),
            Cell::Text(text) => text.to_string().into(),
            Cell::Data(value) => value.clone(),
        }
    }

    /// Returns how saved state recognises the row. Its content is its label, event, columns and subtables. Its weight,
    /// its description and the order of its columns are left out, because they do not make it a different row.
    fn signature(&self) -> Signature {
        let label = self.label.to_string();
        let of_label = Signature::of_label(&label);
        let Some(details) = self.details.as_deref() else { return of_label };
        let others = details.fields.iter().filter(|field| !matches!(field.cell, Cell::Label));
        let mut cells: Vec<String> = others.map(|field| self.written(&field.cell).to_string()).collect();
        cells.retain(|cell| !cell.is_empty());
        cells.sort();
        let parts = ["row", &label, details.event.as_deref().unwrap_or_default()];
        let content = details.next_fingerprint ^ fingerprint(parts.into_iter().chain(cells.iter().map(String::as_str)));
        let identity = details.id.as_deref().map_or(content, |id| fingerprint(["id", id]));
        Signature { identity, content, has_id: details.id.is_some(), ..of_label }
    }
}

/// Compiles the rows of one subtable.
struct RowCompiler<'a> {
    texts: TextCompiler<'a>,
    context: Context<'a>,
    columns: &'a NameIndex,
    shows_columns: bool,
    /// The details of each row that has none of its own, if the subtable has a [`model::Subtable::label_column`].
    label_column: Option<Arc<Details>>,
    place: &'a Place,
    suggestion_cost: &'a mut usize,
}

impl RowCompiler<'_> {
    fn row(&mut self, mut row: model::Row) -> Row {
        let Some(written) = row.take_details() else {
            let details = self.label_column.clone();
            return Row { label: self.text(row.label, row.label_span), details, span: row.span };
        };
        let is_label = |field: &model::Field| !row.label.is_empty() && field.value.as_str() == Some(&row.label);
        let first_is_label = written.fields.first().is_some_and(is_label);
        let label = match written.source_map {
            Some(map) => self.texts.compile_translated(row.label, map, &self.place.source, row.label_span),
            None => self.text(row.label, row.label_span),
        };
        let fields = written.fields.into_iter().enumerate();
        let mut fields: Vec<Field> =
            fields.filter_map(|(at, field)| self.field(field, at == 0 && first_is_label)).collect();
        fields.sort_by_key(|field| field.column);
        let mut details = Details {
            id: written.id.map(Box::from),
            description: written.description.map(|it| self.text(it.text, it.span)).unwrap_or_default(),
            event: written.event.map(Arc::from),
            next: written.subtables.iter().map(|name| self.follow_up(name)).collect(),
            next_fingerprint: match &written.subtables[..] {
                [] => 0,
                names => fingerprint(names.iter().map(|name| name.text.as_str())),
            },
            hidden: written.hidden,
            fields: fields.into(),
            settings: written.settings.map(|settings| Box::new(self.settings(*settings))),
            shows_only_label: false,
        };
        details.shows_only_label = !(self.shows_columns || details.hidden || label.is_empty())
            && details.description.is_empty()
            && details.event.is_none()
            && details.fields.iter().all(|field| matches!(field.cell, Cell::Label));
        Row { label, details: Some(Arc::new(details)), span: row.span }
    }

    fn settings(&mut self, model::Settings { when, weight, is_once }: model::Settings) -> Settings {
        let mut compile = |written: Option<model::Written>, place| {
            written
                .map(|it| self.texts.compile_setting(it.text, place, &self.place.source, it.span))
                .unwrap_or_default()
        };
        Settings {
            when: compile(when, expression::Place::Condition),
            weight: compile(weight, expression::Place::Value),
            is_once,
        }
    }

    fn field(&mut self, field: model::Field, is_label: bool) -> Option<Field> {
        let cell = match field.value {
            _ if is_label => Cell::Label,
            Value::Text(text) => Cell::Text(self.text(text, field.span)),
            other => Cell::Data(other),
        };
        Some(Field { column: self.columns.find(&field.name)?, cell })
    }

    /// Resolves the name of a follow-up subtable.
    fn follow_up(&mut self, name: &model::Written) -> Result<SubtableId, Diagnostic> {
        let context = Context { suggest: *self.suggestion_cost < MAX_SUGGESTION_COST, ..self.context };
        let table = context.table.unwrap_or_default();
        context.find_subtable(table, &name.text).map_err(|error| {
            let cost = context.program.tables[table].subtable_names.len().saturating_mul(comparing_cost(&name.text));
            *self.suggestion_cost = self.suggestion_cost.saturating_add(cost);
            error.at(&self.place.source, name.span).with_severity(Severity::Warning)
        })
    }

    fn text(&mut self, text: String, span: Span) -> Text {
        self.texts.compile(text, &self.place.source, span)
    }
}
