//! The findings of `check`, each with its location.

use tablecast::internal::{Diagnose, Scope};
use tablecast::{Diagnostic, Library};

use crate::Location;

#[derive(Clone, Debug)]
pub struct Finding {
    pub location: Location,
    pub diagnostic: Diagnostic,
}

/// Returns what [`Library::check`] finds, in order of file and place.
///
/// It leaves out the hints about notes that have no table, as for the heading `Ship (deck)`. Once in a report they may
/// help, but in an editor they would never go away.
pub fn findings(library: &Library) -> Vec<Finding> {
    let finding =
        |diagnostic: Diagnostic| Some(Finding { location: Location(diagnostic.place()?.clone()), diagnostic });
    let all: Vec<_> = library.check().into_iter().filter_map(finding).collect();
    let by_file = all.chunk_by(|a, b| a.location.file() == b.location.file());
    by_file.filter(|it| Scope::is_table_file(library, it[0].location.file())).flatten().cloned().collect()
}
