//! A target with its names looked up and its dice parsed.

use super::{Context, Kind, SubtableId, TableId};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::dice::Dice;
use crate::notation::Target;
use crate::program::FromArgument;
use crate::spelling::loosely_equal;

/// A column is looked for in this many subtables of a sequence.
const MOST_SEARCHED: usize = 100;

/// A target whose names were found.
#[derive(Clone, Debug)]
pub struct Call {
    pub table: TableId,
    pub subtable: Option<SubtableId>,
    pub column: Option<Column>,
    pub roll: Option<RollOverride>,
    pub count: Option<Count>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Label,
    Description,
    /// A position among the subtable's columns, or among a record's fields.
    Field(usize),
}

/// What `@ROLL` puts in the place of a table's own roll.
#[derive(Clone, Debug)]
pub enum RollOverride {
    Dice(Dice),
    Number(i64),
    Modifier(Dice),
    /// `00` rolled by hand: 0 on a table that starts there, else this.
    Zeros(i64),
}

#[derive(Clone, Debug)]
pub enum Count {
    Times(u64),
    Dice(Dice),
}

impl Call {
    pub fn whole(table: TableId) -> Call {
        Call { table, subtable: None, column: None, roll: None, count: None }
    }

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
        let starts = context.program.starting_subtables(self);
        let columns = |id: SubtableId| &context.program.subtables[id].columns;
        let first = *starts.first().ok_or_else(missing)?;
        let (subtable, column) =
            match starts.iter().take(MOST_SEARCHED).find_map(|&id| Some((id, columns(id).find(name)?))) {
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
    /// The columns that every row has.
    pub fn own(name: &str) -> Option<Column> {
        let names = [("label", Column::Label), ("response", Column::Label), ("description", Column::Description)];
        names.into_iter().find(|(own, _)| loosely_equal(own, name)).map(|(_, column)| column)
    }
}

impl FromArgument for Call {
    fn read(text: &str, context: Context) -> Result<Call, Error> {
        if text != "this" && context.is_key(text) {
            return context.find_table(text).map(Call::whole);
        }
        let target = Target::parse(text)?;
        let outside = || Error::error(Code::UnknownTable, "`this` is a table only in that table's own text");
        let table = match &target.key {
            Some(key) => context.find_table(key)?,
            None => context.table.ok_or_else(outside)?,
        };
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
        Ok(call)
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
