//! The tables that a table refers to, and so the loose tables that are in use.

use super::{Arg, Call, Context, Directive, Kind, NameCall, Parsed, Program, TableId, Then};
use crate::diagnostic::Code;
use crate::model::Standing;

/// A table's id if it is loaded, and otherwise its key as the `Err`.
pub type Reference = Result<TableId, String>;

impl Program {
    /// Returns each table that a table refers to.
    pub fn references(&self, id: TableId) -> Vec<Reference> {
        let (table, context) = (&self.tables[id], Context { program: self, table: Some(id), suggest: false });
        let declared = table.dependencies.iter().map(|key| key.text.as_str()).chain(table.controller_list.as_deref());
        let mut references: Vec<_> = declared.filter_map(|key| context.by_key(key)).collect();
        if let Kind::Macro(items) = &table.kind {
            references.extend(items.iter().filter_map(|item| context.by_call(&item.call)));
        }
        let directives = self.texts(id).into_iter().flat_map(|text| text.all_directives());
        references.extend(directives.flat_map(|directive| context.references_in(directive)));
        references
    }

    /// Whether a table is the user's and is meant as one: it is full or listed, or such a table leads to it.
    pub fn is_in_use(&self, id: TableId) -> bool {
        match self.tables[id].standing {
            Standing::Full | Standing::ListedLoose => true,
            Standing::BuiltIn => false,
            Standing::Loose => self.tables_in_use.get_or_init(|| self.find_tables_in_use())[id],
        }
    }

    /// Returns the ids of the tables that are [in use](Program::is_in_use), in the order loaded.
    pub fn used_tables(&self) -> impl Iterator<Item = TableId> + Clone {
        (0..self.tables.len()).filter(|&id| self.is_in_use(id))
    }

    fn find_tables_in_use(&self) -> Vec<bool> {
        let is_root = |id: &TableId| matches!(self.tables[*id].standing, Standing::Full | Standing::ListedLoose);
        let mut in_use: Vec<bool> = (0..self.tables.len()).map(|id| is_root(&id)).collect();
        let mut waiting: Vec<TableId> = (0..self.tables.len()).filter(is_root).collect();
        while let Some(id) = waiting.pop() {
            let next = super::inputs::tables_rolled_by(self, id).into_iter();
            waiting.extend(next.filter(|&next| !std::mem::replace(&mut in_use[next], true)));
        }
        in_use
    }
}

impl Context<'_> {
    /// Returns the tables that a directive refers to, apart from those in the directives inside it.
    pub(super) fn references_in(self, directive: &Directive) -> Vec<Reference> {
        let description = directive.action.describe();
        let rolled = if let Then::RollSubtable(subtable) = description.then { Some(subtable) } else { None };
        let in_arguments = description.parsed().filter_map(move |argument| match argument {
            Parsed::Target(call, _) => self.by_call(call),
            Parsed::Name(name) => self.by_name(name),
            Parsed::Dice(_)
            | Parsed::WholeNumber(_)
            | Parsed::Chance(_)
            | Parsed::NumberOrDice(_)
            | Parsed::DiceInProse(_) => None,
        });
        rolled.map(|subtable| Ok(self.program.subtables[subtable].table)).into_iter().chain(in_arguments).collect()
    }

    fn by_key(self, typed: &str) -> Option<Reference> {
        let key = self.parse_target(typed).ok()?.key?.into_owned();
        Some(self.find_table(&key).map_err(|_| key))
    }

    fn by_call(self, call: &Arg<Call>) -> Option<Reference> {
        match call {
            Arg::Fixed(call) => Some(Ok(call.table)),
            Arg::Invalid(invalid) => self.by_key(&invalid.text),
            Arg::Computed(_) => None,
        }
    }

    fn by_name(self, name: &Arg<NameCall>) -> Option<Reference> {
        match name {
            Arg::Fixed(name) => name.list.map(Ok),
            Arg::Invalid(invalid) if invalid.error.code() == Code::UnknownTable => self.by_key(&invalid.text),
            Arg::Invalid(_) | Arg::Computed(_) => None,
        }
    }
}
