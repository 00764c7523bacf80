//! Compiled targets: their names are resolved, and their dice and conditions are parsed.

use std::sync::Arc;

use super::{Arg, Context, Formula, Kind, SubtableId, TableId, Text};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::dice::Dice;
use crate::notation::expression::Place;
use crate::program::FromArgument;
use crate::spelling::loosely_equal;

/// A column is searched for in at most this many subtables of a sequence.
const MAX_SUBTABLES_SEARCHED: usize = 100;

/// A request to roll a table, compiled from a target.
#[derive(Clone, Debug)]
pub struct Call {
    pub table: TableId,
    pub subtable: Option<SubtableId>,
    /// The condition of `KEY[COND]`.
    pub filter: Option<Arc<Formula>>,
    pub column: Option<Column>,
    pub roll: Option<RollOverride>,
    pub count: Option<Count>,
}

/// The column that `#COLUMN` selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Label,
    Description,
    /// An index into the subtable's columns, or into a record's fields.
    Field(usize),
}

/// How `@ROLL` replaces or modifies a table's own roll.
#[derive(Clone, Debug)]
pub enum RollOverride {
    Dice(Dice),
    Number(i64),
    /// An amount that is added to the table's own roll, as in `@+2`.
    Modifier(Dice),
    /// `00` or `000`, as read from physical dice. It means 0 on a table that starts at 0, and otherwise this number:
    /// 100 or 1000.
    Zeros(i64),
}

/// How many times `*COUNT` rolls the table.
#[derive(Clone, Debug)]
pub enum Count {
    Times(u64),
    Dice(Dice),
}

impl Call {
    /// Creates a call that rolls a table once, with no subtable, column or roll specified.
    pub fn whole(table: TableId) -> Call {
        Call { table, subtable: None, filter: None, column: None, roll: None, count: None }
    }

    /// Reads a target that is typed by itself. See [`Call::compile_typed`].
    pub fn read_typed(typed: &str, context: Context) -> Result<Call, Error> {
        match typed.contains('{').then(|| Call::compile_typed(typed, context)) {
            Some(Arg::Fixed(call)) => Ok(call),
            _ => Call::read(typed, context),
        }
    }

    /// Finds a column by name, and narrows the call to the first subtable that has it.
    fn find_column(&mut self, name: &str, context: Context) -> Result<Column, Error> {
        let table = &context.program.tables[self.table];
        let missing =
            || Error::error(Code::UnknownSubtable, format!("{} has no column {}", quote(&table.key), quote(name)));
        if let Kind::Record(record) = &table.kind {
            return record
                .names
                .find(name)
                .map(Column::Field)
                .ok_or_else(|| context.with_known_names(missing(), name, record.names.iter()));
        }
        let subtables = context.program.starting_subtables(self);
        let columns = |id: SubtableId| &context.program.subtables[id].columns;
        let find = |id: SubtableId| column_for_number(name, columns(id).iter()).or_else(|| columns(id).find(name));
        let first = *subtables.first().ok_or_else(missing)?;
        let (subtable, column) =
            match subtables.iter().take(MAX_SUBTABLES_SEARCHED).find_map(|&id| Some((id, find(id)?))) {
                Some((id, position)) => (id, Column::Field(position)),
                None => (
                    first,
                    Column::own(name)
                        .ok_or_else(|| context.with_known_names(missing(), name, columns(first).iter()))?,
                ),
            };
        self.subtable = Some(subtable);
        Ok(column)
    }
}

impl Column {
    /// Finds one of the columns that every row has: its label or its description.
    pub fn own(name: &str) -> Option<Column> {
        let names = [("label", Column::Label), ("response", Column::Label), ("description", Column::Description)];
        names.into_iter().find(|(own, _)| loosely_equal(own, name)).map(|(_, column)| column)
    }
}

impl FromArgument for Call {
    fn read(text: &str, context: Context) -> Result<Call, Error> {
        let target = context.parse_target(text)?;
        let table = context.find_target_table(&target)?;
        let mut call = Call::whole(table);
        if matches!(context.program.tables[table].kind, Kind::Broken(_)) {
            return Ok(call);
        }
        call.subtable = target.subtable.map(|name| context.find_subtable(table, &name)).transpose()?;
        call.column = target.column.map(|name| call.find_column(&name, context)).transpose()?;
        call.roll = target.roll.map(|roll| RollOverride::read(roll, context)).transpose()?;
        call.count = target.count.map(|count| Count::read(count, context)).transpose()?;
        if call.roll.is_some() && context.program.starting_subtables(&call).is_empty() {
            let key = quote(&context.program.tables[table].key);
            return Err(Error::error(Code::BadDice, format!("{key} has no roll of its own for `@` to replace")));
        }
        let Some(filter) = target.filter else { return Ok(call) };
        call.with_filter(Arc::new(Formula::new(Text::Plain(filter.into()), Place::Filter, context)?), context)
    }
}

impl FromArgument for RollOverride {
    fn read(text: &str, context: Context) -> Result<RollOverride, Error> {
        if matches!(text, "00" | "000") {
            return Ok(RollOverride::Zeros(10i64.pow(text.len() as u32)));
        }
        if text.starts_with(['+', '-', '−', '–']) {
            return Dice::read(text.trim_start_matches('+'), context).map(RollOverride::Modifier);
        }
        let dice = Dice::read(text.strip_prefix('=').unwrap_or(text), context)?;
        Ok(dice.constant().map_or(RollOverride::Dice(dice), RollOverride::Number))
    }
}

impl FromArgument for Count {
    fn read(text: &str, context: Context) -> Result<Count, Error> {
        let dice = Dice::read(text, context)?;
        match dice.constant().map(u64::try_from) {
            Some(Ok(times)) => Ok(Count::Times(times)),
            Some(Err(_)) => Err(Error::error(Code::BadDice, format!("the count {} is negative", quote(text)))),
            None => Ok(Count::Dice(dice)),
        }
    }
}

/// In a chart, a header that is a range stands for each number in it. A header that is just the number comes first.
fn column_for_number<'h>(name: &str, headers: impl Iterator<Item = &'h str>) -> Option<usize> {
    /// No printed chart is wider, and this search is not counted as work.
    const MAX_COLUMNS: usize = 100;
    let number: i64 = name.parse().ok()?;
    let headers: Vec<&str> = headers.take(MAX_COLUMNS + 1).collect();
    let has_number =
        |header: &&str| crate::model::Range::parse(header).is_some_and(|it| (it.low..=it.high).contains(&number));
    let in_range = || headers.iter().position(has_number).filter(|_| headers.len() <= MAX_COLUMNS);
    headers.iter().position(|header| *header == name).or_else(in_range)
}
