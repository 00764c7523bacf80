//! What an editor needs to know about [Tablecast](tablecast)'s files. The language server and the page share it.
//!
//! **This crate has no stable API.** Anything in it may change in any release.
//!
//! It uses no files, terminal or protocol. A place is a byte offset in the text as the editor has it.

mod alignment;
mod complete;
mod findings;
mod fragment;
mod help;
mod hover;
mod location;
mod navigate;
mod notes;

pub use complete::{Completion, CompletionKind, Completions, complete};
pub use findings::{Finding, findings};
pub use help::{HelpEntry, syntax_help};
pub use hover::{Hover, hover};
pub use location::{Location, ranges_in};
pub use navigate::{References, definition, references};
pub use notes::complete_among_notes;
