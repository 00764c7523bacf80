//! Generators written in Markdown, as they roll.

mod converting;
mod large_tables;
mod links;
mod loose_tables;
mod starter_pack;
mod tags;
mod templates;

use tablecast::{Code, Library, Limits, Roller};
use tablecast_formats::{read, read_in_folder};

/// Loads a file that is named by itself.
fn file(markdown: &str) -> Library {
    Library::builder().document(read("a.md", markdown.as_bytes())).build()
}

fn folder(files: &[(&str, &str)]) -> Library {
    let documents = files.iter().map(|(name, text)| read_in_folder(name, text.as_bytes(), &Limits::default()));
    documents.fold(Library::builder(), |builder, document| builder.document(document)).build()
}

/// Returns each result of a target with its chance, in alphabetical order, or else the error.
fn odds(library: &Library, target: &str) -> String {
    odds_with(Roller::new(library, 1), target)
}

fn odds_with(mut roller: Roller, target: &str) -> String {
    let odds = roller.library().target(target).and_then(|target| roller.odds(&target));
    let lines = |odds: tablecast::Odds| {
        let line = |it: &tablecast::Possibility| format!("{} {}", it.text(), it.chance());
        let mut lines: Vec<_> = odds.outcomes().iter().map(line).collect();
        lines.sort();
        lines.join(" / ").trim_end_matches(" 1").to_owned()
    };
    odds.map_or_else(|error| error.message().to_owned(), lines)
}

fn rolls(library: &Library, target: &str, count: usize) -> Vec<String> {
    let mut roller = Roller::new(library, 1);
    (0..count).map(|_| roller.roll(target).unwrap().text().to_owned()).collect()
}

fn listed(library: &Library) -> Vec<&str> {
    library.tables().filter(|table| table.file().is_some()).map(|table| table.key()).collect()
}

fn codes(library: &Library) -> Vec<Code> {
    library.check().iter().map(|finding| finding.code()).collect()
}
