//! The notation of texts, conditions and targets: its syntax tree, its parser and its printer.
//!
//! ```text
//! "a {cap:{table:color}} hat" --parse--> Text --lower--> the compiled form, in `program`
//!                                        ^  |
//!        readers of other formats --build+  +--print--> "a {cap:{table:color}} hat"
//! ```
//!
//! This is the only code that knows how the notation is spelled. It knows nothing of tables: whether a name exists,
//! or dice are valid, is found out by lowering.

mod arguments;
mod braces;
mod build;
mod escape;
pub mod expression;
mod mistakes;
mod named_tables;
mod parse;
mod path;
mod print;
mod quotes;
mod settings;
mod source_map;
mod target;
#[cfg(test)]
mod tests;
mod tree;
pub mod unfinished;
mod words;

pub use braces::directive_spans;
pub use escape::{escape, escape_argument, unescape};
pub use mistakes::MOST_SUGGESTIONS;
pub use named_tables::{NamedTable, named_tables};
pub use parse::{is_plain, parse, parse_with_tokens};
pub use path::Path;
pub use settings::{Setting, settings_left_in, take_settings};
pub use source_map::SourceMap;
pub use target::{PartEnds, Target, TargetPart, find_filter, has_comparison};
pub use tree::{Argument, Directive, Form, Literal, Node, Text};
pub use words::{Kind, Pick, Role, WORDS, Word, Wording};
