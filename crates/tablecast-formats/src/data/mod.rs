//! Readers for the formats that are stored as JSON or YAML: the native format, Foundry VTT, Datasworn, 5etools and
//! Tracery.
//!
//! A file is first parsed into a tree of values, and the shape of that tree decides which reader gets it.

mod datasworn;
mod five_etools;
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

/// Reads JSON, a JavaScript module that exports data, properties without their outer braces, or a Foundry
/// database, which has one JSON document on each line.
pub fn read_json(source: Arc<Source>, limits: &Limits) -> File {
    let documents = parse_json_lines(&source, limits);
    read_documents(&source, documents.map(foundry::replay_database_log), limits)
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
    let first_span = documents.first().map(|document| document.span).unwrap_or_default();
    for document in documents.into_iter().flat_map(split_foundry_list) {
        if !read_document(&document, &mut file, limits) && !foundry::is_document(&document) {
            let warning = Diagnostic::warning(Code::Skipped, "there is no table in this part of the file");
            file.problems.push(warning.at(source, document.span));
        }
    }
    if file.tables.is_empty() && file.problems.iter().all(|problem| problem.code() != Code::Limit) {
        file.problems = vec![native::no_table(source, first_span)];
    }
    file
}

/// Splits a list of Foundry documents into its items, because tables may be mixed with other kinds of document.
/// Any other document is returned whole.
fn split_foundry_list(document: Node) -> Vec<Node> {
    match document.data {
        Data::List(items) if items.iter().any(foundry::is_table) => items,
        _ => vec![document],
    }
}

/// Adds the document's tables to `file`, and returns whether it is in a format that we know.
fn read_document(root: &Node, file: &mut File, limits: &Limits) -> bool {
    let source = &file.source;
    let roll_tables = foundry::tables_in(root);
    if !roll_tables.is_empty() {
        file.tables
            .extend(roll_tables.into_iter().map(|table| foundry::read(source, table, limits, &mut file.problems)));
    } else if datasworn::is_datasworn(root) {
        file.tables.extend(datasworn::read(source, root));
    } else if five_etools::has_tables(root) {
        let read = five_etools::read(source, root, limits);
        file.tables.extend(read.tables);
        file.problems.extend(read.problems);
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
