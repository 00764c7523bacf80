//! Workbooks: xlsx and ods.
//!
//! Both are XML in a zip archive, and are read as streams of the cells that hold something. A
//! general spreadsheet library fills in the empty ones, which a small file can make billions of.

mod ods;
mod shown;
mod xlsx;
mod xml;

use std::collections::{BTreeMap, BTreeSet};

use tablecast::internal::model::File;
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, Limit, Place, Source, Span, quote};
use tablecast::{Code, Diagnostic, Error, Limits};

use crate::braces;
use crate::grid::{Cell, Collector, Context, Line, Setting, decide_chances};
use crate::words::is_listed;

/// The most rows and columns that a spreadsheet has.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

#[derive(Default)]
struct Sheet {
    name: String,
    /// By row and column, from 0. The flag marks the lower part of a merged cell.
    cells: BTreeMap<(u32, u32), (String, bool)>,
}

/// What is left of the size limit.
struct Room {
    left: usize,
    limits: Limits,
}

impl Room {
    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| Limit::FileSize.passed(&self.limits))?;
        Ok(())
    }

    /// Pays for copies of a cell before they are made.
    fn spend_on_cells(&mut self, text: &str, copies: usize) -> Result<(), Error> {
        // A cell that is written out has been paid for as XML too.
        let size = if copies > 1 { 32 } else { 4 } * Collector::CELL_SIZE;
        self.spend(copies.saturating_mul(braces::weight(text) + size))
    }
}

impl Sheet {
    /// Repeats a merged cell's text in the rows below it.
    fn merge_down(&mut self, (row, column): (u32, u32), last_row: u32, room: &mut Room) -> Result<(), Error> {
        let Some((text, _)) = self.cells.get(&(row, column)).cloned() else { return Ok(()) };
        room.spend_on_cells(&text, last_row.saturating_sub(row) as usize)?;
        self.cells.extend((row..last_row).map(|above| ((above + 1, column), (text.clone(), true))));
        Ok(())
    }
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::error(Code::Syntax, format!("this workbook cannot be read: {why}"))
}

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn read(name: &str, bytes: &[u8], limits: &Limits) -> Result<File, Error> {
    let mut room = Room { left: limits.file_size, limits: *limits };
    let mut archive = xml::Archive::open(bytes)?;
    let mut sheets = match archive.has("content.xml") {
        true => ods::sheets(&mut archive, &mut room)?,
        false => xlsx::sheets(&mut archive, &mut room)?,
    };
    sheets.retain(|sheet| !sheet.cells.is_empty());
    let is_alone = sheets.len() == 1;
    let (mut text, mut grids) = (String::new(), Vec::new());
    for sheet in sheets {
        let (start, name) = (text.len(), sheet.name.clone());
        grids.push((start, name, render(sheet, &mut text, &mut room)?));
    }
    let source = Source::new(name, text);
    let mut out = Collector::new(&source, limits);
    let (mut starts, mut skipped) = (Vec::new(), Vec::new());
    for (start, name, lines) in grids {
        let title = Some(name.clone()).filter(|name| !(is_alone && is_default_name(name)));
        let (is_about, before) = (!is_alone && is_about_the_others(&name) && !decide_chances(&lines), out.count());
        let setting = if is_about { Setting::Document } else { Setting::Sheet };
        let first = lines.iter().flatten().find(|cell| !cell.is_empty()).map(|cell| cell.span).unwrap_or_default();
        out.add_grid(lines, &Context { title, ..Context::new(setting, &source) });
        if is_about && out.count() == before {
            let warning = Diagnostic::warning(Code::Skipped, "this sheet is taken for notes, and not read as a table");
            skipped.push(warning.with_help("to roll on it, give it ranges or weights").at(&source, first));
        }
        starts.push((start as u32, name));
    }
    let mut file = out.finish_with_tables();
    // With a table, so that `check` tells of them and a roll does not.
    let first = file.tables.first_mut().and_then(|table| table.subtables.first_mut());
    first.map_or(&mut file.problems, |subtable| &mut subtable.problems).extend(skipped);
    if !is_alone {
        let subtables = file.tables.iter_mut().flat_map(|table| &mut table.subtables);
        let problems = subtables.flat_map(|subtable| &mut subtable.problems).chain(&mut file.problems);
        problems.filter(|problem| problem.code() != Code::Limit).for_each(|problem| name_sheet(problem, &starts));
    }
    Ok(file)
}

fn is_about_the_others(name: &str) -> bool {
    const NAMES: &str = "read_me readme read_me_first start_here notes instructions how_to_use about intro \
        introduction info help credits license licence legal changelog contents table_of_contents index";
    is_listed(&key_for(name), NAMES)
}

/// `Sheet1`, in the languages that spreadsheets commonly speak.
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

/// Adds a sheet to the text that messages quote: a line for each row, with tabs between the cells.
fn render(sheet: Sheet, text: &mut String, room: &mut Room) -> Result<Vec<Line>, Error> {
    let used: Vec<u32> = sheet.cells.keys().map(|&(_, column)| column).collect::<BTreeSet<_>>().into_iter().collect();
    let (mut lines, mut current) = (vec![Line::new()], 0);
    for ((row, column), (value, is_continued)) in sheet.cells {
        let index = used.partition_point(|&other| other < column);
        room.spend((row - current) as usize)?;
        text.extend((current..row).map(|_| '\n'));
        lines.extend((current..row).take(2).map(|_| Line::new()));
        current = row;
        let Some(line) = lines.last_mut() else { break };
        room.spend((index - line.len()) * Collector::CELL_SIZE)?;
        text.extend((line.len().max(1)..=index).map(|_| '\t'));
        let span = Span::new(text.len(), text.len() + value.len());
        text.push_str(&value.replace(['\n', '\r', '\t'], " "));
        line.resize(index, Cell::default());
        line.push(Cell { is_continued, ..Cell::new(&value, span) });
    }
    text.push('\n');
    Ok(lines)
}

/// Lines count on from one sheet to the next, so a message also says which sheet and row it is about.
fn name_sheet(problem: &mut Diagnostic, starts: &[(u32, String)]) {
    let Some(Place { source, span }) = problem.place().cloned() else { return };
    let Some((start, name)) = starts[..starts.partition_point(|(start, _)| *start <= span.start)].last() else {
        return;
    };
    let row = source.line(span.start) - source.line(*start) + 1;
    let named = Diagnostic::error(problem.code(), format!("sheet {}, row {row}: {}", quote(name), problem.message()));
    let named = named.with_severity(problem.severity()).at(&source, span);
    *problem = problem.help().into_iter().fold(named, Diagnostic::with_help);
}
