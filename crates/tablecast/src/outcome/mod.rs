//! The public types for the result of a roll: its text, the rows that came up, and the steps that explain it.

mod json;
mod reuse;

use std::fmt;

pub use json::push_outcome_details;
pub use reuse::{are_alike, blank_outcome, is_plain};
use serde::Serialize;
use smol_str::SmolStr;

use crate::diagnostic::Diagnostic;
use crate::source::Place;
use crate::spelling::position;
use crate::value::Value;

/// The result of one roll or expansion. It displays as its text.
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
    /// Returns the text to show to the reader.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the text followed by an ending, such as a line break.
    pub fn ended(&self, ending: Ending) -> String {
        [&self.text, ending.as_str()].concat()
    }

    /// Returns the total, if the target was dice.
    pub fn total(&self) -> Option<i64> {
        self.total
    }

    /// Returns the rows that were printed, in order, if the target was a table. Rows rolled by a directive inside a
    /// label are not included.
    pub fn rows(&self) -> &[RolledRow] {
        self.rows.as_deref().unwrap_or_default()
    }

    /// Returns the names of all the events that fired, in order, including those of nested tables.
    pub fn events(&self) -> &[String] {
        &self.events
    }

    /// Returns the warnings, such as for a directive that could not be resolved or a roll that had to be repeated.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Returns the steps that explain the result. They are empty unless [`Options::explain`](crate::Options::explain)
    /// is on.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns a JSON object with `text`, `events` and `warnings`. It also has `results` for a table, `total` for dice,
    /// and `steps` if there are any.
    pub fn to_json(&self) -> String {
        let mut json = String::with_capacity(128 + 2 * self.text.len());
        json.push_str(r#"{"text":"#);
        json::push_text(&mut json, &self.text);
        json.push(',');
        push_outcome_details(&mut json, self);
        json.push('}');
        json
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

/// The separator that follows a result in running text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// A line break.
    #[default]
    Newline,
    /// An empty line.
    Paragraph,
    /// No separator, so the next text continues on the same line.
    RunOn,
}

impl Ending {
    /// Returns `"\n"`, `"\n\n"` or `""`.
    pub fn as_str(self) -> &'static str {
        match self {
            Ending::Newline => "\n",
            Ending::Paragraph => "\n\n",
            Ending::RunOn => "",
        }
    }
}

/// A row that came up, with its directives expanded. For a macro, it stands for one of the macro's items.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RolledRow {
    pub(crate) key: SmolStr,
    pub(crate) table: SmolStr,
    pub(crate) label: SmolStr,
    pub(crate) description: SmolStr,
    pub(crate) number: usize,
    pub(crate) roll: Option<i64>,
    pub(crate) id: Option<String>,
    pub(crate) event: Option<String>,
    pub(crate) fields: Vec<(String, Value)>,
}

impl RolledRow {
    /// Returns the key of the table that was rolled.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Returns the name of the row's subtable. For a macro, returns the item's key.
    pub fn table(&self) -> &str {
        &self.table
    }

    /// Returns the label, which may be empty. For a macro, returns the item's text.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Returns the description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Returns the row's position in its subtable, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Returns the roll that selected the row, if dice were thrown.
    pub fn roll(&self) -> Option<i64> {
        self.roll
    }

    /// Returns the row's `id`.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Returns the name of the row's event.
    pub fn event(&self) -> Option<&str> {
        self.event.as_deref()
    }

    /// Returns the row's columns as names and values.
    pub fn fields(&self) -> &[(String, Value)] {
        &self.fields
    }

    /// Returns the value of the column with this name.
    pub fn get(&self, column: &str) -> Option<&Value> {
        position(column, self.fields.iter().map(|(name, _)| name.as_str())).map(|at| &self.fields[at].1)
    }

    /// Returns a JSON object with `key`, `table`, `result`, `desc` and `row`. It also has `roll`, `id`, `event` and
    /// `fields` if the row has them.
    pub fn to_json(&self) -> String {
        let mut json = String::new();
        json::push_row(&mut json, self);
        json
    }
}

/// One step in the explanation of a result: a table's row, a throw of dice or a directive. Its wording is meant to be
/// read by people, not parsed.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub(crate) what: String,
    pub(crate) text: String,
    pub(crate) place: Option<Place>,
    pub(crate) steps: Vec<Step>,
}

impl Step {
    /// Returns a description of what happened, such as `swamp, row 2 of 6` or `2d6 = [3, 4]`.
    pub fn what(&self) -> &str {
        &self.what
    }

    /// Returns the text that the step produced, truncated if it is long.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the file name and line number, if the step is a row of one of your own tables.
    pub fn place(&self) -> Option<(&str, usize)> {
        self.place.as_ref().map(|Place { source, span }| (source.name.as_str(), source.line(span.start)))
    }

    /// Returns the steps nested inside this one.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}

/// Serializes a [`Step`]. It is a wrapper so that serde stays out of the public API.
pub(crate) struct StepJson<'a>(pub &'a Step);

impl Serialize for StepJson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let (step, mut object) = (self.0, serializer.serialize_struct("Step", 5)?);
        object.serialize_field("what", &step.what)?;
        object.serialize_field("text", &step.text)?;
        object.serialize_field("file", &step.place().map(|(file, _)| file))?;
        object.serialize_field("line", &step.place().map(|(_, line)| line))?;
        object.serialize_field("steps", &step.steps.iter().map(StepJson).collect::<Vec<_>>())?;
        object.end()
    }
}
