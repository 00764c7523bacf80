//! One table laid out to be looked at, with each row's chance.

use std::collections::BTreeMap;

use dashu_int::ops::BitTest;

use super::Library;
use crate::chance::Chance;
use crate::diagnostic::{Diagnose, Error};
use crate::limits::Work;
use crate::model::{DEFAULT, Mode};
use crate::names::{NameList, Pool};
use crate::program::{Call, Column, Context, FromArgument, Kind, Picker, Program, Recipe, SubtableId};
use crate::value::{JsonFields, Value};

/// A table's rows as they are written, each with its chance.
#[derive(Clone, Debug, Default)]
pub struct ShownTable {
    key: String,
    title: String,
    subtable: String,
    dice: Option<String>,
    mode: Mode,
    rows: Vec<ShownRow>,
}

/// A row of a [`ShownTable`].
#[derive(Clone, Debug)]
pub struct ShownRow {
    label: String,
    chance: Chance,
    range: Option<String>,
    description: String,
    event: Option<String>,
    subtables: Vec<String>,
    fields: Vec<(String, Value)>,
}

impl Library {
    /// Lays out a target's subtable, else the first one that it rolls. The chances are those of one
    /// roll, under the target's `@ROLL`; for a list that remembers, they are shares of a whole pass.
    ///
    /// A macro shows its items, a record its fields, and a name list its names.
    ///
    /// ```
    /// use tablecast::Library;
    ///
    /// let json = r#"{"dice": "2d6", "table": [{"range": "2-6", "label": "miss"}, {"range": "7+", "label": "hit"}]}"#;
    /// let shown = Library::builder().json("attack.json", json).build().show("attack@+1")?;
    /// assert_eq!(shown.find("hit").unwrap().chance().to_string(), "13/18");
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    pub fn show(&self, target: &str) -> Result<ShownTable, Error> {
        let program = &*self.program;
        let call = Call::read(target, Context::outside(program))?;
        let table = &program.tables[call.table];
        let mut shown = ShownTable {
            key: table.key.to_string(),
            title: table.title().to_owned(),
            subtable: DEFAULT.to_owned(),
            ..Default::default()
        };
        let certain = |label: String| ShownRow::new(label, Chance::new(1u8.into(), 1u8.into()));
        match (&table.kind, program.starting_subtables(&call).first()) {
            (Kind::Broken(error), _) => return Err(error.clone()),
            (_, Some(&subtable)) => shown.add_rows(program, &call, subtable)?,
            (Kind::Macro(items), _) => shown.rows = items.iter().map(|item| certain(item.typed.clone())).collect(),
            (Kind::Record(record), _) => {
                let fields = record.names.iter().zip(&record.fields);
                let row = |(name, field): (&str, &crate::program::RecordField)| ShownRow {
                    description: written(&field.recipe).to_string(),
                    ..certain(name.to_owned())
                };
                shown.rows = fields.map(row).collect();
            }
            (Kind::Names(list), _) => shown.rows = name_rows(list),
            (Kind::Rows(_), None) => {}
        }
        Ok(shown)
    }
}

fn written(recipe: &Recipe) -> Value {
    match recipe {
        Recipe::Text(text) => text.to_string().into(),
        Recipe::Repeat(text, count) => format!("{text} × {count}").into(),
        Recipe::Each(items) => Value::List(items.iter().map(written).collect()),
        Recipe::Fixed(value) => value.clone(),
    }
}

fn name_rows(list: &NameList) -> Vec<ShownRow> {
    let parts =
        list.parts().into_iter().zip([("male", Pool::Mixed), ("female", Pool::Mixed), ("surname", Pool::Surname)]);
    let rows = parts.flat_map(|(names, (part, pool))| {
        names.iter().map(move |name| ShownRow {
            fields: vec![("part".to_owned(), part.into())],
            ..ShownRow::new(name.clone(), Chance::new(1u8.into(), list.pool(pool).len().into()))
        })
    });
    rows.collect()
}

impl ShownTable {
    fn add_rows(&mut self, program: &Program, call: &Call, id: SubtableId) -> Result<(), Error> {
        let (subtable, content, limits) = (&program.subtables[id], program.content(id), &program.limits);
        let (picker, replaced) = (&content.picker, call.roll.as_ref());
        self.subtable = subtable.name.to_string();
        self.mode = subtable.list.as_ref().map_or(Mode::Random, |list| list.mode);
        let mut work = Work::new(limits);
        let mut shares = picker.chances(replaced, limits, &mut work).map_err(|error| error.or_at(&content.place))?;
        // Each row's fraction is reduced and written out, which is slow where it is many words long.
        let words = (shares.total.bit_len() / 64).saturating_sub(2) as u64;
        work.spend((content.rows.len() as u64).saturating_mul(words * (words + 200)))
            .map_err(|error| error.or_at(&content.place))?;
        if replaced.is_none() && matches!(self.mode, Mode::Stopping | Mode::Cyclic | Mode::Shuffled | Mode::Once) {
            shares.weights = (0..content.rows.len()).map(|row| picker.can_come_up(row).into()).collect();
            shares.total = shares.weights.iter().sum();
        }
        let ranged =
            (replaced.is_some() || matches!(picker, Picker::Ranged(_))).then(|| picker.ranged(limits)).transpose()?;
        self.dice = ranged.map(|ranged| ranged.dice_for(replaced, limits).map(|dice| dice.to_string())).transpose()?;
        // Reducing a fraction is slow, and most rows share theirs with others.
        let mut chances = BTreeMap::new();
        for (index, (row, weight)) in content.rows.iter().zip(shares.weights).enumerate() {
            let chance =
                chances.entry(weight).or_insert_with_key(|weight| Chance::new(weight.clone(), shares.total.clone()));
            let column = call.column.unwrap_or(Column::Label);
            let label =
                row.text_in(column).map(ToString::to_string).or_else(|| row.data_in(column).map(Value::to_string));
            let mut shown = ShownRow::new(label.unwrap_or_default(), chance.clone());
            shown.range = ranged.and_then(|ranged| ranged.ranges[index]).map(|range| range.to_string());
            shown.fields = row
                .fields()
                .iter()
                .map(|field| (subtable.columns[field.column].to_string(), row.written(&field.cell)))
                .collect();
            if let Some(details) = &row.details {
                shown.description = details.description.to_string();
                shown.event = details.event.as_deref().map(str::to_owned);
                shown.subtables =
                    details.next.iter().flatten().map(|&next| program.subtables[next].name.to_string()).collect();
            }
            self.rows.push(shown);
        }
        Ok(())
    }

    /// The table's key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The table's title, else its key.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The name of the subtable that is shown.
    pub fn subtable(&self) -> &str {
        &self.subtable
    }

    /// The dice that are rolled on it, if it is a dice table.
    pub fn dice(&self) -> Option<&str> {
        self.dice.as_deref()
    }

    /// The order in which it gives its rows.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The rows, in written order.
    pub fn rows(&self) -> &[ShownRow] {
        &self.rows
    }

    /// The first row with this label.
    pub fn find(&self, label: &str) -> Option<&ShownRow> {
        self.rows.iter().find(|row| row.label == label)
    }

    /// One JSON object: `key`, `title`, `subtable`, `dice`, `mode` and `rows`, each with `label`,
    /// `chance`, `range`, `description`, `event`, `subtables` and `fields`.
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct Table<'a> {
            key: &'a str,
            title: &'a str,
            subtable: &'a str,
            dice: Option<&'a str>,
            mode: &'a str,
            rows: Vec<Row<'a>>,
        }
        #[derive(serde::Serialize)]
        struct Row<'a> {
            label: &'a str,
            chance: String,
            range: Option<&'a str>,
            description: &'a str,
            event: Option<&'a str>,
            subtables: &'a [String],
            fields: JsonFields<'a>,
        }
        let rows = self.rows.iter().map(|row| Row {
            label: &row.label,
            chance: row.chance.to_string(),
            range: row.range(),
            description: &row.description,
            event: row.event(),
            subtables: &row.subtables,
            fields: JsonFields(&row.fields),
        });
        let ShownTable { key, title, subtable, .. } = self;
        crate::json::to_string(&Table {
            key,
            title,
            subtable,
            dice: self.dice(),
            mode: self.mode.name(),
            rows: rows.collect(),
        })
    }
}

impl ShownRow {
    fn new(label: String, chance: Chance) -> ShownRow {
        ShownRow {
            label,
            chance,
            range: None,
            description: String::new(),
            event: None,
            subtables: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// Its label, with any directives as typed.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// How likely it is to come up.
    pub fn chance(&self) -> &Chance {
        &self.chance
    }

    /// The rolls that it claims: `3-5`, `10+`.
    pub fn range(&self) -> Option<&str> {
        self.range.as_deref()
    }

    /// Its description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The event that it fires.
    pub fn event(&self) -> Option<&str> {
        self.event.as_deref()
    }

    /// The subtables that are rolled after it.
    pub fn subtables(&self) -> &[String] {
        &self.subtables
    }

    /// Its columns, by name.
    pub fn fields(&self) -> &[(String, Value)] {
        &self.fields
    }
}
