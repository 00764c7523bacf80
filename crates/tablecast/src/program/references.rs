//! The tables that a table refers to.

use super::{Arg, Call, Context, Kind, NameCall, Parsed, Program, TableId, Then};
use crate::diagnostic::Code;

impl Program {
    /// Returns each table that a table refers to: its id if it is loaded, and otherwise its key as the `Err`.
    pub fn references(&self, id: TableId) -> Vec<Result<TableId, String>> {
        let (program, table) = (self, &self.tables[id]);
        let context = Context { program, table: Some(id), suggest: false };
        let by_key = |typed: &str| {
            let key = context.parse_target(typed).ok()?.key?.into_owned();
            Some(context.find_table(&key).map_err(|_| key))
        };
        let by_call = |call: &Arg<Call>| match call {
            Arg::Fixed(call) => Some(Ok(call.table)),
            Arg::Invalid(invalid) => by_key(&invalid.text),
            Arg::Computed(_) => None,
        };
        let by_name = |name: &Arg<NameCall>| match name {
            Arg::Fixed(name) => name.list.map(Ok),
            Arg::Invalid(invalid) if invalid.error.code() == Code::UnknownTable => by_key(&invalid.text),
            Arg::Invalid(_) | Arg::Computed(_) => None,
        };
        let declared = table.dependencies.iter().map(|key| key.text.as_str()).chain(table.controller_list.as_deref());
        let mut references: Vec<_> = declared.filter_map(by_key).collect();
        if let Kind::Macro(items) = &table.kind {
            references.extend(items.iter().filter_map(|item| by_call(&item.call)));
        }
        for directive in program.texts(id).into_iter().flat_map(|text| text.all_directives()) {
            let description = directive.action.describe();
            if let Then::RollSubtable(subtable) = description.then {
                references.push(Ok(program.subtables[subtable].table));
            }
            references.extend(description.parsed().filter_map(|argument| match argument {
                Parsed::Target(call, _) => by_call(call),
                Parsed::Name(name) => by_name(name),
                Parsed::Dice(_)
                | Parsed::WholeNumber(_)
                | Parsed::Chance(_)
                | Parsed::NumberOrDice(_)
                | Parsed::DiceInProse(_) => None,
            }));
        }
        references
    }
}
