//! The values of objects' attributes, rows' columns and records' fields.

mod expr_value;
mod number;
mod record;
mod row_value;

use std::fmt;

pub use expr_value::ExprValue;
pub use number::{Number, NumberFault};
pub use record::{StoredField, StoredRecord};
pub use row_value::RowValue;
use serde::Serialize;

use crate::diagnostic::{Code, Error};

/// The largest whole number that a 64-bit float, and so any JSON reader, holds exactly.
pub const LARGEST_WHOLE: i64 = (1 << 53) - 1;

/// The value of an object's attribute, a row's column or a record's field.
///
/// It displays as it would in a text: a list is joined with `, `.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Text. If it is an object's name, a path such as `troll.weapon.damage` continues into that object.
    Text(String),
    /// A number.
    Number(f64),
    /// True or false.
    Bool(bool),
    /// A list of values.
    List(Vec<Value>),
    /// Named values, in the order they were written.
    Map(Vec<(String, Value)>),
}

impl Value {
    /// Parses JSON. An array becomes a list, and an object becomes a map.
    ///
    /// Invalid JSON is an error, and so is `null` at any depth, because no value stands for it.
    ///
    /// ```
    /// use tablecast::Value;
    ///
    /// let pack = Value::from_json(r#"["rope", 3]"#)?;
    /// assert_eq!(pack, Value::List(vec!["rope".into(), 3.into()]));
    /// assert_eq!(pack.to_json(), r#"["rope",3]"#);
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    pub fn from_json(json: &str) -> Result<Value, Error> {
        #[derive(serde::Deserialize)]
        struct Parsed(#[serde(deserialize_with = "read_json")] Value);

        match serde_json::from_str(json) {
            Ok(Parsed(value)) => Ok(value),
            Err(cause) => Err(Error::new(Code::Syntax, cause.to_string())),
        }
    }

    /// Returns the value as one line of JSON. A number that is not finite becomes `null`.
    pub fn to_json(&self) -> String {
        crate::json::to_string(&Json(self))
    }

    /// Returns the text, if the value is text.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Returns the number, if the value is a number or is text that spells one.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Value::Number(number) => Some(*number),
            Value::Text(text) => parse_number(text),
            _ => None,
        }
    }

    /// Estimates how many bytes a copy of the value takes.
    pub(crate) fn size(&self) -> usize {
        size_of::<Value>()
            + match self {
                Value::Text(text) => text.len(),
                Value::Number(_) | Value::Bool(_) => 0,
                Value::List(items) => items.iter().map(Value::size).sum(),
                Value::Map(entries) => entries.iter().map(|(name, value)| name.len() + value.size()).sum(),
            }
    }

    /// Whether the value counts as true when it is a whole condition: it is not false, 0 or empty.
    pub fn is_true(&self) -> bool {
        match self {
            Value::Text(text) => is_true_text(text),
            Value::Number(number) => *number != 0.0,
            Value::Bool(truth) => *truth,
            Value::List(items) => !items.is_empty(),
            Value::Map(entries) => !entries.is_empty(),
        }
    }
}

fn is_true_text(text: &str) -> bool {
    !text.is_empty() && !text.eq_ignore_ascii_case("false") && parse_number(text) != Some(0.0)
}

/// Parses a plain decimal number. Rust's parser also accepts `inf`, `nan` and `1e5`, which tables treat as text.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
    text.parse().ok().filter(|number: &f64| plain && number.is_finite())
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { ", " };
        match self {
            Value::Text(text) => f.write_str(text),
            Value::Number(number) => write!(f, "{number}"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::List(items) => {
                items.iter().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", comma(index)))
            }
            Value::Map(entries) => (entries.iter().enumerate())
                .try_for_each(|(index, (name, value))| write!(f, "{}{name}: {value}", comma(index))),
        }
    }
}

/// Serializes a [`Value`]. It is a wrapper so that serde stays out of the public API.
pub struct Json<'a>(pub &'a Value);

/// Serializes named values as an object.
pub struct JsonFields<'a>(pub &'a [(String, Value)]);

impl Serialize for Json<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Text(text) => serializer.serialize_str(text),
            &Value::Number(number) if number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE as f64 => {
                serializer.serialize_i64(number as i64)
            }
            Value::Number(number) => serializer.serialize_f64(*number),
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            Value::List(items) => serializer.collect_seq(items.iter().map(Json)),
            Value::Map(entries) => JsonFields(entries).serialize(serializer),
        }
    }
}

impl Serialize for JsonFields<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, Json(value))))
    }
}

/// Deserializes what [`Json`] serializes.
pub fn read_json<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    fn convert(json: serde_json::Value) -> Option<Value> {
        use serde_json::Value as Raw;
        Some(match json {
            Raw::Null => return None,
            Raw::Bool(truth) => Value::Bool(truth),
            Raw::Number(number) => Value::Number(number.as_f64()?),
            Raw::String(text) => Value::Text(text),
            Raw::Array(items) => Value::List(items.into_iter().map(convert).collect::<Option<_>>()?),
            Raw::Object(entries) => Value::Map(
                entries.into_iter().map(|(name, value)| Some((name, convert(value)?))).collect::<Option<_>>()?,
            ),
        })
    }
    convert(serde::Deserialize::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom("a value is null"))
}

macro_rules! value_from {
    ($($from:ty => $make:expr,)*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Value {
                $make(value)
            }
        }
    )*};
}

value_from! {
    String => Value::Text,
    &str => |text: &str| Value::Text(text.to_owned()),
    bool => Value::Bool,
    f64 => Value::Number,
    i32 => |number| Value::Number(f64::from(number)),
    i64 => |number| Value::Number(number as f64),
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}
