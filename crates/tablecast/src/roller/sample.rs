//! A sample of a table or of one row, for editors.

use super::{Roller, Scene};
use crate::diagnostic::Error;
use crate::eval::Drawn;
use crate::library::{Library, TablePart};
use crate::program::Job;

/// Returns what a part of one of this library's tables gives in a new game. A row is printed whatever its settings say.
pub fn sample(library: &Library, part: TablePart, seed: u64) -> Result<String, Error> {
    let (mut roller, mut text) = (Roller::new(library, seed), String::new());
    Scene::new(&mut roller, None).evaluate(&mut text, None, |eval| match part.subtable.zip(part.row) {
        Some((subtable, row)) => eval.run_row(Drawn { subtable, row, roll: None }),
        None => eval.run(&Job::Table(part.call())),
    })?;
    Ok(text)
}
