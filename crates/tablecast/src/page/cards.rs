//! Which cards of a deck have been dealt, and which decks have been reshuffled.

use crate::diagnostic::Error;
use crate::limits::Work;
use crate::program::{Call, Context, FromArgument};
use crate::roller::Roller;

/// For a table that deals its rows, returns for each row how many of its cards are left, and how many it has.
pub fn cards_by_row(roller: &Roller, target: &str) -> Result<Option<Vec<(u128, u128)>>, Error> {
    let program = &*roller.library.program;
    let call = Call::read(target, Context::outside(program))?;
    let Some(&id) = program.starting_subtables(&call).first() else { return Ok(None) };
    let Some(list) = &program.subtables[id].list else { return Ok(None) };
    let rows = program.content(id).list_rows(list, &program.limits, &mut Work::new(&program.limits))?;
    Ok(roller.memory.cursor_of(list, rows).cards_by_row())
}

/// Returns the titles of the tables that ran out and started again since the roller was restored.
pub fn reshuffled_tables(roller: &Roller) -> Vec<&str> {
    let program = &*roller.library.program;
    let context = Context { suggest: false, ..Context::outside(program) };
    // Inline lists and the parts of built-in generators only vary the wording, so nobody counts their cards.
    let keys = roller.memory.reshuffled_lists().filter(|list| list.text.is_none()).filter_map(|it| it.table.as_deref());
    let tables = keys.filter_map(|key| context.find_table(key).ok()).map(|id| &program.tables[id]);
    let mut titles: Vec<_> =
        tables.filter(|it| !(it.is_built_in() && it.key.contains('/'))).map(|it| it.title()).collect();
    titles.sort_unstable();
    titles.dedup();
    titles
}
