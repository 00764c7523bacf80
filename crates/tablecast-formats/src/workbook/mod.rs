//! Reads xlsx and ods workbooks. Both are XML files in a zip archive, which `zip` and `quick-xml` parse.
//!
//! # Why not `calamine`
//!
//! `calamine` 0.40 can stream an xlsx sheet's cells with their number formats, but it cannot be held
//! to the file size limit, and it loses what an ods cell shows:
//!
//! - Opening an xlsx file unpacks its shared strings and styles with no limit, and copies a number
//!   format into every style that uses it. A 2 KB file with one long format and 10,000 styles takes
//!   1 GB, although it unpacks to only 0.3 MB. To refuse such a file first, we would have to parse
//!   much of it ourselves anyway.
//! - It does not stream ods. It fills in the whole rectangle around the used cells, so a 545-byte file
//!   with two cells far apart takes 1.2 GB.
//! - For a number in ods it gives only the value, so the key `00` becomes `0` and `50 gp` becomes `50`.
//!   Nor does it tell which ods cells are merged.

mod formulas;
mod number_format;
mod ods;
mod sheet;
mod to_grid;
mod xlsx;
mod xml;

use tablecast::internal::model::File;
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, Place, Source, quote};
use tablecast::{Code, Diagnostic, Error, Limits};

use self::sheet::SizeBudget;
use crate::grid::{Collector, Context, Setting, decide_chances};
use crate::words::is_listed;

/// Returns the error for a workbook that cannot be read.
fn damaged(why: impl std::fmt::Display) -> Error {
    Error::error(Code::Syntax, format!("this workbook cannot be read: {why}"))
}

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn read(name: &str, bytes: &[u8], limits: &Limits) -> Result<File, Error> {
    let mut budget = SizeBudget::new(limits);
    let mut archive = xml::Archive::open(bytes)?;
    let mut sheets = match archive.has("content.xml") {
        true => ods::sheets(&mut archive, &mut budget)?,
        false => xlsx::sheets(&mut archive, &mut budget)?,
    };
    sheets.retain(|sheet| !sheet.cells.is_empty());
    let is_only_sheet = sheets.len() == 1;
    let (mut text, mut grids, mut bad_formulas) = (String::new(), Vec::new(), Vec::new());
    for sheet in sheets {
        let (start, name) = (text.len(), sheet.name.clone());
        grids.push((start, name, to_grid::to_grid(sheet, &mut text, &mut bad_formulas, &mut budget)?));
    }
    let source = Source::new(name, text);
    let mut out = Collector::new(&source, limits);
    let (mut starts, mut skipped) = (Vec::new(), Vec::new());
    for (start, name, lines) in grids {
        let title = Some(name.clone()).filter(|name| !(is_only_sheet && is_default_name(name)));
        let is_notes = !is_only_sheet && is_notes_sheet_name(&name) && !decide_chances(&lines);
        let tables_before = out.count();
        let setting = if is_notes { Setting::Document } else { Setting::Sheet };
        let first = lines.iter().flatten().find(|cell| !cell.is_empty()).map(|cell| cell.span).unwrap_or_default();
        out.add_grid(lines, &Context { title, ..Context::new(setting, &source) });
        if is_notes && out.count() == tables_before {
            let warning = Diagnostic::warning(Code::Skipped, "this sheet is taken for notes, and not read as a table");
            skipped.push(warning.with_help("to roll on it, give it ranges or weights").at(&source, first));
        }
        starts.push((start as u32, name));
    }
    let mut file = out.finish_with_tables();
    skipped.extend(formulas::report(&bad_formulas, &mut file));
    // Attach these warnings to a table if there is one. Then `check` reports them, and loading the file does not.
    let first = file.tables.first_mut().and_then(|table| table.subtables.first_mut());
    first.map_or(&mut file.problems, |subtable| &mut subtable.problems).extend(skipped);
    if !is_only_sheet {
        let subtables = file.tables.iter_mut().flat_map(|table| &mut table.subtables);
        let problems = subtables.flat_map(|subtable| &mut subtable.problems).chain(&mut file.problems);
        problems
            .filter(|problem| problem.code() != Code::Limit)
            .for_each(|problem| add_sheet_and_row(problem, &starts));
    }
    Ok(file)
}

/// Returns whether a sheet's name suggests that it holds notes about the workbook, and no table.
fn is_notes_sheet_name(name: &str) -> bool {
    const NAMES: &str = "read_me readme read_me_first start_here notes instructions how_to_use about intro \
        introduction info help credits license licence legal changelog contents table_of_contents index";
    is_listed(&key_for(name), NAMES)
}

/// Returns whether the name is one that a spreadsheet program gives a new sheet: `Sheet1`, or a common translation.
fn is_default_name(name: &str) -> bool {
    const NAMES: [&str; 12] = [
        "",
        "sheet",
        "tabelle",
        "tabellenblatt",
        "feuil",
        "feuille",
        "hoja",
        "foglio",
        "blad",
        "planilha",
        "arkusz",
        "лист",
    ];
    NAMES.contains(&name.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' '))
}

/// Puts the sheet's name and the row's number before a message, because line numbers continue from one sheet to the
/// next. `starts` has each sheet's offset in the text, and its name.
fn add_sheet_and_row(problem: &mut Diagnostic, starts: &[(u32, String)]) {
    let Some(Place { source, span }) = problem.place().cloned() else { return };
    let Some((start, name)) = starts[..starts.partition_point(|(start, _)| *start <= span.start)].last() else {
        return;
    };
    let row = source.line(span.start) - source.line(*start) + 1;
    let named = Diagnostic::error(problem.code(), format!("sheet {}, row {row}: {}", quote(name), problem.message()));
    let named = named.with_severity(problem.severity()).at(&source, span);
    *problem = problem.help().into_iter().fold(named, Diagnostic::with_help);
}
