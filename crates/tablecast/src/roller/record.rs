//! The copy of a record that a caller gets.

use std::fmt;

use super::Roller;
use crate::diagnostic::Diagnostic;
use crate::eval::Trace;
use crate::outcome::{Step, StepJson};
use crate::program::{Context, Program};
use crate::spelling::position;
use crate::value::{JsonFields, StoredField, StoredRecord, Value};

/// A copy of a record that a [`Roller`](crate::Roller) stores. It displays as one `Caption: value` line for each field,
/// with the records that a field holds indented under it.
///
/// ```
/// use tablecast::{Library, Roller};
///
/// let alien = r#"{"fields": {"size": "{int:0:2}", "look": "A {select:this.size:big:huge:vast} alien"}}"#;
/// let mut roller = Roller::new(&Library::builder().json("alien.json", alien).build(), 1);
/// let made = roller.make("alien")?;
/// assert_eq!(made.name(), "alien1");
/// assert_eq!(roller.say("{alien1.look}")?.text(), made.get("look").unwrap().to_string());
/// # Ok::<(), tablecast::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    name: String,
    stored: StoredRecord,
    fields: Vec<(String, Value)>,
    events: Vec<String>,
    warnings: Vec<Diagnostic>,
    steps: Vec<Step>,
}

impl Record {
    pub(super) fn new(name: &str, stored: &StoredRecord, program: &Program) -> Record {
        let mut stored = stored.clone();
        // The tables may have been edited since the record was made.
        stored.for_each_record(&mut |record| {
            let Ok((_, table)) = Context { suggest: false, ..Context::outside(program) }.find_record(&record.key)
            else {
                return;
            };
            for field in &mut record.fields {
                field.caption =
                    table.names.find(&field.name).map_or(&field.caption, |at| &table.fields[at].caption).clone();
            }
        });
        let (events, warnings, steps) = Default::default();
        Record { name: name.to_owned(), fields: stored.to_values(), stored, events, warnings, steps }
    }

    pub(crate) fn stored(&self) -> &StoredRecord {
        &self.stored
    }

    /// Adds what happened in the call that returns it.
    pub(super) fn with_trace(self, roller: &Roller, mut trace: Trace) -> Record {
        let events = roller.events().map(str::to_owned).collect();
        Record { events, steps: trace.take_steps(), warnings: roller.warnings().to_vec(), ..self }
    }

    /// Returns the name by which texts refer to the record, such as `alien1`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the key of the table that it was made from.
    pub fn key(&self) -> &str {
        &self.stored.key
    }

    /// Returns its fields, in order. A record in a field is a map of its own fields.
    pub fn fields(&self) -> &[(String, Value)] {
        &self.fields
    }

    /// Returns the value of the field with this name.
    pub fn get(&self, field: &str) -> Option<&Value> {
        position(field, self.fields.iter().map(|(name, _)| name.as_str())).map(|at| &self.fields[at].1)
    }

    /// Returns the path of each locked field, such as `size` or `shops.2.keeper`.
    pub fn locked(&self) -> Vec<String> {
        self.stored.locked_paths()
    }

    /// Returns the steps that explain the call that returned this record. They are empty unless
    /// [`Options::explain`](crate::Options::explain) is on.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns a JSON object with `name`, `key`, `fields`, `captions` (each field's `name` and `caption`, in order),
    /// `locked` and `text`. It also has the `events`, `warnings` and any `steps` of the call that returned this record.
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct RecordJson<'a, W> {
            name: &'a str,
            key: &'a str,
            fields: JsonFields<'a>,
            captions: Vec<serde_json::Value>,
            locked: Vec<String>,
            text: String,
            events: &'a [String],
            warnings: Vec<W>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            steps: Vec<StepJson<'a>>,
        }
        let Record { name, stored, fields, events, .. } = self;
        let warnings = self.warnings.iter().map(Diagnostic::json).collect();
        let caption = |field: &StoredField| serde_json::json!({"name": &*field.name, "caption": &*field.caption});
        crate::json::to_string(&RecordJson {
            name,
            key: &stored.key,
            fields: JsonFields(fields),
            captions: stored.fields.iter().map(caption).collect(),
            locked: self.locked(),
            text: self.to_string(),
            events,
            warnings,
            steps: self.steps.iter().map(StepJson).collect(),
        })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |field: &StoredField| {
            let mut line = format!("{}: ", field.caption);
            field.value.write_as_field(0, &mut line);
            line.trim_end().to_owned()
        };
        f.write_str(&self.stored.fields.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
