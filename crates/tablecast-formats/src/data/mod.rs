//! Formats that are JSON or YAML data, told apart by their content.

mod datasworn;
mod foundry;
mod recognise;
#[cfg(test)]
mod tests;
mod tracery;
mod yaml;

use std::sync::Arc;

use tablecast::internal::data::{Data, Node, parse_json_lines};
use tablecast::internal::model::File;
use tablecast::internal::{Diagnose, Source, native};
use tablecast::{Code, Diagnostic, Error, Limits};

/// Reads JSON, a JavaScript module, a fragment, or Foundry's database with a table on each line.
pub fn read_json(source: Arc<Source>, limits: &Limits) -> File {
    let documents = parse_json_lines(&source, limits);
    read_documents(&source, documents.map(foundry::replay), limits)
}

/// Reads one or several YAML documents.
pub fn read_yaml(source: Arc<Source>, limits: &Limits) -> File {
    read_documents(&source, yaml::parse(&source, limits), limits)
}

fn read_documents(source: &Arc<Source>, documents: Result<Vec<Node>, Error>, limits: &Limits) -> File {
    let mut file = File::new(Arc::clone(source));
    let documents = match documents {
        Ok(documents) => documents,
        Err(error) => return File { problems: vec![error], ..file },
    };
    let first = documents.first().map(|document| document.span).unwrap_or_default();
    for document in documents.into_iter().flat_map(unpack) {
        if !read_document(&document, &mut file, limits) && !foundry::is_document(&document) {
            let warning = Diagnostic::warning(Code::Skipped, "there is no table in this part of the file");
            file.problems.push(warning.at(source, document.span));
        }
    }
    if file.tables.is_empty() {
        file.problems = vec![native::no_table(source, first)];
    }
    file
}

/// The items of a list of Foundry documents are each read on their own, as they may be of any kind.
fn unpack(document: Node) -> Vec<Node> {
    match document.data {
        Data::List(items) if items.iter().any(foundry::is_table) => items,
        _ => vec![document],
    }
}

/// Returns whether the document is in any format that we know.
fn read_document(root: &Node, file: &mut File, limits: &Limits) -> bool {
    let source = &file.source;
    let roll_tables = foundry::tables_in(root);
    if !roll_tables.is_empty() {
        file.tables.extend(roll_tables.into_iter().map(|table| foundry::read(source, table, limits)));
    } else if datasworn::is_datasworn(root) {
        file.tables.extend(datasworn::read(source, root));
    } else if tracery::is_grammar(root) {
        file.tables.push(tracery::read(source, root));
    } else if recognise::is_native(root) {
        let read = native::read_data(source, root);
        file.tables.extend(read.tables);
        file.problems.extend(read.problems);
    } else {
        return false;
    }
    true
}
