//! Making and rerolling records. A record's fields are rolled once and then keep their values.

use std::fmt;

use super::Scene;
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::eval::Trace;
use crate::memory::StoredRecord;
use crate::outcome::{Step, StepJson};
use crate::program::{self, Call, Context, FromArgument, Kind, Program, TableId};
use crate::spelling::{caption, position, released_key_for};
use crate::value::{JsonFields, Value};

/// A copy of a record that a [`Roller`](crate::Roller) stores. It displays as one `Caption: value` line for each field.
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
    key: String,
    fields: Vec<(String, Value)>,
    captions: Vec<String>,
    events: Vec<String>,
    warnings: Vec<Diagnostic>,
    steps: Vec<Step>,
}

impl Record {
    pub(super) fn new(name: &str, stored: &StoredRecord, program: &Program) -> Record {
        let table = find_record(&stored.key, Context { suggest: false, ..Context::outside(program) }).ok();
        let declared_caption =
            |name: &str| table.and_then(|(_, record)| Some(record.fields[record.names.find(name)?].caption.clone()));
        Record {
            name: name.to_owned(),
            key: stored.key.clone(),
            captions: stored
                .fields
                .iter()
                .map(|(name, _)| declared_caption(name).unwrap_or_else(|| caption(name)))
                .collect(),
            fields: stored.fields.clone(),
            events: Vec::new(),
            warnings: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// Returns the name by which texts refer to the record, such as `alien1`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the key of the table that it was made from.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Returns its fields, in order.
    pub fn fields(&self) -> &[(String, Value)] {
        &self.fields
    }

    /// Returns the value of the field with this name.
    pub fn get(&self, field: &str) -> Option<&Value> {
        position(field, self.fields.iter().map(|(name, _)| name.as_str())).map(|at| &self.fields[at].1)
    }

    /// Returns the steps that explain the call that returned this record. They are empty unless
    /// [`Options::explain`](crate::Options::explain) is on.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns a JSON object with `name`, `key`, `fields`, `captions` (each field's `name` and `caption`, in order) and
    /// `text`. It also has the `events`, `warnings` and any `steps` of the call that returned this record.
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct RecordJson<'a, W> {
            name: &'a str,
            key: &'a str,
            fields: JsonFields<'a>,
            captions: Vec<serde_json::Value>,
            text: String,
            events: &'a [String],
            warnings: Vec<W>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            steps: Vec<StepJson<'a>>,
        }
        let Record { name, key, fields, events, .. } = self;
        let warnings = self.warnings.iter().map(Diagnostic::json).collect();
        let captions = fields.iter().zip(&self.captions);
        crate::json::to_string(&RecordJson {
            name,
            key,
            fields: JsonFields(fields),
            captions: captions
                .map(|((name, _), caption)| serde_json::json!({"name": name, "caption": caption}))
                .collect(),
            text: self.to_string(),
            events,
            warnings,
            steps: self.steps.iter().map(StepJson).collect(),
        })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.captions.iter().zip(&self.fields).map(|(caption, (_, value))| format!("{caption}: {value}"));
        f.write_str(&lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n"))
    }
}

fn find_record<'a>(key: &str, context: Context<'a>) -> Result<(TableId, &'a program::Record), Error> {
    let id = Call::read(key, context)?.table;
    match &context.program.tables[id].kind {
        Kind::Record(record) => Ok((id, record)),
        Kind::Broken(error) => Err(error.clone()),
        _ => Err(Error::error(Code::UnknownTable, format!("{} is not a record", quote(key)))
            .with_help("a record is a table with `fields`; other tables are rolled")),
    }
}

impl Scene<'_> {
    /// See [`Roller::make`](crate::Roller::make).
    pub fn make(&mut self, key: &str) -> Result<Record, Error> {
        let library = self.roller.library.clone();
        let (id, record) = find_record(key, Context::outside(&library.program))?;
        let blank = StoredRecord { key: library.program.tables[id].key.to_string(), ..StoredRecord::default() };
        // The name must start with a letter, so that a path such as `{alien1.size}` can start with it.
        let prefix = Some(released_key_for(&blank.key)).filter(|prefix| prefix.starts_with(char::is_alphabetic));
        let prefix = prefix.unwrap_or_else(|| format!("record{}_", released_key_for(&blank.key)));
        let mut number = self.roller.memory.last_record_numbers.get(&prefix).copied().unwrap_or(0);
        let name = loop {
            number = number.wrapping_add(1);
            let name = format!("{prefix}{number}");
            if !self.roller.memory.records.contains_key(&name)
                && !self.world.as_ref().is_some_and(|world| world.has(&name))
            {
                break name;
            }
        };
        let made = self.expand_and_store(&name, id, record, &blank, None)?;
        self.roller.memory.last_record_numbers.insert(prefix, number);
        Ok(made)
    }

    /// See [`Roller::reroll`](crate::Roller::reroll).
    pub fn reroll(&mut self, record: &str, field: &str) -> Result<Record, Error> {
        let library = self.roller.library.clone();
        let context = Context::outside(&library.program);
        let old = self.roller.memory.records.get(record).cloned().ok_or_else(|| {
            Error::error(Code::Unresolved, format!("no record is named {}", quote(record)))
                .suggesting(record, self.roller.records())
        })?;
        let (id, table) = find_record(&old.key, context)?;
        let position = table.names.find(field).ok_or_else(|| {
            let error = Error::error(Code::Unresolved, format!("{} has no field {}", quote(&old.key), quote(field)));
            context.with_known_names(error, field, table.names.iter())
        })?;
        self.expand_and_store(record, id, table, &old, Some(&table.names[position]))
    }

    /// Expands a record's fields and stores it under `name`. Only the fields that `old` lacks, the field `rerolled` and
    /// the fields that depend on those are expanded.
    fn expand_and_store(
        &mut self,
        name: &str,
        id: TableId,
        table: &program::Record,
        old: &StoredRecord,
        rerolled: Option<&str>,
    ) -> Result<Record, Error> {
        let mut trace = Trace::new(self.roller.options.explain);
        let filled = self.evaluate(&mut String::new(), Some(&mut trace), |eval| {
            eval.warn_of_load_problems(id, None)?;
            eval.fill(name, table, old, rerolled)
        });
        let program = &self.roller.library.program;
        let stored = filled.map_err(|error| error.or_at(&program.tables[id].place))?;
        let events = self.roller.events().map(str::to_owned).collect();
        let record = Record {
            events,
            steps: trace.take_steps(),
            warnings: self.roller.warnings().to_vec(),
            ..Record::new(name, &stored, program)
        };
        self.roller.memory.records.insert(name.to_owned(), stored);
        Ok(record)
    }
}
