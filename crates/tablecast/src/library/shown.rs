//! Laying out one table for display, with the probability of each row.

use std::collections::BTreeMap;

use dashu_int::ops::BitTest;

use super::Library;
use crate::chance::Chance;
use crate::diagnostic::{Diagnose, Error};
use crate::eval::rows_meeting;
use crate::limits::Work;
use crate::model::{DEFAULT, Mode};
use crate::names::{NameList, Pool};
use crate::program::{Call, Column, Context, Input, Kind, Picker, Program, Recipe, SubtableId, Text, inputs_of};
use crate::value::{JsonFields, Value};

/// A table's rows as they are written, each with its probability. [`Library::show`] returns it.
#[derive(Clone, Debug, Default)]
pub struct ShownTable {
    key: String,
    title: String,
    subtable: String,
    dice: Option<String>,
    mode: Mode,
    rows: Vec<ShownRow>,
    inputs: Vec<Input>,
}

/// A row of a [`ShownTable`].
#[derive(Clone, Debug)]
pub struct ShownRow {
    label: String,
    chance: Chance,
    range: Option<String>,
    description: String,
    id: Option<String>,
    event: Option<String>,
    when: Option<String>,
    weight: Option<String>,
    is_once: bool,
    subtables: Vec<String>,
    fields: Vec<(String, Value)>,
}

impl Library {
    /// Lays out the subtable that a target names, or else the first subtable that it rolls. The probabilities are those
    /// of one roll, taking the target's `@ROLL` into account. For a list that remembers its position, they are each
    /// row's share of a full pass through the list. They leave out the rows' settings, which depend on the state of
    /// play: [`Roller::odds`](crate::Roller::odds) takes those into account. A filter leaves only the rows that meet it.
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
        let call = Call::read_typed(target, Context::outside(program))?;
        let table = &program.tables[call.table];
        let mut shown = ShownTable {
            key: table.key.to_string(),
            title: table.title().to_owned(),
            subtable: DEFAULT.to_owned(),
            inputs: inputs_of(program, call.table),
            ..Default::default()
        };
        let certain_row = |label: String| ShownRow::new(label, Chance::new(1u8.into(), 1u8.into()));
        match (&table.kind, program.starting_subtables(&call).first()) {
            (Kind::Broken(error), _) => return Err(error.clone()),
            (_, Some(&subtable)) => shown.add_rows(program, &call, subtable)?,
            (Kind::Macro(items), _) => shown.rows = items.iter().map(|item| certain_row(item.typed.clone())).collect(),
            (Kind::Record(record), _) => {
                let fields = record.names.iter().zip(&record.fields);
                let row = |(name, field): (&str, &crate::program::RecordField)| ShownRow {
                    description: recipe_as_written(&field.recipe).to_string(),
                    ..certain_row(name.to_owned())
                };
                shown.rows = fields.map(row).collect();
            }
            (Kind::Names(list), _) => shown.rows = name_rows(list),
            (Kind::Rows(_), None) => {}
        }
        Ok(shown)
    }
}

/// Returns a record field's definition as it is written.
fn recipe_as_written(recipe: &Recipe) -> Value {
    match recipe {
        Recipe::Text(text) => text.to_string().into(),
        Recipe::Repeat(text, count) => format!("{text} × {count}").into(),
        Recipe::Each(items) => Value::List(items.iter().map(recipe_as_written).collect()),
        Recipe::Fixed(value) => value.to_value(),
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
    pub(super) fn add_rows(&mut self, program: &Program, call: &Call, id: SubtableId) -> Result<(), Error> {
        let (subtable, content, limits) = (&program.subtables[id], program.content(id), &program.limits);
        let (picker, roll_override) = (&content.picker, call.roll.as_ref());
        self.subtable = subtable.name.to_string();
        self.mode = subtable.list.as_ref().map_or(Mode::Random, |list| list.mode);
        let mut work = Work::new(limits);
        let mut row_chances =
            picker.chances(roll_override, limits, &mut work).map_err(|error| error.or_at(&content.place))?;
        // Each row's fraction is reduced and formatted, which is slow for numbers of many machine words. Charge for
        // that.
        let machine_words = (row_chances.total.bit_len() / 64).saturating_sub(2) as u64;
        work.spend((content.rows.len() as u64).saturating_mul(machine_words * (machine_words + 200)))
            .map_err(|error| error.or_at(&content.place))?;
        if roll_override.is_none() && self.mode.ignores_chances() {
            row_chances.weights = (0..content.rows.len()).map(|row| picker.can_come_up(row).into()).collect();
            row_chances.total = row_chances.weights.iter().sum();
        }
        let ranged = (roll_override.is_some() || matches!(picker, Picker::Ranged(_)))
            .then(|| picker.ranged(limits))
            .transpose()?;
        self.dice =
            ranged.map(|ranged| ranged.dice_for(roll_override, limits).map(|dice| dice.to_string())).transpose()?;
        let matching = call.filter.as_deref().map(|filter| rows_meeting(program, id, filter)).transpose()?;
        if let Some(matching) = &matching {
            let weights = match self.mode.ignores_chances() && roll_override.is_none() {
                true => matching.iter().map(|&row| picker.can_come_up(row).into()).collect(),
                false => picker.weights_among(matching, matching, roll_override, limits, &mut work)?,
            };
            row_chances.total = weights.iter().sum::<u128>().max(1).into();
            matching.iter().zip(weights).for_each(|(&row, weight)| row_chances.weights[row] = weight.into());
        }
        // Reducing a fraction is slow and most rows have the same weight as others, so cache the result by weight.
        let mut chance_by_weight = BTreeMap::new();
        for (index, (row, weight)) in content.rows.iter().zip(row_chances.weights).enumerate() {
            if matching.as_ref().is_some_and(|matching| matching.binary_search(&index).is_err()) {
                continue;
            }
            let chance = chance_by_weight
                .entry(weight)
                .or_insert_with_key(|weight| Chance::new(weight.clone(), row_chances.total.clone()));
            let column = call.column.unwrap_or(Column::Label);
            let label = row.text_in(column).map(Text::as_written).or_else(|| row.data_in(column).map(Value::to_string));
            let mut shown = ShownRow::new(label.unwrap_or_default(), chance.clone());
            shown.range = ranged.and_then(|ranged| ranged.ranges[index]).map(|range| range.to_string());
            shown.fields = row
                .fields()
                .iter()
                .map(|field| (subtable.columns[field.column].to_string(), row.written(&field.cell)))
                .collect();
            if let Some(details) = &row.details {
                shown.description = details.description.to_string();
                shown.id = row.id().map(str::to_owned);
                [shown.when, shown.weight] = [row.when(), row.weight()].map(|it| it.map(|it| it.typed().to_owned()));
                shown.is_once = row.settings().is_some_and(|settings| settings.is_once);
                shown.event = details.event.as_deref().map(str::to_owned);
                shown.subtables =
                    details.next.iter().flatten().map(|&next| program.subtables[next].name.to_string()).collect();
            }
            self.rows.push(shown);
        }
        Ok(())
    }

    /// Returns the table's key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Returns the table's title, or its key if it has no title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Returns the name of the subtable that is shown.
    pub fn subtable(&self) -> &str {
        &self.subtable
    }

    /// Returns the dice that are rolled on it, if it is a dice table.
    pub fn dice(&self) -> Option<&str> {
        self.dice.as_deref()
    }

    /// Returns the order in which it gives its rows.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Returns the rows, in written order.
    pub fn rows(&self) -> &[ShownRow] {
        &self.rows
    }

    /// See [`TableInfo::inputs`](crate::TableInfo::inputs).
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Returns the first row with this label.
    pub fn find(&self, label: &str) -> Option<&ShownRow> {
        self.rows.iter().find(|row| row.label == label)
    }

    /// Returns a JSON object with `key`, `title`, `subtable`, `dice`, `mode`, `rows` and `inputs`. Each row has
    /// `label`, `chance`, `range`, `description`, `event`, `subtables` and `fields`. It also has `id`, `when`, `weight`
    /// and `once` if it has those settings.
    pub fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct Table<'a> {
            key: &'a str,
            title: &'a str,
            subtable: &'a str,
            dice: Option<&'a str>,
            mode: &'a str,
            rows: Vec<Row<'a>>,
            inputs: Vec<serde_json::Value>,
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
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            when: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            weight: Option<&'a str>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            once: bool,
        }
        let rows = self.rows.iter().map(|row| Row {
            label: &row.label,
            chance: row.chance.to_string(),
            range: row.range(),
            description: &row.description,
            event: row.event(),
            subtables: &row.subtables,
            fields: JsonFields(&row.fields),
            id: row.id(),
            when: row.when(),
            weight: row.weight(),
            once: row.is_once,
        });
        let ShownTable { key, title, subtable, .. } = self;
        crate::json::to_string(&Table {
            key,
            title,
            subtable,
            dice: self.dice(),
            mode: self.mode.name(),
            rows: rows.collect(),
            inputs: self.inputs.iter().map(Input::json).collect(),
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
            id: None,
            event: None,
            when: None,
            weight: None,
            is_once: false,
            subtables: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// Returns the row's label as written, with its directives unexpanded.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Returns the probability that the row comes up.
    pub fn chance(&self) -> &Chance {
        &self.chance
    }

    /// Returns the range of rolls that select the row, such as `3-5` or `10+`.
    pub fn range(&self) -> Option<&str> {
        self.range.as_deref()
    }

    /// Returns its description, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Returns its `id`.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Returns its `$when`, as written.
    pub fn when(&self) -> Option<&str> {
        self.when.as_deref()
    }

    /// Returns its `$weight` as written, unless that is a plain number.
    pub fn weight(&self) -> Option<&str> {
        self.weight.as_deref()
    }

    /// Whether it has `$once`.
    pub fn is_once(&self) -> bool {
        self.is_once
    }

    /// Returns the event that it fires.
    pub fn event(&self) -> Option<&str> {
        self.event.as_deref()
    }

    /// Returns the names of the subtables that are rolled after it.
    pub fn subtables(&self) -> &[String] {
        &self.subtables
    }

    /// Returns its columns as names and values.
    pub fn fields(&self) -> &[(String, Value)] {
        &self.fields
    }
}
