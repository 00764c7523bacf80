//! Random tables and varying text for games.
#![allow(dead_code, unused_imports)]

mod data;
mod diagnostic;
mod dice;
mod english;
mod json;
mod limits;
mod model;
mod names;
mod native;
mod random;
mod source;
mod spelling;
mod value;

pub use diagnostic::{Code, Diagnostic, Error, Severity};
pub use limits::Limits;
pub use model::Mode;
pub use value::Value;

/// The tables of one file, read but not yet part of a library.
#[derive(Clone, Debug)]
pub struct Document(model::File);

impl Document {
    /// What kept the file, or a part of it, from loading.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.problems
    }
}

#[doc(hidden)]
pub mod internal;
