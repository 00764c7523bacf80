mod by_roll;
mod datasworn;
mod five_etools;
mod foundry;
mod saved_objects;
mod schema;
mod tracery;
mod yaml;

use tablecast::internal::model::{Table, link};

use super::*;

fn load(name: &str, text: &str) -> File {
    let (source, limits) = (Source::new(name, text), Limits::default());
    let mut files = [if name.ends_with("yaml") { read_yaml(source, &limits) } else { read_json(source, &limits) }];
    link(&mut files, &limits);
    let [file] = files;
    file
}

/// Summarises a table as `key dice: range label; range label`. A row with no range shows its weight instead.
fn outline(table: &Table) -> String {
    let subtable = &table.subtables[table.first_rolled().unwrap()];
    let rows = subtable.rows.iter().map(|row| {
        let odds = row.range.map_or(format!("x{}", row.weight), |range| range.to_string());
        let description = row.details().description.as_ref().map(|it| format!(" // {}", it.text));
        format!("{odds} {}{}", row.label, description.unwrap_or_default())
    });
    let dice = subtable.dice.as_ref().map(|dice| format!(" {}", dice.text)).unwrap_or_default();
    format!("{}{dice}: {}", table.key, rows.collect::<Vec<_>>().join("; "))
}

fn outlines(name: &str, text: &str) -> Vec<String> {
    let file = load(name, text);
    assert!(file.problems.is_empty(), "{:?}", problems(name, text));
    file.tables.iter().map(outline).collect()
}

fn problems(name: &str, text: &str) -> Vec<String> {
    let file = load(name, text);
    let subtables = file.tables.iter().flat_map(|table| &table.subtables);
    let tables = file.tables.iter().flat_map(|table| &table.problems);
    let all = file.problems.iter().chain(tables).chain(subtables.flat_map(|subtable| &subtable.problems));
    all.map(|problem| format!("{}: {}", problem.line().unwrap(), problem.message())).collect()
}

#[test]
fn data_without_tables_gives_one_message() {
    for text in [
        r#"{"name": "app", "version": "1.0.0", "keywords": ["a"], "files": ["dist"]}"#,
        r#"{"id": "plugin", "name": "Plugin", "description": "It rolls."}"#,
        r#"{"main": {"id": "1", "type": "split", "children": []}, "lastOpenFiles": ["a.md"]}"#,
        r#"{"compilerOptions": {"strict": true}, "include": ["src"]}"#,
        r#"{"version": 1, "generator": ["1", "2"], "lists": {"table": {"next": 1}}}"#,
        r#"{"types": {"table": ["furniture"]}, "objects": {"hall": {}, "table": {"parent": "hall"}}}"#,
        r#"[{"name": "Sword", "price": 3}]"#,
        r#"{"_id": "a", "name": "Sword", "type": "weapon"}"#,
        "{}",
        "[]",
    ] {
        assert_eq!(problems("t.json", text), ["1: there is no table in this file"], "{text}");
        assert!(load("t.json", text).tables.is_empty());
    }
    assert_eq!(problems("t.yaml", "# nothing\n"), ["1: there is no table in this file"]);
}

#[test]
fn a_map_of_lists_is_tracery_only_if_it_has_origin_or_uses_a_symbol() {
    assert_eq!(outlines("t.json", r#"{"a": ["No. #1"], "b": ["y"]}"#), ["a: x1 No. #1", "b: x1 y"]);
    assert_eq!(outlines("t.json", r#"{"b": ["y"], "a": ["a #b#"]}"#), ["t: x1 a {{table:this:b}}"]);
    assert_eq!(outlines("t.json", r#"{"b": ["y"], "origin": "{x}"}"#), [r"t: x1 \{x\}"]);
    assert_eq!(outlines("t.json", r#"{"male": ["Al"], "origin": "I, #male#"}"#), ["t: x1 I, {{table:this:male}}"]);
    assert_eq!(outlines("t.json", r#"{"origin": "a book", "table": ["y"]}"#), ["t: x1 y"]);
}

#[test]
fn a_range_may_be_written_in_floats() {
    let rows = r#"[{"range": [1.0, 9.0], "label": "a"}, {"range": 10.0, "label": "b"}]"#;
    assert_eq!(outlines("t.json", rows), ["t d10: 1-9 a; 10 b"]);
}
