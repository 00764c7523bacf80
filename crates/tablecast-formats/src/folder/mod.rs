//! Tells the table files in a folder from the other files that have the same extensions.
//!
//! A file that certainly holds no table is dropped. One that only seems to hold none has its tables made
//! [loose](Standing::Loose), so that a wrong guess takes nothing away from someone who rolls them.

mod prose;

use tablecast::Code;
use tablecast::internal::model::{File, Kind, Standing, Table};
use tablecast::internal::{Source, Span, native};

use crate::format::Format;
use crate::words::{is_listed, words};

/// Words in the names of the documents that come with software and with downloads.
const DOCUMENT_NAMES: &str =
    "readme license licence unlicense copying copyright changelog contributing cmakelists ogl ofl";
/// These name such a document only in capitals, because `authors.txt` or `news.txt` may well be a list to roll on.
const CAPITAL_DOCUMENT_NAMES: &str = "AUTHORS CHANGES CONTRIBUTORS CREDITS INSTALL LICENSES NOTICE TODO VERSION";
/// Words in the names of JSON and YAML files that hold a program's settings.
const SETTINGS_NAMES: &str = "package config tsconfig jsconfig settings preferences manifest composer compose mkdocs \
    pubspec workspace lock plugins eslintrc renovate";

enum Verdict {
    Tables,
    ProbablyNoTable,
    NoTable,
}

/// Takes what was read from `bytes`, and leaves out the tables and problems of a file that is not meant as tables.
pub fn keep_real_tables(mut file: File, bytes: &[u8]) -> File {
    match if bytes.trim_ascii().is_empty() { Verdict::NoTable } else { verdict(&file) } {
        Verdict::Tables => file,
        Verdict::ProbablyNoTable => {
            file.tables.iter_mut().for_each(|table| table.standing = Standing::Loose);
            File { problems: Vec::new(), ..file }
        }
        Verdict::NoTable => File::new(Source::new(&*file.source.name, "")),
    }
}

fn verdict(file: &File) -> Verdict {
    // Even without a table, it may set variables for a file that includes it.
    if file.unlinked.is_some() {
        return Verdict::Tables;
    }
    if file.tables.iter().all(|table| table.standing.is_loose()) {
        let has_anything = !(file.tables.is_empty() && file.hints.is_empty());
        return match (is_broken_table_file(file), has_anything) {
            (true, _) => Verdict::Tables,
            (false, true) => Verdict::ProbablyNoTable,
            (false, false) => Verdict::NoTable,
        };
    }
    let source = &file.source;
    let subtables = || file.tables.iter().flat_map(|table| &table.subtables);
    let names_dice = subtables().any(|subtable| subtable.dice.is_some());
    let has_ranges = subtables().flat_map(|subtable| &subtable.rows).any(|row| row.range.is_some());
    match Format::from_name(&source.name) {
        Some(Format::Text) if names_dice || has_content_property(&source.text) => Verdict::Tables,
        Some(Format::Text) if is_named_as_document(source) || is_for_a_tool(source) => Verdict::NoTable,
        Some(Format::Text) if is_partly_named_as_document(source) => Verdict::ProbablyNoTable,
        Some(Format::Text) if prose::is_licence(&source.text) || (!has_ranges && prose::is_prose(&source.text)) => {
            Verdict::ProbablyNoTable
        }
        Some(Format::Json | Format::Yaml) if has_only_names(file) => Verdict::NoTable,
        Some(Format::Json | Format::Yaml) if is_settings(source) => Verdict::ProbablyNoTable,
        _ => Verdict::Tables,
    }
}

/// Whether a file was taken for a table only because it has an `id` or a `title`, as a Foundry module's manifest has.
fn has_only_names(file: &File) -> bool {
    let is_empty =
        |table: &Table| matches!(table.kind, Kind::Rows) && table.subtables.is_empty() && table.problems.is_empty();
    let is_meant = ["key", "words"].iter().any(|name| file.source.text.contains(name));
    file.tables.iter().all(is_empty) && !is_meant && !has_content_property(&file.source.text)
}

/// Whether a file that gave no table was meant to, so that its problems are worth reporting.
fn is_broken_table_file(File { source, problems, .. }: &File) -> bool {
    if problems.is_empty() {
        return false;
    }
    let no_table = native::no_table(source, Span::default());
    let extension = source.name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    problems.iter().any(|problem| match problem.code() {
        Code::EmptyTable => false,
        Code::Syntax if problem.message() == no_table.message() => false,
        // Most files with these extensions are programs and other programs' databases.
        Code::Syntax if is_listed(&extension, "js mjs db") => has_content_property(&source.text),
        Code::Syntax if is_template(&source.text) => has_content_property(&source.text),
        Code::Syntax => !is_settings(source) && !is_named_as_document(source),
        _ => true,
    })
}

/// Whether the text has the tags of a template language, so that it is not yet JSON or YAML.
fn is_template(text: &str) -> bool {
    ["<%", "{%", "{{-", "{{ ."].iter().any(|tag| text.contains(tag))
}

/// Whether the text has a property that holds a table's rows, such as `"table": [` or `tables:`.
fn has_content_property(text: &str) -> bool {
    let mut places = ["table", "tables", "macro", "results", "origin"].iter().flat_map(|name| text.match_indices(name));
    places.any(|(at, name)| {
        let value = text[at + name.len()..].trim_start_matches(['"', '\'']).strip_prefix(':');
        let starts_name = text[..at].trim_end_matches([' ', '\t', '"', '\'', '-']).chars().next_back();
        starts_name.is_none_or(|c| "\r\n{,".contains(c))
            && value.is_some_and(|value| value.trim_start_matches(' ').starts_with(['[', '{', '\r', '\n']))
    })
}

/// Whether the name is that of a document, such as `README` or `read me`.
fn is_named_as_document(source: &Source) -> bool {
    is_listed(&words(source.stem()).concat(), DOCUMENT_NAMES) || is_listed(source.stem(), CAPITAL_DOCUMENT_NAMES)
}

/// Whether a part of the name is that of a document, in capitals, as in `LICENSE-MIT` but not in `license plates`.
fn is_partly_named_as_document(source: &Source) -> bool {
    let mut parts = source.stem().split(|c: char| !c.is_alphanumeric());
    parts.any(|part| !part.contains(char::is_lowercase) && is_listed(&part.to_lowercase(), DOCUMENT_NAMES))
}

/// Whether a text file is a web site's `robots.txt` or a list of Python packages. The name alone does not tell, because
/// a game may have tables of robots and of requirements.
fn is_for_a_tool(source: &Source) -> bool {
    let lines = || source.text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_package =
        |line: &str| line.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_.[]".contains(c));
    match source.stem() {
        "robots" => lines().any(|line| ["user-agent:", "sitemap:"].iter().any(|it| crate::words::has_prefix(line, it))),
        stem if stem.starts_with("requirements") => {
            lines().any(|line| ["==", ">=", "~="].iter().any(|sign| line.contains(sign))) || lines().all(is_package)
        }
        _ => false,
    }
}

/// Whether a JSON or YAML file is named as settings, and is neither a bare list of rows nor spelled out as a table. The
/// lists among its settings would otherwise be read as tables.
fn is_settings(source: &Source) -> bool {
    let text = source.text.trim_start();
    let is_list = text.starts_with('[') || text.starts_with("- ");
    let name = words(source.stem());
    let is_named_so = [name.first(), name.last()].into_iter().flatten().any(|word| is_listed(word, SETTINGS_NAMES));
    // A file that has nothing but lists is a map of tables, whatever its name: `settings.json` may list places.
    let is_script = source.name.ends_with("js");
    is_named_so && !is_list && !has_content_property(text) && (is_script || has_single_value(text))
}

/// Whether some property holds a single value or an object, and not a list.
fn has_single_value(text: &str) -> bool {
    text.split(':').skip(1).map(str::trim_start).any(|value| !value.starts_with(['[', '-']))
}
