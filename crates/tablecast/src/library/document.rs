//! Tables before they are part of a library: read from a file, or built in code.

use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::limits::Limits;
use crate::model::{self, DEFAULT, Mode, Standing, Weight, Written};
use crate::source::{Place, Source, Span};
use crate::value::Value;

/// The tables of one file, read but not yet part of a [`Library`](crate::Library).
#[derive(Clone, Debug)]
pub struct Document(pub(crate) model::File);

impl Document {
    /// Reads the native format. `file` is the name that messages give. A table that has no key takes that name,
    /// without its folders and extension.
    pub fn from_json(file: &str, json: impl Into<String>) -> Document {
        Document(crate::native::read_json(Source::new(file, json), &Limits::default()))
    }

    /// Creates a document with no tables, for a file that could not be opened or fetched. A library that is given
    /// it lists the error in its [`diagnostics`](crate::Library::diagnostics).
    ///
    /// An error that has no place is placed at the start of `file`.
    pub fn from_error(file: &str, error: Error) -> Document {
        let source = Source::new(file, "");
        let problems = vec![error.or_at(&Place::new(&source, Span::default()))];
        Document(model::File { problems, ..model::File::new(source) })
    }

    /// The name of the file, as messages give it.
    pub fn file(&self) -> &str {
        &self.0.source.name
    }

    /// The number of tables in the file that a library would [list](crate::Library::tables).
    pub fn len(&self) -> usize {
        self.0.tables.iter().filter(|table| table.standing != Standing::Loose).count()
    }

    /// Whether [`len`](Document::len) is 0.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The problems that kept the file, or a part of it, from loading.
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
    /// Creates a table that has no rows yet.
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

    /// Sets the dice that are rolled on it, such as `2d6`.
    pub fn dice(mut self, dice: &str) -> Table {
        self.0.subtables[0].dice = Some(Written::new(dice, Span::default()));
        self
    }

    /// Adds a row.
    pub fn row(mut self, row: impl Into<Row>) -> Table {
        let (Row { row, problem }, rows) = (row.into(), &mut self.0.subtables[0]);
        rows.rows.push(row);
        rows.problems.extend(problem);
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
    /// A bad weight or range. The builder methods cannot fail, so the table reports it later.
    problem: Option<Diagnostic>,
}

impl Row {
    /// Creates a row of weight 1.
    pub fn new(label: impl Into<String>) -> Row {
        Row { row: model::Row::new(label, Span::default()), problem: None }
    }

    /// Sets its weight. A row of weight 0 never comes up.
    pub fn weight(mut self, weight: impl Into<f64>) -> Row {
        let typed = weight.into().to_string();
        match Weight::parse(&typed) {
            Ok(weight) => self.row.weight = weight,
            Err(problem) => {
                self.problem = Some(Diagnostic::new(Code::BadWeight, format!("the weight {} {problem}", quote(&typed))))
            }
        }
        self
    }

    /// Sets the rolls that select it, written as in a book: `3-5`, `10+`.
    pub fn range(mut self, range: &str) -> Row {
        self.row.range = model::Range::parse(range);
        if self.row.range.is_none() {
            self.problem = Some(Diagnostic::new(Code::BadDice, format!("{} is not a range", quote(range))));
        }
        self
    }

    /// Sets an id by which saved state recognizes the row even after its text is edited.
    pub fn id(self, id: &str) -> Row {
        self.with_details(|details| details.id = Some(id.to_owned()))
    }

    /// Sets its description.
    pub fn description(self, description: &str) -> Row {
        self.with_details(|details| details.description = Some(Written::new(description, Span::default()).into()))
    }

    /// Sets the event that it fires.
    pub fn event(self, event: &str) -> Row {
        self.with_details(|details| details.event = Some(event.to_owned()))
    }

    /// Adds a subtable to roll after it.
    pub fn subtable(self, name: &str) -> Row {
        self.with_details(|details| details.subtables.push(Written::new(name, Span::default())))
    }

    /// Adds a column.
    pub fn field(self, name: &str, value: impl Into<Value>) -> Row {
        self.with_details(|details| {
            details.fields.push(model::Field { name: name.into(), value: value.into(), span: Span::default() })
        })
    }

    fn with_details(mut self, change: impl FnOnce(&mut model::RowDetails)) -> Row {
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
