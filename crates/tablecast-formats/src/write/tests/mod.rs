mod foundry;
mod references;
mod round_trip;
mod settings;
mod targets;

use tablecast::internal::model::{Table, link};

use super::*;

fn converted(json: &str, to: Format) -> Result<Converted, Error> {
    convert([crate::read("t.json", json.as_bytes())], to)
}

fn text(json: &str, to: Format) -> String {
    converted(json, to).unwrap().text
}

fn warnings(json: &str, to: Format) -> Vec<String> {
    converted(json, to).unwrap().warnings.iter().map(Diagnostic::to_string).collect()
}

fn file_name(format: Format) -> &'static str {
    match format {
        Format::Json | Format::Foundry => "t.json",
        Format::Markdown => "t.md",
        Format::Csv => "t.csv",
    }
}

/// The tables that our readers find in the output.
fn read_back(json: &str, to: Format) -> Vec<Table> {
    let written = text(json, to);
    let mut files = [internal::file(crate::read(file_name(to), written.as_bytes()))];
    link(&mut files, &Limits::default());
    assert!(refuse_errors(&files).is_ok() && files[0].problems.is_empty(), "{:?}\n{written}", files[0]);
    let [file] = files;
    file.tables
}

/// `key dice: range label; range label` for each table.
fn outlines(json: &str, to: Format) -> Vec<String> {
    let outline = |table: &Table| {
        let subtable = &table.subtables[0];
        let rows: Vec<_> = subtable.rows.iter().map(|row| format!("{} {}", row.range.unwrap(), row.label)).collect();
        format!("{} {}: {}", table.key, subtable.dice.as_ref().unwrap().text, rows.join("; "))
    };
    read_back(json, to).iter().map(outline).collect()
}

#[test]
fn an_error_in_a_table_stops_the_conversion() {
    for to in Format::ALL.iter().copied() {
        assert_eq!(converted(r#"[{"label": "a", "weight": -1}]"#, to).unwrap_err().code(), Code::BadWeight);
        assert_eq!(converted("{", to).unwrap_err().code(), Code::Syntax);
        let too_wide = r#"[{"range": [0, 9007199254740991], "label": "a"}]"#;
        assert_eq!(converted(too_wide, to).unwrap_err().code(), Code::BadDice);
        let twice = r#"[{"key": "a", "table": ["x"]}, {"key": "a", "table": ["y"]}]"#;
        assert_eq!(converted(twice, to).unwrap_err().code(), Code::DuplicateKey);
        assert_eq!(convert([], to).unwrap_err().code(), Code::NotConverted);
        assert_eq!(Format::from_name(to.name()), Some(to));
    }
}

#[test]
fn json_holds_everything() {
    let everything = include_str!("everything.json");
    assert_eq!(text(everything, Format::Json), everything);
    assert_eq!(warnings(everything, Format::Json), [""; 0]);
}
