//! Writing tables in another format.

mod csv;
mod flat;
mod foundry;
mod full_keys;
mod grid;
mod json;
mod loose_tables;
mod markdown;
mod native;
mod ranges;
mod read_back;
mod references;
mod settings;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;

use tablecast::internal::model::File;
use tablecast::internal::{self, Diagnose, Limit, Place, quote};
use tablecast::{Code, Diagnostic, Document, Error, Limits, Severity};

/// A format that [`convert`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The native format, as strict JSON. It holds everything.
    Json,
    /// A heading and a dice table for each table and subtable.
    Markdown,
    /// Comma-separated values, for a spreadsheet.
    Csv,
    /// RollTables for Foundry VTT 13.
    Foundry,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[Format::Json, Format::Markdown, Format::Csv, Format::Foundry];

    /// `json`, `markdown`, `csv` or `foundry`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Json => "json",
            Format::Markdown => "markdown",
            Format::Csv => "csv",
            Format::Foundry => "foundry",
        }
    }

    /// The format with this [`name`](Format::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Format> {
        Format::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What [`convert`] wrote.
#[derive(Clone, Debug)]
pub struct Converted {
    text: String,
    warnings: Vec<Diagnostic>,
}

impl Converted {
    /// The content of the new file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each thing that the format could not hold, with its place. The code is [`Code::NotConverted`].
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// Writes the tables of some documents as one file, with the same odds.
///
/// It fails if a document or one of its tables has an error, because that part would be lost. It also
/// fails if the format cannot hold the odds or any of the tables.
///
/// ```
/// use tablecast_formats::{Format, convert, read};
///
/// let finds = read("finds.json", br#"{"table": [{"label": "rope", "weight": 1.5}, "a coin"]}"#);
/// let converted = convert([finds], Format::Markdown)?;
/// assert!(converted.text().contains("| 1-3 | rope"));
/// assert!(converted.warnings().is_empty());
/// # Ok::<(), tablecast::Error>(())
/// ```
pub fn convert(documents: impl IntoIterator<Item = Document>, to: Format) -> Result<Converted, Error> {
    let mut files: Vec<File> = documents.into_iter().map(internal::file).collect();
    let mut losses = Losses::default();
    loose_tables::link_those_in_use(&mut files, &mut losses);
    refuse_errors(&files)?;
    let text = match to {
        Format::Json => {
            full_keys::use_full_keys(&mut files, &mut losses);
            native::write(&files)
        }
        Format::Markdown => markdown::write(&files, &mut losses)?,
        Format::Csv => csv::write(&files, &mut losses)?,
        Format::Foundry => foundry::write(&files, &mut losses)?,
    };
    Ok(Converted { text, warnings: losses.warnings })
}

fn refuse_errors(files: &[File]) -> Result<(), Error> {
    let mut keys = HashSet::new();
    for file in files {
        let subtables = file.tables.iter().flat_map(|table| &table.subtables);
        let mut problems = (file.problems.iter())
            .chain(file.tables.iter().flat_map(|table| &table.problems))
            .chain(subtables.flat_map(|subtable| &subtable.problems));
        if let Some(error) = problems.find(|problem| problem.severity() == Severity::Error) {
            return Err(error.clone());
        }
        if let Some(table) = file.tables.iter().find(|table| !keys.insert(&table.key)) {
            let message = format!("two tables have the key {}", quote(&table.key));
            return Err(Error::error(Code::DuplicateKey, message).at(&file.source, table.span));
        }
    }
    if keys.is_empty() { Err(Error::error(Code::NotConverted, "there is no table to convert")) } else { Ok(()) }
}

/// How many more bytes the output may have. Overlaps and decks repeat rows, so it can be far larger than the input.
struct SizeBudget(usize);

impl SizeBudget {
    fn new() -> SizeBudget {
        SizeBudget(Limits::default().file_size)
    }

    fn spend(&mut self, bytes: usize, place: &Place) -> Result<(), Error> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(|| Limit::FileSize.exceeded(&Limits::default()).or_at(place))?;
        Ok(())
    }
}

/// The warnings about what the output format cannot hold.
#[derive(Default)]
struct Losses {
    warnings: Vec<Diagnostic>,
    reported: HashSet<String>,
}

impl Losses {
    /// If many rows of a table have the same loss, only the first gets a warning.
    fn warn(&mut self, key: &str, place: &Place, what: impl fmt::Display) {
        let message = format!("{}: {what}", quote(key));
        if self.reported.insert(message.clone()) {
            self.warnings.push(Diagnostic::warning(Code::NotConverted, message).or_at(place));
        }
    }
}
