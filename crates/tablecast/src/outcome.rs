//! A result and its parts.

use std::fmt;

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::source::Place;
use crate::spelling::position;
use crate::value::{JsonFields, Value};

/// One result. It displays as its text.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) text: String,
    pub(crate) total: Option<i64>,
    pub(crate) rows: Option<Vec<RolledRow>>,
    pub(crate) events: Vec<String>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) steps: Vec<Step>,
}

impl Outcome {
    /// The text for people.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text with an ending after it.
    pub fn ended(&self, ending: Ending) -> String {
        [&self.text, ending.as_str()].concat()
    }

    /// The total, if dice were the target.
    pub fn total(&self) -> Option<i64> {
        self.total
    }

    /// The rows that were printed, in order, if a table was the target. Rows inside a label are not
    /// among them.
    pub fn rows(&self) -> &[RolledRow] {
        self.rows.as_deref().unwrap_or_default()
    }

    /// The names of all the events that fired, at any depth, in order.
    pub fn events(&self) -> &[String] {
        &self.events
    }

    /// What could not be resolved, and rolls that had to be made again.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// How it came about, if [`Options::explain`](crate::Options::explain) is on.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// One JSON object: `text`, `events` and `warnings`; `results` for a table, `total` for dice, and
    /// `steps` where there are any.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Shown<'a, R, W> {
            text: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            total: Option<i64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            results: Option<Vec<R>>,
            events: &'a [String],
            warnings: Vec<W>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            steps: Vec<ShownStep<'a>>,
        }
        crate::json::to_string(&Shown {
            text: &self.text,
            total: self.total,
            results: self.rows.as_ref().map(|rows| rows.iter().map(RolledRow::json).collect()),
            events: &self.events,
            warnings: self.warnings.iter().map(Diagnostic::json).collect(),
            steps: self.steps.iter().map(ShownStep).collect(),
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl From<Outcome> for String {
    fn from(outcome: Outcome) -> String {
        outcome.text
    }
}

/// What follows a result in running text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// A line break.
    #[default]
    Newline,
    /// An empty line.
    Paragraph,
    /// Nothing.
    RunOn,
}

impl Ending {
    /// `"\n"`, `"\n\n"` or `""`.
    pub fn as_str(self) -> &'static str {
        match self {
            Ending::Newline => "\n",
            Ending::Paragraph => "\n\n",
            Ending::RunOn => "",
        }
    }
}

/// A row that came up, expanded. For a macro, it is one of the macro's items.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RolledRow {
    pub(crate) key: String,
    pub(crate) table: String,
    pub(crate) label: String,
    pub(crate) description: String,
    pub(crate) number: usize,
    pub(crate) roll: Option<i64>,
    pub(crate) event: Option<String>,
    pub(crate) fields: Vec<(String, Value)>,
}

impl RolledRow {
    /// The key of the table that was rolled.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The row's subtable; for a macro, the item's key.
    pub fn table(&self) -> &str {
        &self.table
    }

    /// The label, which may be empty; for a macro, the item's text.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The row's written position, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The roll that gave it, if dice were thrown.
    pub fn roll(&self) -> Option<i64> {
        self.roll
    }

    /// The row's event.
    pub fn event(&self) -> Option<&str> {
        self.event.as_deref()
    }

    /// The row's columns, by name.
    pub fn fields(&self) -> &[(String, Value)] {
        &self.fields
    }

    /// One column.
    pub fn get(&self, column: &str) -> Option<&Value> {
        position(column, self.fields.iter().map(|(name, _)| name.as_str())).map(|at| &self.fields[at].1)
    }

    /// One JSON object: `key`, `table`, `result`, `desc` and `row`; `roll`, `event` and `fields`
    /// where it has them.
    pub fn to_json(&self) -> String {
        crate::json::to_string(&self.json())
    }

    fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Shown<'a> {
            key: &'a str,
            table: &'a str,
            result: &'a str,
            desc: &'a str,
            row: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            roll: Option<i64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            event: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            fields: Option<JsonFields<'a>>,
        }
        let fields = (!self.fields.is_empty()).then_some(JsonFields(&self.fields));
        let RolledRow { key, table, label: result, description: desc, .. } = self;
        Shown { key, table, result, desc, row: self.number, roll: self.roll, event: self.event(), fields }
    }
}

/// A table's row, a throw of dice or a directive behind a result. Its wording is for people.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub(crate) what: String,
    pub(crate) text: String,
    pub(crate) place: Option<Place>,
    pub(crate) steps: Vec<Step>,
}

impl Step {
    /// What happened: `swamp, row 2 of 6` or `2d6 = [3, 4]`.
    pub fn what(&self) -> &str {
        &self.what
    }

    /// The text that it gave, cut short if that is long.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file and line of a row in one of your tables.
    pub fn place(&self) -> Option<(&str, usize)> {
        self.place.as_ref().map(|Place { source, span }| (source.name.as_str(), source.line(span.start)))
    }

    /// The steps that it took.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}

pub(crate) struct ShownStep<'a>(pub &'a Step);

impl Serialize for ShownStep<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let (step, mut shown) = (self.0, serializer.serialize_struct("Step", 5)?);
        shown.serialize_field("what", &step.what)?;
        shown.serialize_field("text", &step.text)?;
        shown.serialize_field("file", &step.place().map(|(file, _)| file))?;
        shown.serialize_field("line", &step.place().map(|(_, line)| line))?;
        shown.serialize_field("steps", &step.steps.iter().map(ShownStep).collect::<Vec<_>>())?;
        shown.end()
    }
}
