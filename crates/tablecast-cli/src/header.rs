//! Prints a table's `$header` before all its results, and its `$footer` after them.

use tablecast::internal::spelling::loosely_equal;
use tablecast::{Library, Roller};

use crate::options::RollOptions;
use crate::output::Output;
use crate::report::{CommandResult, Warnings};
use crate::session::system_seed;

/// Rolls the subtable of this name, if the only target is a whole table that has one and the output is for people.
pub fn print(library: &Library, targets: &[String], subtable: &str, options: &RollOptions) -> CommandResult {
    let ([target], false) = (targets, options.json) else { return Ok(()) };
    let mut with_subtable = library.tables().filter(|table| table.subtables().any(|name| name == subtable));
    if !with_subtable.any(|table| loosely_equal(table.key(), target.trim_matches('"'))) {
        return Ok(());
    }
    // With a roller of its own, a seed gives the same results as it does where no header is printed.
    let mut roller = Roller::new(library, options.context.seed.clone().map_or_else(system_seed, Ok)?);
    roller.set_vars(options.context.vars.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    let outcome = roller.roll(&format!("{target}:{subtable}"))?;
    Warnings::report(roller.warnings(), options.sources.strict)?;
    let mut out = Output::new();
    if !outcome.text().is_empty() {
        out.line(&outcome)?;
    }
    Ok(out.finish()?)
}
