//! Formats that are JSON or YAML data, told apart by their content.

use std::sync::Arc;

use tablecast::internal::model::File;
use tablecast::internal::{Diagnose, Source, native};
use tablecast::{Code, Diagnostic, Limits};

/// Reads JSON, a JavaScript module, a fragment, or Foundry's database with a table on each line.
pub fn read_json(source: Arc<Source>, limits: &Limits) -> File {
    native::read_json(source, limits)
}

/// Reads one or several YAML documents.
pub fn read_yaml(source: Arc<Source>, _limits: &Limits) -> File {
    File { problems: vec![Diagnostic::error(Code::Syntax, "YAML cannot be read yet")], ..File::new(source) }
}
