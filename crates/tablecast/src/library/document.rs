//! Tables before they are part of a library: read from a file, or built in code.

use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::limits::Limits;
use crate::model::{self, DEFAULT, Mode, Weight, Written};
use crate::source::{Source, Span};
use crate::value::Value;

/// The tables of one file, read but not yet part of a [`Library`](crate::Library).
#[derive(Clone, Debug)]
pub struct Document(pub(crate) model::File);

impl Document {
    /// Reads the native format. `file` is the name that messages give, and its stem is the key of a
    /// table that has none.
    pub fn from_json(file: &str, json: impl Into<String>) -> Document {
        Document(crate::native::read_json(Source::new(file, json), &Limits::default()))
    }

    /// Whether it holds no table.
    pub fn is_empty(&self) -> bool {
        self.0.tables.is_empty()
    }

    /// What kept the file, or a part of it, from loading.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.problems
    }
}

/// A table built in code.
///
/// ```
/// use tablecast::{Library, Mode, Roller, Row, Table};
///
/// let knocks = Table::new("knocks").mode(Mode::Stopping).row("Knock.").row(Row::new("Bang!").event("wake"));
/// let mut roller = Roller::new(&Library::builder().table(knocks).build(), 1);
/// assert_eq!(roller.roll("knocks*3")?.text(), "Knock., Bang!, Bang!");
/// # Ok::<(), tablecast::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Table(model::Table);

impl Table {
    /// A table with no rows yet.
    pub fn new(key: &str) -> Table {
        let rows = model::Subtable { name: DEFAULT.to_owned(), ..Default::default() };
        Table(model::Table { key: key.to_owned(), subtables: vec![rows], ..Default::default() })
    }

    /// Sets its title.
    pub fn title(mut self, title: &str) -> Table {
        self.0.about.title = Some(title.to_owned());
        self
    }

    /// Sets the order in which it gives its rows.
    pub fn mode(mut self, mode: Mode) -> Table {
        self.0.subtables[0].mode = mode;
        self
    }

    /// Makes it a dice table.
    pub fn dice(mut self, dice: &str) -> Table {
        self.0.subtables[0].dice = Some(Written::new(dice, Span::default()));
        self
    }

    /// Adds a row.
    pub fn row(mut self, row: impl Into<Row>) -> Table {
        let (Row { row, fault }, rows) = (row.into(), &mut self.0.subtables[0]);
        rows.rows.push(row);
        rows.problems.extend(fault);
        self
    }

    /// Adds rows.
    pub fn rows(self, rows: impl IntoIterator<Item = impl Into<Row>>) -> Table {
        rows.into_iter().fold(self, Table::row)
    }

    /// Adds another table's rows, mode and dice as a subtable, named by that table's key.
    pub fn subtable(mut self, Table(mut other): Table) -> Table {
        other.subtables[0].name = other.key;
        self.0.subtables.append(&mut other.subtables);
        self
    }
}

impl From<Table> for Document {
    fn from(Table(mut table): Table) -> Document {
        if table.subtables.len() > 1 && table.subtables[0].rows.is_empty() {
            table.subtables.remove(0);
        }
        let source = Source::new(format!("<table {}>", table.key), "");
        for problem in table.subtables.iter_mut().flat_map(|subtable| &mut subtable.problems) {
            *problem = problem.clone().at(&source, Span::default());
        }
        Document(model::File { tables: vec![table], ..model::File::new(source) })
    }
}

/// A row of a [`Table`] built in code. Its texts may hold directives.
#[derive(Clone, Debug)]
#[must_use]
pub struct Row {
    row: model::Row,
    fault: Option<Diagnostic>,
}

impl Row {
    /// A row of weight 1.
    pub fn new(label: impl Into<String>) -> Row {
        Row { row: model::Row::new(label, Span::default()), fault: None }
    }

    /// Sets its weight; 0 means never.
    pub fn weight(mut self, weight: impl Into<f64>) -> Row {
        let typed = weight.into().to_string();
        match Weight::parse(&typed) {
            Ok(weight) => self.row.weight = weight,
            Err(fault) => {
                self.fault = Some(Diagnostic::error(Code::BadWeight, format!("the weight {} {fault}", quote(&typed))))
            }
        }
        self
    }

    /// Sets the rolls that it claims, as printed: `3-5`, `10+`.
    pub fn range(mut self, range: &str) -> Row {
        self.row.range = model::Range::parse(range);
        if self.row.range.is_none() {
            self.fault = Some(Diagnostic::error(Code::BadDice, format!("{} is not a range", quote(range))));
        }
        self
    }

    /// Sets what saved state knows it by, whatever its text becomes.
    pub fn id(self, id: &str) -> Row {
        self.with(|details| details.id = Some(id.to_owned()))
    }

    /// Sets its description.
    pub fn description(self, description: &str) -> Row {
        self.with(|details| details.description = Some(Written::new(description, Span::default()).into()))
    }

    /// Sets the event that it fires.
    pub fn event(self, event: &str) -> Row {
        self.with(|details| details.event = Some(event.to_owned()))
    }

    /// Adds a subtable to roll after it.
    pub fn subtable(self, name: &str) -> Row {
        self.with(|details| details.subtables.push(Written::new(name, Span::default())))
    }

    /// Adds a column.
    pub fn field(self, name: &str, value: impl Into<Value>) -> Row {
        self.with(|details| {
            details.fields.push(model::Field { name: name.into(), value: value.into(), span: Span::default() })
        })
    }

    fn with(mut self, change: impl FnOnce(&mut model::RowDetails)) -> Row {
        change(self.row.details_mut());
        self
    }
}

impl From<&str> for Row {
    fn from(label: &str) -> Row {
        Row::new(label)
    }
}

impl From<String> for Row {
    fn from(label: String) -> Row {
        Row::new(label)
    }
}
