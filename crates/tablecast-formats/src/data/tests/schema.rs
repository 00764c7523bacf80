use boon::{Compiler, Schemas};
use serde_json::{Value, json};

use super::*;

fn from_root(path: &str) -> String {
    format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))
}

fn schema() -> Value {
    serde_json::from_str(&std::fs::read_to_string(from_root("schema/tables.schema.json")).unwrap()).unwrap()
}

fn validator() -> impl Fn(&str) -> Result<(), String> {
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:tables", schema()).unwrap();
    let index = compiler.compile("urn:tables", &mut schemas).unwrap();
    move |text| schemas.validate(&serde_json::from_str(text).unwrap(), index).map_err(|error| format!("{error:#}"))
}

#[test]
fn files_that_the_reader_accepts_match_the_schema() {
    let folder = |name| std::fs::read_dir(from_root(name)).unwrap().map(|entry| entry.unwrap().path());
    let built_in = folder("crates/tablecast/builtin").chain(folder("crates/tablecast/builtin/starter"));
    let built_in = built_in.filter(|path| path.is_file()).map(|path| std::fs::read_to_string(path).unwrap());
    let samples = [
        include_str!("../../write/tests/everything.json"),
        r#"["a", 2, {"response": "b", "weight": "0.5", "colour": "red"}]"#,
        r#"{"$schema": "x", "title": ["Sir"], "b": {"dice": "d4", "rows": [{"range": [null, 4], "label": "c"}]}}"#,
        r#"{"table": [], "tables": {"a": ["b"]}, "display_opt": {"a": {"hide_table": 1}}, "id": null}"#,
        r#"{"dice": "d4", "table": {"1-3": "a", "4": {"label": "b"}}, "tables": {"c": ["d", null]}}"#,
        r#"{"mode": "best", "table": [{"label": "a", "$when": "hp < 3", "$once": true, "$weight": "n+1", "$id": 1}]}"#,
        r#"[{"$event": "creak", "$once": "no", "$weight": 2}, {"Bark": "ow", "$when": "hurt"}]"#,
    ];
    let validate = validator();
    for text in built_in.chain(samples.map(str::to_owned)) {
        assert_eq!(validate(&text), Ok(()));
        assert_eq!(problems("t.json", &text), [""; 0]);
    }
}

#[test]
fn files_that_the_reader_refuses_fail_the_schema() {
    let validate = validator();
    for text in [
        r#"[{"label": "a", "weight": -1}]"#,
        r#"{"table": [{"label": "a", "weight": "lots"}]}"#,
        r#"{"table": [{"label": "a", "range": [1, 2, 3]}]}"#,
        r#"{"table": [["a"]]}"#,
        r#"{"table": [{"label": "a", "$once": "perhaps"}]}"#,
        r#"{"table": [{"label": "a", "$when": ["b"]}]}"#,
        r#"{"table": [{"label": "a", "$weight": {}}]}"#,
        r#"{"table": [{"label": "a", "$id": []}]}"#,
        r#"{"table": [{"label": "a", "$event": {}}]}"#,
        r#"{"table": [{"label": "a", "print": "never"}]}"#,
        r#"{"tables": {"a": {"dice": "d6"}}}"#,
        r#"{"a": ["x"], "b": {"table": ["y"], "mode": "cycle"}}"#,
        r#"[{"key": "a", "table": ["y"], "overlap": "both"}]"#,
        r#"{"key": "a", "table": ["y"], "$allow": ["gaps"]}"#,
        r#"{"key": "a", "fields": [{"label": "Age"}]}"#,
        r#"{"a": ["x"], "b": 3}"#,
    ] {
        assert!(validate(text).is_err(), "{text}");
        assert_eq!(problems("t.json", text).len(), 1, "{text}");
    }
}

#[test]
fn the_schema_lists_every_diagnostic_code() {
    let names: Vec<_> = Code::ALL.iter().map(|code| code.name()).collect();
    assert_eq!(schema()["definitions"]["code"]["enum"], json!(names));
}
