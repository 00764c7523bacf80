//! Files as people save them, and the tables that they must give.

mod any_input;
mod charts;
mod dice_fit;
mod documents;
mod drawn_tables;
mod encodings;
mod keys;
mod languages;
mod layouts;
mod lists;
mod not_dice_tables;
mod obsidian;
mod page_breaks;
mod saved;
mod settings;
mod several_dice;
mod sheets;
mod size_limit;
mod text;
mod thresholds;
mod two_rolls;
mod unnamed_dice;
mod workbooks;

use tablecast::Limits;
use tablecast::internal::model::{File, Row, Subtable, link};

fn load(name: &str, content: impl AsRef<[u8]>) -> File {
    let mut files = [tablecast::internal::file(tablecast_formats::read(name, content.as_ref()))];
    link(&mut files, &Limits::default());
    let [file] = files;
    file
}

/// Reads a file, and returns a line for each subtable of a full table and for each problem. A subtable is shown as
/// `key dice: row; row`, and a row as its range or `x` and its weight, then its cells with `/` between them.
fn tables(name: &str, content: impl AsRef<[u8]>) -> Vec<String> {
    let file = load(name, content);
    let problem = |it: &tablecast::Diagnostic| format!("{} {}: {}", it.severity(), it.line().unwrap(), it.message());
    let mut lines = Vec::new();
    for table in file.tables.iter().filter(|table| !table.standing.is_loose()) {
        for subtable in &table.subtables {
            lines.push(format!("{}{}", table.key, rows(subtable)));
            lines.extend(subtable.problems.iter().map(problem));
        }
    }
    lines.extend(file.problems.iter().map(problem));
    lines
}

fn rows(subtable: &Subtable) -> String {
    let rows = subtable.rows.iter().map(|row| {
        let chance = row.range.map_or(format!("x{}", row.weight), |range| range.to_string());
        let others = row.details().fields.iter().skip(1).map(|field| format!("/{}", field.value));
        format!("{chance} {}{}{}", row.label, others.collect::<String>(), settings(row))
    });
    let dice = subtable.dice.as_ref().map_or(String::new(), |dice| format!(" {}", dice.text));
    format!("{dice}: {}", rows.collect::<Vec<_>>().join("; "))
}

/// Shows each of a row's settings in square brackets.
fn settings(row: &Row) -> String {
    let details = row.details();
    let own = details.settings.as_deref().cloned().unwrap_or_default();
    let all = [
        own.when.map(|it| format!("when {}", it.text)),
        own.is_once.then(|| "once".to_owned()),
        own.weight.map(|it| format!("weight {}", it.text)),
        details.id.as_ref().map(|id| format!("id {id}")),
        details.event.as_ref().map(|event| format!("event {event}")),
    ];
    all.into_iter().flatten().map(|text| format!(" [{text}]")).collect()
}

/// Asserts for each case that its content, saved under this file name, gives the lines that [`tables`] should return.
#[track_caller]
fn expect(name: &str, cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(content, want)| (content, tables(name, content).join("\n"), want));
    let wrong: Vec<_> = found.filter(|(_, got, want)| got != want).collect();
    assert!(wrong.is_empty(), "(content, got, want): {wrong:#?}");
}

/// Returns a pipe table with these rows, which have `;` between them. The first is the header.
fn pipe_table(rows: &str) -> String {
    let (header, body) = rows.split_once(';').unwrap();
    let body: String = body.split(';').map(|row| format!("|{row}|\n")).collect();
    format!("|{header}|\n|{}\n{body}", "-|".repeat(header.split('|').count()))
}

/// Like [`expect`], for Markdown files that hold one [`pipe_table`] each.
#[track_caller]
fn expect_pipe_tables(cases: &[(&str, &str)]) {
    let files: Vec<String> = cases.iter().map(|(rows, _)| pipe_table(rows)).collect();
    expect("t.md", &files.iter().zip(cases).map(|(file, case)| (file.as_str(), case.1)).collect::<Vec<_>>());
}
