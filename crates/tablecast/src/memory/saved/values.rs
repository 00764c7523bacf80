//! The saved form of records and of stored values.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::spelling::caption;
use crate::value::{ExprValue, Json, Number, RowValue, StoredField, StoredRecord, Value};

/// A saved record. Its fields are an array, because JavaScript reorders an object's keys that look like numbers.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    key: String,
    fields: Vec<Field>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inputs: Vec<(String, Typed)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    value: Option<Plain>,
    /// In place of `value`, for what plain JSON cannot hold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    typed: Option<Typed>,
    #[serde(default, skip_serializing_if = "is_default")]
    reads: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    locked: bool,
    /// Left out if it is the one that the name gives.
    #[serde(default, skip_serializing_if = "is_default")]
    caption: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Plain(#[serde(serialize_with = "write_value", deserialize_with = "crate::value::read_json")] Value);

fn write_value<S: serde::Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    Json(value).serialize(serializer)
}

/// Any value, as an object whose one property names its type.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Typed {
    Plain(Plain),
    /// `1/3`, or a whole number that is too large for JSON.
    Fraction(#[serde(serialize_with = "write_fraction", deserialize_with = "read_fraction")] Number),
    List(Vec<Typed>),
    Map(Vec<(String, Typed)>),
    Row {
        label: String,
        description: String,
        id: String,
        number: i64,
        roll: Option<i64>,
        cells: Vec<(String, Typed)>,
    },
    Record(Record),
}

fn write_fraction<S: serde::Serializer>(number: &Number, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&number.to_fraction())
}

fn read_fraction<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Number, D::Error> {
    Number::from_fraction(&String::deserialize(deserializer)?)
        .ok_or_else(|| serde::de::Error::custom("a fraction is invalid"))
}

impl From<&ExprValue> for Typed {
    fn from(value: &ExprValue) -> Typed {
        match value {
            ExprValue::Number(number) if !value.is_plain() => Typed::Fraction(number.clone()),
            ExprValue::List(items) if !value.is_plain() => Typed::List(items.iter().map(Typed::from).collect()),
            ExprValue::Map(entries) if !value.is_plain() => {
                Typed::Map(entries.iter().map(|(name, value)| (name.to_string(), value.into())).collect())
            }
            ExprValue::Row(row) => Typed::Row {
                label: row.label.to_string(),
                description: row.description.to_string(),
                id: row.id.to_string(),
                number: row.number,
                roll: row.roll,
                cells: row.cells.iter().map(|(name, value)| (name.to_string(), value.into())).collect(),
            },
            ExprValue::Record(record) => Typed::Record((&**record).into()),
            _ => Typed::Plain(Plain(value.to_value())),
        }
    }
}

impl From<Typed> for ExprValue {
    fn from(saved: Typed) -> ExprValue {
        match saved {
            Typed::Plain(Plain(value)) => (&value).into(),
            Typed::Fraction(number) => ExprValue::Number(number),
            Typed::List(items) => ExprValue::List(items.into_iter().map(ExprValue::from).collect()),
            Typed::Map(entries) => {
                ExprValue::Map(entries.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
            }
            Typed::Row { label, description, id, number, roll, cells } => {
                let cells = cells.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
                ExprValue::Row(Arc::new(RowValue::new([label, description, id].map(Into::into), number, roll, cells)))
            }
            Typed::Record(record) => ExprValue::Record(Arc::new(record.into())),
        }
    }
}

impl From<&StoredRecord> for Record {
    fn from(record: &StoredRecord) -> Record {
        let field = |field: &StoredField| {
            let (value, typed) = match Typed::from(&field.value) {
                Typed::Plain(value) => (Some(value), None),
                typed => (None, Some(typed)),
            };
            Field {
                name: field.name.to_string(),
                value,
                typed,
                reads: field.reads.iter().map(ToString::to_string).collect(),
                locked: field.is_locked,
                caption: Some(field.caption.to_string()).filter(|own| *own != caption(&field.name)),
            }
        };
        let inputs = record.inputs.iter().map(|(name, value)| (name.clone(), value.into())).collect();
        Record { key: record.key.clone(), fields: record.fields.iter().map(field).collect(), inputs }
    }
}

impl From<Record> for StoredRecord {
    fn from(record: Record) -> StoredRecord {
        let field = |field: Field| StoredField {
            caption: field.caption.unwrap_or_else(|| caption(&field.name)).into(),
            name: field.name.into(),
            value: field.typed.or(field.value.map(Typed::Plain)).map_or(ExprValue::EMPTY, ExprValue::from),
            reads: field.reads.into_iter().map(Arc::from).collect(),
            is_locked: field.locked,
        };
        let inputs = record.inputs.into_iter().map(|(name, value)| (name, value.into())).collect();
        StoredRecord { key: record.key, fields: record.fields.into_iter().map(field).collect(), inputs }
    }
}
