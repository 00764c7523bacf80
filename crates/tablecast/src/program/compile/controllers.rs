//! Controllers, which walk another table's rows.

use std::sync::Arc;

use super::{Compiler, list};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::model::{DEFAULT, Mode, Written};
use crate::program::{Call, Context, FromArgument, Kind, Subtable, SubtableId, TableId};
use crate::source::Place;

impl Compiler {
    /// Gives each controller a subtable of its own over the rows that it walks. One that walks another
    /// controller waits for a later round.
    pub(super) fn attach_controllers(&mut self) {
        let mut waiting = std::mem::take(&mut self.controllers);
        waiting.retain(|(id, ..)| !matches!(self.program.tables[*id].kind, Kind::Broken(_)));
        for _ in 0..self.program.limits.depth {
            let before = waiting.len();
            waiting.retain(|(id, list, mode)| {
                self.walked(*id, list, false).map(|walked| self.attach(*id, walked, *mode)).is_err()
            });
            if waiting.len() == before {
                break;
            }
        }
        for (count, (id, list, _)) in waiting.into_iter().enumerate() {
            if let Err(error) = self.walked(id, &list, count < 100) {
                let table = &mut self.program.tables[id];
                let error = error.or_at(&Place::new(&table.place.source, list.span));
                table.problems.push(error.clone());
                table.kind = Kind::Broken(error);
            }
        }
    }

    fn walked(&self, controller: TableId, list: &Written, suggest: bool) -> Result<SubtableId, Error> {
        let call = Call::read(&list.text, Context { program: &self.program, table: Some(controller), suggest })?;
        if let Kind::Broken(error) = &self.program.tables[call.table].kind {
            return Err(error.clone());
        }
        let is_plain = call.column.is_none() && call.roll.is_none() && call.count.is_none();
        let walked = self.program.starting_subtables(&call).first().copied().filter(|_| is_plain);
        walked.ok_or_else(|| Error::error(Code::UnknownSubtable, format!("{} has no rows to walk", quote(&list.text))))
    }

    fn attach(&mut self, id: TableId, walked: SubtableId, mode: Option<Mode>) {
        let own = self.program.subtables.len();
        let (table, walked) = (&mut self.program.tables[id], &self.program.subtables[walked]);
        let mode = mode.or(walked.list.as_ref().map(|list| list.mode)).unwrap_or_default();
        let subtable = Subtable {
            table: id,
            name: Arc::clone(&walked.name),
            caption: None,
            place: table.place.clone(),
            columns: Arc::clone(&walked.columns),
            list: list(&table.key, &DEFAULT.into(), mode),
            ..*walked
        };
        (table.first_subtable, table.subtable_names) = (own, [Arc::clone(&subtable.name)].into_iter().collect());
        table.kind = Kind::Rows([own].into());
        self.program.subtables.push(subtable);
    }
}
