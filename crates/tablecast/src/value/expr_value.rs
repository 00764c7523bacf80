//! The values that expressions work on, and that variables, stored values and records' fields hold.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smol_str::{SmolStr, ToSmolStr};

use super::{Number, StoredRecord, Value};
use crate::diagnostic::{Code, Error};

/// How deeply lists and records may nest. Saved state has to be able to hold them.
const MAX_DEPTH: u32 = 24;

/// Like the public [`Value`], but its numbers are exact, it can hold rows and records, and a clone is cheap.
#[derive(Clone, Debug)]
pub enum ExprValue {
    Text(SmolStr),
    Number(Number),
    Bool(bool),
    List(Arc<[ExprValue]>),
    Map(Arc<[(SmolStr, ExprValue)]>),
    Row(Arc<RowValue>),
    Record(Arc<StoredRecord>),
}

/// A row that was drawn, with its directives expanded. It does not refer to its table, so it can be saved.
#[derive(Clone, Debug)]
pub struct RowValue {
    pub label: SmolStr,
    pub description: SmolStr,
    pub id: SmolStr,
    /// Its position in its subtable, from 1.
    pub number: i64,
    pub roll: Option<i64>,
    /// Every column of its subtable. A cell that the row lacks is empty text.
    pub cells: Cells,
    /// The [size](ExprValue::size) of its texts and cells, which is needed each time that it is used.
    size: usize,
}

type Cells = Arc<[(Arc<str>, ExprValue)]>;

impl RowValue {
    /// The columns that every row has.
    pub const OWN_COLUMNS: [&str; 6] = ["label", "response", "description", "id", "roll", "row"];

    pub fn new([label, description, id]: [SmolStr; 3], number: i64, roll: Option<i64>, cells: Cells) -> RowValue {
        let size = label.len() + description.len() + id.len() + cells.iter().map(|(_, it)| it.size()).sum::<usize>();
        RowValue { label, description, id, number, roll, cells, size }
    }

    /// Returns a copy that came up on another roll.
    pub fn with_roll(&self, roll: Option<i64>) -> RowValue {
        RowValue { roll, ..self.clone() }
    }

    /// Returns the cell in one of its table's columns.
    #[inline]
    pub fn cell(&self, column: &str) -> Option<&ExprValue> {
        crate::spelling::position(column, self.cells.iter().map(|(name, _)| &**name)).map(|at| &self.cells[at].1)
    }

    /// Like [`cell`](RowValue::cell), and it also knows the columns that every row has.
    pub fn get(&self, column: &str) -> Option<ExprValue> {
        if let Some(cell) = self.cell(column) {
            return Some(cell.clone());
        }
        Some(match RowValue::OWN_COLUMNS[crate::spelling::position(column, RowValue::OWN_COLUMNS.into_iter())?] {
            "description" => ExprValue::Text(self.description.clone()),
            "id" => ExprValue::Text(self.id.clone()),
            "roll" => self.roll.unwrap_or(self.number).into(),
            "row" => self.number.into(),
            _ => ExprValue::Text(self.label.clone()),
        })
    }
}

impl ExprValue {
    pub const EMPTY: ExprValue = ExprValue::Text(SmolStr::new_static(""));

    /// Makes a number of a text that spells a whole one exactly, so that `007` stays text.
    pub fn whole_number_or_text(text: &str) -> ExprValue {
        let is_whole = |number: &i64| {
            number.unsigned_abs() <= super::LARGEST_WHOLE as u64 && itoa::Buffer::new().format(*number) == text
        };
        text.parse().ok().filter(is_whole).map_or_else(|| text.into(), ExprValue::from)
    }

    /// Returns a text, or a row's label.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            ExprValue::Text(text) => Some(text),
            ExprValue::Row(row) => Some(&row.label),
            _ => None,
        }
    }

    /// Returns the text that the value prints as.
    pub fn to_text(&self) -> SmolStr {
        match self {
            ExprValue::Text(text) => text.clone(),
            ExprValue::Row(row) => row.label.clone(),
            _ => self.to_smolstr(),
        }
    }

    /// Appends the text that the value prints as. The commonest values are spared the cost of a formatter.
    #[inline]
    pub fn push_to(&self, out: &mut String) {
        match (self, self.as_str()) {
            (_, Some(text)) => out.push_str(text),
            (&ExprValue::Number(Number::Whole(whole)), _) => out.push_str(itoa::Buffer::new().format(whole)),
            _ => drop(write!(out, "{self}")),
        }
    }

    /// Returns a number, or the number that a text spells.
    #[inline]
    pub fn as_number(&self) -> Option<Number> {
        if let ExprValue::Number(number) = self { Some(number.clone()) } else { Number::parse(self.as_str()?) }
    }

    /// Whether it is empty text, as an empty cell is.
    #[inline]
    pub fn is_blank(&self) -> bool {
        matches!(self, ExprValue::Text(text) if text.chars().all(char::is_whitespace))
    }

    /// See [`Value::is_true`].
    pub fn is_true(&self) -> bool {
        match self {
            ExprValue::Text(text) => super::is_true_text(text),
            ExprValue::Number(number) => !number.is_zero(),
            ExprValue::Bool(truth) => *truth,
            ExprValue::List(items) => !items.is_empty(),
            ExprValue::Map(entries) => !entries.is_empty(),
            ExprValue::Row(row) => super::is_true_text(&row.label),
            ExprValue::Record(_) => true,
        }
    }

    /// Compares as numbers if both are numbers, and otherwise as text.
    #[inline]
    pub fn compare(&self, other: &ExprValue, ignores_case: bool) -> Ordering {
        if let Some(number) = self.as_number()
            && let Some(other) = other.as_number()
        {
            return number.cmp(&other);
        }
        // The Quest game engine prints and compares its booleans as `True` and `False`.
        let ignores_case = ignores_case || matches!(self, ExprValue::Bool(_)) || matches!(other, ExprValue::Bool(_));
        let (text, other) = (self.to_text(), other.to_text());
        if ignores_case { folded(&text).cmp(folded(&other)) } else { text.cmp(&other) }
    }

    /// Returns a text that two values share exactly if they are equal when letter case is ignored.
    pub fn folded_key(&self) -> SmolStr {
        match self.as_number() {
            Some(whole @ Number::Whole(_)) => whole.to_smolstr(),
            Some(number) => number.to_fraction().into(),
            None => folded(&self.to_text()).collect(),
        }
    }

    /// Folds the values directly inside it.
    fn fold_parts<T>(&self, start: T, add: impl FnMut(T, &ExprValue) -> T) -> T {
        match self {
            ExprValue::Text(_) | ExprValue::Number(_) | ExprValue::Bool(_) => start,
            ExprValue::List(items) => items.iter().fold(start, add),
            ExprValue::Map(entries) => entries.iter().map(|(_, value)| value).fold(start, add),
            ExprValue::Row(row) => row.cells.iter().map(|(_, value)| value).fold(start, add),
            ExprValue::Record(record) => record.fields.iter().map(|field| &field.value).fold(start, add),
        }
    }

    /// Estimates how many bytes it would take if none of its parts were shared.
    #[inline]
    pub fn size(&self) -> usize {
        let own = size_of::<ExprValue>();
        match self {
            ExprValue::Text(text) => own + text.len(),
            ExprValue::Number(Number::Fraction(_)) => own + FRACTION_COST,
            ExprValue::Number(_) | ExprValue::Bool(_) => own,
            ExprValue::Row(row) => own + row.size,
            _ => own + self.size_of_parts(),
        }
    }

    fn size_of_parts(&self) -> usize {
        let names = match self {
            ExprValue::Map(entries) => entries.iter().map(|(name, _)| name.len()).sum(),
            ExprValue::Record(record) => record.fields.iter().map(|field| field.name.len()).sum(),
            _ => 0,
        };
        self.fold_parts(names, |size, part| size + part.size())
    }

    /// Fails if it nests too deeply to be kept.
    pub fn check_depth(&self) -> Result<(), Error> {
        if self.depth() <= MAX_DEPTH {
            return Ok(());
        }
        Err(Error::new(Code::Limit, format!("lists and records nest deeper than the limit of {MAX_DEPTH}")))
    }

    /// Returns how many levels of lists, rows and records it has.
    #[inline]
    fn depth(&self) -> u32 {
        match self {
            ExprValue::Text(_) | ExprValue::Number(_) | ExprValue::Bool(_) => 0,
            _ => 1 + self.fold_parts(0, |depth, part| depth.max(part.depth())),
        }
    }

    /// Whether [`to_value`](ExprValue::to_value) loses nothing.
    pub fn is_plain(&self) -> bool {
        match self {
            ExprValue::Number(number) => number.as_exact_float().is_some(),
            ExprValue::Row(_) | ExprValue::Record(_) => false,
            _ => self.fold_parts(true, |are_plain, part| are_plain && part.is_plain()),
        }
    }

    /// Converts it for a host. A row becomes its label, and a record becomes its fields.
    pub fn to_value(&self) -> Value {
        match self {
            ExprValue::Text(text) => text.as_str().into(),
            ExprValue::Number(number) => Value::Number(number.to_float()),
            ExprValue::Bool(truth) => Value::Bool(*truth),
            ExprValue::List(items) => Value::List(items.iter().map(ExprValue::to_value).collect()),
            ExprValue::Map(entries) => {
                Value::Map(entries.iter().map(|(name, value)| (name.to_string(), value.to_value())).collect())
            }
            ExprValue::Row(row) => row.label.as_str().into(),
            ExprValue::Record(record) => Value::Map(record.to_values()),
        }
    }
}

/// The size that a fraction counts as, in bytes. It stands for the time that its arithmetic takes.
const FRACTION_COST: usize = 256;

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.trim().chars().flat_map(char::to_lowercase)
}

impl From<&Value> for ExprValue {
    #[inline]
    fn from(value: &Value) -> ExprValue {
        match value {
            Value::Text(text) => text.as_str().into(),
            Value::Number(float) => {
                Number::from_float(*float).map_or_else(|| ExprValue::Text(float.to_smolstr()), ExprValue::Number)
            }
            Value::Bool(truth) => ExprValue::Bool(*truth),
            Value::List(items) => ExprValue::List(items.iter().map(ExprValue::from).collect()),
            Value::Map(entries) => {
                ExprValue::Map(entries.iter().map(|(name, value)| (name.into(), value.into())).collect())
            }
        }
    }
}

impl From<&str> for ExprValue {
    #[inline]
    fn from(text: &str) -> ExprValue {
        ExprValue::Text(text.into())
    }
}

impl From<i64> for ExprValue {
    fn from(number: i64) -> ExprValue {
        ExprValue::Number(Number::Whole(number))
    }
}

/// Values that hash alike behave alike, which is how `odds` merges paths.
impl Hash for ExprValue {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::mem::discriminant(self).hash(hasher);
        match self {
            ExprValue::Text(text) => text.hash(hasher),
            ExprValue::Number(_) | ExprValue::Bool(_) => self.folded_key().hash(hasher),
            ExprValue::List(items) => items.hash(hasher),
            ExprValue::Map(entries) => entries.hash(hasher),
            ExprValue::Row(row) => {
                (&row.label, &row.description, &row.id, row.number, row.roll, &row.cells).hash(hasher)
            }
            ExprValue::Record(record) => record.fields.iter().for_each(|it| (&it.name, &it.value).hash(hasher)),
        }
    }
}

/// `{:#}` is passed on to its numbers.
impl fmt::Display for ExprValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut is_first = true;
        let mut item = |name: Option<&str>, value: &ExprValue, f: &mut fmt::Formatter| {
            f.write_str(if std::mem::take(&mut is_first) { "" } else { ", " })?;
            name.into_iter().try_for_each(|name| write!(f, "{name}: "))?;
            value.fmt(f)
        };
        match self {
            ExprValue::Text(text) => f.write_str(text),
            ExprValue::Number(number) => number.fmt(f),
            ExprValue::Bool(truth) => truth.fmt(f),
            ExprValue::List(items) => items.iter().try_for_each(|value| item(None, value, f)),
            ExprValue::Map(entries) => entries.iter().try_for_each(|(name, value)| item(Some(name), value, f)),
            ExprValue::Row(row) => f.write_str(&row.label),
            ExprValue::Record(record) => {
                record.fields.iter().try_for_each(|field| item(Some(&field.caption), &field.value, f))
            }
        }
    }
}
