//! Compiling controllers. A controller is a table that draws from another table's rows, but has its own mode and
//! position.

use std::sync::Arc;

use super::{Compiler, list_for_mode, load_problems};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::model::{DEFAULT, Mode, Written};
use crate::program::{Call, Context, FromArgument, Kind, Subtable, SubtableId, TableId};
use crate::source::Place;

impl Compiler {
    /// Gives each controller its own subtable, which shares the rows of its source. A controller whose source is
    /// another controller has to wait until that one is attached, so this works in rounds.
    pub(super) fn attach_controllers(&mut self) {
        let mut waiting = std::mem::take(&mut self.controllers);
        waiting.retain(|(id, ..)| !matches!(self.program.tables[*id].kind, Kind::Broken(_)));
        for _ in 0..self.program.limits.depth {
            let before = waiting.len();
            waiting.retain(|(id, list, mode)| {
                self.find_source(*id, list, false).map(|source| self.attach(*id, source, *mode)).is_err()
            });
            if waiting.len() == before {
                break;
            }
        }
        // The rest cannot be resolved. Suggesting names is slow, so only the first 100 errors get a suggestion.
        for (count, (id, list, _)) in waiting.into_iter().enumerate() {
            if let Err(error) = self.find_source(id, &list, count < 100) {
                let table = &mut self.program.tables[id];
                let error = error.or_at(&Place::new(&table.place.source, list.span));
                table.problems.push(error.clone());
                table.kind = Kind::Broken(error);
            }
        }
    }

    /// Finds the subtable whose rows a controller draws from.
    fn find_source(&self, controller: TableId, list: &Written, suggest: bool) -> Result<SubtableId, Error> {
        let call = Call::read(&list.text, Context { program: &self.program, table: Some(controller), suggest })?;
        if let Kind::Broken(error) = &self.program.tables[call.table].kind {
            return Err(error.clone());
        }
        let is_plain = call.filter.is_none() && call.column.is_none() && call.roll.is_none() && call.count.is_none();
        let source = self.program.starting_subtables(&call).first().copied().filter(|_| is_plain);
        source.ok_or_else(|| Error::error(Code::UnknownSubtable, format!("{} has no rows to walk", quote(&list.text))))
    }

    fn attach(&mut self, id: TableId, source: SubtableId, mode: Option<Mode>) {
        let new_id = self.program.subtables.len();
        let inherited = self.program.table_of(source).load_problems.clone();
        let (table, source) = (&mut self.program.tables[id], &self.program.subtables[source]);
        load_problems::add(&mut table.load_problems, inherited);
        let mode = mode.or(source.list.as_ref().map(|list| list.mode)).unwrap_or_default();
        let subtable = Subtable {
            table: id,
            name: Arc::clone(&source.name),
            caption: None,
            place: table.place.clone(),
            columns: Arc::clone(&source.columns),
            list: list_for_mode(&table.key, &DEFAULT.into(), mode),
            ..*source
        };
        (table.first_subtable, table.subtable_names) = (new_id, [Arc::clone(&subtable.name)].into_iter().collect());
        table.kind = Kind::Rows([new_id].into());
        self.program.subtables.push(subtable);
    }
}
