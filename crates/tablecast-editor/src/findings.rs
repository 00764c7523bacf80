//! The findings of `check`, each with its location.

use tablecast::internal::Diagnose;
use tablecast::{Diagnostic, Library};

use crate::Location;

#[derive(Clone, Debug)]
pub struct Finding {
    pub location: Location,
    pub diagnostic: Diagnostic,
}

/// Returns what [`Library::check`] finds, in order of file and place.
pub fn findings(library: &Library) -> Vec<Finding> {
    let finding =
        |diagnostic: Diagnostic| Some(Finding { location: Location(diagnostic.place()?.clone()), diagnostic });
    library.check().into_iter().filter_map(finding).collect()
}
